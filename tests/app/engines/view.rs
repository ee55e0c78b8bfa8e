//! How a 2D world shows a test that is laid out in three dimensions, with fighters who face −Z.

use std::cell::Cell;

use bevy::prelude::*;

/// Each leaves one axis out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    /// Without Z.
    Front,
    /// Without X.
    Side,
    /// Without Y, and so without gravity or floors.
    Above,
}

thread_local! {
    /// That of this test's latest world; `None` in 3D.
    pub static VIEW: Cell<Option<View>> = const { Cell::new(None) };
    static LAYER: Cell<f32> = const { Cell::new(0.0) };
}

pub fn is_from_above() -> bool {
    VIEW.get() == Some(View::Above)
}

/// One of the test's vectors, in the world.
pub fn seen(vector: Vec3) -> Vec3 {
    let Vec3 { x, y, z } = vector;
    match VIEW.get() {
        None => vector,
        Some(View::Front) => vec3(x, y, 0.0),
        Some(View::Side) => vec3(-z, y, 0.0),
        Some(View::Above) => vec3(-z, -x, 0.0),
    }
}

/// One of the world's vectors, as the test has it.
pub fn unseen(vector: Vec3) -> Vec3 {
    let Vec3 { x, y, .. } = vector;
    match VIEW.get() {
        None => vector,
        Some(View::Front) => vec3(x, y, 0.0),
        Some(View::Side) => vec3(0.0, y, -x),
        Some(View::Above) => vec3(-y, 0.0, -x),
    }
}

/// In 2D each thing is on a layer of its own, which must change no result.
pub fn placed(place: Vec3) -> Transform {
    LAYER.set((LAYER.get() + 37.0) % 500.0);
    Transform::from_translation(seen(place) + Vec3::Z * VIEW.get().map_or(0.0, |_| LAYER.get()))
}

pub fn at(x: f32, y: f32, z: f32) -> Transform {
    placed(vec3(x, y, z))
}

/// The same pose, turned or mirrored to face a `way`.
pub fn facing(pose: Transform, way: Vec3) -> Transform {
    let flat = seen(way).truncate();
    match VIEW.get() {
        None => pose.looking_to(way, Vec3::Y),
        Some(View::Above) => pose.with_rotation(Quat::from_rotation_z(flat.to_angle())),
        Some(_) => pose.with_scale(pose.scale.with_x(if flat.x < 0.0 { -1.0 } else { 1.0 })),
    }
}
