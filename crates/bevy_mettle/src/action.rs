//! What an action game needs beside the prelude: `use bevy_mettle::{action::*, prelude::*};`.
//!
//! These names are apart, since several are common enough for a game to have its own.

pub use mettle_rules::{
    action::{BlastKind, Cooldowns, MissileKind, Move, Moves, Poise, Stagger},
    damage::{DamageType, Resistances},
    definitions::Definitions,
    harm::Wounds,
    melee::Preset,
};

#[cfg(feature = "animation")]
#[doc(no_inline)]
pub use crate::animation::MoveClips;
pub use crate::{
    base::{Facing, Plane, Pushed, UnitsPerMetre},
    combat::{BuiltIn, ForceStagger, Staggered, WasStaggered},
    life::StaggerCause,
    space::Hazard,
};
#[doc(no_inline)]
pub use crate::{
    effects::{Effect, EffectEnd, EffectEnded, EffectStarted, Effects, ModifyEffects},
    harm::LimbChanged,
    melee::Attackable,
    ranged::{Blast, Blasted, Missile, MissileLanded},
    swing::{Blade, BladePath, Hitbox, OwnHits, Rebounded, SwingHit},
    tactics::{ChosenFoe, Manual, Steering, Tactics},
};
