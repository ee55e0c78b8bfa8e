//! The components that name a fighter or an item in a file.

use bevy::prelude::*;
use mettle_rules::{duel::FighterSpec, melee::Gear};

use super::{MettleFile, follow::Source};

/// Makes an entity the fighter of this name in a file, with its equipment, once that has loaded.
/// It gets a `Name` unless it has one. An unknown name is logged with those that exist.
///
/// Components and items that you give the entity override the file's, but for the defaults that
/// `Fighter` brings along. That holds whether the file loads before or after, and when it is edited.
///
/// An edit to the file replaces the other components whose entries were edited, but keeps wounds, Pain,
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

    fn names(&self) -> (&Handle<MettleFile>, &str) {
        (&self.file, &self.name)
    }
}

/// Makes an entity the item of this name in a file, as [`FighterFrom`] makes a fighter.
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

    fn names(&self) -> (&Handle<MettleFile>, &str) {
        (&self.file, &self.name)
    }
}
