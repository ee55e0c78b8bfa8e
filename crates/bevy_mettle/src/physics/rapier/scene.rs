//! One rapier context, answering the seam's questions.

use std::{hint::black_box, sync::Arc};

use bevy::{ecs::query::QueryData, math::bounding::Aabb3d, prelude::*};

use super::bevy_rapier::{
    parry,
    parry::{bounding_volume::Aabb, query::DefaultQueryDispatcher},
    prelude::{
        KinematicCharacterController, RapierContextColliders, RapierContextJoints,
        RapierContextSimulation, RapierRigidBodySet,
    },
    rapier::prelude::{
        Collider as RapierCollider, ColliderHandle, QueryFilter, QueryFilterFlags, RigidBody,
        RigidBodyHandle, RigidBodyType, SolverFlags,
    },
};
use super::dimension::*;
use super::filter::Groups;
use crate::{
    base::AHEAD,
    physics::parry::impl_shape,
    space::{Body, BodyKind, Collider, ColliderIn, Contact, Scene},
};

impl_shape!(Groups);

#[derive(QueryData)]
pub(crate) struct Context {
    id: Entity,
    bodies: &'static RapierRigidBodySet,
    colliders: &'static RapierContextColliders,
    joints: &'static RapierContextJoints,
    simulation: &'static RapierContextSimulation,
}

#[derive(Clone, Copy)]
pub(crate) struct RapierScene<'a> {
    id: Entity,
    pub(super) bodies: &'a RapierRigidBodySet,
    colliders: &'a RapierContextColliders,
    pub(super) simulation: &'a RapierContextSimulation,
    joints: &'a RapierContextJoints,
}

impl<'a> RapierScene<'a> {
    pub(super) fn new(context: ContextItem<'a, '_>) -> Self {
        let ContextItem { id, bodies, colliders, joints, simulation } = context;
        Self { id, bodies, colliders, simulation, joints }
    }

    /// The shape that the controller on `entity` moves.
    pub(super) fn of_controller<'c>(
        &'c self,
        entity: Entity,
        controller: &'c KinematicCharacterController,
        transform: &GlobalTransform,
    ) -> Option<ColliderIn<'c, Self>> {
        let own = self.collider(entity);
        let (shape, pose) = match &controller.custom_shape {
            Some((shape, translation, rotation)) => {
                let mut pose = transform.to_isometry()
                    * Isometry3d::new(lift(*translation), lift_turn(*rotation));
                pose.translation = lift(lower(pose.translation.into())).into();
                (&shape.raw, pose)
            }
            None => (own?.shape, own?.pose),
        };
        let controller = Some((controller.filter_flags, controller.filter_groups.map(Into::into)));
        let filter = Groups { controller, ..own.map(|own| own.filter).unwrap_or_default() };
        let body = self.handle_of(entity).map(|_| entity).or(own.and_then(|own| own.body));
        Some(Collider { entity, body, shape, pose, is_sensor: false, filter })
    }

    fn describe(&self, collider: &'a RapierCollider) -> Option<ColliderIn<'a, Self>> {
        let body = collider.parent().and_then(|body| self.bodies.bodies.get(body));
        let kind = match body.map(kind_of) {
            None | Some(BodyKind::Fixed) => QueryFilterFlags::EXCLUDE_FIXED,
            Some(BodyKind::Kinematic) => QueryFilterFlags::EXCLUDE_KINEMATIC,
            Some(BodyKind::Dynamic) => QueryFilterFlags::EXCLUDE_DYNAMIC,
        };
        let (collision, solver) = (collider.collision_groups(), collider.solver_groups());
        collider.is_enabled().then(|| Collider {
            entity: RapierContextColliders::entity_from_collider(collider),
            body: body.and_then(entity_of),
            shape: collider.shared_shape(),
            pose: lift_pose!(collider.position()),
            is_sensor: collider.is_sensor(),
            filter: Groups { collision, solver, kind, controller: None },
        })
    }

    fn handle_of(&self, body: Entity) -> Option<RigidBodyHandle> {
        self.bodies.entity2body().get(&body).copied()
    }

    fn handles_of_colliders(&self, body: Entity) -> &'a [ColliderHandle] {
        let body = self.handle_of(body).and_then(|handle| self.bodies.bodies.get(handle));
        body.map_or(&[], RigidBody::colliders)
    }
}

fn entity_of(body: &RigidBody) -> Option<Entity> {
    Entity::try_from_bits(body.user_data as u64)
}

fn kind_of(body: &RigidBody) -> BodyKind {
    match body.body_type() {
        RigidBodyType::Fixed => BodyKind::Fixed,
        RigidBodyType::Dynamic => BodyKind::Dynamic,
        _ => BodyKind::Kinematic,
    }
}

impl Scene for RapierScene<'_> {
    type Shape = parry::shape::SharedShape;

    fn id(&self) -> Entity {
        self.id
    }

    fn units_per_metre(&self) -> f32 {
        self.simulation.integration_parameters.length_unit
    }

    fn collider(&self, entity: Entity) -> Option<ColliderIn<'_, Self>> {
        let handle = self.colliders.entity2collider().get(&entity)?;
        self.describe(self.colliders.colliders.get(*handle)?)
    }

    fn read_ahead(&self, mut entities: impl Iterator<Item = Entity>) {
        let handles = [(); AHEAD].map(|()| self.colliders.entity2collider().get(&entities.next()?));
        let colliders = handles.map(|handle| self.colliders.colliders.get(*handle?));
        for collider in colliders.into_iter().flatten() {
            black_box((self.describe(collider), Arc::strong_count(&collider.shared_shape().0)));
        }
    }

    fn near<'s>(&'s self, bounds: Aabb3d, visit: impl FnMut(ColliderIn<'s, Self>)) {
        let (bodies, colliders) = (&self.bodies.bodies, &self.colliders.colliders);
        let (phase, all) = (&self.simulation.broad_phase, QueryFilter::new());
        let queries = phase.as_query_pipeline(&DefaultQueryDispatcher, bodies, colliders, all);
        let found = queries.intersect_aabb_conservative(Aabb::new(
            lower(bounds.min.into()),
            lower(bounds.max.into()),
        ));
        found.filter_map(|(handle, _)| self.describe(colliders.get(handle)?)).for_each(visit);
    }

    fn body(&self, entity: Entity) -> Option<Body> {
        let body = self.bodies.bodies.get(self.handle_of(entity)?)?;
        Some(Body {
            kind: kind_of(body),
            position: lift(body.translation()),
            centre_of_mass: lift(body.center_of_mass()),
            velocity: lift(body.linvel()),
            spin: lift_spin(body.angvel()),
        })
    }

    fn colliders_of(&self, body: Entity) -> impl Iterator<Item = ColliderIn<'_, Self>> {
        let handles = self.handles_of_colliders(body).iter();
        handles.filter_map(|&handle| self.describe(self.colliders.colliders.get(handle)?))
    }

    fn contacts(&self, body: Entity) -> impl Iterator<Item = Contact> {
        let (bodies, metres) = (&self.bodies.bodies, self.units_per_metre().recip());
        let own = self.handles_of_colliders(body).iter();
        let narrow_phase = &self.simulation.narrow_phase;
        let pairs =
            own.flat_map(|&own| narrow_phase.contact_pairs_with(own).map(move |pair| (own, pair)));
        pairs.flat_map(move |(own, pair)| {
            let (other, outward) =
                if pair.collider1 == own { (pair.collider2, -1.0) } else { (pair.collider1, 1.0) };
            // Meshes, heightfields and compounds keep their impulses only in the solver's manifolds.
            let solid = (pair.solver_manifolds().iter()).filter(|manifold| {
                manifold.data.solver_flags.contains(SolverFlags::COMPUTE_IMPULSES)
            });
            solid.filter_map(move |manifold| {
                let data = &manifold.data;
                let deepest =
                    data.solver_contacts.iter().min_by(|a, b| a.dist.total_cmp(&b.dist))?;
                let pushed = manifold.points.iter().any(|point| point.data.impulse > 0.0);
                let place = || lift(data.solver_contact_world_points(deepest, bodies).0);
                let push = pushed.then(|| (place(), deepest.dist * metres));
                let other = self.colliders.collider_entity(other)?;
                Some(Contact { other, normal: lift(data.normal) * outward, push })
            })
        })
    }

    fn jointed_to(&self, body: Entity) -> impl Iterator<Item = Entity> {
        let RapierContextJoints { impulse_joints, multibody_joints, .. } = self.joints;
        let tied = self.handle_of(body).into_iter().flat_map(|own| {
            let joints = impulse_joints.attached_joints(own);
            let enabled = joints.filter(|(.., joint)| joint.data.is_enabled());
            let tied = enabled.map(move |(a, b, ..)| if a == own { b } else { a });
            tied.chain(multibody_joints.attached_bodies(own))
        });
        tied.filter_map(|other| entity_of(self.bodies.bodies.get(other)?))
    }
}
