//! Lowering the shapes of whatever falls onto the ground, and finding what they have passed through.

use bevy::{
    math::bounding::{Aabb3d, BoundingVolume, IntersectsVolume},
    prelude::*,
};

use super::{ColliderIn, Filter, Scene, Touch, Traveller, first_on_way};

/// The shapes of whatever falls.
pub(crate) enum Hull<'a, S: Scene> {
    Body(Entity),
    /// The one shape that a character controller moves, which need not be in the scene.
    Character(&'a ColliderIn<'a, S>),
}

impl<S: Scene> Clone for Hull<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Scene> Copy for Hull<'_, S> {}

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

impl<'a, S: Scene> Hull<'a, S> {
    fn solids(self, scene: &'a S) -> impl Iterator<Item = ColliderIn<'a, S>> {
        let (body, character) = match self {
            Self::Body(body) => (Some(body), None),
            Self::Character(character) => (None, Some(*character)),
        };
        let own = body.into_iter().flat_map(|body| scene.colliders_of(body));
        character.into_iter().chain(own.filter(|own| !own.is_sensor))
    }

    /// What it meets first of all that `counts`, if it is moved by `shift` and then `reach` metres
    /// along `down`. The gap is in metres too.
    pub fn lower(
        self,
        scene: &'a S,
        feeler: Feeler,
        shift: Vec3,
        (down, reach): (Vec3, f32),
        counts: impl Fn(&ColliderIn<S>) -> bool,
    ) -> Option<Touch> {
        let (units, leaves_freely) = (scene.units_per_metre(), true);
        let lower = |own: ColliderIn<S>| {
            let own = own.shifted(shift);
            let (traveller, depth) = match feeler {
                Feeler::Shapes => {
                    (Traveller::Shape { shape: own.shape, pose: own.pose, leaves_freely }, 0.0)
                }
                Feeler::Plumb => {
                    let bounds = own.bounds();
                    (
                        Traveller::Point(bounds.center().into()),
                        Vec3::from(bounds.half_size()).dot(down.abs()),
                    )
                }
                Feeler::Ball { radius, .. } => {
                    let centre = match self {
                        Self::Body(body) => scene.body(body)?.position + shift,
                        Self::Character(_) => own.pose.translation.into(),
                    };
                    (Traveller::Ball { centre, radius: radius * units, leaves_freely }, 0.0)
                }
            };
            let holds = |other: &ColliderIn<S>| {
                let is_own =
                    other.entity == own.entity || (own.body.is_some() && other.body == own.body);
                let meets = match feeler {
                    Feeler::Ball { ghosts: true, .. } => own.filter.notices(&other.filter),
                    _ => own.filter.rests_on(&other.filter, matches!(feeler, Feeler::Ball { .. })),
                };
                meets && !is_own && !other.is_sensor && counts(other)
            };
            let touch = first_on_way(scene, traveller, down, depth + reach * units, holds)?;
            Some(Touch { gap: (touch.gap - depth) * units.recip(), ..touch })
        };
        // One ball serves the whole body.
        let most = if matches!(feeler, Feeler::Ball { .. }) { 1 } else { usize::MAX };
        self.solids(scene).take(most).filter_map(lower).min_by(|a, b| a.gap.total_cmp(&b.gap))
    }

    /// Whether, anywhere along the `displacement` that it has just made, it met a collider that
    /// `counts`. All such lie `within`. An engine's own sensor pairs would miss a thin net at speed.
    pub fn crossed(
        self,
        scene: &'a S,
        displacement: Vec3,
        within: Aabb3d,
        counts: impl Fn(Entity) -> bool,
    ) -> bool {
        self.solids(scene).any(|own| {
            let now = own.bounds();
            let (path, mut met) = (now.merge(&now.translated_by(-displacement)), false);
            let traveller =
                Traveller::Shape { shape: own.shape, pose: own.pose, leaves_freely: false };
            if path.intersects(&within) && (path.min + path.max).is_finite() {
                scene.near(path, |other| {
                    met |= counts(other.entity)
                        && own.filter.notices(&other.filter)
                        && other.met_by(traveller, -displacement, 1.0).is_some();
                });
            }
            met
        })
    }
}
