//! Reading the motion of bodies and characters out of avian.

use std::time::Duration;

use bevy::{
    ecs::{
        query::{QueryData, QueryFilter},
        system::SystemChangeTick,
    },
    prelude::*,
};

use super::bevy_avian::prelude::{
    Gravity, GravityScale, LinearVelocity, Physics, PhysicsTime, Position, RigidBody,
    RigidBodyDisabled, Sleeping,
};
use super::dimension::*;
use super::scene::AvianWorld;
use crate::{
    base::Mirror,
    space::{
        FallTracker, Probe, Steps, Still,
        falls::measuring::{BodyStep, Follower, PhysicsStep, Tracked, Whereabouts},
    },
};

type Simulated = (Without<Mirror>, Without<RigidBodyDisabled>);

#[derive(QueryData)]
pub(super) struct Moving {
    entity: Entity,
    kind: &'static RigidBody,
    position: Ref<'static, Position>,
    velocity: &'static LinearVelocity,
    gravity_scale: Option<&'static GravityScale>,
    is_asleep: Has<Sleeping>,
}

impl MovingItem<'_, '_> {
    fn gravity_scale(&self) -> f32 {
        self.gravity_scale.map_or(1.0, |scale| scale.0)
    }
}

fn step_of(gravity: &Gravity, time: &Time<Physics>) -> PhysicsStep {
    // All substeps share the contacts that were found before the first.
    let (seconds, paused, several_steps) = (time.delta_secs(), time.is_paused(), false);
    PhysicsStep { engine: DIMENSIONS, gravity: lift(gravity.0), seconds, paused, several_steps }
}

/// Notes where each dynamic body is as the step begins. What changed since the last step is the game's own move.
pub(super) fn before_solver(
    mut bodies: Query<(&mut Probe, &Still, Ref<FallTracker>, Moving), Simulated>,
) {
    bodies.iter_mut().for_each(|(mut probe, still, tracker, own)| {
        let lies_still =
            own.is_asleep && still.0 && !(own.position.is_changed() || tracker.is_changed());
        probe.bypass_change_detection().before = (own.kind.is_dynamic() && !lies_still)
            .then_some((lift(own.position.0), lift(own.velocity.0)));
    });
}

pub(super) fn after_solver(
    world: AvianWorld,
    (gravity, time): (Res<Gravity>, Res<Time<Physics>>),
    mut trackers: ParamSet<(Query<(Tracked, Moving), Simulated>, Query<&mut FallTracker>)>,
    mut follower: Follower,
) {
    let Some(scene) = world.scene() else { return };
    let mut bodies = trackers.p0();
    follower.begin(&scene, step_of(&gravity, &time), bodies.count());
    for (mut tracked, own) in &mut bodies {
        let before = tracked.take_before();
        if before.is_some() {
            let (position, velocity) = (lift(own.position.0), lift(own.velocity.0));
            let (body, gravity_scale, stride) = (own.entity, own.gravity_scale(), Vec3::ZERO);
            let step = BodyStep { body, before, position, velocity, gravity_scale, stride };
            follower.body(&scene, &mut tracked, step);
        }
    }
    follower.finish(&mut trackers.p1());
}

/// Notes which characters the game has moved between the fixed steps.
pub(super) fn between_steps(
    mut characters: Query<(&mut Probe, &RigidBody, Ref<Transform>, Ref<Position>)>,
    (steps, ticks): (Res<Steps>, SystemChangeTick),
) {
    let (steps, now) = (steps.of(DIMENSIONS), ticks.this_run());
    for (mut probe, _, transform, position) in
        characters.iter_mut().filter(|it| it.1.is_kinematic())
    {
        probe.bypass_change_detection().moved_by_frames =
            steps.have_missed(&transform, now) || steps.have_missed(&position, now);
    }
}

/// Follows the kinematic bodies among `Which`. Avian hears nothing of a game's `MoveAndSlide`.
pub(super) fn characters<Which: QueryFilter>(
    world: AvianWorld,
    (gravity, physics_time, time): (Res<Gravity>, Res<Time<Physics>>, Res<Time>),
    mut trackers: ParamSet<(Query<(Tracked, Moving), (Simulated, Which)>, Query<&mut FallTracker>)>,
    mut follower: Follower,
    (clock, mut last_frame): (Res<Time<Virtual>>, Local<Duration>),
) {
    let Some(scene) = world.scene() else { return };
    // This frame's `Update` is still to come.
    let updated = clock.elapsed() - clock.delta();
    let frames = updated.saturating_sub(std::mem::replace(&mut last_frame, updated)).as_secs_f32();
    let mut step = step_of(&gravity, &physics_time);
    // As slow motion begins or ends, the game may have moved it by the last step or by the next.
    step.seconds = step.shorter_of(time.delta_secs() * physics_time.relative_speed());
    follower.begin(&scene, step, 0);
    for (mut tracked, own) in trackers.p0().iter_mut().filter(|(_, own)| own.kind.is_kinematic()) {
        let now = Whereabouts {
            body: own.entity,
            position: lift(own.position.0),
            velocity: lift(own.velocity.0),
            seconds: time.delta_secs(),
            frames,
            gravity_scale: own.gravity_scale(),
        };
        follower.unreported(&scene, &mut tracked, now);
    }
    follower.finish(&mut trackers.p1());
}
