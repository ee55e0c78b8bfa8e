//! A rapier world with a capsule 1.8 m tall, placed by its feet.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use bevy_mettle::prelude::*;
use bevy_rapier3d::prelude::*;

use crate::sim::Sim;

pub const HALF_HEIGHT: f32 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Dynamic,
    Controller,
}

impl Kind {
    pub const BOTH: [Self; 2] = [Self::Dynamic, Self::Controller];
}

/// Moves a controller as a game would: gravity, less what was in the way.
#[derive(Component, Default)]
pub struct Walker(pub Vec3);

fn walk(
    time: Res<Time>,
    contexts: Query<&RapierConfiguration>,
    mut walkers: Query<(
        &mut Walker,
        &mut KinematicCharacterController,
        &RapierContextEntityLink,
        Option<&KinematicCharacterControllerOutput>,
        Option<&GravityScale>,
    )>,
) {
    for (mut walker, mut controller, link, output, scale) in &mut walkers {
        let physics = contexts.get(link.0).unwrap();
        if !physics.physics_pipeline_active || time.delta_secs() == 0.0 {
            continue;
        }
        let gravity = physics.gravity * scale.map_or(1.0, |scale| scale.0);
        controller.up = -gravity.normalize_or(Vec3::NEG_Y);
        if let Some(output) = output {
            let [wanted, made] = [output.desired_translation, output.effective_translation]
                .map(|step| step.dot(controller.up));
            let speed = walker.0.dot(controller.up);
            if wanted * speed > 0.0 && made / wanted < 0.5 {
                walker.0 -= controller.up * speed * (1.0 - made / wanted).min(1.0);
            }
        }
        walker.0 += gravity * time.delta_secs();
        controller.translation = Some(walker.0 * time.delta_secs());
    }
}

#[derive(Deref, DerefMut)]
pub struct Lab {
    #[deref]
    pub sim: Sim,
    pub kind: Kind,
    landings: Vec<Landed>,
}

impl Lab {
    pub fn new(kind: Kind) -> Self {
        Self::at(kind, 60.0, 1)
    }

    pub fn at(kind: Kind, hertz: f32, substeps: usize) -> Self {
        Self::in_schedule(
            kind,
            FixedUpdate,
            hertz,
            TimestepMode::Fixed { dt: hertz.recip(), substeps },
        )
    }

    /// As the README has it: rapier steps once a frame, by that frame's length.
    pub fn by_frames(kind: Kind) -> Self {
        let mode = TimestepMode::Variable { max_dt: 1.0 / 60.0, time_scale: 1.0, substeps: 1 };
        Self::in_schedule(kind, PostUpdate, 60.0, mode)
    }

    pub fn in_schedule(
        kind: Kind,
        schedule: impl ScheduleLabel + Clone,
        hertz: f32,
        mode: TimestepMode,
    ) -> Self {
        let mut sim = Sim::built(|app| {
            let rapier = RapierPhysicsPlugin::<NoUserData>::default().in_schedule(schedule.clone());
            app.insert_resource(mode).add_plugins((MettlePlugins::default(), rapier));
            app.add_systems(schedule, walk.before(PhysicsSet::SyncBackend));
        });
        sim.tick_rate(hertz.into());
        Self { sim, kind, landings: Vec::new() }
    }

    /// Runs `test` in a new world for each kind of body.
    pub fn for_both(test: impl Fn(&mut Self)) {
        Kind::BOTH.into_iter().for_each(|kind| test(&mut Self::new(kind)));
    }

    /// A fixed box between two corners.
    pub fn block(&mut self, min: [f32; 3], max: [f32; 3]) -> Entity {
        let half = (Vec3::from(max) - Vec3::from(min)) / 2.0;
        self.spawn((
            Collider::cuboid(half.x, half.y, half.z),
            Transform::from_translation(Vec3::from(min) + half),
        ))
    }

    pub fn floor(&mut self, y: f32) -> Entity {
        self.block([-100.0, y - 1.0, -100.0], [100.0, y, 100.0])
    }

    /// A frictionless face through `foot`, whose normal is +Y turned by `turn`.
    pub fn face(&mut self, foot: Vec3, turn: Quat) -> Entity {
        let pose = Transform::from_translation(foot - turn * Vec3::Y).with_rotation(turn);
        let slippery = Friction { coefficient: 0.0, combine_rule: CoefficientCombineRule::Min };
        self.spawn((Collider::cuboid(40.0, 1.0, 40.0), slippery, pose))
    }

    pub fn body(&mut self, feet: [f32; 3]) -> Entity {
        self.shaped(Collider::capsule_y(0.5, 0.4), Vec3::from(feet) + Vec3::Y * HALF_HEIGHT)
    }

    pub fn shaped(&mut self, collider: Collider, centre: Vec3) -> Entity {
        let body =
            self.spawn((FallTracker::default(), collider, Transform::from_translation(centre)));
        self.embody(body);
        body
    }

    pub fn embody(&mut self, body: Entity) {
        match self.kind {
            Kind::Dynamic => self
                .insert(body, (RigidBody::Dynamic, Velocity::zero(), LockedAxes::ROTATION_LOCKED)),
            Kind::Controller => {
                let controller = KinematicCharacterController { snap_to_ground: None, ..default() };
                self.insert(
                    body,
                    (RigidBody::KinematicPositionBased, controller, Walker::default()),
                );
            }
        }
    }

    pub fn velocity(&self, body: Entity) -> Vec3 {
        match self.kind {
            Kind::Dynamic => self.get::<Velocity>(body).linear,
            Kind::Controller => self.get::<Walker>(body).0,
        }
    }

    pub fn steer(&mut self, body: Entity, change: impl FnOnce(&mut Vec3)) {
        match self.kind {
            Kind::Dynamic => change(&mut self.edit::<Velocity>(body).linear),
            Kind::Controller => change(&mut self.edit::<Walker>(body).0),
        }
    }

    pub fn feet(&self, body: Entity) -> f32 {
        self.get::<Transform>(body).translation.y - HALF_HEIGHT
    }

    pub fn put_feet(&mut self, body: Entity, y: f32) {
        self.edit::<Transform>(body).translation.y = y + HALF_HEIGHT;
    }

    pub fn set_gravity(&mut self, gravity: Vec3) {
        self.configure(|physics| physics.gravity = gravity);
    }

    pub fn configure(&mut self, change: impl FnOnce(&mut RapierConfiguration)) {
        let world = self.world_mut();
        change(
            &mut world
                .query_filtered::<&mut RapierConfiguration, With<DefaultRapierContext>>()
                .single_mut(world)
                .unwrap(),
        );
    }

    pub fn run(&mut self, seconds: f32) {
        self.run_with(seconds, |_| {});
    }

    /// Runs for `seconds`, and calls `each` before each frame.
    pub fn run_with(&mut self, seconds: f32, mut each: impl FnMut(&mut Self)) {
        let now = |lab: &Self| lab.world().resource::<Time<Virtual>>().elapsed_secs();
        let end = now(self) + seconds;
        while now(self) < end {
            each(self);
            self.update();
        }
    }

    #[track_caller]
    pub fn fall_to(&mut self, body: Entity, y: f32) {
        let arrived = (0..2000).any(|_| {
            self.update();
            self.feet(body) <= y
        });
        assert!(arrived, "{:?} is stuck at {}", self.kind, self.feet(body));
    }

    /// `body`'s landings since this was last asked.
    pub fn landings(&mut self, body: Entity) -> Vec<Landed> {
        let new = self.sim.take::<Landed>();
        self.landings.extend(new);
        self.landings.extract_if(.., |landed| landed.entity == body).collect()
    }

    pub fn heights(&mut self, body: Entity) -> Vec<f32> {
        self.landings(body).iter().map(|landed| landed.height).collect()
    }

    /// Asserts that `body` has had just these landings, each to 5 cm.
    #[track_caller]
    pub fn expect(&mut self, body: Entity, heights: &[f32]) {
        self.expect_within(body, heights, 0.05);
    }

    #[track_caller]
    pub fn expect_within(&mut self, body: Entity, heights: &[f32], metres: f32) {
        let found = self.heights(body);
        let right = found.len() == heights.len()
            && found.iter().zip(heights).all(|(found, height)| (found - height).abs() <= metres);
        assert!(
            right,
            "{:?} landed from {found:?}, not {heights:?}; its feet are at {}",
            self.kind,
            self.feet(body)
        );
    }
}
