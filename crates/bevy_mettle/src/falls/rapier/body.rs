//! What a dynamic body touched in a step.

use bevy::prelude::*;
use bevy_rapier3d::rapier::prelude::{
    Collider, ColliderHandle, QueryFilter, RigidBody, RigidBodyHandle,
};
use mettle_rules::falls::FallRules;

use super::world::{Motion, Physics, Touch, more_level};

/// Finds what held the body, and how far it fell before that.
pub(super) fn find_footing(
    motion: &mut Motion,
    physics: &Physics,
    handle: RigidBodyHandle,
    body: &RigidBody,
    airborne: bool,
    rules: &FallRules,
) {
    let (down, sample) = (motion.down, motion.sample);
    let mut touch = pushing_contacts(physics, body, down).reduce(|a, b| more_level(a, b, down));
    // With several steps in a tick, the contacts are not from its start, and a bounce may have left none.
    if physics.several_steps
        && airborne
        && sample.speed_after < sample.speed_before
        && sample.speed_before > 0.0
    {
        let known = touch.filter(|touch| touch.is_ground(down, rules.ground_angle.to_radians()));
        touch = retrace(motion, physics, handle, body, known).or(touch);
    }
    if let Some(touch) = touch {
        let is_ground = touch.is_ground(down, rules.ground_angle.to_radians());
        motion.touching(physics, touch, is_ground.then_some(touch.gap));
    }
}

/// The contacts that pushed on the body. Their gaps are as before the step.
fn pushing_contacts<'a>(
    physics: &'a Physics,
    body: &'a RigidBody,
    down: Vec3,
) -> impl Iterator<Item = Touch> + 'a {
    let pushing = physics
        .contacts(body)
        .filter(|(.., manifold)| manifold.points.iter().any(|point| point.data.impulse > 0.0));
    pushing.filter_map(move |(collider, normal, manifold)| {
        let contact =
            manifold.data.solver_contacts.iter().min_by(|a, b| a.dist.total_cmp(&b.dist))?;
        let (place, _) = manifold.data.solver_contact_world_points(contact, physics.bodies);
        Some(Touch {
            collider,
            normal,
            place,
            gap: contact.dist * physics.metres / -normal.dot(down),
        })
    })
}

/// Lowers the body again from the height at which it began the tick, onto `known` ground or any.
fn retrace(
    motion: &Motion,
    physics: &Physics,
    handle: RigidBodyHandle,
    body: &RigidBody,
    known: Option<Touch>,
) -> Option<Touch> {
    let sample = &motion.sample;
    let free_fall = (sample.speed_before + sample.gravity * sample.seconds) * sample.seconds;
    // It may have begun the tick already sunk into ground that is itself a body.
    let lift = if known.is_some() { free_fall } else { 0.0 };
    let is_wanted =
        |other: ColliderHandle, _: &Collider| known.is_none_or(|known| known.collider == other);
    let touches = physics.solid_colliders(body).filter_map(|own| {
        let mut pose = *own.position();
        pose.translation -= motion.down * (sample.descent + lift) / physics.metres;
        let filter = QueryFilter::new()
            .exclude_rigid_body(handle)
            .groups(own.collision_groups())
            .predicate(&is_wanted);
        physics.cast(own.shape(), pose, motion.down, lift + 2.0 * free_fall, filter)
    });
    touches
        .min_by(|a, b| a.gap.total_cmp(&b.gap))
        .map(|touch| Touch { gap: touch.gap - lift, ..touch })
}
