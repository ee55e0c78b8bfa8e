//! Avian's world, answering the seam's questions.
//!
//! `SpatialQuery` would not do: it sees a child collider where that was a step ago, tests layers one
//! way only, and allocates a collider for each ball.

use bevy::{
    ecs::{
        query::QueryData,
        system::{SystemParam, SystemParamItem},
    },
    math::bounding::Aabb3d,
    prelude::*,
};

use super::bevy_avian::{
    collider_tree::ColliderTrees,
    dynamics::solver::joint_graph::JointGraph,
    parry,
    prelude::{
        ActiveCollisionHooks, AngularVelocity, Collider as AvianCollider, ColliderAabb,
        ColliderDisabled, ColliderOf, ColliderTransform, CollisionLayers, ComputedCenterOfMass,
        ContactGraph, Gravity, LinearVelocity, PhysicsLengthUnit, Position, RigidBody,
        RigidBodyColliders, RigidBodyDisabled, Rotation, Sensor,
    },
};
use super::dimension::*;
use crate::{
    base::Dimensions,
    physics::parry::{SUBDIVISIONS, impl_shape},
    space::{Authored, Body, BodyKind, Collider, ColliderIn, Contact, Engine, Filter, Scene},
};

pub(crate) struct Backend;

/// Present if the app has avian, and no other engine that comes first.
#[derive(Resource)]
pub(super) struct AvianServes;

impl_shape!(Layers);

#[derive(Clone, Copy)]
pub(crate) struct Layers {
    layers: CollisionLayers,
    has_body: bool,
    /// Whether the game's collision hooks decide what it stops, as for a one-way platform.
    has_hooks: bool,
}

impl Default for Layers {
    fn default() -> Self {
        Self { layers: CollisionLayers::ALL, has_body: true, has_hooks: false }
    }
}

impl Filter for Layers {
    fn notices(&self, other: &Self) -> bool {
        self.layers.interacts_with(other.layers)
    }

    fn is_stopped_by(&self, other: &Self) -> bool {
        self.notices(other)
    }

    fn rests_on(&self, other: &Self, on_a_spring: bool) -> bool {
        self.notices(other) && other.has_body && !(on_a_spring && other.has_hooks)
    }
}

#[derive(QueryData)]
struct Shaped {
    collider: &'static AvianCollider,
    position: &'static Position,
    rotation: &'static Rotation,
    layers: &'static CollisionLayers,
    attachment: Option<(&'static ColliderOf, &'static ColliderTransform)>,
    hooks: Option<&'static ActiveCollisionHooks>,
    is_sensor: Has<Sensor>,
}

#[derive(QueryData)]
struct Rigid {
    kind: &'static RigidBody,
    position: &'static Position,
    rotation: &'static Rotation,
    linear: &'static LinearVelocity,
    angular: &'static AngularVelocity,
    centre_of_mass: &'static ComputedCenterOfMass,
    colliders: Option<&'static RigidBodyColliders>,
}

#[derive(SystemParam)]
pub(crate) struct AvianWorld<'w, 's> {
    serves: Option<Res<'w, AvianServes>>,
    trees: Option<Res<'w, ColliderTrees>>,
    /// A game that only queries colliders may have neither graph.
    contacts: Option<Res<'w, ContactGraph>>,
    joints: Option<Res<'w, JointGraph>>,
    unit: Option<Res<'w, PhysicsLengthUnit>>,
    gravity: Option<Res<'w, Gravity>>,
    colliders: Query<'w, 's, Shaped, Without<ColliderDisabled>>,
    bodies: Query<'w, 's, Rigid>,
    switched_off: Query<'w, 's, (), With<RigidBodyDisabled>>,
}

impl AvianWorld<'_, '_> {
    pub(super) fn scene(&self) -> Option<&AvianWorld<'_, '_>> {
        self.serves.as_ref().map(|_| self)
    }
}

impl Engine for Backend {
    const DIMENSIONS: Dimensions = DIMENSIONS;

    type Param = AvianWorld<'static, 'static>;
    type Shape = parry::shape::SharedShape;
    type Scene<'a> = &'a AvianWorld<'a, 'a>;
    type Collider = AvianCollider;
    type Body = RigidBody;
    type Switches = (ColliderDisabled, RigidBodyDisabled);

    fn scene<'a>(world: &'a SystemParamItem<Self::Param>, _: Entity) -> Option<Self::Scene<'a>> {
        world.scene()
    }

    fn gravity(world: &SystemParamItem<Self::Param>) -> Vec3 {
        world.gravity.as_ref().map_or(Vec3::ZERO, |gravity| lift(gravity.0))
    }

    fn authored(
        world: &SystemParamItem<Self::Param>,
        entity: Entity,
        scale: Vec3,
    ) -> Option<Authored<Self::Shape>> {
        let Collider { body, is_sensor, filter, .. } = world.collider(entity)?;
        let mut collider = world.colliders.get(entity).ok()?.collider.clone();
        let scale = lower(scale);
        if !collider.scale().abs_diff_eq(scale, 1e-4) {
            collider.set_scale(scale, SUBDIVISIONS);
        }
        Some(Authored { body, shape: collider.shape_scaled().clone(), is_sensor, filter })
    }
}

impl Scene for &AvianWorld<'_, '_> {
    type Shape = parry::shape::SharedShape;

    fn id(&self) -> Entity {
        Entity::PLACEHOLDER
    }

    fn units_per_metre(&self) -> f32 {
        self.unit.as_ref().map_or(1.0, |unit| unit.0)
    }

    fn collider(&self, entity: Entity) -> Option<ColliderIn<'_, Self>> {
        let own = self.colliders.get(entity).ok()?;
        // A child's own `Position` is where it was before the last step.
        let carried = own.attachment.filter(|(of, _)| of.body != entity).and_then(|(of, local)| {
            let body = self.bodies.get(of.body).ok()?;
            let carrier = Isometry3d::new(lift(body.position.0), Quat::from(*body.rotation));
            Some(carrier * Isometry3d::new(lift(local.translation), Quat::from(local.rotation)))
        });
        let body = own.attachment.map(|(of, _)| of.body);
        if body.is_some_and(|body| self.switched_off.contains(body)) {
            return None;
        }
        let has_hooks = own.hooks.is_some_and(|hooks| !hooks.is_empty());
        Some(Collider {
            entity,
            body,
            shape: own.collider.shape_scaled(),
            pose: carried.unwrap_or_else(|| {
                Isometry3d::new(lift(own.position.0), Quat::from(*own.rotation))
            }),
            is_sensor: own.is_sensor,
            filter: Layers { layers: *own.layers, has_body: body.is_some(), has_hooks },
        })
    }

    fn near<'s>(&'s self, bounds: Aabb3d, mut visit: impl FnMut(ColliderIn<'s, Self>)) {
        let bounds = ColliderAabb::from_min_max(lower(bounds.min.into()), lower(bounds.max.into()));
        for tree in self.trees.iter().flat_map(|trees| trees.iter_trees()) {
            tree.aabb_traverse(bounds.into(), |proxy| {
                let found = tree.get_proxy(proxy).and_then(|proxy| self.collider(proxy.collider));
                found.into_iter().for_each(&mut visit);
                true
            });
        }
    }

    fn body(&self, entity: Entity) -> Option<Body> {
        let body = self.bodies.get(entity).ok()?;
        Some(Body {
            kind: match body.kind {
                RigidBody::Static => BodyKind::Fixed,
                RigidBody::Kinematic => BodyKind::Kinematic,
                RigidBody::Dynamic => BodyKind::Dynamic,
            },
            position: lift(body.position.0),
            centre_of_mass: lift(body.position.0 + *body.rotation * body.centre_of_mass.0),
            velocity: lift(body.linear.0),
            spin: lift_spin(body.angular.0),
        })
    }

    fn colliders_of(&self, body: Entity) -> impl Iterator<Item = ColliderIn<'_, Self>> {
        let all = self.bodies.get(body).ok().and_then(|body| body.colliders);
        all.into_iter().flatten().filter_map(|entity| self.collider(entity))
    }

    fn contacts(&self, body: Entity) -> impl Iterator<Item = Contact> {
        let metres = self.units_per_metre().recip();
        let pairs = self.colliders_of(body).flat_map(move |Collider { entity: own, .. }| {
            let pairs = self.contacts.iter().flat_map(move |graph| graph.contact_pairs_with(own));
            pairs.filter(|pair| pair.generates_constraints()).map(move |pair| (own, pair))
        });
        pairs.flat_map(move |(own, pair)| {
            let (other, outward) =
                if pair.collider1 == own { (pair.collider2, -1.0) } else { (pair.collider1, 1.0) };
            pair.manifolds.iter().filter_map(move |manifold| {
                let deepest = manifold.find_deepest_contact()?;
                let (normal, apart) = (lift(manifold.normal) * outward, -deepest.penetration);
                // The point is midway between the two, which may be a whole step apart.
                let place = lift(deepest.point) - normal * apart / 2.0;
                let push = (manifold.max_normal_impulse() > 0.0).then_some((place, apart * metres));
                Some(Contact { other, normal, push })
            })
        })
    }

    fn jointed_to(&self, body: Entity) -> impl Iterator<Item = Entity> {
        let joints = self.joints.iter().flat_map(move |graph| graph.joints_of(body));
        joints.map(move |joint| if joint.body1 == body { joint.body2 } else { joint.body1 })
    }
}
