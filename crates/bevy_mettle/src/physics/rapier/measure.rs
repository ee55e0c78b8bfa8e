//! Reading the motion of bodies and controllers out of rapier, before and after its step.
//!
//! Rapier's bodies are large, so most of the time is spent waiting for memory. In loops that do
//! nothing else, the processor fetches several at once.

use bevy::{
    ecs::{query::QueryData, system::SystemChangeTick},
    prelude::*,
};

use super::bevy_rapier::prelude::{
    CharacterLength, GravityScale, KinematicCharacterController,
    KinematicCharacterControllerOutput, RapierConfiguration, RapierContextEntityLink,
    RapierRigidBodyHandle, RapierRigidBodySet, SimulationToRenderTime, TimestepMode,
};
use super::dimension::*;
use super::scene::{Context, RapierScene};
use crate::{
    base::Mirror,
    space::{
        Body, ColliderIn, FallTracker, Hull, Probe, Scene, Steps, Still, Touch,
        falls::measuring::{BodyStep, Follower, PhysicsStep, Stride, Tracked},
    },
};

/// Rapier calls a controller grounded this far beyond its offset, in the world's units.
const GROUNDED_MARGIN: f32 = 0.06;

/// Each context's unsimulated time before the step, which tells how often an interpolating one stepped.
#[derive(Resource, Default)]
pub(super) struct TimeOwed(Vec<(Entity, f32)>);

impl TimeOwed {
    /// The game time that an interpolating `context` has simulated in this tick.
    fn paid(&self, context: Entity, now: &SimulationToRenderTime, time: &Time) -> f32 {
        let before = self.0.iter().find(|(owner, _)| *owner == context).map_or(0.0, |it| it.1);
        before + time.delta_secs() - now.diff
    }
}

pub(super) fn note_time_owed(
    contexts: Query<(Entity, &SimulationToRenderTime)>,
    mut owed: ResMut<TimeOwed>,
) {
    owed.0.clear();
    owed.0.extend(contexts.iter().map(|(context, time)| (context, time.diff)));
}

type Contexts<'w, 's> =
    Query<'w, 's, (Entity, Context, &'static RapierConfiguration, &'static SimulationToRenderTime)>;

pub(super) fn note_step(
    contexts: Contexts,
    (mode, time, owed): (Res<TimestepMode>, Res<Time>, Res<TimeOwed>),
    (mut steps, ticks): (ResMut<Steps>, SystemChangeTick),
) {
    let (mut longest, mut whole) = (0.0_f32, true);
    for (context, parts, configuration, owed_now) in &contexts {
        let paid = owed.paid(context, owed_now, &time);
        let step = step_of(&RapierScene::new(parts), configuration, *mode, paid);
        (longest, whole) = (longest.max(step.seconds), whole && step.seconds > 0.0);
    }
    steps.of_mut(DIMENSIONS).note(ticks.this_run(), longest, whole);
    steps.of_mut(DIMENSIONS).dropped = match *mode {
        TimestepMode::Variable { max_dt, time_scale, .. } => {
            time.delta_secs() * time_scale / max_dt - 1.0
        }
        _ => 0.0,
    };
}

/// Notes where each moving body is as the step begins. What changed since the last step is the game's own move.
pub(super) fn before_step(
    contexts: Query<(Entity, &RapierRigidBodySet)>,
    mut probes: Query<
        (
            &mut Probe,
            &mut Still,
            Ref<GlobalTransform>,
            &RapierRigidBodyHandle,
            &RapierContextEntityLink,
        ),
        Without<Mirror>,
    >,
) {
    for (context, bodies) in &contexts {
        probes.iter_mut().for_each(|(mut probe, mut still, transform, handle, link)| {
            if (!still.0 || transform.is_changed()) && link.0 == context {
                still.bypass_change_detection().0 = false;
                let body = bodies.bodies.get(handle.0);
                probe.bypass_change_detection().before =
                    body.map(|body| (lift(body.translation()), lift(body.linvel())));
            }
        });
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Watched {
    entity: Entity,
    probe: &'static mut Probe,
    still: &'static Still,
    tracker: Ref<'static, FallTracker>,
    transform: Ref<'static, Transform>,
    handle: &'static RapierRigidBodyHandle,
    link: &'static RapierContextEntityLink,
    output: Option<Ref<'static, KinematicCharacterControllerOutput>>,
}

#[derive(QueryData)]
pub(super) struct Controlled {
    entity: Entity,
    controller: &'static KinematicCharacterController,
    output: Ref<'static, KinematicCharacterControllerOutput>,
    transform: &'static GlobalTransform,
    link: &'static RapierContextEntityLink,
    gravity_scale: Option<&'static GravityScale>,
}

pub(super) fn after_step(
    contexts: Contexts,
    (mode, time, owed): (Res<TimestepMode>, Res<Time>, Res<TimeOwed>),
    mut trackers: ParamSet<(
        Query<Watched, Without<Mirror>>,
        Query<Tracked>,
        Query<(Tracked, Controlled), Without<Mirror>>,
        Query<&mut FallTracker>,
    )>,
    mut readings: Local<Vec<BodyStep>>,
    mut follower: Follower,
) {
    for (context, parts, configuration, owed_now) in &contexts {
        let scene = RapierScene::new(parts);
        let step = step_of(&scene, configuration, *mode, owed.paid(context, owed_now, &time));

        trackers.p0().iter_mut().for_each(|own| {
            let is_noted = !own.still.0 && own.probe.before.is_some();
            let may_have_moved = is_noted || own.transform.is_changed() || own.tracker.is_changed();
            if may_have_moved && own.link.0 == context {
                readings.extend(read(&scene, own));
            }
        });
        follower.begin(&scene, step, readings.len());
        let mut bodies = trackers.p1();
        for reading in readings.drain(..) {
            if let Ok(mut own) = bodies.get_mut(reading.body) {
                follower.body(&scene, &mut own, reading);
            }
        }
        for (mut own, controlled) in &mut trackers.p2() {
            let ControlledItem { entity, controller, transform, .. } = controlled;
            let body = scene.body(entity);
            // In a tick without a step, rapier's writeback undoes the move of a controller that is a body.
            let undone = body.is_some() && step.seconds <= 0.0 && !step.paused;
            if controlled.link.0 == context
                && !(undone || body.is_some_and(Body::is_dynamic))
                && let Some(solid) = scene.of_controller(entity, controller, transform)
            {
                let stride = stride_of(&controlled, &solid, time.delta_secs());
                follower.controller(&scene, &mut own, &stride, |descent_of| {
                    collisions(&controlled.output, descent_of)
                });
            }
        }
        follower.finish(&mut trackers.p3());
    }
}

/// `caught_up` is the game time that an interpolating context has simulated in this tick.
fn step_of(
    scene: &RapierScene,
    configuration: &RapierConfiguration,
    mode: TimestepMode,
    caught_up: f32,
) -> PhysicsStep {
    let paused = !configuration.physics_pipeline_active;
    let (seconds, steps) = match mode {
        _ if paused => (0.0, 0),
        TimestepMode::Fixed { substeps, .. } | TimestepMode::Variable { substeps, .. } => {
            (scene.simulation.integration_parameters.dt, substeps)
        }
        TimestepMode::Interpolated { dt, time_scale, substeps } => {
            let ticks = (caught_up / dt).round();
            (ticks * dt * time_scale, (ticks as usize).saturating_mul(substeps))
        }
    };
    PhysicsStep {
        engine: DIMENSIONS,
        gravity: lift(configuration.gravity),
        seconds,
        paused,
        several_steps: steps > 1,
    }
}

/// The step of a body, if that is dynamic.
fn read(scene: &RapierScene, mut own: WatchedItem) -> Option<BodyStep> {
    let before = own.probe.bypass_change_detection().before.take();
    let body = scene.bodies.bodies.get(own.handle.0);
    let body = body.filter(|body| body.is_dynamic() && body.is_enabled())?;
    let output = own.output.filter(Ref::is_changed);
    Some(BodyStep {
        body: own.entity,
        before,
        position: lift(body.translation()),
        velocity: lift(body.linvel()),
        gravity_scale: body.gravity_scale(),
        stride: output.map_or(Vec3::ZERO, |output| lift(output.effective_translation)),
    })
}

fn stride_of<'a, 's>(
    own: &ControlledItem,
    solid: &'a ColliderIn<'a, RapierScene<'s>>,
    seconds: f32,
) -> Stride<'a, RapierScene<'s>> {
    let ControlledItem { controller, output, .. } = own;
    let offset = || match controller.offset {
        CharacterLength::Absolute(length) => length,
        CharacterLength::Relative(share) => {
            share * solid.shape.compute_local_aabb().extents().dot(controller.up.abs())
        }
    };
    Stride {
        hull: Hull::Character(solid),
        position: lift(lower(own.transform.translation())),
        moved: output.is_changed().then_some(lift(output.effective_translation)),
        seconds,
        gravity_scale: own.gravity_scale.map_or(1.0, |scale| scale.0),
        climb_angle: controller.max_slope_climb_angle.to_degrees(),
        grounded_within: output.grounded.then(|| offset() + GROUNDED_MARGIN),
    }
}

fn collisions(
    output: &KinematicCharacterControllerOutput,
    descent_of: Vec3,
) -> impl Iterator<Item = Touch> {
    output.collisions.iter().filter_map(move |collision| {
        let (details, collider) = (collision.hit.details?, collision.entity);
        let gap = lift(collision.translation_applied).dot(descent_of);
        Some(Touch { collider, normal: lift(details.normal1), place: lift(details.witness1), gap })
    })
}
