//! Copying the motion of dynamic bodies out of rapier, before and after its step.
//!
//! Rapier's bodies are large, so most of the measuring's time is spent waiting for memory. In loops
//! that do nothing else, the processor fetches several at once.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier3d::{
    prelude::{KinematicCharacterController, RapierContextEntityLink, RapierRigidBodyHandle},
    rapier::prelude::RigidBodyHandle,
};

use super::{
    Probe,
    world::{Context, Physics, TimeOwed},
};
use crate::prelude::*;

/// Notes where each moving body is as the step begins. What changed since the last step is the game's own move.
pub(super) fn before_step(
    contexts: Query<Context>,
    mut owed: ResMut<TimeOwed>,
    mut probes: Query<
        (&mut Probe, Ref<GlobalTransform>, &RapierRigidBodyHandle, &RapierContextEntityLink),
        Without<KinematicCharacterController>,
    >,
) {
    owed.0.clear();
    for context in &contexts {
        owed.0.push((context.entity, context.owed.diff));
        probes.iter_mut().for_each(|(mut probe, transform, handle, link)| {
            if (!probe.resting || transform.is_changed()) && link.0 == context.entity {
                let body = context.bodies.bodies.get(handle.0);
                probe.bypass_change_detection().before =
                    body.map(|body| (body.translation(), body.linvel()));
            }
        });
    }
}

/// One dynamic body's step, in the world's units.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub entity: Entity,
    pub handle: RigidBodyHandle,
    /// Its position and velocity before the step, unless it was resting.
    pub before: Option<(Vec3, Vec3)>,
    pub position: Vec3,
    pub velocity: Vec3,
    pub gravity_scale: f32,
}

type Watched = (
    Entity,
    &'static mut Probe,
    Ref<'static, FallTracker>,
    Ref<'static, Transform>,
    &'static RapierRigidBodyHandle,
    &'static RapierContextEntityLink,
);

#[derive(SystemParam)]
pub(super) struct BodyReader<'w, 's> {
    bodies: Query<'w, 's, Watched, Without<KinematicCharacterController>>,
}

impl BodyReader<'_, '_> {
    /// Adds a reading for each body that the step may have moved.
    pub fn read(&mut self, physics: &Physics, readings: &mut Vec<Reading>) {
        self.bodies.iter_mut().for_each(|(entity, mut probe, tracker, transform, handle, link)| {
            let stirred = probe.before.is_some() || transform.is_changed() || tracker.is_changed();
            if !stirred || link.0 != physics.entity {
                return;
            }
            let before = probe.bypass_change_detection().before.take();
            let body =
                physics.bodies.get(handle.0).filter(|body| body.is_dynamic() && body.is_enabled());
            if let Some(body) = body.filter(|_| physics.seconds > 0.0) {
                readings.push(Reading {
                    entity,
                    handle: handle.0,
                    before,
                    position: body.translation(),
                    velocity: body.linvel(),
                    gravity_scale: body.gravity_scale(),
                });
            }
        });
    }
}
