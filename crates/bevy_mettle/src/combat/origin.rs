//! Which file a fighter or an item came from. It is in every build, so that features do not change
//! what is saved.

mod said;

use bevy::{
    ecs::entity::{ComponentCloneCtx, MapEntities, SourceComponent},
    prelude::*,
};
use mettle_rules::{anatomy::Slot, melee::ArmouryKind};
pub(crate) use said::*;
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
    /// The built-in figures that it was last made with.
    pub armoury: ArmouryKind,
    /// What its entry said when it was last read. A save of 0.1 does not have that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub said: Option<Said>,
    /// What its built-in entry said, if the panel had tuned that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tuned: Option<Said>,
}

impl MadeFrom {
    /// Whether a `BuiltIn` has made it.
    pub fn is_built_in(&self) -> bool {
        self.said.is_none() && self.file.is_none()
    }

    /// Where one of this fighter's items comes from, for when the fighter no longer stands for it.
    pub fn of_item(&self, item: &MadeItem) -> Option<Self> {
        if self.file.is_none() && !self.is_built_in() {
            return None;
        }
        let tuned = self.tuned.as_ref().and_then(|tuned| match tuned.listing() {
            Listing::Fighter(spec) => spec.in_slot(item.slot).filter(|it| it.name == item.name),
            Listing::Item(_) => None,
        });
        Some(Self {
            file: self.file.clone(),
            kind: EntryKind::Item,
            name: item.name.clone(),
            items: Vec::new(),
            armoury: self.armoury,
            // Its own entry may differ from the fighter's copy, and only later edits are to count.
            said: None,
            tuned: tuned.map(|listed| Listing::Item(listed.gear.clone().into()).into()),
        })
    }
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
