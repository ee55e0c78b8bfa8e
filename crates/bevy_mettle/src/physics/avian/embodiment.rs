//! Whether an entity has what avian needs to move it.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::bevy_avian::prelude::{Collider, GravityScale, RigidBody};
use super::dimension::*;
use crate::{
    base::Dimensions,
    space::falls::measuring::{Embodiment, Shapes},
};

#[derive(SystemParam)]
pub(super) struct Bodies<'w, 's> {
    bodies: Query<'w, 's, &'static RigidBody>,
    scales: Query<'w, 's, &'static GravityScale>,
    shapes: Shapes<'w, 's, Collider>,
}

impl Embodiment for Bodies<'_, '_> {
    const DIMENSIONS: Dimensions = DIMENSIONS;

    fn is_weightless(engine: &Self::Item<'_, '_>, entity: Entity) -> bool {
        engine.scales.get(entity).is_ok_and(|scale| scale.0 == 0.0)
    }

    fn lack(engine: &Self::Item<'_, '_>, entity: Entity) -> Option<&'static str> {
        match engine.bodies.get(entity) {
            Ok(RigidBody::Dynamic | RigidBody::Kinematic) => engine.shapes.lack(entity),
            _ => Some("add `RigidBody::Dynamic` or `RigidBody::Kinematic` to it, and a `Collider`"),
        }
    }
}
