//! A fighter's move, as a game sees it while it is under way.

use std::time::Duration;

use bevy::prelude::*;
use mettle_rules::{
    action::{Phase, Progress},
    anatomy::Limb,
    melee::CombatSheet,
    names::Name,
    plumbing::Timeline,
};
use serde::{Deserialize, Serialize};

/// On a fighter from the start of any move to the end of its recovery, for animation. A fighter who
/// can no longer act loses it.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::prelude::*;
/// fn animate(swings: Query<&Swinging>, time: Res<Time<Fixed>>) {
///     for swing in &swings {
///         let now = swing.progress(time.overstep());
///         info!("{:.0}% through {:?}", 100.0 * now.share, now.phase);
///     }
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(opaque, Component, Clone, Debug, Default, Serialize, Deserialize)]
#[component(storage = "SparseSet")]
#[type_path = "bevy_mettle"]
#[serde(transparent)]
pub struct Swinging(pub(crate) Timeline);

impl Swinging {
    /// The phase that it is in.
    pub fn phase(&self) -> Phase {
        self.0.phase()
    }

    /// Its phase and how much of that has passed, at a time `ahead` of the last combat tick. With
    /// `Time<Fixed>::overstep`, an animation is smooth at any frame rate.
    pub fn progress(&self, ahead: Duration) -> Progress {
        self.0.progress(ahead)
    }

    /// How far the wind-up has come, from 0 to 1. The swing lands at 1, unless it is held or the game times it.
    pub fn wind_up(&self) -> f32 {
        self.0.wind_up()
    }

    /// How far the recovery has come, from 0 to 1; `None` before the swing lands, and 0 while it is active.
    pub fn recovery(&self) -> Option<f32> {
        self.0.recovery()
    }

    /// The time of all its phases, in seconds, without any for which it is held.
    pub fn duration(&self) -> f32 {
        self.0.duration()
    }

    /// The seconds of wind-up that are left.
    pub fn seconds_until_active(&self) -> f32 {
        self.0.seconds_until_active()
    }

    /// How fully it has been charged, from 0 to 1.
    pub fn charge(&self) -> f32 {
        self.0.charge()
    }

    /// How far it strikes, in metres, with what the fighter held at its start.
    pub fn reach(&self) -> f32 {
        self.0.reach_and_arc().0
    }

    /// The width of the arc that it covers, in degrees.
    pub fn arc(&self) -> f32 {
        self.0.reach_and_arc().1
    }

    /// The velocity at which its `travel` carries the fighter in this tick, in m/s. The plugin gives
    /// it to a dynamic body. A game that moves a character itself adds it to the character's step.
    pub fn velocity(&self) -> Vec3 {
        self.0.velocity()
    }

    /// Whether strikes and missiles are dodged now, and blasts, pushes and hazards pass.
    pub fn is_invulnerable(&self) -> bool {
        self.0.is_invulnerable()
    }

    /// Whether `limb` strikes in this swing.
    pub fn uses(&self, limb: Limb, sheet: &CombatSheet) -> bool {
        self.0.strikes() && self.0.options().strikes_with(sheet, limb)
    }

    /// The move that it is made with, if any. In a combo, that is not the one that was asked for.
    pub fn with_move(&self) -> Option<Name> {
        self.0.options().with_move
    }
}
