//! Missiles and blasts as a designer writes them.

use super::damage::DamageType;
use crate::base::{NameList, Validate, derives::*};

tunable! {
    /// A kind of arrow, bolt or stone. Its target dodges, blocks and wears armour as against any strike.
    ///
    /// ```
    /// # use mettle_rules::{action::MissileKind, definitions::Definitions};
    /// assert!(Definitions::default().define_missile("arrow", MissileKind::new(20.0, 9.0)).is_ok());
    /// ```
    pub struct MissileKind {
        /// How likely it is to get past a dodge or a block. A plain human's fist has 10.
        pub to_hit: f64 = 10.0, 0.0..=1e6, "";
        /// Its damage before luck, blocks and armour.
        pub damage: f64 = 5.0, 0.0..=1e6, "Health";
        /// Multiplies what its wounds take off poise.
        pub impact: f32 = 1.0, 0.0..=1000.0, "";
        /// The speed that it gives to one whose body it reaches.
        pub push: f32 = 0.0, 0.0..=1000.0, "m/s";
        /// Whether it cannot be blocked or parried.
        pub unblockable: bool = false;
        /// The speed at which a move looses it.
        pub speed: f32 = 30.0, 0.1..=10_000.0, "m/s";
        /// Multiplies the rules' gravity, for one that a move has loosed. At 0 it flies straight.
        pub gravity: f32 = 0.0, 0.0..=100.0, "";
        /// How far one that a move has loosed flies before it is despawned.
        pub range: f32 = 100.0, 0.1..=100_000.0, "m";
    } with {
        /// The type of its damage, if that is not "physical".
        pub damage_type: Option<DamageType>,
        /// The effects that start on one whom it wounds.
        pub on_wound: NameList,
    }
}

impl MissileKind {
    /// A missile with a to-hit value, and damage in points of Health.
    pub fn new(to_hit: f64, damage: f64) -> Self {
        Self { to_hit, damage, ..Self::default() }
    }
}

tunable! {
    /// A kind of explosion. It cannot be dodged or blocked; armour and resistances apply.
    ///
    /// ```
    /// # use mettle_rules::{action::BlastKind, definitions::Definitions};
    /// assert!(Definitions::default().define_blast("bomb", BlastKind::new(4.0, 40.0)).is_ok());
    /// ```
    pub struct BlastKind {
        /// How far it reaches.
        pub radius: f32 = 3.0, 0.001..=10_000.0, "m";
        /// Its damage at the centre, which falls evenly to 0 at the edge.
        pub damage: f32 = 20.0, 0.0..=1e6, "Health";
        /// Multiplies what its wounds take off poise.
        pub impact: f32 = 1.0, 0.0..=1000.0, "";
        /// The speed that it gives at the centre, which falls in the same way.
        pub push: f32 = 0.0, 0.0..=1000.0, "m/s";
    } with {
        /// The type of its damage, if that is not "physical".
        pub damage_type: Option<DamageType>,
        /// The effects that start on one whom it wounds.
        pub on_wound: NameList,
    }
}

impl BlastKind {
    /// A blast of a radius in metres, with damage at its centre in points of Health.
    pub fn new(radius: f32, damage: f32) -> Self {
        Self { radius, damage, ..Self::default() }
    }
}

impl Validate for MissileKind {}
impl Validate for BlastKind {}
