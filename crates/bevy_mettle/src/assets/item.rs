//! Items by name.

use bevy::prelude::*;
use mettle_rules::melee::Gear;

use super::{Files, MettleFile};
use crate::prelude::*;

/// Makes an entity the item of this name in a file, once that has loaded, and follows edits to it.
/// It gets a `Name` unless it has one. An unknown name is logged with those that exist.
#[derive(Component, Clone, Debug)]
pub struct ItemFrom {
    file: Handle<MettleFile>,
    name: String,
}

impl ItemFrom {
    /// The item called `name` in `file`, or in the built-in armoury.
    pub fn new(file: Handle<MettleFile>, name: impl Into<String>) -> Self {
        Self { file, name: name.into() }
    }
}

/// What a file last said of an item.
#[derive(Component)]
struct Applied(Gear);

pub(super) fn apply(
    mut files: Files,
    items: Query<(Entity, Ref<ItemFrom>)>,
    mut commands: Commands,
) {
    files.note_changes();
    for (entity, source) in &items {
        match files.to_apply(&source.file, source.is_changed()).map(|file| file.item(&source.name))
        {
            Some(Ok(gear)) => {
                let (name, gear) = (source.name.clone(), gear.clone());
                commands.entity(entity).queue_silenced(move |mut item: EntityWorldMut| {
                    make_item(&mut item, name, gear)
                });
            }
            Some(Err(error)) => error!("{entity}: {error}"),
            None => {}
        }
    }
}

/// An item that has broken in play stays broken.
pub(super) fn make_item(entity: &mut EntityWorldMut, name: String, gear: Gear) {
    let applied = entity.get::<Applied>().map(|applied| &applied.0);
    if applied == Some(&gear) {
        return;
    }
    let broke = applied.is_some_and(|applied| !applied.item.broken)
        && entity.get::<Item>().is_some_and(|item| item.broken);
    entity
        .insert_if_new(Name::new(name))
        .insert(gear.item.clone().with(|item| item.broken |= broke));
    insert_or_remove(entity, gear.weapon.clone());
    insert_or_remove(entity, gear.armour.clone());
    entity.insert(Applied(gear));
}

pub(super) fn insert_or_remove<C: Component>(entity: &mut EntityWorldMut, component: Option<C>) {
    match component {
        Some(component) => entity.insert(component),
        None => entity.remove::<C>(),
    };
}
