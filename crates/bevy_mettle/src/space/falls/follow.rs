//! Following each body and controller through a tick of physics.

mod unreported;

use bevy::{
    ecs::{entity::EntityHashMap, query::QueryData, system::SystemParam},
    math::bounding::{Aabb3d, BoundingVolume},
    prelude::*,
};
use mettle_rules::falls::{FallRules, Hover};
pub(crate) use unreported::Whereabouts;

use super::{
    Cushion, FallTracker, OwnFallRules, OwnGravity,
    footing::Ground,
    motion::{BodyStep, Motion, PhysicsStep, Probe, Pull, Still, Stride},
    record::Grounds,
};
use crate::{
    base::{Frames, Plane},
    life::FallRulesOf,
    space::scene::{Hull, Scene, Touch},
};

/// Below this speed, in m/s, a body on the ground is at rest.
const AT_REST: f32 = 1e-3;
/// A controller that has not been moved for this many seconds has been stopped.
const LEFT_ALONE: f32 = 0.25;

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Tracked {
    entity: Entity,
    tracker: &'static mut FallTracker,
    probe: &'static mut Probe,
    still: &'static mut Still,
    own_rules: Option<&'static OwnFallRules>,
    own_gravity: Option<&'static OwnGravity>,
    hover: Option<&'static Hover>,
}

impl TrackedItem<'_, '_> {
    /// What the engine noted before the step, if it did.
    pub fn take_before(&mut self) -> Option<(Vec3, Vec3)> {
        self.probe.bypass_change_detection().before.take()
    }
}

/// What is known of the world being followed.
#[derive(Clone, Copy)]
struct Tick {
    step: PhysicsStep,
    pull: Pull,
    /// What all its cushions lie within, if it has any.
    cushions: Option<Aabb3d>,
}

/// For each world: [`begin`](Self::begin), then each body and controller, then [`finish`](Self::finish).
#[derive(SystemParam)]
pub(crate) struct Follower<'w, 's> {
    rules: FallRulesOf<'w, 's>,
    grounds: Grounds<'w, 's>,
    frames: Res<'w, Frames>,
    cushions: Query<'w, 's, Entity, With<Cushion>>,
    tick: Local<'s, Option<Tick>>,
    /// Motions that touched something, which are recorded once all flights are.
    touching: Local<'s, Vec<(Entity, Motion)>>,
    /// How fast the ground under each of them sinks, filled when one lands on another.
    sinking: Local<'s, EntityHashMap<f32>>,
}

impl Follower<'_, '_> {
    /// Makes ready for up to `moving` dynamic bodies, all of which may land at once.
    pub fn begin(&mut self, scene: &impl Scene, step: PhysicsStep, moving: usize) {
        let bounds = |cushion| Some(scene.collider(cushion)?.bounds());
        let cushions = self.cushions.iter().filter_map(bounds).reduce(|a, b| a.merge(&b));
        let pull = Pull::new(step.gravity, scene.units_per_metre().recip());
        let has_heights = self.frames.of_engine(step.engine).plane != Plane::TopDown;
        *self.tick = has_heights.then_some(Tick { step, pull, cushions });
        self.touching.reserve(moving);
    }

    pub fn body<S: Scene>(&mut self, scene: &S, own: &mut TrackedItem, reading: BodyStep) {
        let Some(Tick { step, pull, .. }) = *self.tick else { return };
        let BodyStep { body, before, position, velocity, gravity_scale, stride } = reading;
        let (probe, fall) = (own.probe.bypass_change_detection(), own.tracker.fall);
        let rules = own.own_rules.map_or(self.rules.shared(), |own| &own.0);
        let pull = pull.on(own.own_gravity, gravity_scale);
        // One that this step woke was passed over before it.
        let (from, velocity_before) = before
            .map(|(from, velocity)| (from - stride, velocity))
            .unwrap_or((probe.position.unwrap_or(position), Vec3::ZERO));
        let striding = if step.seconds > 0.0 { pull.of(stride) / step.seconds } else { 0.0 };
        let speeds = [velocity_before, velocity].map(|velocity| pull.of(velocity) + striding);
        let mut motion =
            Motion::new(pull, step.seconds, probe.position, [from, position], speeds, rules);
        let (held, hull) = (motion.was_held(rules), Hull::Body(body));
        let ground = Ground { scene, hull, body: Some(body), rules, fall };

        // A step of no length moves nothing, but its contacts can still stop a body.
        if step.seconds <= 0.0 {
            if held && fall.is_airborne() && !motion.teleported {
                ground.under_body(&mut motion, body, false);
            }
            if motion.support.is_some() {
                self.take(scene, own, hull, motion);
            }
            return;
        }
        probe.position = Some(position);
        // Its last step may have been cut short at the ground.
        probe.velocity = velocity_before + stride / step.seconds;
        let settled = !fall.is_airborne() && own.tracker.cause.is_none();
        own.still.bypass_change_detection().0 = settled && speeds[1].abs() < AT_REST;
        // One that stays as level as it was needs no look through its contacts.
        let level = speeds.iter().all(|speed| speed.abs() < rules.stopped_speed);
        if held && settled && level && !own.tracker.next_landing_free && !motion.teleported {
            return;
        }

        let checked = !motion.teleported && fall.is_checked(speeds[0], pull.gravity, rules);
        if checked && own.hover.is_none() {
            probe.prepaid = ground.near_a_stop(&mut motion, rules.ground_angle).unwrap_or(0.0);
        }
        // A trunk that sags on its legs is not held for a while, and yet it has landed.
        let sags = || !fall.is_airborne() && scene.jointed_to(body).next().is_some();
        if motion.support.is_none() && (held || sags()) {
            ground.under_body(&mut motion, body, step.several_steps);
        }
        if let Some(&hover) = own.hover.filter(|_| motion.to_ground.is_none()) {
            ground.under_hover(&mut motion, hover);
        }
        self.take(scene, own, hull, motion);
    }

    /// `collisions` gives what the controller ran into, for a vector that takes an offset to its
    /// descent in metres.
    pub fn controller<S: Scene, Touches: Iterator<Item = Touch>>(
        &mut self,
        scene: &S,
        own: &mut TrackedItem,
        stride: &Stride<S>,
        collisions: impl FnOnce(Vec3) -> Touches,
    ) {
        let Some(Tick { step, pull, .. }) = *self.tick else { return };
        let (probe, fall) = (own.probe.bypass_change_detection(), own.tracker.fall);
        let rules = own.own_rules.map_or(self.rules.shared(), |own| &own.0);
        let pull = pull.on(own.own_gravity, stride.gravity_scale);
        let (hull, position, seconds) = (stride.hull, stride.position, stride.seconds);
        let ground = Ground { scene, hull, body: None, rules, fall };

        let Some(moved) = stride.moved.filter(|&moved| seconds > 0.0 || moved != Vec3::ZERO) else {
            let waited_before = probe.waited;
            probe.waited += if step.paused { 0.0 } else { seconds };
            if fall.is_airborne() && (waited_before..probe.waited).contains(&LEFT_ALONE) {
                let mut rest =
                    Motion::new(pull, 0.0, probe.position, [position; 2], [0.0; 2], rules);
                if !rest.teleported
                    && let Some(left) = ground.near_a_stop(&mut rest, ground.steepest(stride))
                {
                    probe.prepaid = left;
                    self.take(scene, own, hull, rest);
                }
            }
            return;
        };
        // A game may move it less often than the engine runs. The time between two moves is then
        // known only to within a tick, and the shorter guess forgives no fall.
        let seconds_moved = std::mem::take(&mut probe.waited).max(seconds);
        let speed = if seconds_moved > 0.0 { pull.of(moved) / seconds_moved } else { fall.speed() };
        let (last, path) = (probe.position.replace(position), [position - moved, position]);
        let mut motion = Motion::new(pull, seconds, last, path, [fall.speed(), speed], rules);
        // After a teleport, the collisions are from where the controller was.
        if !motion.teleported {
            ground.under_controller(&mut motion, stride, collisions(pull.down * pull.metres));
            if motion.to_ground.is_none() && fall.is_checked(speed, pull.gravity, rules) {
                probe.prepaid =
                    ground.near_a_stop(&mut motion, ground.steepest(stride)).unwrap_or(0.0);
            }
        }
        self.take(scene, own, hull, motion);
    }

    fn take<S: Scene>(
        &mut self,
        scene: &S,
        own: &mut TrackedItem,
        hull: Hull<S>,
        mut motion: Motion,
    ) {
        let rules: &FallRules = own.own_rules.map_or(self.rules.shared(), |own| &own.0);
        let (tracker, probe) = (&mut own.tracker, own.probe.bypass_change_detection());
        if tracker.is_suspended() {
            return;
        }
        if motion.teleported {
            tracker.end_fall();
        }
        // The step of the landing has turned the body already.
        motion.note_slope(probe.velocity);
        if motion.sample.seconds > 0.0 {
            probe.velocity = motion.displacement / motion.sample.seconds;
        }
        // The last bit of a fall that was charged early is no new one.
        if probe.prepaid > 0.0 && motion.to_ground.is_none() {
            let paid = motion.sample.descent.min(probe.prepaid);
            probe.prepaid = if paid < 0.0 { 0.0 } else { probe.prepaid - paid };
            motion.sample.descent -= paid.max(0.0);
        }
        let falling = tracker.is_airborne() || motion.to_ground.is_none();
        let cushions = self.tick.and_then(|tick| tick.cushions).filter(|_| falling);
        let is_cushion = |entity| self.cushions.contains(entity);
        if cushions
            .is_some_and(|within| hull.crossed(scene, motion.displacement, within, is_cushion))
        {
            let height = tracker.height();
            tracker.cushion(height, rules);
        } else if motion.support.is_some() {
            self.touching.push((own.entity, motion));
        } else {
            tracker.record(own.entity, &motion, &self.grounds, rules);
        }
    }

    /// Records the motions that touched something. All are judged before any lands, so their order
    /// does not matter.
    pub fn finish(&mut self, trackers: &mut Query<&mut FallTracker>) {
        self.sinking.clear();
        let is_airborne = |entity| trackers.get(entity).ok().map(FallTracker::is_airborne);
        for index in 0..self.touching.len() {
            let (entity, Motion { support, .. }) = self.touching[index];
            let Some(support) = support.map(|it| it.body.unwrap_or(it.collider)) else { continue };
            match is_airborne(support) {
                // A body that is falling too is no ground.
                Some(true) => self.touching[index].1.to_ground = None,
                // One that has just landed may still be settling, but no faster than its own ground sinks.
                Some(false) if is_airborne(entity) == Some(true) => {
                    if self.sinking.is_empty() {
                        let speeds = self.touching.iter();
                        self.sinking
                            .extend(speeds.map(|(one, its)| (*one, its.sample.ground_speed)));
                    }
                    let speed = &mut self.touching[index].1.sample.ground_speed;
                    *speed =
                        speed.min(self.sinking.get(&support).copied().unwrap_or(f32::INFINITY));
                }
                _ => {}
            }
        }
        for (entity, motion) in self.touching.drain(..) {
            let Ok(mut tracker) = trackers.get_mut(entity) else { continue };
            let was_quiet = tracker.is_quiet();
            let rules = self.rules.of(entity);
            tracker.bypass_change_detection().record(entity, &motion, &self.grounds, rules);
            // Walking about is no change to the tracker, for saves and replication.
            if !(was_quiet && tracker.is_quiet()) {
                tracker.set_changed();
            }
        }
    }
}
