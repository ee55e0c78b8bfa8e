//! Giving dynamic bodies their pushes.

use bevy::{ecs::system::StaticSystemParam, prelude::*};
use bevy_rapier3d::prelude::{
    RapierContextEntityLink, RapierRigidBodyHandle, RapierRigidBodySet, RigidBody, Velocity,
};

use super::Rapier;
use crate::{
    base::Pushed,
    space::{Engine, Owners},
};

pub(super) fn shove(
    mut pushes: MessageReader<Pushed>,
    owners: Owners,
    mut bodies: Query<(
        &RigidBody,
        Option<&mut Velocity>,
        Option<(&RapierRigidBodyHandle, &RapierContextEntityLink)>,
    )>,
    mut worlds: ParamSet<(
        StaticSystemParam<<Rapier as Engine>::Param>,
        Query<&mut RapierRigidBodySet>,
    )>,
) {
    for &Pushed { entity, velocity, .. } in pushes.read() {
        let body = Some(entity)
            .filter(|&entity| bodies.contains(entity))
            .or_else(|| owners.trunk(&Rapier::scene(&worlds.p0(), entity)?, entity)?.body);
        match body.and_then(|body| bodies.get_mut(body).ok()) {
            Some((RigidBody::Dynamic, Some(mut own), _)) => own.linear += velocity,
            Some((RigidBody::Dynamic, None, Some((handle, link)))) => {
                if let Ok(mut set) = worlds.p1().get_mut(link.0)
                    && let Some(body) = set.bodies.get_mut(handle.0)
                {
                    body.set_linvel(body.linvel() + velocity, true);
                }
            }
            _ => {}
        }
    }
}
