//! The plain samples that an engine fills in, and the motion that is made of them.

use bevy::prelude::*;
use mettle_rules::falls::{FallRules, FallSample};

use super::OwnGravity;
use crate::{
    base::Dimensions,
    space::scene::{Hull, Scene, Touch},
};

/// What the measuring remembers of a body from one step to the next. It is never saved: without it,
/// the first step after a load only cannot notice a teleport.
#[derive(Component, Clone, Copy, Default)]
pub(crate) struct Probe {
    /// Where the last step left it.
    pub(super) position: Option<Vec3>,
    /// Its position and velocity just before this step, which the engine notes.
    pub before: Option<(Vec3, Vec3)>,
    /// The seconds since its controller last moved.
    pub(super) waited: f32,
    /// The metres that it has been charged for and has yet to sink.
    pub(super) prepaid: f32,
    /// Its velocity in its last step, in the world's units.
    pub(super) velocity: Vec3,
    /// Whether the game moves it once a frame, and not once a tick.
    pub moved_by_frames: bool,
}

/// Whether a body lies still, and can be passed over until its transform or its tracker changes.
/// Each tick reads this of all, so it is kept apart from the larger [`Probe`].
#[derive(Component, Clone, Copy, Default)]
pub(crate) struct Still(pub bool);

/// One tick of a physics world.
#[derive(Clone, Copy)]
pub(crate) struct PhysicsStep {
    pub engine: Dimensions,
    /// In the world's units a second squared.
    pub gravity: Vec3,
    /// The time simulated.
    pub seconds: f32,
    /// Whether the game has stopped physics.
    pub paused: bool,
    /// Whether it took more than one step, so that the contacts tell only of the last.
    pub several_steps: bool,
}

impl PhysicsStep {
    /// The shorter of its time and `seconds`, leaving out one that is 0.
    pub fn shorter_of(&self, seconds: f32) -> f32 {
        match self.seconds.min(seconds) {
            0.0 => self.seconds.max(seconds),
            shorter => shorter,
        }
    }
}

/// One dynamic body's tick, in the world's units.
#[derive(Clone, Copy)]
pub(crate) struct BodyStep {
    pub body: Entity,
    /// Its position and velocity before the step, unless it was resting.
    pub before: Option<(Vec3, Vec3)>,
    pub position: Vec3,
    pub velocity: Vec3,
    pub gravity_scale: f32,
    /// How far a character controller moved it before the step.
    pub stride: Vec3,
}

/// One character controller's tick, in the world's units.
pub(crate) struct Stride<'a, S: Scene> {
    pub hull: Hull<'a, S>,
    pub position: Vec3,
    /// How far it moved, if the game asked for a move.
    pub moved: Option<Vec3>,
    /// The length of the tick by the game's clock, which moves controllers whatever the engine's is.
    pub seconds: f32,
    pub gravity_scale: f32,
    /// The steepest slope that it climbs, in degrees.
    pub climb_angle: f32,
    /// If the engine says that it is grounded, how near the ground that means.
    pub grounded_within: Option<f32>,
}

/// The gravity that one body falls under.
#[derive(Clone, Copy)]
pub(super) struct Pull {
    /// Zero without any.
    pub down: Vec3,
    /// What a speed's worth in height is reckoned by, in m/s².
    pub gravity: f32,
    /// The share of that which really pulls on the body.
    pub share: f32,
    /// How many metres one of the world's units is.
    pub metres: f32,
}

impl Pull {
    /// The pull of a `gravity` in the world's units.
    pub fn new(gravity: Vec3, metres: f32) -> Self {
        let (down, length) = gravity.normalize_and_length();
        let down = if length > 0.0 { down } else { Vec3::ZERO };
        Self { down, gravity: length * metres, share: 1.0, metres }
    }

    /// The world's pull, as it is for one body.
    pub fn on(self, own: Option<&OwnGravity>, scale: f32) -> Self {
        match own {
            Some(own) => Self::new(own.0, self.metres),
            None if scale == 0.0 => Self::new(Vec3::ZERO, self.metres),
            None => Self { down: self.down * scale.signum(), share: scale.abs(), ..self },
        }
    }

    /// The downward part of an offset or a velocity, in metres.
    pub fn of(&self, units: Vec3) -> f32 {
        units.dot(self.down) * self.metres
    }

    /// The speed after falling `metres` more from `speed`.
    pub fn speed_after(&self, speed: f32, metres: f32) -> f32 {
        (speed * speed + 2.0 * self.gravity * metres.max(0.0)).sqrt()
    }
}

/// What a body touched, by its entities.
#[derive(Clone, Copy)]
pub(super) struct Support {
    pub collider: Entity,
    pub body: Option<Entity>,
    pub normal: Vec3,
    pub place: Vec3,
    /// Its own at that place.
    pub velocity: Vec3,
}

/// How one body moved in a tick.
#[derive(Clone, Copy)]
pub(super) struct Motion {
    pub sample: FallSample,
    pub pull: Pull,
    /// The move, in the world's units.
    pub displacement: Vec3,
    /// Whether the game moved it far before the step.
    pub teleported: bool,
    pub support: Option<Support>,
    /// Its descent as far as touchdown, if it touched ground.
    pub to_ground: Option<f32>,
}

impl Motion {
    /// A move through the air, at speeds in m/s. The game may have moved the body to `from` since `last`.
    pub fn new(
        pull: Pull,
        seconds: f32,
        last: Option<Vec3>,
        [from, to]: [Vec3; 2],
        speeds: [f32; 2],
        rules: &FallRules,
    ) -> Self {
        let mut sample = FallSample::default();
        (sample.seconds, sample.gravity) = (seconds, pull.gravity);
        sample.descent = pull.of(to - from);
        [sample.speed_before, sample.speed_after] = speeds;
        let limit = rules.teleport_distance / pull.metres;
        // A centimetre's grace keeps rounding from counting as a teleport when the limit is 0.
        let teleported =
            last.is_some_and(|last| last.distance_squared(from) > limit * limit + 1e-4);
        Self { sample, pull, displacement: to - from, teleported, support: None, to_ground: None }
    }

    /// Whether something took a real share off the speed that gravity should have added.
    pub fn was_held(&self, rules: &FallRules) -> bool {
        let FallSample { speed_before, speed_after, gravity, seconds, .. } = self.sample;
        speed_after - speed_before
            < (1.0 - rules.holding_share) * gravity * self.pull.share * seconds
    }

    /// Notes how fast its support falls away under a body that came at `velocity`.
    pub fn note_slope(&mut self, velocity: Vec3) {
        let Some(Support { normal, velocity: own, .. }) = self.support else { return };
        let (down, across) =
            (self.pull.down, (velocity - own).reject_from_normalized(self.pull.down));
        self.sample.slope_speed = across.dot(normal) / -normal.dot(down) * self.pull.metres;
    }

    /// Whether `touch` is level enough to be ground, by the rules alone.
    pub fn is_ground(&self, touch: &Touch, rules: &FallRules) -> bool {
        touch.is_ground(self.pull.down, rules.ground_angle)
    }
}
