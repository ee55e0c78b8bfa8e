//! Between a 2D engine's values and the seam's, which are in the plane z = 0.

use bevy::prelude::*;

use crate::base::Dimensions;

pub const DIMENSIONS: Dimensions = Dimensions::Two;

pub fn lift(vector: Vec2) -> Vec3 {
    vector.extend(0.0)
}

pub fn lower(vector: Vec3) -> Vec2 {
    vector.truncate()
}

/// `place`, at the depth of `old`.
pub fn lift_like(place: Vec2, old: Vec3) -> Vec3 {
    place.extend(old.z)
}

pub fn lift_spin(radians_a_second: f32) -> Vec3 {
    Vec3::Z * radians_a_second
}

pub fn lift_turn(radians: f32) -> Quat {
    Quat::from_rotation_z(radians)
}

/// In radians.
pub fn lower_turn(turn: Quat) -> f32 {
    ops::atan2(2.0 * turn.w * turn.z, turn.w * turn.w - turn.z * turn.z)
}

/// The `Pose` of parry's that is in scope, for an isometry.
macro_rules! lower_pose {
    ($pose:expr) => {
        Pose::new(lower($pose.translation.into()), lower_turn($pose.rotation))
    };
}

/// The isometry for a `Pose` of parry's.
macro_rules! lift_pose {
    ($pose:expr) => {
        Isometry3d::new(lift($pose.translation), lift_turn($pose.rotation.angle()))
    };
}
pub(super) use {lift_pose, lower_pose};

/// Whether the app has the 2D rapier's plugin.
pub fn has_rapier(_world: &World) -> bool {
    cfg_select! {
        feature = "rapier2d" => {
            _world.contains_resource::<bevy_rapier2d::plugin::RapierContextInitialization>()
        }
        _ => { false }
    }
}
