//! The aftermath's decisions. With `AftermathRules::carry_out` cleared they are written all the
//! same, but no dose is spent, nothing is moved and nobody is killed.

use bevy::{ecs::entity::MapEntities, prelude::*};
use mettle_rules::inventory::Loot;
use serde::{Deserialize, Serialize};

use crate::base::derives::{apply, outcome};

/// Written and triggered when a creature becomes [`Defeated`](super::Defeated).
#[apply(outcome!)]
pub struct WasDefeated {
    /// Who.
    #[entities]
    pub entity: Entity,
}

/// Written and triggered for each defeated creature when its fight is over.
#[apply(outcome!)]
pub struct FightEnded {
    /// The defeated creature.
    #[entities]
    pub entity: Entity,
    /// Whether its side lost. If not, no conscious enemy is left in the fight.
    pub lost: bool,
}

/// Written and triggered when an ally spends a dose to wake a defeated creature.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq, Serialize, Deserialize, MapEntities)]
#[non_exhaustive]
pub struct Rescued {
    /// Who is woken.
    #[entities]
    pub entity: Entity,
    /// The ally.
    #[entities]
    pub medic: Entity,
    /// The medicine's name.
    pub medicine: String,
}

/// Written and triggered for each [`Looter`](super::Looter) that goes through a defeated creature's
/// things, even if it finds nothing.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq, Serialize, Deserialize, MapEntities)]
#[non_exhaustive]
pub struct Looted {
    /// The victim.
    #[entities]
    pub entity: Entity,
    /// The looter.
    #[entities]
    pub looter: Entity,
    /// The most that the looter wanted, in coins' worth, for a game with its own inventory.
    pub greed: u64,
    /// What it takes from the victim's `Inventory`.
    pub loot: Loot,
}

/// Written and triggered when an executioner strikes. The blow is a `Harm` of the kind `Execution`
/// in the same tick, which the game's edits can still stop.
#[apply(outcome!)]
pub struct Executed {
    /// The victim.
    #[entities]
    pub entity: Entity,
    /// The executioner.
    #[entities]
    pub executioner: Entity,
}
