//! The seam to physics: the few plain queries that an engine answers, and the casts that are built on them.
//!
//! Colliders and bodies go by their entities. All is in the world's units, unless it says metres.
//! A 2D engine has everything at z = 0.

mod casts;
mod frames;
mod hull;
mod now;
mod setup;
mod shape;
mod steps;

use bevy::{
    ecs::system::{ReadOnlySystemParam, SystemParam, SystemParamItem},
    math::bounding::Aabb3d,
    prelude::*,
};
pub(crate) use casts::{first_along, first_on_way, joined_with, stretches};
pub(crate) use frames::TicksUnderGravity;
pub(crate) use hull::{Feeler, Hull};
pub(crate) use now::{Authored, Lookout, Now};
pub(crate) use setup::{HOW_TO_GET_PHYSICS, PhysicsSchedules, build, serve};
pub(crate) use shape::{Collider, Filter, Shape, Touch, Traveller};
pub(crate) use steps::{BeforeStep, Steps};

use crate::base::Dimensions;

/// A physics engine.
pub(crate) trait Engine: 'static {
    const DIMENSIONS: Dimensions;

    type Param: ReadOnlySystemParam + for<'w, 's> SystemParam<Item<'w, 's>: Sync>;
    type Shape: Shape;
    type Scene<'a>: Scene<Shape = Self::Shape>;
    /// The component that gives an entity a collider.
    type Collider: Component;
    /// The component that gives it a rigid body.
    type Body: Component;
    /// The components that the engine notices the coming or going of only at its next step.
    type Switches: Bundle;

    /// The world that `entity` is in, if this engine has one.
    fn scene<'a>(
        param: &'a SystemParamItem<Self::Param>,
        entity: Entity,
    ) -> Option<Self::Scene<'a>>;

    /// That of its default world, in the world's units a second squared.
    fn gravity(param: &SystemParamItem<Self::Param>) -> Vec3;

    /// The collider that the components of `entity` describe, at this `scale`, unless it is switched off.
    fn authored(
        param: &SystemParamItem<Self::Param>,
        entity: Entity,
        scale: Vec3,
    ) -> Option<Authored<Self::Shape>>;
}

/// A collider of the scene `S`.
pub(crate) type ColliderIn<'a, S> = Collider<'a, <S as Scene>::Shape>;

/// One world of an engine.
pub(crate) trait Scene {
    type Shape: Shape;

    /// Tells it from the engine's other worlds.
    fn id(&self) -> Entity;
    /// How many of the world's units a metre is.
    fn units_per_metre(&self) -> f32;
    /// The collider on `entity`, unless that is disabled.
    fn collider(&self, entity: Entity) -> Option<ColliderIn<'_, Self>>;
    /// Has the processor fetch the colliders on up to `AHEAD` entities at once. It changes no answer.
    fn read_ahead(&self, _entities: impl Iterator<Item = Entity>) {}
    /// Visits each collider that may reach into `bounds`, which are finite.
    fn near<'s>(&'s self, bounds: Aabb3d, visit: impl FnMut(ColliderIn<'s, Self>));
    fn body(&self, entity: Entity) -> Option<Body>;
    fn colliders_of(&self, body: Entity) -> impl Iterator<Item = ColliderIn<'_, Self>>;
    fn contacts(&self, body: Entity) -> impl Iterator<Item = Contact>;
    /// The bodies that a joint ties straight to `body`.
    fn jointed_to(&self, body: Entity) -> impl Iterator<Item = Entity>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum BodyKind {
    Fixed,
    Kinematic,
    Dynamic,
}

#[derive(Clone, Copy)]
pub(crate) struct Body {
    pub kind: BodyKind,
    pub position: Vec3,
    pub centre_of_mass: Vec3,
    pub velocity: Vec3,
    /// In radians a second.
    pub spin: Vec3,
}

impl Body {
    pub fn is_dynamic(self) -> bool {
        self.kind == BodyKind::Dynamic
    }

    pub fn velocity_at(self, place: Vec3) -> Vec3 {
        match self.kind {
            BodyKind::Fixed => Vec3::ZERO,
            _ => self.velocity + self.spin.cross(place - self.centre_of_mass),
        }
    }
}

/// A solid contact of a body.
pub(crate) struct Contact {
    /// The collider that it touches.
    pub other: Entity,
    /// Points out of that.
    pub normal: Vec3,
    /// If it pushed in the last step: where, and how many metres apart the two were before that.
    pub push: Option<(Vec3, f32)>,
}
