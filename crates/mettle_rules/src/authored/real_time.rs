//! How turns and action points map to seconds, and how far a swing reaches.

use std::time::Duration;

use super::{
    aftermath::{AftermathRules, Attitude, Faction, Standings},
    constants::MeleeRules,
    tactics::TacticsRules,
};
use crate::base::{derives::*, nanos};

tunable! {
    /// The pace of real-time combat and the shape of a swing.
    pub struct RealTimeRules: Resource {
        /// The length of a turn by the clock. Attacks take their share of it.
        pub turn_seconds: f32 = 1.0, 0.01..=3600.0, "s";
        /// How often the game runs combat. Simulated fights keep to the same ticks; the game itself does not read this.
        pub simulated_tick_rate: f64 = 64.0, 1.0..=1000.0, "Hz";
        /// The share of a swing's time that passes before it lands.
        pub wind_up_share: f32 = 0.4, 0.0..=1.0, "";
        /// The width of the arc in front that a swing covers.
        pub arc: f32 = 120.0, 0.0..=360.0, "°";
        /// How far an arm reaches from the body's centre, as a share of the body's size.
        pub arm_reach: f32 = 0.45, 0.0..=10.0, "";
        /// The share of a held item's length that adds to the reach.
        pub item_reach: f32 = 0.8, 0.0..=10.0, "";
        /// The width of the arc in front within which a target sees its attacker.
        pub field_of_view: f32 = 220.0, 0.0..=360.0, "°";
        /// The width of the arc in front within which a fighter blocks and parries, unless its guard has its own.
        pub guard_arc: f32 = 360.0, 0.0..=360.0, "°";
        /// A guard that is raised again within this time of being lowered cannot parry.
        pub parry_cooldown: f32 = 0.5, 0.0..=3600.0, "s";
        /// A swing with a move, asked for within this time of a recovery's end, waits for it.
        pub swing_buffer: f32 = 0.25, 0.0..=3600.0, "s";
        /// How long a stagger lasts.
        pub stagger_seconds: f32 = 1.0, 0.0..=3600.0, "s";
        /// How long after that a creature cannot be staggered again.
        pub stagger_immunity: f32 = 2.0, 0.0..=3600.0, "s";
        /// Whether a parry or a broken guard staggers even within that time.
        pub immunity_only_to_wounds: bool = false;
        /// Whether timed effects cannot make a creature helpless again, until that time after one has ended.
        pub immunity_after_helplessness: bool = false;
        /// Whether a fighter neither blocks nor parries from the start of its own move to the end.
        pub moves_lower_guard: bool = false;
        /// The width of the arc at a fighter's back within which another is `Behind` it.
        pub rear_arc: f32 = 120.0, 0.0..=360.0, "°";
        /// How fast a missile with a `gravity` of 1 gains speed downward.
        pub missile_gravity: f32 = 9.81, 0.0..=1000.0, "m/s²";
        /// How long a hazard's effect stays on one who has left, if it has no `seconds` of its own.
        pub hazard_seconds: f32 = 0.25, 0.001..=3600.0, "s";
        /// How long after a wound poise begins to refill.
        pub poise_pause: f32 = 2.0, 0.0..=3600.0, "s";
        /// How long poise then takes from empty to full.
        pub poise_refill: f32 = 2.0, 0.001..=3600.0, "s";
        /// A missile is swept against the motion of anything up to this fast. A higher speed widens its search.
        pub fastest_target: f32 = 100.0, 0.0..=10_000.0, "m/s";
        /// One who moves faster than this was teleported, and its blade sweeps nothing on the way.
        pub teleport_speed: f32 = 40.0, 0.0..=100_000.0, "m/s";
        /// How long after an active phase a game can still tell of a hit that it has found itself.
        pub late_hits: f32 = 0.05, 0.0..=1.0, "s";
        /// Whether swings and missiles strike allies.
        pub strike_allies: bool = true;
        /// Whether an attack that a network client asks for is held to the reach, the arc and the walls of a swing.
        pub asks_within_reach: bool = true;
        /// What such an attack may be past its reach without physics, for the target's width and the client's lag.
        pub reach_slack: f32 = 1.0, 0.0..=1000.0, "m";
        /// How those who fight by themselves think and walk.
        pub tactics: TacticsRules = TacticsRules::default();
    }
}

impl RealTimeRules {
    /// The length of a turn, to the microsecond.
    pub fn turn(&self) -> Duration {
        Duration::from_nanos(self.turn_nanos())
    }

    pub(crate) fn turn_nanos(&self) -> u64 {
        nanos(self.turn_seconds).max(1000)
    }

    /// How long `action_points` take, in seconds.
    pub fn seconds(&self, melee: &MeleeRules, action_points: u32) -> f32 {
        melee.speed.turns(action_points) as f32 * self.turn_seconds
    }

    /// Whether the swings and missiles of one on the side `own` pass by one on the side `other`.
    pub fn spares(
        &self,
        own: Option<Faction>,
        other: Option<Faction>,
        standings: &Standings,
        rules: &AftermathRules,
    ) -> bool {
        !self.strike_allies
            && own
                .zip(other)
                .is_some_and(|(own, other)| standings.attitude(own, other, rules) == Attitude::Ally)
    }
}
