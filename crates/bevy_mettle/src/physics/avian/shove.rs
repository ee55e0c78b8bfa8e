//! Giving dynamic bodies their pushes.

use avian3d::prelude::{LinearVelocity, RigidBody};
use bevy::prelude::*;

use super::scene::AvianWorld;
use crate::{base::Pushed, space::Owners};

pub(super) fn shove(
    mut pushes: MessageReader<Pushed>,
    owners: Owners,
    mut world: ParamSet<(AvianWorld, Query<(&RigidBody, &mut LinearVelocity)>)>,
) {
    for &Pushed { entity, velocity, .. } in pushes.read() {
        let body = Some(entity)
            .filter(|&entity| world.p1().contains(entity))
            .or_else(|| owners.trunk(&world.p0().scene()?, entity)?.body);
        if let Some(body) = body
            && let Ok((RigidBody::Dynamic, mut own)) = world.p1().get_mut(body)
        {
            own.0 += velocity;
        }
    }
}
