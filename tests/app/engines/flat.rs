//! The vectors and shapes of the 2D engines.

use bevy::prelude::*;

use crate::engines::view::{is_from_above, seen};

pub const IS_FLAT: bool = true;
pub const NAMES: [&str; 2] = ["flat rapier", "flat avian"];
pub const LEVEL: f32 = 0.0;

pub fn lift(vector: Vec2) -> Vec3 {
    vector.extend(0.0)
}

pub fn lower(vector: Vec3) -> Vec2 {
    vector.truncate()
}

pub fn angle(turn: Quat) -> f32 {
    turn.to_scaled_axis().z
}

/// The ends and the middle of a rectangle that is seen edge on.
fn edge_on(corners: &[Vec3]) -> Vec<Vec2> {
    let [from, to] = [corners[0], corners[2]].map(|corner| lower(seen(corner)));
    vec![from, from.midpoint(to), to]
}

pub mod rapier_shapes {
    use bevy_rapier2d::prelude::Collider;

    use super::*;

    pub fn ball(radius: f32) -> Collider {
        Collider::ball(radius)
    }

    pub fn cuboid(x: f32, y: f32, z: f32) -> Collider {
        let half = lower(seen(vec3(x, y, z))).abs();
        Collider::cuboid(half.x, half.y)
    }

    pub fn capsule(half_height: f32, radius: f32) -> Collider {
        if is_from_above() { ball(radius) } else { Collider::capsule_y(half_height, radius) }
    }

    pub fn cylinder(half_height: f32, radius: f32) -> Collider {
        if is_from_above() { ball(radius) } else { cuboid(radius, half_height, radius) }
    }

    pub fn mesh(corners: Vec<Vec3>, _: Vec<[u32; 3]>) -> Collider {
        Collider::polyline(edge_on(&corners), None)
    }

    pub fn level_heightfield(rows: usize, width: f32) -> Collider {
        Collider::heightfield(vec![0.0; rows], vec2(width, 1.0))
    }
}

pub mod avian_shapes {
    use avian2d::prelude::Collider;

    use super::*;

    pub fn ball(radius: f32) -> Collider {
        Collider::circle(radius)
    }

    pub fn cuboid(x: f32, y: f32, z: f32) -> Collider {
        let half = lower(seen(vec3(x, y, z))).abs();
        Collider::rectangle(2.0 * half.x, 2.0 * half.y)
    }

    pub fn capsule(half_height: f32, radius: f32) -> Collider {
        if is_from_above() { ball(radius) } else { Collider::capsule(radius, 2.0 * half_height) }
    }

    pub fn cylinder(half_height: f32, radius: f32) -> Collider {
        if is_from_above() { ball(radius) } else { cuboid(radius, half_height, radius) }
    }

    pub fn mesh(corners: Vec<Vec3>, _: Vec<[u32; 3]>) -> Collider {
        Collider::polyline(edge_on(&corners), None)
    }

    pub fn level_heightfield(rows: usize, width: f32) -> Collider {
        Collider::heightfield(vec![0.0; rows], vec2(width, 1.0))
    }
}
