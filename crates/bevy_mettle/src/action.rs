//! What an action game needs beside the prelude: `use bevy_mettle::{action::*, prelude::*};`.
//!
//! These names are kept out of the [prelude](crate::prelude), because a game may have its own
//! `Move` or `Effect`. They cover three things:
//!
//! - **Making fighters.** [`Preset`] tunes the rules, and [`BuiltIn`] spawns a ready-made fighter.
//!   [`Tactics`] control a fighter, unless it is [`Manual`].
//! - **Acting.** A [`Swing`](crate::swing::Swing) starts a [`Move`] from the [`Definitions`]. The
//!   move can strike with a [`Blade`], fire a [`Missile`], set off a [`Blast`] or start an
//!   [`Effect`].
//! - **Being hit.** [`Resistances`] scale each [`DamageType`], and [`Wounds`] cripple limbs. A
//!   fighter who runs out of [`Poise`] is [`Staggered`], and [`Pushed`] reports knockback.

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
