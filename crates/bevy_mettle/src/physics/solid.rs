//! Between a 3D engine's values and the seam's, which are the same.

use bevy::prelude::*;

use crate::base::Dimensions;

pub const DIMENSIONS: Dimensions = Dimensions::Three;

pub fn lift(vector: Vec3) -> Vec3 {
    vector
}

pub use {lift as lift_spin, lift as lower};

pub fn lift_turn(turn: Quat) -> Quat {
    turn
}

pub fn lift_like(place: Vec3, _: Vec3) -> Vec3 {
    place
}

/// The `Pose` of parry's that is in scope, for an isometry.
macro_rules! lower_pose {
    ($pose:expr) => {
        Pose::from_parts($pose.translation.into(), $pose.rotation)
    };
}

/// The isometry for a `Pose` of parry's.
macro_rules! lift_pose {
    ($pose:expr) => {
        Isometry3d::new($pose.translation, $pose.rotation)
    };
}
pub(super) use {lift_pose, lower_pose};

/// Whether the app has the 3D rapier's plugin.
pub fn has_rapier(_world: &World) -> bool {
    cfg_select! {
        feature = "rapier3d" => {
            _world.contains_resource::<bevy_rapier3d::plugin::RapierContextInitialization>()
        }
        _ => { false }
    }
}
