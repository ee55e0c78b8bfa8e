//! Who fights, who is down, and who wants what of them.

use bevy::{ecs::entity::MapEntities, prelude::*};
use mettle_rules::aftermath::Faction;
use serde::{Deserialize, Serialize};

use crate::base::derives::{apply, saved_marker};

/// Says who is in one fight, for a game without transforms. Put it on any entity, and list each
/// creature in one fight at most. Where several could act, the one listed first does.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::prelude::*;
/// fn begin_encounter(commands: &mut Commands, party: &[Entity], goblins: &[Entity]) {
///     commands.spawn(Fight::new([party, goblins].concat()));
/// }
/// ```
#[derive(
    Component, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize, MapEntities,
)]
#[reflect(Component, Default, Serialize, Deserialize)]
#[type_path = "bevy_mettle"]
#[serde(default)]
#[non_exhaustive]
pub struct Fight {
    /// The creatures of all sides.
    #[entities]
    pub members: Vec<Entity>,
}

impl Fight {
    /// A fight among `members`.
    pub fn new(members: impl IntoIterator<Item = Entity>) -> Self {
        Self { members: members.into_iter().collect() }
    }
}

/// Marks one who blacked out with a conscious enemy in its fight. The plugin inserts it, and removes
/// it when the creature wakes or dies, or when no conscious enemy is left.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default, Serialize, Deserialize)]
#[type_path = "bevy_mettle"]
#[serde(default)]
pub struct Defeated {
    pub(super) fight_lost: bool,
}

impl Defeated {
    /// Whether its whole side has gone down, and the looting is done.
    pub fn fight_lost(&self) -> bool {
        self.fight_lost
    }
}

/// Remembers a defeat until its blackout ends, so that enemies who leave and come back neither defeat
/// nor loot the creature again.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default, Serialize, Deserialize)]
#[type_path = "bevy_mettle"]
#[serde(default)]
pub(crate) struct Downed {
    pub(super) fight_lost: bool,
}

/// Exempts a creature from defeat: it blacks out and wakes by its Pain alone, and is neither looted
/// nor executed.
#[apply(saved_marker!)]
pub struct Undefeatable;

/// A quest's mark: enemies execute this creature when it is defeated, whatever the standings. The
/// default is wanted by all its enemies.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default, Serialize, Deserialize)]
#[type_path = "bevy_mettle"]
#[serde(default)]
pub struct WantedDead {
    pub(super) by: Option<Faction>,
}

impl WantedDead {
    /// Wanted dead by one faction, even one that is otherwise no enemy.
    pub fn by(faction: Faction) -> Self {
        Self { by: Some(faction) }
    }
}

/// Makes a creature loot the enemies whose side has lost. What it takes goes to its `Inventory`.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default, Serialize, Deserialize)]
#[type_path = "bevy_mettle"]
#[require(mettle_rules::inventory::Inventory)]
#[serde(default)]
#[non_exhaustive]
pub struct Looter {
    /// The most that it takes from each victim, in coins' worth.
    pub greed: u64,
}

impl Looter {
    /// A looter who takes up to `greed` coins' worth from each victim.
    pub fn new(greed: u64) -> Self {
        Self { greed }
    }
}

/// Marks one who is executing a defeated enemy. The plugin inserts it, and removes it when the
/// victim dies, wakes or is out of reach, or when the executioner cannot act.
#[derive(
    Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, MapEntities,
)]
#[reflect(Component, Default, Serialize, Deserialize)]
#[type_path = "bevy_mettle"]
#[serde(default)]
pub struct Executing {
    #[entities]
    pub(super) victim: Entity,
    pub(super) progress: f32,
}

impl Default for Executing {
    fn default() -> Self {
        Self { victim: Entity::PLACEHOLDER, progress: 0.0 }
    }
}

impl Executing {
    /// Who is being executed.
    pub fn victim(&self) -> Entity {
        self.victim
    }

    /// How far along it is, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.progress
    }
}
