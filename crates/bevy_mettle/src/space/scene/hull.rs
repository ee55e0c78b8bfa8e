//! Lowering the shapes of whatever falls onto the ground, and finding what they have passed through.

use bevy::{
    math::bounding::{Aabb3d, BoundingVolume, IntersectsVolume},
    prelude::*,
};

use super::{Cast, Scene, Touch};

/// What is lowered onto the ground in place of a body's own shapes.
#[derive(Clone, Copy)]
pub(crate) enum Feeler {
    /// Its solid shapes.
    Shapes,
    /// A line down from its middle, which is exact on ground so wide that a cast of a shape errs.
    /// The gap is still that of its lowest point.
    Plumb,
    /// A ball at its origin, of a radius in metres. Only with `ghosts` does it meet colliders that the
    /// body would pass through.
    Ball { radius: f32, ghosts: bool },
}

/// What a hull meets first of all that `counts`, if it is moved by `shift` and then `reach` metres
/// along `down`.
pub(crate) fn lower<S: Scene>(
    scene: &S,
    hull: S::Hull,
    feeler: Feeler,
    shift: Vec3,
    down: Vec3,
    reach: f32,
    counts: &dyn Fn(S::Collider) -> bool,
) -> Option<Touch<S::Collider>> {
    let units = scene.units_per_metre();
    if !(reach.is_finite() && shift.is_finite()) {
        return None;
    }
    let lower = |solid| {
        let (cast, depth) = match feeler {
            Feeler::Shapes => (Cast::Shape { shift }, 0.0),
            Feeler::Plumb => {
                let bounds = scene.extent(solid, shift);
                let depth = Vec3::from(bounds.half_size()).dot(down.abs());
                (Cast::Ray { from: bounds.center().into() }, depth)
            }
            Feeler::Ball { radius, ghosts } => {
                let centre = scene.origin(hull)? + shift;
                (Cast::Ball { centre, radius: radius * units, ghosts }, 0.0)
            }
        };
        let touch = scene.cast(solid, cast, down, depth + reach * units, counts)?;
        Some(Touch { gap: touch.gap - depth, ..touch })
    };
    // One ball serves the whole body.
    let most = if matches!(feeler, Feeler::Ball { .. }) { 1 } else { usize::MAX };
    let touches = scene.solids(hull).take(most).filter_map(lower);
    let touch = touches.min_by(|a, b| a.gap.total_cmp(&b.gap))?;
    Some(Touch { gap: touch.gap * units.recip(), ..touch })
}

/// Whether a hull, anywhere along the `displacement` that it has just made, met a collider that
/// `counts`. All such lie `within`. An engine's own sensor pairs would miss a thin net at speed.
pub(crate) fn crossed<S: Scene>(
    scene: &S,
    hull: S::Hull,
    displacement: Vec3,
    within: Aabb3d,
    counts: &dyn Fn(Entity) -> bool,
) -> bool {
    scene.solids(hull).any(|solid| {
        let now = scene.extent(solid, Vec3::ZERO);
        let path = now.merge(&now.translated_by(-displacement));
        path.intersects(&within) && scene.meets(solid, -displacement, path, counts)
    })
}
