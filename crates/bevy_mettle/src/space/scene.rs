//! The seam to physics: what falls, swings, missiles and blasts ask of an engine, in plain data.
//!
//! Points and offsets are in the world's units. Gaps, reaches and speeds are in metres.

mod hull;
mod setup;

use bevy::{
    ecs::system::{ReadOnlySystemParam, SystemParamItem},
    math::bounding::{Aabb3d, BoundingVolume},
    prelude::*,
};
pub(crate) use hull::{Feeler, crossed, lower};
#[cfg(any(feature = "rapier3d", feature = "avian3d"))]
pub(crate) use setup::serve;
pub(crate) use setup::{HOW_TO_GET_PHYSICS, PhysicsSchedules};

/// How many jointed bodies count as one thing.
const MOST_JOINED: usize = 64;

/// A physics engine.
pub(crate) trait Engine: 'static {
    type Param: ReadOnlySystemParam;
    type Scene<'a>: Scene;

    /// The world that `entity` is in, if this engine has one.
    fn scene<'a>(
        param: &'a SystemParamItem<Self::Param>,
        entity: Entity,
    ) -> Option<Self::Scene<'a>>;
}

/// What is known of a collider without a look at its shape.
#[derive(Clone, Copy)]
pub(crate) struct Facts<Body> {
    pub entity: Entity,
    pub body: Option<Body>,
    pub is_sensor: bool,
}

/// A solid contact of a body.
pub(crate) struct Contact<Collider> {
    /// What it touches.
    pub other: Collider,
    /// Points out of that.
    pub normal: Vec3,
    /// If it pushed in the last step: where, and how many metres apart the two were before that.
    pub push: Option<(Vec3, f32)>,
}

/// Something under a body.
#[derive(Clone, Copy)]
pub(crate) struct Touch<Collider> {
    pub collider: Collider,
    /// Points out of it.
    pub normal: Vec3,
    pub place: Vec3,
    /// How far down the body had to go to meet it.
    pub gap: f32,
}

impl<Collider> Touch<Collider> {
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

/// What is sent out to find what would stop one of a hull's shapes, in the world's units.
#[derive(Clone, Copy)]
pub(crate) enum Cast {
    /// That shape, first moved by `shift`.
    Shape {
        shift: Vec3,
    },
    Ray {
        from: Vec3,
    },
    /// Only with `ghosts` does it meet colliders that the body would pass through.
    Ball {
        centre: Vec3,
        radius: f32,
        ghosts: bool,
    },
}

/// One world of an engine.
pub(crate) trait Scene {
    type Collider: Copy + PartialEq;
    type Body: Copy + PartialEq;
    /// The shapes of a dynamic body or of a character controller, where they are now.
    type Hull: Copy;
    /// One of those shapes, with what it collides with.
    type Solid: Copy;

    /// How many of the world's units a metre is.
    fn units_per_metre(&self) -> f32;

    fn collider_of(&self, entity: Entity) -> Option<Self::Collider>;
    fn facts(&self, collider: Self::Collider) -> Option<Facts<Self::Body>>;
    fn bounds(&self, collider: Self::Collider) -> Option<Aabb3d>;
    /// In the world's units cubed.
    fn volume(&self, collider: Self::Collider) -> f32;
    /// The point of a collider that is nearest to `point`, which may be inside it.
    fn nearest_point(&self, collider: Self::Collider, point: Vec3) -> Option<Vec3>;
    /// The share of `offset` after which a line from `from` enters a collider.
    fn line_onto(&self, collider: Self::Collider, from: Vec3, offset: Vec3) -> Option<f32>;

    /// Visits each collider, sensors too, that overlaps a ball of `radius` world's units.
    fn overlaps(&self, centre: Vec3, radius: f32, visit: impl FnMut(Self::Collider));
    /// The share of `offset` after which a line from `from` meets a solid collider that `counts`,
    /// and that would stop the collider `like`.
    fn line(
        &self,
        from: Vec3,
        offset: Vec3,
        like: Option<Self::Collider>,
        counts: &dyn Fn(Self::Collider) -> bool,
    ) -> Option<f32>;

    /// The first collider that `counts`, sensors too, which a ball of `radius` world's units meets on
    /// its way from `from`, and the share of `offset` after which it does.
    fn sweep(
        &self,
        from: Vec3,
        offset: Vec3,
        radius: f32,
        counts: &dyn Fn(Self::Collider) -> bool,
    ) -> Option<(Self::Collider, f32)>;
    /// Whether the groups of two colliders let them notice each other.
    fn interact(&self, a: Self::Collider, b: Self::Collider) -> bool;

    fn entity_of(&self, body: Self::Body) -> Option<Entity>;
    fn is_dynamic(&self, body: Self::Body) -> bool;
    /// In the world's units a second.
    fn velocity_at(&self, body: Self::Body, place: Vec3) -> Vec3;
    fn contacts(&self, body: Self::Body) -> impl Iterator<Item = Contact<Self::Collider>>;
    /// The bodies that a joint ties straight to `body`.
    fn jointed_to(&self, body: Self::Body) -> impl Iterator<Item = Self::Body>;

    fn hull_of(&self, body: Self::Body) -> Self::Hull;
    /// Where the body or the controller is.
    fn origin(&self, hull: Self::Hull) -> Option<Vec3>;
    /// Its shapes, but for sensors.
    fn solids(&self, hull: Self::Hull) -> impl Iterator<Item = Self::Solid>;
    /// The bounds of a solid that is moved by `shift`.
    fn extent(&self, solid: Self::Solid, shift: Vec3) -> Aabb3d;

    /// What a cast along a `direction` of length 1 meets first, of all that `counts` and would stop
    /// `solid`. `reach` and the gap are in the world's units.
    fn cast(
        &self,
        solid: Self::Solid,
        cast: Cast,
        direction: Vec3,
        reach: f32,
        counts: &dyn Fn(Self::Collider) -> bool,
    ) -> Option<Touch<Self::Collider>>;

    /// Whether a solid that is moved along `offset`, and so stays within `path`, meets a collider that
    /// `counts`, sensors too.
    fn meets(
        &self,
        solid: Self::Solid,
        offset: Vec3,
        path: Aabb3d,
        counts: &dyn Fn(Entity) -> bool,
    ) -> bool;
}

/// The bodies that joints tie to `body`, directly or through loose ones. It allocates only if there
/// are any.
pub(crate) fn joined_with<S: Scene>(scene: &S, body: S::Body) -> Vec<S::Body> {
    let (mut joined, mut from, mut next) = (Vec::new(), body, 0);
    loop {
        for other in scene.jointed_to(from) {
            if other != body && !joined.contains(&other) && joined.len() < MOST_JOINED {
                joined.push(other);
            }
        }
        let Some(skipped) = joined[next..].iter().position(|&other| scene.is_dynamic(other)) else {
            return joined;
        };
        (from, next) = (joined[next + skipped], next + skipped + 1);
    }
}

/// How far a collider extends from its middle along a `direction` of length 1, in the world's units.
pub(crate) fn depth<S: Scene>(scene: &S, collider: S::Collider, direction: Vec3) -> f32 {
    // From so far away that the nearest point is nearly the foremost.
    const FAR: f32 = 100.0;
    let foremost = scene.bounds(collider).and_then(|bounds| {
        let (centre, far) = (Vec3::from(bounds.center()), FAR * bounds.half_size().length());
        Some((scene.nearest_point(collider, centre + direction * far)? - centre).dot(direction))
    });
    foremost.map_or(0.0, |depth| depth.max(0.0))
}
