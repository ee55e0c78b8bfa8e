//! One collider, and what can be asked of its shape.

use bevy::{
    math::bounding::{Aabb3d, BoundingVolume},
    prelude::*,
};

/// An engine's shape. Each method takes the pose at which it is asked about.
pub(crate) trait Shape: Sized + Send + Sync + 'static {
    type Filter: Filter;

    fn bounds(&self, pose: Isometry3d) -> Aabb3d;
    fn volume(&self) -> f32;
    /// Its point that is nearest to `point`, which is that very point if it is inside.
    fn nearest_point(&self, pose: Isometry3d, point: Vec3) -> Vec3;
    /// Where a traveller meets it within `reach` times `direction`. The gap is in such lengths too.
    fn met_by(
        &self,
        pose: Isometry3d,
        traveller: Traveller<Self>,
        direction: Vec3,
        reach: f32,
    ) -> Option<Touch>;
}

/// What a collider collides with. The default collides with everything.
pub(crate) trait Filter: Copy + Default + Send + Sync {
    /// Whether the two see each other, as a sensor does.
    fn notices(&self, other: &Self) -> bool;
    /// Whether `other` is in its way, if that is solid.
    fn is_stopped_by(&self, other: &Self) -> bool;
    /// Whether it can rest on `other`: on its own shape, or floating `on_a_spring`.
    fn rests_on(&self, other: &Self, _on_a_spring: bool) -> bool {
        self.is_stopped_by(other)
    }
}

pub(crate) struct Collider<'a, S: Shape> {
    pub entity: Entity,
    pub body: Option<Entity>,
    pub shape: &'a S,
    pub pose: Isometry3d,
    pub is_sensor: bool,
    pub filter: S::Filter,
}

impl<S: Shape> Clone for Collider<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Shape> Copy for Collider<'_, S> {}

impl<S: Shape> Collider<'_, S> {
    pub fn shifted(mut self, shift: Vec3) -> Self {
        self.pose.translation += Vec3A::from(shift);
        self
    }

    pub fn bounds(&self) -> Aabb3d {
        self.shape.bounds(self.pose)
    }

    /// Whether it is solid to one with this `trunk`, or with none.
    pub fn stops(&self, trunk: Option<&Self>) -> bool {
        !self.is_sensor && trunk.map(|it| it.filter).unwrap_or_default().is_stopped_by(&self.filter)
    }

    pub fn nearest_point(&self, point: Vec3) -> Vec3 {
        self.shape.nearest_point(self.pose, point)
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.nearest_point(point).abs_diff_eq(point, 1e-6 * point.abs().max_element().max(10.0))
    }

    pub fn met_by(&self, traveller: Traveller<S>, direction: Vec3, reach: f32) -> Option<Touch> {
        let touch = self.shape.met_by(self.pose, traveller, direction, reach)?;
        Some(Touch { collider: self.entity, ..touch })
    }

    /// How far it extends from its middle along a `direction` of length 1.
    pub fn depth(&self, direction: Vec3) -> f32 {
        // From so far away that the nearest point is nearly the foremost.
        const FAR: f32 = 100.0;
        let bounds = self.bounds();
        let (centre, far) = (Vec3::from(bounds.center()), FAR * bounds.half_size().length());
        (self.nearest_point(centre + direction * far) - centre).dot(direction).max(0.0)
    }
}

/// What is sent along a line. One that `leaves_freely` passes by what it starts in and is moving out of.
pub(crate) enum Traveller<'a, S> {
    Point(Vec3),
    Ball { centre: Vec3, radius: f32, leaves_freely: bool },
    Shape { shape: &'a S, pose: Isometry3d, leaves_freely: bool },
}

impl<S> Clone for Traveller<'_, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S> Copy for Traveller<'_, S> {}

impl<S: Shape> Traveller<'_, S> {
    pub fn bounds(self) -> Aabb3d {
        match self {
            Self::Point(point) => Aabb3d { min: point.into(), max: point.into() },
            Self::Ball { centre, radius, .. } => {
                Aabb3d { min: (centre - radius).into(), max: (centre + radius).into() }
            }
            Self::Shape { shape, pose, .. } => shape.bounds(pose),
        }
    }
}

/// Where something has met a collider.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    pub collider: Entity,
    /// Points out of it.
    pub normal: Vec3,
    pub place: Vec3,
    /// How far it had to go.
    pub gap: f32,
}

impl Touch {
    /// The cosine of its slope: 1 on the level, 0 for a wall.
    pub fn levelness(&self, down: Vec3) -> f32 {
        -self.normal.dot(down)
    }

    pub fn is_ground(&self, down: Vec3, steepest_degrees: f32) -> bool {
        self.levelness(down) >= ops::cos(steepest_degrees.to_radians())
    }

    /// The most level of `touches`; of equals, the first.
    pub fn most_level(touches: impl Iterator<Item = Self>, down: Vec3) -> Option<Self> {
        touches.reduce(|a, b| if b.levelness(down) > a.levelness(down) { b } else { a })
    }
}
