//! Giving dynamic bodies their nudges.

use bevy::{ecs::system::StaticSystemParam, prelude::*};

use super::Backend;
use super::bevy_rapier::prelude::{
    RapierContextEntityLink, RapierRigidBodyHandle, RapierRigidBodySet, RigidBody, Velocity,
};
use super::dimension::*;
use crate::space::{Engine, Owners, nudges::Nudge};

pub(super) fn shove(
    mut nudges: MessageReader<Nudge>,
    owners: Owners,
    mut bodies: Query<(
        &RigidBody,
        Option<&mut Velocity>,
        Option<(&RapierRigidBodyHandle, &RapierContextEntityLink)>,
    )>,
    mut worlds: ParamSet<(
        StaticSystemParam<<Backend as Engine>::Param>,
        Query<&mut RapierRigidBodySet>,
    )>,
) {
    for &Nudge { entity, change } in nudges.read() {
        let body = Some(entity)
            .filter(|&entity| bodies.contains(entity))
            .or_else(|| owners.trunk(&Backend::scene(&worlds.p0(), entity)?, entity)?.body);
        match body.and_then(|body| bodies.get_mut(body).ok()) {
            Some((RigidBody::Dynamic, Some(mut own), _)) => {
                own.linear = lower(change.of(lift(own.linear)))
            }
            Some((RigidBody::Dynamic, None, Some((handle, link)))) => {
                if let Ok(mut set) = worlds.p1().get_mut(link.0)
                    && let Some(body) = set.bodies.get_mut(handle.0)
                {
                    body.set_linvel(lower(change.of(lift(body.linvel()))), true);
                }
            }
            _ => {}
        }
    }
}
