//! A physics world with a capsule 1.8 m tall, placed by its feet.

use bevy::prelude::*;
use bevy_mettle::prelude::*;

use super::engine::*;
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
        Self::built(kind, hertz, |app| add_fixed(app, hertz, substeps))
    }

    /// Physics steps once a frame, by that frame's length.
    pub fn by_frames(kind: Kind) -> Self {
        Self::built(kind, 60.0, add_by_frames)
    }

    pub fn built(kind: Kind, hertz: f32, add_physics: impl FnOnce(&mut App)) -> Self {
        VIEW.set(IS_FLAT.then_some(View::Front));
        let mut sim = Sim::built(|app| add_physics(app.add_plugins(MettlePlugins::default())));
        sim.tick_rate(hertz.into());
        Self { sim, kind, landings: Vec::new() }
    }

    /// The same, as a 2D game would show it from there. It must have nothing in it yet.
    pub fn seen_from(mut self, view: View) -> Self {
        VIEW.set(IS_FLAT.then_some(view));
        if is_from_above() {
            self.set_gravity(Vec3::ZERO);
        }
        self
    }

    /// Runs `test` in a new world for each kind of body.
    pub fn for_both(test: impl Fn(&mut Self)) {
        Kind::BOTH.into_iter().for_each(|kind| test(&mut Self::new(kind)));
    }

    /// A fixed box between two corners.
    pub fn block(&mut self, min: [f32; 3], max: [f32; 3]) -> Entity {
        let half = (Vec3::from(max) - Vec3::from(min)) / 2.0;
        let is_floor = is_from_above() && max[1] <= 0.0;
        if is_floor {
            return self.spawn(());
        }
        self.spawn((scenery(), cuboid(half.x, half.y, half.z), placed(Vec3::from(min) + half)))
    }

    pub fn floor(&mut self, y: f32) -> Entity {
        self.block([-100.0, y - 1.0, -100.0], [100.0, y, 100.0])
    }

    /// A frictionless face through `foot`, whose normal is +Y turned by `turn`.
    pub fn face(&mut self, foot: Vec3, turn: Quat) -> Entity {
        let pose = Transform::from_translation(foot - turn * Vec3::Y).with_rotation(turn);
        self.spawn((scenery(), cuboid(40.0, 1.0, 40.0), slippery(), pose))
    }

    pub fn body(&mut self, feet: [f32; 3]) -> Entity {
        self.shaped(capsule(0.5, 0.4), Vec3::from(feet) + Vec3::Y * HALF_HEIGHT)
    }

    pub fn shaped(&mut self, collider: Collider, centre: Vec3) -> Entity {
        let body = self.spawn((FallTracker::default(), collider, placed(centre)));
        self.embody(body);
        body
    }

    pub fn embody(&mut self, body: Entity) {
        match self.kind {
            Kind::Dynamic => self.insert(
                body,
                (RigidBody::Dynamic, moving(Vec3::ZERO), LockedAxes::ROTATION_LOCKED),
            ),
            Kind::Controller => self.insert(body, character()),
        }
    }

    pub fn velocity(&self, body: Entity) -> Vec3 {
        velocity(self.world().entity(body))
    }

    pub fn steer(&mut self, body: Entity, change: impl FnOnce(&mut Vec3)) {
        let mut velocity = self.velocity(body);
        change(&mut velocity);
        set_velocity(self.world_mut().entity_mut(body), velocity);
    }

    pub fn place(&self, entity: Entity) -> Vec3 {
        unseen(self.get::<Transform>(entity).translation)
    }

    /// Edits its `Transform`.
    pub fn shift(&mut self, entity: Entity, change: impl FnOnce(&mut Vec3)) {
        let mut place = self.place(entity);
        change(&mut place);
        self.edit::<Transform>(entity).translation = placed(place).translation;
    }

    pub fn turn_to(&mut self, entity: Entity, way: Vec3) {
        let mut pose = self.edit::<Transform>(entity);
        *pose = facing(*pose, way);
    }

    pub fn feet(&self, body: Entity) -> f32 {
        self.get::<Transform>(body).translation.y - HALF_HEIGHT
    }

    pub fn put_feet(&mut self, body: Entity, y: f32) {
        self.edit::<Transform>(body).translation.y = y + HALF_HEIGHT;
    }

    pub fn set_gravity(&mut self, gravity: Vec3) {
        set_gravity(self.world_mut(), gravity);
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

    /// Runs for `seconds`, and gives the height of `body`'s first landing. An engine throws stacked and
    /// jointed bodies back up from a hard crash, so any later one must be from no higher than it then rose.
    #[track_caller]
    pub fn crash(&mut self, body: Entity, seconds: f32) -> f32 {
        let (mut lowest, mut rebound) = (f32::INFINITY, 0.0_f32);
        self.run_with(seconds, |lab| {
            lowest = lowest.min(lab.feet(body));
            rebound = rebound.max(lab.feet(body) - lowest);
        });
        let heights = self.heights(body);
        assert!(
            heights[1..].iter().all(|&later| later <= rebound),
            "{heights:?} after {rebound} m"
        );
        heights[0]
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
