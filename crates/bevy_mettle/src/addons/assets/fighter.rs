//! Fighters by name.

use bevy::prelude::*;
use mettle_rules::{duel::FighterSpec, files::UnknownName};

use super::{MettleFile, follow::Source};
use crate::combat::{Change, EntryKind, MadeItem, make_fighter};

/// Makes an entity the fighter of this name in a file, with its equipment, once that has loaded.
/// It gets a `Name` unless it has one. An unknown name is logged with those that exist.
///
/// An edit to the file replaces the components whose entries were edited, but keeps wounds, Pain,
/// effects and training. That goes on after a save and a load, without this component. Insert it again to
/// have the fighter made anew.
#[derive(Component, Clone, Debug)]
#[component(on_add = super::warn_without_the_plugin)]
pub struct FighterFrom {
    file: Handle<MettleFile>,
    name: String,
}

impl FighterFrom {
    /// The fighter called `name` in `file`, or in the built-in armoury.
    pub fn new(file: Handle<MettleFile>, name: impl Into<String>) -> Self {
        Self { file, name: name.into() }
    }
}

impl Source for FighterFrom {
    type Entry = FighterSpec;
    const KIND: EntryKind = EntryKind::Fighter;

    fn names(&self) -> (&Handle<MettleFile>, &str) {
        (&self.file, &self.name)
    }

    fn find<'a>(file: &'a MettleFile, name: &str) -> Result<&'a FighterSpec, UnknownName> {
        file.fighter(name)
    }

    fn make(entity: &mut EntityWorldMut, change: Change<FighterSpec>) -> Vec<MadeItem> {
        make_fighter(entity, change)
    }
}
