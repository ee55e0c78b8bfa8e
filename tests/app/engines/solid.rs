//! The vectors and shapes of the 3D engines.

pub use std::convert::{identity as lift, identity as lower};

pub const IS_FLAT: bool = false;
pub const NAMES: [&str; 2] = ["rapier", "avian"];
pub const LEVEL: bevy::math::Quat = bevy::math::Quat::IDENTITY;

pub fn angle(turn: bevy::math::Quat) -> bevy::math::Quat {
    turn
}

pub mod rapier_shapes {
    use bevy::prelude::*;
    use bevy_rapier3d::prelude::Collider;

    pub fn ball(radius: f32) -> Collider {
        Collider::ball(radius)
    }

    pub fn cuboid(x: f32, y: f32, z: f32) -> Collider {
        Collider::cuboid(x, y, z)
    }

    pub fn capsule(half_height: f32, radius: f32) -> Collider {
        Collider::capsule_y(half_height, radius)
    }

    pub fn cylinder(half_height: f32, radius: f32) -> Collider {
        Collider::cylinder(half_height, radius)
    }

    pub fn mesh(corners: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Collider {
        Collider::trimesh(corners, triangles).unwrap()
    }

    pub fn level_heightfield(rows: usize, width: f32) -> Collider {
        Collider::heightfield(vec![0.0; rows * rows], rows, rows, Vec3::new(width, 1.0, width))
    }
}

pub mod avian_shapes {
    use avian3d::prelude::Collider;
    use bevy::prelude::*;

    pub fn ball(radius: f32) -> Collider {
        Collider::sphere(radius)
    }

    pub fn cuboid(x: f32, y: f32, z: f32) -> Collider {
        Collider::cuboid(2.0 * x, 2.0 * y, 2.0 * z)
    }

    pub fn capsule(half_height: f32, radius: f32) -> Collider {
        Collider::capsule(radius, 2.0 * half_height)
    }

    pub fn cylinder(half_height: f32, radius: f32) -> Collider {
        Collider::cylinder(radius, 2.0 * half_height)
    }

    pub fn mesh(corners: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Collider {
        Collider::trimesh(corners, triangles)
    }

    pub fn level_heightfield(rows: usize, width: f32) -> Collider {
        Collider::heightfield(vec![vec![0.0; rows]; rows], Vec3::new(width, 1.0, width))
    }
}
