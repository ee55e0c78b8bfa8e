//! Items by name.

use bevy::prelude::*;
use mettle_rules::{files::UnknownName, melee::Gear};

use super::{MettleFile, follow::Source};
use crate::combat::{Change, EntryKind, MadeItem, make_item};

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
        // An entity that a rollback has stripped is made whatever the file said before.
        let (item, old) = (entity.id(), change.old.filter(|_| change.items.is_some()));
        entity.world_scope(|world| make_item(world, item, Change { old, ..change }));
        Vec::new()
    }
}
