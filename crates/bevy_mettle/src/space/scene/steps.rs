//! When physics last stepped. What the game has changed since then, the engine does not know yet.

use bevy::{
    ecs::{change_detection::Tick, entity::EntityHashSet},
    prelude::*,
};

use crate::base::{Brief, Dimensions};

/// In the physics engine's schedule, before that reads the game's transforms.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct BeforeStep;

/// The steps of the 2D engine, and of the 3D one.
#[derive(Resource, Default)]
pub(crate) struct Steps([Stepping; 2]);

impl Steps {
    pub fn of(&self, engine: Dimensions) -> &Stepping {
        &self.0[engine as usize]
    }

    pub fn of_mut(&mut self, engine: Dimensions) -> &mut Stepping {
        &mut self.0[engine as usize]
    }

    pub(super) fn begin_tick(mut steps: ResMut<Self>, _: Brief) {
        for engine in &mut steps.0 {
            engine.seconds = std::mem::take(&mut engine.running);
        }
    }
}

#[derive(Default)]
pub(crate) struct Stepping {
    /// Whether the app has such an engine.
    pub is_running: bool,
    /// When the last step had been written back.
    last: Tick,
    /// Whether the engine has run since then without a step, as in a pause.
    pub(super) idled: bool,
    /// Those whose collider or body has been switched on or off since then.
    pub(super) switched: EntityHashSet,
    /// The seconds simulated since the last combat tick began.
    running: f32,
    /// The seconds simulated between the last combat tick and this one.
    pub(super) seconds: f32,
    /// The game time that the last step dropped, as a share of what it simulated.
    pub dropped: f32,
}

impl Stepping {
    /// Notes that the engine has run, and simulated `seconds`. It is `whole` if each of its worlds stepped.
    pub fn note(&mut self, now: Tick, seconds: f32, whole: bool) {
        (self.running, self.idled) = (self.running + seconds, !whole);
        if whole {
            self.last = now;
            self.switched.clear();
        }
    }

    /// What a velocity is multiplied by so that it covers its distance in the game's time. Rapier
    /// slows down below 60 frames a second, and a move's phases do not.
    pub fn haste(&self) -> f32 {
        const MOST: f32 = 4.0;
        (1.0 + self.dropped.max(0.0)).min(MOST)
    }

    /// Whether a value has been written since the last step.
    pub fn have_missed(&self, value: &impl DetectChanges, now: Tick) -> bool {
        value.last_changed().is_newer_than(self.last, now)
    }
}
