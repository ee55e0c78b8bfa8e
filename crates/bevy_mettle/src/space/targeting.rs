//! What swings, missiles and blasts share: whose a collider is, and where it can be struck.

mod aim;
mod owners;
mod stand;
mod unit;

pub(crate) use aim::Sweep;
use bevy::{ecs::system::SystemParam, prelude::*};
use mettle_rules::{
    aftermath::{AftermathRules, Attitude, Faction, Standings},
    anatomy::BodyPart,
    real_time::RealTimeRules,
};
pub(crate) use owners::{Owner, Owners};
use serde::{Deserialize, Serialize};
pub(crate) use stand::Stand;
pub(crate) use unit::check_unit;

use super::scene::HOW_TO_GET_PHYSICS;

/// Makes a collider a part of its fighter that swings and missiles strike, even if it is a sensor. Any other sensor
/// is struck only on a fighter that has no solid collider and no hitbox.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::{prelude::*, swing::Hitbox};
/// fn mark_the_head(commands: &mut Commands, head_collider: Entity) {
///     commands.entity(head_collider).insert(Hitbox::new(BodyPart::HEAD));
/// }
/// ```
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default, Serialize, Deserialize)]
#[type_path = "bevy_mettle"]
#[serde(default)]
#[non_exhaustive]
pub struct Hitbox {
    /// The part that is struck if this is the nearest collider that a swing meets, or the first hitbox
    /// on a missile's path. `None` leaves that to the dice. A part that a swing names comes first.
    pub part: Option<BodyPart>,
}

impl Hitbox {
    /// The hitbox of one body part.
    pub fn new(part: BodyPart) -> Self {
        Self { part: Some(part) }
    }
}

/// Who passes whom by.
#[derive(SystemParam)]
pub(crate) struct Factions<'w, 's> {
    pub rules: Res<'w, RealTimeRules>,
    aftermath: Res<'w, AftermathRules>,
    standings: Res<'w, Standings>,
    factions: Query<'w, 's, &'static Faction>,
}

impl Factions<'_, '_> {
    pub fn of(&self, entity: Entity) -> Option<Faction> {
        self.factions.get(entity).ok().copied()
    }

    /// Whether `judge` takes `other` for an ally.
    pub fn are_allies(&self, judge: Entity, other: Entity) -> bool {
        self.attitude(self.of(judge), self.of(other)) == Attitude::Ally
    }

    /// Whether one on the side `judge` takes one on the side `other` for an enemy.
    pub fn are_enemies(&self, judge: Option<Faction>, other: Option<Faction>) -> bool {
        matches!(self.attitude(judge, other), Attitude::Enemy | Attitude::WantsDead)
    }

    fn attitude(&self, judge: Option<Faction>, other: Option<Faction>) -> Attitude {
        let sides = judge.zip(other);
        sides.map_or(Attitude::Neutral, |(judge, other)| {
            self.standings.attitude(judge, other, &self.aftermath)
        })
    }

    /// Whether the swings and missiles of one on the side `own` pass `target` by.
    pub fn spares(&self, own: impl FnOnce() -> Option<Faction>, target: Entity) -> bool {
        !self.rules.strike_allies
            && self.rules.spares(own(), self.of(target), &self.standings, &self.aftermath)
    }
}

/// What to tell a game whose `requests` find no physics.
pub(crate) fn advice_without_physics(requests: &str) -> String {
    format!("{HOW_TO_GET_PHYSICS}, or write {requests}")
}
