//! The vectors and shapes of the 2D engines.

use bevy::prelude::*;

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

#[path = "."]
pub mod rapier_shapes {
    use bevy_rapier2d::prelude::Collider;

    mod flat_shapes;
    pub use flat_shapes::*;

    pub fn ball(radius: f32) -> Collider {
        Collider::ball(radius)
    }

    fn rectangle(half: bevy::math::Vec2) -> Collider {
        Collider::cuboid(half.x, half.y)
    }

    fn upright_capsule(half_height: f32, radius: f32) -> Collider {
        Collider::capsule_y(half_height, radius)
    }
}

#[path = "."]
pub mod avian_shapes {
    use avian2d::prelude::Collider;

    mod flat_shapes;
    pub use flat_shapes::*;

    pub fn ball(radius: f32) -> Collider {
        Collider::circle(radius)
    }

    fn rectangle(half: bevy::math::Vec2) -> Collider {
        Collider::rectangle(2.0 * half.x, 2.0 * half.y)
    }

    fn upright_capsule(half_height: f32, radius: f32) -> Collider {
        Collider::capsule(radius, 2.0 * half_height)
    }
}
