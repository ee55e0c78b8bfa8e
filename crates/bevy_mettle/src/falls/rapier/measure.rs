//! The system that follows each body and controller through rapier's step.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use bevy_rapier3d::prelude::{
    GravityScale, KinematicCharacterController, KinematicCharacterControllerOutput,
    RapierColliderHandle, RapierContextColliders, RapierContextEntityLink, RapierRigidBodyHandle,
    TimestepMode,
};

use super::{
    Probe, body,
    controller::{self, Character},
    cushion::{self, Volume},
    hover,
    readings::{BodyReader, Reading},
    record::Grounds,
    world::{Context, Motion, Physics, TimeOwed},
};
use crate::{falls::FallRulesOf, prelude::*};

/// Below this speed, in m/s, a body on the ground is at rest.
const AT_REST: f32 = 1e-3;

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Tracked {
    entity: Entity,
    tracker: &'static mut FallTracker,
    probe: &'static mut Probe,
    link: &'static RapierContextEntityLink,
    own_rules: Option<&'static OwnFallRules>,
}

type Controllers = (
    Tracked,
    &'static KinematicCharacterController,
    Ref<'static, KinematicCharacterControllerOutput>,
    &'static GlobalTransform,
    Option<&'static RapierColliderHandle>,
    Option<&'static RapierRigidBodyHandle>,
    Option<&'static GravityScale>,
);

#[derive(SystemParam)]
pub(super) struct Step<'w, 's> {
    rules: FallRulesOf<'w, 's>,
    grounds: Grounds<'w, 's>,
    volumes: Local<'s, Vec<Volume>>,
    /// Motions that touched something, which are recorded once all flights are.
    touching: Local<'s, Vec<(Entity, Motion)>>,
}

pub(super) fn after_step(
    contexts: Query<(Context, &RapierContextColliders)>,
    (mode, time, owed): (Res<TimestepMode>, Res<Time>, Res<TimeOwed>),
    cushions: Query<(&RapierColliderHandle, &RapierContextEntityLink), With<Cushion>>,
    mut trackers: ParamSet<(
        Query<(Tracked, Option<&Hover>)>,
        Query<Controllers>,
        Query<&mut FallTracker>,
        BodyReader,
    )>,
    mut readings: Local<Vec<Reading>>,
    mut step: Step,
) {
    for (context, colliders) in &contexts {
        let physics = Physics::new(context, *mode, time.delta_secs(), &owed);
        step.volumes.clear();
        step.volumes.extend(cushions.iter().filter_map(|(collider, link)| {
            let bounds = physics
                .colliders
                .get(collider.0)
                .filter(|_| link.0 == physics.entity)?
                .compute_aabb();
            Some(Volume { collider: collider.0, bounds })
        }));

        trackers.p3().read(&physics, &mut readings);
        // All of them may land at once.
        step.touching.reserve(readings.len());
        let mut bodies = trackers.p0();
        for reading in readings.drain(..) {
            if let Ok((mut own, hover)) = bodies.get_mut(reading.entity) {
                step.follow_body(&mut own, &physics, reading, hover);
            }
        }
        for (mut own, controller, output, transform, collider, body, scale) in &mut trackers.p1() {
            let character = Character::new(
                &physics,
                controller,
                transform,
                collider.map(|own| own.0),
                body.map(|own| own.0),
            );
            // In a tick without a step, rapier's writeback undoes the move of a controller that is a body.
            let undone = body.is_some() && physics.seconds <= 0.0 && !physics.paused;
            if let Some(character) = character.filter(|_| own.link.0 == physics.entity && !undone) {
                let down = physics.down * sign(scale.map_or(1.0, |scale| scale.0));
                // A game moves its controllers by the schedule's clock, whatever rapier's step is.
                let seconds = time.delta_secs();
                let Some(mut motion) =
                    step.controller_motion(&mut own, &physics, down, seconds, &output, transform)
                else {
                    continue;
                };
                // After a teleport, rapier's collisions are from where the controller was.
                if !motion.teleported {
                    let rules = own.own_rules.map_or(step.rules.shared(), |own| &own.0);
                    controller::find_footing(
                        &mut motion,
                        &physics,
                        colliders,
                        &character,
                        controller,
                        &output,
                        rules,
                    );
                }
                let groups = collider
                    .and_then(|own| physics.colliders.get(own.0))
                    .map(|own| own.collision_groups());
                let shape = (character.shape, &character.pose, groups.unwrap_or_default());
                step.take(&mut own, motion, &physics, std::iter::once(shape));
            }
        }
        step.record_touches(&mut trackers.p2(), &physics);
    }
}

fn sign(scale: f32) -> f32 {
    if scale == 0.0 { 0.0 } else { scale.signum() }
}

impl Step<'_, '_> {
    fn follow_body(
        &mut self,
        own: &mut TrackedItem,
        physics: &Physics,
        reading: Reading,
        hover: Option<&Hover>,
    ) {
        let Reading { handle, before, position, velocity, gravity_scale, .. } = reading;
        let probe = own.probe.bypass_change_detection();
        // One that this step woke was passed over before it.
        let (from, velocity_before) =
            before.unwrap_or((probe.position.unwrap_or(position), Vec3::ZERO));

        let rules = own.own_rules.map_or(self.rules.shared(), |own| &own.0);
        let down = physics.down * sign(gravity_scale);
        let speeds =
            [velocity_before, velocity].map(|velocity| velocity.dot(down) * physics.metres);
        let mut motion = Motion::new(
            physics,
            down,
            probe.position.replace(position),
            [from, position],
            speeds,
            rules,
        );
        let fall = own.tracker.fall;
        let held = motion.was_held(gravity_scale.abs(), rules);
        let settled = !fall.is_airborne() && own.tracker.cause.is_none();
        probe.resting = settled && speeds[1].abs() < AT_REST;
        // One that stays as level as it was needs no look through its contacts.
        let level = speeds.iter().all(|speed| speed.abs() < rules.stopped_speed);
        if held && settled && level && !own.tracker.next_landing_free && !motion.teleported {
            return;
        }
        // One in free flight needs no second look at rapier's body.
        let fetch = || physics.bodies.get(handle);
        if held && let Some(body) = fetch() {
            body::find_footing(&mut motion, physics, handle, body, fall.is_airborne(), rules);
        }
        if let Some(hover) = hover.filter(|_| motion.to_ground.is_none())
            && let Some(body) = fetch()
        {
            hover::find_footing(&mut motion, physics, handle, body, hover, &fall, rules);
        }

        let solid = std::iter::once_with(fetch)
            .flatten()
            .flat_map(|body| physics.solid_colliders(body))
            .map(|own| (own.shape(), own.position(), own.collision_groups()));
        self.take(own, motion, physics, solid);
    }

    /// The controller's move in this tick, if it made one.
    fn controller_motion(
        &self,
        own: &mut TrackedItem,
        physics: &Physics,
        down: Vec3,
        seconds: f32,
        output: &Ref<KinematicCharacterControllerOutput>,
        transform: &GlobalTransform,
    ) -> Option<Motion> {
        let probe = own.probe.bypass_change_detection();
        if !output.is_changed() || seconds <= 0.0 {
            probe.waited += if physics.paused { 0.0 } else { seconds };
            return None;
        }
        // A game may move it less often than rapier runs. The time between two moves is then known
        // only to within a tick, and the shorter guess forgives no fall.
        let seconds_moved = std::mem::take(&mut probe.waited).max(seconds);
        let (position, moved) = (transform.translation(), output.effective_translation);
        let speeds = [own.tracker.fall.speed(), moved.dot(down) * physics.metres / seconds_moved];
        let rules = own.own_rules.map_or(self.rules.shared(), |own| &own.0);
        let mut motion = Motion::new(
            physics,
            down,
            probe.position.replace(position),
            [position - moved, position],
            speeds,
            rules,
        );
        motion.sample.seconds = seconds;
        Some(motion)
    }

    #[inline]
    fn take<'a>(
        &mut self,
        own: &mut TrackedItem,
        motion: Motion,
        physics: &Physics,
        mut shapes: impl Iterator<Item = cushion::Solid<'a>>,
    ) {
        let rules = own.own_rules.map_or(self.rules.shared(), |own| &own.0);
        let tracker = &mut own.tracker;
        if tracker.is_suspended() {
            return;
        }
        if motion.teleported {
            tracker.end_fall();
        }
        let falling = tracker.is_airborne() || motion.to_ground.is_none();
        if falling
            && !self.volumes.is_empty()
            && shapes
                .any(|shape| cushion::crossed(&self.volumes, physics, shape, motion.displacement))
        {
            let height = tracker.height();
            tracker.cushion(height, rules);
        } else if motion.touch.is_some() {
            self.touching.push((own.entity, motion));
        } else {
            tracker.record(own.entity, &motion, physics, &self.grounds, rules);
        }
    }

    fn record_touches(&mut self, trackers: &mut Query<&mut FallTracker>, physics: &Physics) {
        // All are judged before any lands, so their order does not matter.
        for index in 0..self.touching.len() {
            let (entity, motion) = &self.touching[index];
            let support = motion.touch.and_then(|touch| {
                physics
                    .body_entity(touch.collider)
                    .or_else(|| physics.collider_entity(touch.collider))
            });
            let is_airborne = |entity| trackers.get(entity).ok().map(FallTracker::is_airborne);
            match support.and_then(is_airborne) {
                // A body that is falling too is no ground.
                Some(true) => self.touching[index].1.to_ground = None,
                // One that has just landed may still be settling, but no faster than its own ground sinks.
                Some(false) if is_airborne(*entity) == Some(true) => {
                    let below = self.touching.iter().find(|(other, _)| Some(*other) == support);
                    let sinking =
                        below.map_or(f32::INFINITY, |(_, below)| below.sample.ground_speed);
                    let speed = &mut self.touching[index].1.sample.ground_speed;
                    *speed = speed.min(sinking);
                }
                _ => {}
            }
        }
        for (entity, motion) in self.touching.drain(..) {
            let Ok(mut tracker) = trackers.get_mut(entity) else { continue };
            let stays_grounded = !tracker.is_airborne()
                && motion.to_ground.is_some()
                && tracker.cause.is_none()
                && !tracker.next_landing_free;
            // Walking about is no change to the tracker, for saves and replication.
            let tracker =
                if stays_grounded { tracker.bypass_change_detection() } else { &mut *tracker };
            tracker.record(entity, &motion, physics, &self.grounds, self.rules.of(entity));
        }
    }
}
