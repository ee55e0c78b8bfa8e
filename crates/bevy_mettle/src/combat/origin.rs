//! Which file a fighter or an item came from. It is in every build, so that features do not change
//! what is saved.

use bevy::{
    ecs::entity::{ComponentCloneCtx, MapEntities, SourceComponent},
    prelude::*,
};
use mettle_rules::anatomy::Slot;
use serde::{Deserialize, Serialize};

/// On what has been made from a file's entry, so that it follows that file after a load too.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(opaque, Component, Clone, Default, Serialize, Deserialize)]
#[component(clone_behavior = Custom(copy))]
#[type_path = "bevy_mettle"]
#[serde(default)]
pub(crate) struct MadeFrom {
    /// The file's asset path, if it has one and is still followed.
    pub file: Option<String>,
    pub kind: EntryKind,
    pub name: String,
    /// The items that were spawned with a fighter.
    #[entities]
    pub items: Vec<MadeItem>,
}

/// A copy's items are known only once its `Equipment` has been copied, which may come later.
fn copy(source: &SourceComponent, context: &mut ComponentCloneCtx) {
    let (Some(mut made), target) = (source.read::<MadeFrom>().cloned(), context.target()) else {
        return;
    };
    context.queue_deferred(move |world, mut mapper| {
        made.items.map_entities(&mut mapper);
        if let Ok(mut target) = world.get_entity_mut(target) {
            target.insert(made);
        }
    });
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum EntryKind {
    #[default]
    Fighter,
    Item,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, MapEntities)]
pub(crate) struct MadeItem {
    pub slot: Slot,
    pub name: String,
    #[entities]
    pub entity: Entity,
}

/// Triggered when an entity is made some frames after it was asked for, since its file had not loaded.
#[cfg(any(feature = "assets", feature = "ggrs"))]
#[derive(Event)]
pub(crate) struct MadeLate(#[cfg_attr(not(feature = "ggrs"), expect(dead_code))] pub Entity);
