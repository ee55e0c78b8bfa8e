//! Targets that are no fighters.

use bevy::{ecs::query::QueryData, prelude::*};
use mettle_rules::{
    damage::Resistances,
    dice::Dice,
    effects::Effects,
    health::Health,
    plumbing::{Prop, Ward},
};

use crate::base::derives::{apply, saved_marker};

/// Lets swings, missiles and attacks strike something that has `Health` but is no `Fighter`, such as a
/// barrel or a door. It neither dodges nor blocks, and has no armour; its `Resistances` apply.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::{action::*, prelude::*};
/// # let mut world = World::new();
/// world.spawn((Attackable, Health::new(10.0), Resistances::default().with("fire", 2.0)));
/// ```
#[apply(saved_marker!)]
#[require(Health, Dice)]
pub struct Attackable;

#[derive(QueryData)]
pub(super) struct PropParts {
    _mark: &'static Attackable,
    health: &'static Health,
    resistances: Option<&'static Resistances>,
    effects: Option<&'static Effects>,
}

impl PropPartsItem<'_, '_> {
    pub fn prop(&self) -> Prop {
        Prop::new(&Ward::new(None, self.resistances, self.effects), self.health.is_dead())
    }
}
