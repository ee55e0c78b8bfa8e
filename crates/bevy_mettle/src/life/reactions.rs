//! What strikes and wounds leave for later steps of the same tick.

use bevy::prelude::*;
use mettle_rules::{names::NameList, plumbing::Shock};
use serde::{Deserialize, Serialize};

use super::Credit;

/// Why a creature was staggered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum StaggerCause {
    /// Wounds took the last of its poise.
    Wounds,
    /// Its attack was parried.
    Parried,
    /// A block exhausted it.
    GuardBroken,
    /// The game asked for it.
    Forced,
}

/// A creature that may be staggered.
pub(crate) struct Shaken {
    pub entity: Entity,
    pub cause: StaggerCause,
    pub shock: Shock,
    pub credit: Credit,
}

/// A wound that starts effects, or a death, which ends them.
pub(crate) struct Caught {
    pub entity: Entity,
    pub on_wound: NameList,
    pub health_lost: f32,
    pub credit: Credit,
}

/// It is empty between ticks.
#[derive(Resource, Default)]
pub(crate) struct Reactions {
    pub shocks: Vec<Shaken>,
    pub caught: Vec<Caught>,
}
