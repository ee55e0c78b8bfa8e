//! Whether an entity has what rapier needs to move it.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_rapier3d::prelude::{Collider, GravityScale, KinematicCharacterController, RigidBody};

use crate::falls::{Hover, OwnGravity, measuring::Embodiment};

#[derive(SystemParam)]
pub(super) struct Bodies<'w, 's> {
    parts:
        Query<'w, 's, (Option<&'static RigidBody>, Option<&'static KinematicCharacterController>)>,
    floating: Query<'w, 's, &'static GravityScale, (With<Hover>, Without<OwnGravity>)>,
    colliders: Query<'w, 's, (), With<Collider>>,
    children: Query<'w, 's, &'static Children>,
}

impl Embodiment for Bodies<'_, '_> {
    fn lack(engine: &Self::Item<'_, '_>, entity: Entity) -> Option<&'static str> {
        let Bodies { parts, floating, colliders, children } = engine;
        if floating.get(entity).is_ok_and(|scale| scale.0 == 0.0) {
            return Some("its `GravityScale` is 0, so add an `OwnGravity` that says how it falls");
        }
        let has_collider = colliders.contains(entity);
        match parts.get(entity).ok()? {
            (Some(RigidBody::Dynamic), _) => {
                let mut below = children.iter_descendants(entity);
                let shaped = has_collider || below.any(|child| colliders.contains(child));
                (!shaped).then_some("add a `Collider` to it or to a child")
            }
            (_, Some(_)) if has_collider => None,
            (Some(_), Some(controller)) if controller.custom_shape.is_some() => None,
            (None, Some(controller)) if controller.custom_shape.is_some() => Some(
                "rapier never moves a `custom_shape` alone, so add a `Collider` or a `RigidBody`",
            ),
            (_, Some(_)) => Some("add a `Collider` to it"),
            _ => Some(
                "add `RigidBody::Dynamic` or a `KinematicCharacterController` to it, and a `Collider`",
            ),
        }
    }
}
