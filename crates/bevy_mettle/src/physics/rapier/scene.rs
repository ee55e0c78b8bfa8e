//! One rapier context, answering the seam's questions.

use bevy::{
    ecs::{query::QueryData, system::SystemParamItem},
    math::bounding::Aabb3d,
    prelude::*,
};
use bevy_rapier3d::{
    parry::{
        query::{DefaultQueryDispatcher, Ray, ShapeCastOptions},
        shape::Ball,
    },
    prelude::{
        DefaultRapierContext, RapierContextColliders, RapierContextEntityLink, RapierContextJoints,
        RapierContextSimulation, RapierRigidBodySet,
    },
    rapier::prelude::{
        Collider, ColliderHandle, Pose, QueryFilter, QueryPipeline, RigidBodyHandle, SolverFlags,
    },
};

use super::hull::{Hull, Solid};
use crate::space::{Cast, Contact, Engine, Facts, Scene, Touch};

pub(crate) struct Rapier;

#[derive(QueryData)]
pub(crate) struct Context {
    bodies: &'static RapierRigidBodySet,
    colliders: &'static RapierContextColliders,
    joints: &'static RapierContextJoints,
    simulation: &'static RapierContextSimulation,
}

#[derive(Clone, Copy)]
pub(crate) struct RapierScene<'a> {
    pub(super) bodies: &'a RapierRigidBodySet,
    pub(super) colliders: &'a RapierContextColliders,
    pub(super) simulation: &'a RapierContextSimulation,
    joints: &'a RapierContextJoints,
}

impl Engine for Rapier {
    type Param = (
        Query<'static, 'static, Context>,
        Query<'static, 'static, Entity, With<DefaultRapierContext>>,
        Query<'static, 'static, &'static RapierContextEntityLink>,
        Query<'static, 'static, &'static ChildOf>,
    );
    type Scene<'a> = RapierScene<'a>;

    fn scene<'a>(
        (contexts, default, links, parents): &'a SystemParamItem<Self::Param>,
        entity: Entity,
    ) -> Option<RapierScene<'a>> {
        let mut lineage = std::iter::once(entity).chain(parents.iter_ancestors(entity));
        let link = lineage.find_map(|entity| Some(links.get(entity).ok()?.0));
        contexts.get(link.or_else(|| default.single().ok())?).ok().map(RapierScene::new)
    }
}

impl<'a> RapierScene<'a> {
    pub(super) fn new(context: ContextItem<'a, '_>) -> Self {
        let ContextItem { bodies, colliders, joints, simulation } = context;
        Self { bodies, colliders, simulation, joints }
    }

    pub(super) fn queries<'f>(&'f self, filter: QueryFilter<'f>) -> QueryPipeline<'f> {
        let (bodies, colliders) = (&self.bodies.bodies, &self.colliders.colliders);
        self.simulation.broad_phase.as_query_pipeline(
            &DefaultQueryDispatcher,
            bodies,
            colliders,
            filter,
        )
    }

    #[inline]
    fn collider(&self, handle: ColliderHandle) -> Option<&'a Collider> {
        self.colliders.colliders.get(handle)
    }
}

impl<'a> Scene for RapierScene<'a> {
    type Collider = ColliderHandle;
    type Body = RigidBodyHandle;
    type Hull = Hull<'a>;
    type Solid = Solid<'a>;

    #[inline]
    fn units_per_metre(&self) -> f32 {
        self.simulation.integration_parameters.length_unit
    }

    fn collider_of(&self, entity: Entity) -> Option<ColliderHandle> {
        self.colliders.entity2collider().get(&entity).copied()
    }

    #[inline]
    fn facts(&self, collider: ColliderHandle) -> Option<Facts<RigidBodyHandle>> {
        self.collider(collider).map(|collider| Facts {
            entity: RapierContextColliders::entity_from_collider(collider),
            body: collider.parent(),
            is_sensor: collider.is_sensor(),
        })
    }

    fn bounds(&self, collider: ColliderHandle) -> Option<Aabb3d> {
        let bounds = self.collider(collider)?.compute_aabb();
        Some(Aabb3d { min: bounds.mins.into(), max: bounds.maxs.into() })
    }

    fn volume(&self, collider: ColliderHandle) -> f32 {
        self.collider(collider).map_or(0.0, Collider::volume)
    }

    fn nearest_point(&self, collider: ColliderHandle, point: Vec3) -> Option<Vec3> {
        let collider = self.collider(collider)?;
        Some(collider.shape().project_point(collider.position(), point, true).point)
    }

    fn line_onto(&self, collider: ColliderHandle, from: Vec3, offset: Vec3) -> Option<f32> {
        let collider = self.collider(collider)?;
        collider.shape().cast_ray(collider.position(), &Ray::new(from, offset), 1.0, true)
    }

    fn overlaps(&self, centre: Vec3, radius: f32, mut visit: impl FnMut(ColliderHandle)) {
        let (queries, ball) = (self.queries(QueryFilter::new()), Ball::new(radius));
        queries
            .intersect_shape(Pose::from_translation(centre), &ball)
            .for_each(|(it, _)| visit(it));
    }

    fn line(
        &self,
        from: Vec3,
        offset: Vec3,
        like: Option<ColliderHandle>,
        counts: &dyn Fn(ColliderHandle) -> bool,
    ) -> Option<f32> {
        if !(from.is_finite() && offset.is_finite()) {
            return None;
        }
        let own = like.and_then(|like| self.collider(like));
        let solver_groups = own.map(Collider::solver_groups).unwrap_or_default();
        let stops =
            |handle, other: &Collider| solver_groups.test(other.solver_groups()) && counts(handle);
        let mut filter = QueryFilter::new().exclude_sensors().predicate(&stops);
        (filter.groups, filter.exclude_collider) = (own.map(Collider::collision_groups), like);
        self.queries(filter).cast_ray(&Ray::new(from, offset), 1.0, true).map(|(_, share)| share)
    }

    fn sweep(
        &self,
        from: Vec3,
        offset: Vec3,
        radius: f32,
        counts: &dyn Fn(ColliderHandle) -> bool,
    ) -> Option<(ColliderHandle, f32)> {
        if !(from.is_finite() && offset.length().is_normal() && radius.is_finite()) {
            return None;
        }
        let counts = |handle, _: &Collider| counts(handle);
        let queries = self.queries(QueryFilter::new().predicate(&counts));
        if radius <= 0.0 {
            return queries.cast_ray(&Ray::new(from, offset), 1.0, true);
        }
        let (start, options) =
            (Pose::from_translation(from), ShapeCastOptions::with_max_time_of_impact(1.0));
        let (collider, hit) = queries.cast_shape(&start, offset, &Ball::new(radius), options)?;
        Some((collider, hit.time_of_impact))
    }

    fn interact(&self, a: ColliderHandle, b: ColliderHandle) -> bool {
        let pair = self.collider(a).zip(self.collider(b));
        pair.is_some_and(|(a, b)| a.collision_groups().test(b.collision_groups()))
    }

    fn entity_of(&self, body: RigidBodyHandle) -> Option<Entity> {
        Entity::try_from_bits(self.bodies.bodies.get(body)?.user_data as u64)
    }

    fn is_dynamic(&self, body: RigidBodyHandle) -> bool {
        self.bodies.bodies.get(body).is_some_and(|body| body.is_dynamic())
    }

    fn velocity_at(&self, body: RigidBodyHandle, place: Vec3) -> Vec3 {
        self.bodies.bodies.get(body).map_or(Vec3::ZERO, |body| body.velocity_at_point(place))
    }

    fn contacts(&self, body: RigidBodyHandle) -> impl Iterator<Item = Contact<ColliderHandle>> {
        let (bodies, metres) = (&self.bodies.bodies, self.units_per_metre().recip());
        let own = bodies.get(body).into_iter().flat_map(|body| body.colliders());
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
                let place = || data.solver_contact_world_points(deepest, bodies).0;
                let push = pushed.then(|| (place(), deepest.dist * metres));
                Some(Contact { other, normal: data.normal * outward, push })
            })
        })
    }

    fn jointed_to(&self, body: RigidBodyHandle) -> impl Iterator<Item = RigidBodyHandle> {
        let RapierContextJoints { impulse_joints, multibody_joints, .. } = self.joints;
        let enabled =
            impulse_joints.attached_joints(body).filter(|(.., joint)| joint.data.is_enabled());
        let tied = enabled.map(move |(a, b, ..)| if a == body { b } else { a });
        tied.chain(multibody_joints.attached_bodies(body))
    }

    fn hull_of(&self, body: RigidBodyHandle) -> Hull<'a> {
        Hull::Body(body)
    }

    fn origin(&self, hull: Hull<'a>) -> Option<Vec3> {
        match hull {
            Hull::Body(body) => self.bodies.bodies.get(body).map(|body| body.translation()),
            Hull::Character(solid) => Some(solid.pose.translation),
        }
    }

    fn solids(&self, hull: Hull<'a>) -> impl Iterator<Item = Solid<'a>> {
        self.solids_of(hull)
    }

    fn extent(&self, solid: Solid<'a>, shift: Vec3) -> Aabb3d {
        let bounds = solid.shape.compute_aabb(&solid.shifted(shift));
        Aabb3d { min: bounds.mins.into(), max: bounds.maxs.into() }
    }

    fn cast(
        &self,
        solid: Solid<'a>,
        cast: Cast,
        direction: Vec3,
        reach: f32,
        counts: &dyn Fn(ColliderHandle) -> bool,
    ) -> Option<Touch<ColliderHandle>> {
        self.cast_for(solid, cast, direction, reach, counts)
    }

    fn meets(
        &self,
        solid: Solid<'a>,
        offset: Vec3,
        path: Aabb3d,
        counts: &dyn Fn(Entity) -> bool,
    ) -> bool {
        self.meets_on_way(solid, offset, path, counts)
    }
}
