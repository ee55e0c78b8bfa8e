//! The ground under a body that floats on a spring.

use bevy_rapier3d::{
    parry::shape::Ball,
    rapier::prelude::{Pose, QueryFilter, RigidBody, RigidBodyHandle},
};
use mettle_rules::falls::{Fall, FallRules};

use super::world::{Motion, Physics};
use crate::falls::Hover;

/// A ball this small stands in for a ray, in metres.
const RAY_RADIUS: f32 = 0.01;

/// The body has landed once it is down to its resting height, or the spring begins to slow it. It
/// is charged as if it had gone on falling to that height.
pub(super) fn find_footing(
    motion: &mut Motion,
    physics: &Physics,
    handle: RigidBodyHandle,
    body: &RigidBody,
    hover: &Hover,
    fall: &Fall,
    rules: &FallRules,
) {
    let radius = hover.radius.max(RAY_RADIUS);
    let mut filter = QueryFilter::new().exclude_rigid_body(handle);
    filter.groups = body
        .colliders()
        .first()
        .and_then(|&own| physics.colliders.get(own))
        .map(|own| own.collision_groups());
    let (ball, pose) =
        (Ball::new(radius / physics.metres), Pose::from_translation(body.translation()));
    let reach = hover.height + hover.catch_distance.max(0.0);
    let ground = physics.cast(&ball, pose, motion.down, reach, filter);
    let Some(ground) =
        ground.filter(|touch| touch.is_ground(motion.down, rules.ground_angle.to_radians()))
    else {
        return;
    };

    // The spring acts between steps too, so the slowing counts from the end of the last one.
    let mut caught = *motion;
    caught.sample.speed_before = fall.speed().max(motion.sample.speed_before);
    let speed = caught.sample.speed_before;
    let above_rest = ground.gap + radius - hover.height;
    let slowed = caught.was_held(1.0, rules) && (speed > 0.0 || !fall.is_airborne());
    if slowed || above_rest <= 0.0 {
        caught.sample.speed_before =
            (speed * speed + 2.0 * caught.sample.gravity * above_rest.max(0.0)).sqrt();
        caught.touching(physics, ground, Some(caught.sample.descent + above_rest));
        *motion = caught;
    }
}
