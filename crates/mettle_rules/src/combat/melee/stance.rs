//! The passing conditions in which a fighter strikes or is struck.

use crate::{
    base::{Knobs, Refusal, Validate, derives::*},
    life::{Health, Pain, is_dead},
};

choice! {
    /// Who decides a dodge or a block. `Always` and `Never` beat a critical.
    pub enum Decision {
        /// The dice.
        Roll,
        /// It succeeds. A block still needs an item, and stops no more than its capability.
        Always,
        /// It fails.
        Never,
    }
}

tunable! {
    /// The defender's say in dodging and blocking, such as a guard button or a dodge roll. An
    /// attack's own decision comes first, and the helpless do neither.
    ///
    /// ```
    /// # use mettle_rules::melee::{Decision, Guard};
    /// let shield_up = Guard::new(Decision::Never, Decision::Always);
    /// ```
    #[derive(Copy)]
    #[cfg_attr(feature = "bevy", require(GuardTimer))]
    pub struct Guard: Component {
        /// Whether it dodges.
        pub dodge: Decision = Decision::Roll;
        /// Whether it blocks. The guard goes up when this becomes `Always`.
        pub block: Decision = Decision::Roll;
        /// The width of the arc in front within which it blocks and parries, in place of the rules'.
        pub arc: Option<f64> = None, 0.0..=360.0, "°";
        /// How long after going up it parries.
        pub parry: f32 = 0.0, 0.0..=3600.0, "s";
    }
}

impl Guard {
    /// A guard with these decisions.
    pub fn new(dodge: Decision, block: Decision) -> Self {
        Self { dodge, block, ..Self::default() }
    }
}

/// When a [`Guard`] went up and came down. It is apart, so that replacing the guard does not reset it.
#[apply(saved_component!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct GuardTimer {
    pub(crate) up: bool,
    /// In nanoseconds.
    pub(crate) parry_left: u64,
    /// The nanoseconds until a guard that goes up can parry again.
    pub(crate) cooldown_left: u64,
}

tunable! {
    /// Conditions that the game sets and clears.
    #[derive(Copy)]
    pub struct Conditions: Component {
        /// It strikes less accurately.
        pub confused: bool = false;
        /// It is eating, casting or climbing, and so dodges but does not block.
        pub busy: bool = false;
        /// It is stunned or bound, and cannot attack, dodge, block or use anything.
        pub helpless: bool = false;
    }
}

impl Validate for Guard {
    fn keep_progress(&mut self, live: &Self, old: Option<&Self>) {
        let old = old.copied().unwrap_or_default();
        if (self.dodge, self.block) == (old.dodge, old.block) {
            (self.dodge, self.block) = (live.dodge, live.block);
        }
    }
}

impl Knobs for GuardTimer {}
impl Validate for GuardTimer {}
impl Validate for Conditions {}

/// Whether a creature can act, from most able to least.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Readiness {
    /// It can.
    #[default]
    Ready,
    /// It cannot, but it sees.
    Helpless,
    /// It is blacked out or asleep: helpless, and blind too.
    Senseless,
    /// It is dead.
    Dead,
}

impl Readiness {
    /// The readiness of a creature with these parts.
    #[inline]
    pub fn of(
        health: Option<&Health>,
        pain: Option<&Pain>,
        conditions: Option<&Conditions>,
        asleep: bool,
    ) -> Self {
        if is_dead(health, pain) {
            Self::Dead
        } else if asleep || pain.is_some_and(Pain::is_blacked_out) {
            Self::Senseless
        } else if conditions.is_some_and(|conditions| conditions.helpless) {
            Self::Helpless
        } else {
            Self::Ready
        }
    }

    /// `Ok` if the creature can act, else why not.
    pub fn can_act(self) -> Result<(), Refusal> {
        match self {
            Self::Ready => Ok(()),
            Self::Dead => Err(Refusal::ActorDead),
            Self::Helpless | Self::Senseless => Err(Refusal::ActorHelpless),
        }
    }
}

/// Everything about one side of an attack that is neither its sheet nor its stamina.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stance {
    /// Whether it can act.
    pub readiness: Readiness,
    /// Whether it is confused.
    pub confused: bool,
    /// Whether it is too busy to block.
    pub busy: bool,
    /// Whether it can see the other.
    pub sees_opponent: bool,
    /// What Pain multiplies its to-hit by.
    pub accuracy: f64,
    /// Its say in dodging and blocking.
    pub guard: Guard,
    /// Whether its guard has only just gone up, and so parries.
    pub parrying: bool,
    /// Whether it is in a phase of its move in which it dodges everything.
    pub invulnerable: bool,
    /// Whether it is in a phase of its move in which pushes pass.
    pub steadfast: bool,
}

impl Default for Stance {
    fn default() -> Self {
        Self {
            readiness: Readiness::Ready,
            confused: false,
            busy: false,
            sees_opponent: true,
            accuracy: 1.0,
            guard: Guard::default(),
            parrying: false,
            invulnerable: false,
            steadfast: false,
        }
    }
}

impl Stance {
    pub(super) fn can_be_attacked(&self) -> Result<(), Refusal> {
        if self.readiness == Readiness::Dead { Err(Refusal::TargetDead) } else { Ok(()) }
    }
}
