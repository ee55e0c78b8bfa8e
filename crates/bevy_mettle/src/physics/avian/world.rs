//! The components and resources of avian's that the seam reads.

use avian3d::{
    collider_tree::ColliderTrees,
    dynamics::solver::joint_graph::JointGraph,
    parry::math::Pose,
    prelude::{
        ActiveCollisionHooks, AngularVelocity, Collider, ColliderDisabled, ColliderOf,
        ColliderTransform, CollisionLayers, ComputedCenterOfMass, ContactGraph, LinearVelocity,
        PhysicsLengthUnit, Position, RigidBody, RigidBodyColliders, Rotation, Sensor,
    },
};
use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};

use super::hull::Solid;

/// Present if the app has avian, and no other engine that comes first.
#[derive(Resource)]
pub(super) struct AvianServes;

#[derive(QueryData)]
pub(super) struct Shaped {
    collider: &'static Collider,
    position: &'static Position,
    rotation: &'static Rotation,
    layers: &'static CollisionLayers,
    attachment: Option<(&'static ColliderOf, &'static ColliderTransform)>,
    hooks: Option<&'static ActiveCollisionHooks>,
    is_sensor: Has<Sensor>,
}

#[derive(QueryData)]
pub(super) struct Rigid {
    pub kind: &'static RigidBody,
    pub position: &'static Position,
    pub rotation: &'static Rotation,
    pub linear: &'static LinearVelocity,
    pub angular: &'static AngularVelocity,
    pub centre_of_mass: &'static ComputedCenterOfMass,
    colliders: Option<&'static RigidBodyColliders>,
}

#[derive(SystemParam)]
pub(crate) struct AvianWorld<'w, 's> {
    serves: Option<Res<'w, AvianServes>>,
    trees: Option<Res<'w, ColliderTrees>>,
    contacts: Option<Res<'w, ContactGraph>>,
    joints: Option<Res<'w, JointGraph>>,
    unit: Option<Res<'w, PhysicsLengthUnit>>,
    colliders: Query<'w, 's, Shaped, Without<ColliderDisabled>>,
    bodies: Query<'w, 's, Rigid>,
}

/// Avian's one world. Colliders and bodies go by their entities.
#[derive(Clone, Copy)]
pub(crate) struct AvianScene<'a> {
    pub(super) trees: &'a ColliderTrees,
    /// A game that only queries colliders may have neither graph.
    pub(super) contacts: Option<&'a ContactGraph>,
    pub(super) joints: Option<&'a JointGraph>,
    pub(super) units_per_metre: f32,
    colliders: &'a Query<'a, 'a, Shaped, Without<ColliderDisabled>>,
    bodies: &'a Query<'a, 'a, Rigid>,
}

impl AvianWorld<'_, '_> {
    pub(super) fn scene(&self) -> Option<AvianScene<'_>> {
        self.serves.as_ref()?;
        Some(AvianScene {
            trees: self.trees.as_deref()?,
            contacts: self.contacts.as_deref(),
            joints: self.joints.as_deref(),
            units_per_metre: self.unit.as_ref().map_or(1.0, |unit| unit.0),
            colliders: &self.colliders,
            bodies: &self.bodies,
        })
    }
}

impl<'a> AvianScene<'a> {
    pub(super) fn rigid(&self, body: Entity) -> Option<RigidItem<'a, 'a>> {
        self.bodies.get(body).ok()
    }

    pub(super) fn colliders_of(&self, body: Entity) -> impl Iterator<Item = Entity> + use<'a> {
        self.rigid(body).and_then(|body| body.colliders).into_iter().flatten()
    }

    pub(super) fn solid(&self, entity: Entity) -> Option<Solid<'a>> {
        let own = self.colliders.get(entity).ok()?;
        // A child's own `Position` is where it was before the last step.
        let carried = own.attachment.filter(|(of, _)| of.body != entity).and_then(|(of, local)| {
            let body = self.rigid(of.body)?;
            let carrier = Pose::from_parts(body.position.0, body.rotation.0);
            Some(carrier * Pose::from_parts(local.translation, local.rotation.0))
        });
        Some(Solid {
            entity,
            body: own.attachment.map(|(of, _)| of.body),
            shape: &**own.collider.shape_scaled(),
            pose: carried.unwrap_or(Pose::from_parts(own.position.0, own.rotation.0)),
            layers: *own.layers,
            is_sensor: own.is_sensor,
            has_hooks: own.hooks.is_some_and(|hooks| !hooks.is_empty()),
        })
    }
}
