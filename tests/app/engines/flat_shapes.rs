//! Solid shapes as the view shows them, on either 2D engine.

use bevy::prelude::*;

use super::{Collider, ball, rectangle, upright_capsule};
use crate::engines::view::{is_from_above, seen};

pub fn cuboid(x: f32, y: f32, z: f32) -> Collider {
    rectangle(seen(vec3(x, y, z)).truncate().abs())
}

pub fn capsule(half_height: f32, radius: f32) -> Collider {
    if is_from_above() { ball(radius) } else { upright_capsule(half_height, radius) }
}

pub fn cylinder(half_height: f32, radius: f32) -> Collider {
    if is_from_above() { ball(radius) } else { cuboid(radius, half_height, radius) }
}

/// The ends and the middle of a rectangle that is seen edge on.
pub fn mesh(corners: Vec<Vec3>, _: Vec<[u32; 3]>) -> Collider {
    let [from, to] = [corners[0], corners[2]].map(|corner| seen(corner).truncate());
    Collider::polyline(vec![from, from.midpoint(to), to], None)
}

pub fn level_heightfield(rows: usize, width: f32) -> Collider {
    Collider::heightfield(vec![0.0; rows], vec2(width, 1.0))
}
