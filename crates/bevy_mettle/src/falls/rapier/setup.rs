//! Telling a game when a `FallTracker` cannot work.

use bevy::prelude::*;
use bevy_rapier3d::prelude::{Collider, KinematicCharacterController, RigidBody};

use crate::{checks::Warnings, falls::FallTracker};

/// How many frames a game has to add a body and its colliders, which may come with a scene.
const GRACE_FRAMES: u32 = 60;

/// Trackers that have not been found in working order yet, each with its frames of grace left.
#[derive(Resource, Default)]
pub(super) struct Newcomers {
    pub rapier_runs: bool,
    waiting: Vec<(Entity, u32)>,
}

pub(super) fn welcome(
    add: On<Add, FallTracker>,
    mut trackers: Query<&mut FallTracker>,
    mut newcomers: ResMut<Newcomers>,
) {
    newcomers.waiting.push((add.entity, GRACE_FRAMES));
    if let Ok(mut tracker) = trackers.get_mut(add.entity) {
        // So that a landing allocates nothing.
        tracker.unpaid.reserve_exact(1);
    }
}

pub(super) fn warn_of_useless_trackers(
    mut newcomers: ResMut<Newcomers>,
    trackers: Query<(Option<&RigidBody>, Option<&KinematicCharacterController>), With<FallTracker>>,
    colliders: Query<(), With<Collider>>,
    children: Query<&Children>,
    mut warnings: Warnings,
) {
    let Newcomers { rapier_runs, waiting } = &mut *newcomers;
    waiting.retain_mut(|(entity, grace)| {
        let Ok((body, controller)) = trackers.get(*entity) else { return false };
        let own_collider = colliders.contains(*entity);
        let lack = match (body, controller) {
            _ if !*rapier_runs => "add `RapierPhysicsPlugin` to the app",
            (_, Some(controller)) if own_collider || controller.custom_shape.is_some() => return false,
            (_, Some(_)) => "add a `Collider` to it, or give its controller a `custom_shape`",
            (Some(RigidBody::Dynamic), None) => {
                if own_collider || children.iter_descendants(*entity).any(|child| colliders.contains(child)) {
                    return false;
                }
                "add a `Collider` to it or to a child"
            }
            _ => "add `RigidBody::Dynamic` or a `KinematicCharacterController` to it, and a `Collider`",
        };
        *grace = if *rapier_runs { *grace - 1 } else { 0 };
        if *grace == 0 {
            warnings.once(*entity, "tracker", format_args!("its FallTracker cannot measure anything: {lack}"));
        }
        *grace > 0
    });
}
