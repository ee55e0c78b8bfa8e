//! Items by name.

use bevy::prelude::*;
use mettle_rules::{
    files::UnknownName,
    melee::{Gear, Item},
    tunable::Tunable,
};

use super::{
    MettleFile,
    follow::{Change, Source},
};
use crate::origin::{EntryKind, MadeItem};

/// Makes an entity the item of this name in a file, once that has loaded, and follows edits to it.
/// It gets a `Name` unless it has one. An unknown name is logged with those that exist.
#[derive(Component, Clone, Debug)]
#[component(on_add = super::warn_without_the_plugin)]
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

impl Source for ItemFrom {
    type Entry = Gear;
    const KIND: EntryKind = EntryKind::Item;

    fn names(&self) -> (&Handle<MettleFile>, &str) {
        (&self.file, &self.name)
    }

    fn find<'a>(file: &'a MettleFile, name: &str) -> Result<&'a Gear, UnknownName> {
        file.item(name)
    }

    fn make(entity: &mut EntityWorldMut, change: Change<Gear>) -> Vec<MadeItem> {
        let (item, Change { name, old, new, items, .. }) = (entity.id(), change);
        // An entity that a rollback has stripped is made whatever the file said before.
        let old = old.filter(|_| items.is_some());
        entity.world_scope(|world| make_item(world, item, name, old, new));
        Vec::new()
    }
}

/// An item that has broken in play stays broken.
pub(super) fn make_item(
    world: &mut World,
    item: Entity,
    name: &str,
    old: Option<&Gear>,
    new: &Gear,
) {
    if old == Some(new) {
        return;
    }
    let broke = old.is_some_and(|old| !old.item.broken)
        && world.get::<Item>(item).is_some_and(|item| item.broken);
    if let Ok(mut item) = world.get_entity_mut(item) {
        item.insert_if_new(Name::new(name.to_owned()));
    }
    set(world, item, Some(new.item.clone().with(|item| item.broken |= broke)));
    set(world, item, new.weapon.clone());
    set(world, item, new.armour.clone());
}

/// Inserts or removes a component, unless one of the game's observers has despawned the entity.
pub(super) fn set<C: Component>(world: &mut World, entity: Entity, component: Option<C>) {
    let Ok(mut entity) = world.get_entity_mut(entity) else { return };
    match component {
        Some(component) => entity.insert(component),
        None => entity.remove::<C>(),
    };
}
