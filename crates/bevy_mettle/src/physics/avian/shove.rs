//! Giving dynamic bodies their nudges.

use bevy::prelude::*;

use super::bevy_avian::prelude::{LinearVelocity, RigidBody};
use super::dimension::*;
use super::scene::AvianWorld;
use crate::space::{Owners, nudges::Nudge};

pub(super) fn shove(
    mut nudges: MessageReader<Nudge>,
    owners: Owners,
    mut world: ParamSet<(AvianWorld, Query<(&RigidBody, &mut LinearVelocity)>)>,
) {
    for &Nudge { entity, change } in nudges.read() {
        let body = Some(entity)
            .filter(|&entity| world.p1().contains(entity))
            .or_else(|| owners.trunk(&world.p0().scene()?, entity)?.body);
        if let Some(body) = body
            && let Ok((RigidBody::Dynamic, mut own)) = world.p1().get_mut(body)
        {
            own.0 = lower(change.of(lift(own.0)));
        }
    }
}
