//! Real-time melee on rapier: a swing winds up, finds its targets in an arc, and attacks each once.

mod pace;
mod targets;

use bevy::prelude::*;
use mettle_rules::melee::AttackOptions;
use serde::{Deserialize, Serialize};

use crate::{
    melee::PendingAttacks,
    plugins::combat_schedule,
    prelude::*,
    requests::{AddRequest, taggable},
    schedule::Step,
};

/// Carries out [`Swing`] and [`SwingSignal`].
#[derive(Clone, Copy, Debug, Default)]
pub struct SwingPlugin;

impl Plugin for SwingPlugin {
    fn build(&self, app: &mut App) {
        let schedule = combat_schedule(app);
        let systems = (pace::start_swings, pace::advance_swings).chain();
        app.add_request::<Swing>().add_request::<SwingSignal>().add_message::<Swung>().add_systems(
            schedule,
            systems.in_set(Step::Swings).run_if(resource_exists::<PendingAttacks>),
        );
    }
}

/// Asks that a fighter swing at whatever is in front of it (its −Z) when the wind-up ends. The
/// stamina is paid at once, hit or miss. It is refused while the fighter is [`Swinging`].
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Swing {
    /// Who swings.
    pub attacker: Entity,
    /// The options of the attack on each target.
    pub options: AttackOptions,
    /// Whether the game's [`SwingSignal`]s time it, in place of its action points.
    pub timed_by_game: bool,
    /// The caller's tag.
    pub tag: u64,
}

taggable!(Swing);

impl Swing {
    /// A swing with each arm that can strike, paced by its action points.
    pub fn new(attacker: Entity) -> Self {
        Self { attacker, options: AttackOptions::default(), timed_by_game: false, tag: 0 }
    }

    /// The same, with this arm alone.
    #[must_use]
    pub fn with_arm(mut self, arm: Limb) -> Self {
        self.options.arm = Some(arm);
        self
    }

    /// The same, winding up until a [`SwingSignal`], as from an animation event.
    #[must_use]
    pub fn timed_by_game(self) -> Self {
        Self { timed_by_game: true, ..self }
    }
}

/// The game's say in a fighter's swing. A signal to one who is not swinging does nothing.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SwingSignal {
    /// Ends the wind-up now. A swing that the game times is then over.
    Land(Entity),
    /// Ends the swing now. If it has not landed, it never does; its stamina stays spent.
    Cancel(Entity),
}

/// On a fighter from the start of its swing to the end of its recovery, for animation. A fighter
/// who can no longer act loses it.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(opaque, Component, Clone, Debug, Default, Serialize, Deserialize)]
#[type_path = "bevy_mettle"]
#[serde(default)]
pub struct Swinging {
    elapsed: f32,
    wind_up: f32,
    duration: f32,
    landed: bool,
    timed_by_game: bool,
    options: AttackOptions,
    tag: u64,
    /// Swings that land in one tick attack in the order in which they began.
    serial: u64,
}

impl Swinging {
    /// How far the wind-up has come, from 0 to 1. The swing lands at 1, unless the game times it.
    pub fn wind_up(&self) -> f32 {
        if self.landed { 1.0 } else { share(self.elapsed, self.wind_up) }
    }

    /// How far the recovery has come, from 0 to 1; `None` before the swing lands.
    pub fn recovery(&self) -> Option<f32> {
        self.landed.then(|| share(self.elapsed - self.wind_up, self.duration - self.wind_up))
    }

    /// The time that the attack's action points come to, in seconds.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// Whether `limb` strikes in this swing.
    pub fn uses(&self, limb: Limb, sheet: &CombatSheet) -> bool {
        self.options.strikes_with(sheet, limb)
    }
}

fn share(part: f32, whole: f32) -> f32 {
    if part < whole { (part / whole).max(0.0) } else { 1.0 }
}

/// Written when a swing lands, before its attacks resolve.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Swung {
    /// Who swung.
    pub attacker: Entity,
    /// How many fighters it found; 0 for a miss. Allies are among them: drop those attacks in
    /// `MettleSystems::EditAttacks` to spare them.
    pub targets: u32,
    /// The swing's tag.
    pub tag: u64,
}

/// How many swings have begun. It orders those that land together, and so is saved.
#[derive(Resource, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Resource, Default)]
#[type_path = "bevy_mettle"]
pub(crate) struct SwingCount(u64);
