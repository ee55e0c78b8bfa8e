//! Whether an entity has what rapier needs to move it.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::bevy_rapier::prelude::{
    Collider, GravityScale, KinematicCharacterController, RigidBody,
};
use super::dimension::*;
use crate::{
    base::Dimensions,
    space::falls::measuring::{Embodiment, Shapes},
};

#[derive(SystemParam)]
pub(super) struct Bodies<'w, 's> {
    parts:
        Query<'w, 's, (Option<&'static RigidBody>, Option<&'static KinematicCharacterController>)>,
    scales: Query<'w, 's, &'static GravityScale>,
    shapes: Shapes<'w, 's, Collider>,
}

impl Embodiment for Bodies<'_, '_> {
    const DIMENSIONS: Dimensions = DIMENSIONS;

    fn is_weightless(engine: &Self::Item<'_, '_>, entity: Entity) -> bool {
        engine.scales.get(entity).is_ok_and(|scale| scale.0 == 0.0)
    }

    fn lack(engine: &Self::Item<'_, '_>, entity: Entity) -> Option<&'static str> {
        match engine.parts.get(entity).ok()? {
            (Some(RigidBody::Dynamic), _) => engine.shapes.lack(entity),
            (_, Some(_)) if engine.shapes.is_on(entity) => None,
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
