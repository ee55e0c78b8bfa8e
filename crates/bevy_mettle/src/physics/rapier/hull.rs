//! The shapes of whatever falls, and casting them.

use bevy::{math::bounding::Aabb3d, prelude::*};
use bevy_rapier3d::{
    parry::{
        bounding_volume::Aabb,
        query::{Ray, ShapeCastOptions, cast_shapes},
        shape::{Ball, Shape},
    },
    prelude::{KinematicCharacterController, RapierContextColliders},
    rapier::prelude::{
        Collider, ColliderHandle, InteractionGroups, Pose, QueryFilter, RigidBodyHandle,
    },
};

use super::scene::RapierScene;
use crate::space::{Cast, Touch};

#[derive(Clone, Copy)]
pub(crate) enum Hull<'a> {
    Body(RigidBodyHandle),
    Character(&'a Solid<'a>),
}

/// One shape where it is now, with what it collides with.
#[derive(Clone, Copy)]
pub(crate) struct Solid<'a> {
    pub shape: &'a dyn Shape,
    pub pose: Pose,
    filter: QueryFilter<'a>,
    collision_groups: InteractionGroups,
    /// `None` for a controller, which rapier stops whatever these say.
    solver_groups: Option<InteractionGroups>,
}

impl<'a> Solid<'a> {
    /// The shape that a controller moves.
    pub fn of_controller(
        scene: &RapierScene<'a>,
        controller: &'a KinematicCharacterController,
        transform: &GlobalTransform,
        collider: Option<ColliderHandle>,
        body: Option<RigidBodyHandle>,
    ) -> Option<Self> {
        let own = collider.and_then(|collider| scene.colliders.colliders.get(collider));
        let (shape, pose) = match &controller.custom_shape {
            Some((shape, translation, rotation)) => {
                let pose = Pose::from_parts(transform.translation(), transform.rotation());
                (&*shape.raw, pose * Pose::from_parts(*translation, *rotation))
            }
            None => (own?.shape(), *own?.position()),
        };
        let filter = QueryFilter {
            flags: controller.filter_flags,
            groups: controller.filter_groups.map(Into::into),
            exclude_collider: collider,
            exclude_rigid_body: body.or(own.and_then(Collider::parent)),
            predicate: None,
        };
        let collision_groups = own.map(Collider::collision_groups).unwrap_or_default();
        Some(Self { shape, pose, filter, collision_groups, solver_groups: None })
    }

    pub(super) fn shifted(&self, shift: Vec3) -> Pose {
        Pose::from_parts(self.pose.translation + shift, self.pose.rotation)
    }
}

impl<'a> RapierScene<'a> {
    pub(super) fn solids_of(&self, hull: Hull<'a>) -> impl Iterator<Item = Solid<'a>> {
        let (body, character) = match hull {
            Hull::Body(body) => (Some(body), None),
            Hull::Character(character) => (None, Some(*character)),
        };
        let (bodies, colliders) = (&self.bodies.bodies, &self.colliders.colliders);
        let own =
            body.and_then(|body| bodies.get(body)).into_iter().flat_map(|body| body.colliders());
        let own = own.filter_map(|&own| colliders.get(own)).filter(|own| !own.is_sensor());
        character.into_iter().chain(
            own.map(move |own| Solid {
                shape: own.shape(),
                pose: *own.position(),
                filter: QueryFilter { exclude_rigid_body: body, ..default() }
                    .groups(own.collision_groups()),
                collision_groups: own.collision_groups(),
                solver_groups: Some(own.solver_groups()),
            }),
        )
    }

    pub(super) fn cast_for(
        &self,
        solid: Solid,
        cast: Cast,
        direction: Vec3,
        reach: f32,
        counts: &dyn Fn(ColliderHandle) -> bool,
    ) -> Option<Touch<ColliderHandle>> {
        let ghosts = matches!(cast, Cast::Ball { ghosts: true, .. });
        let stops = |handle: ColliderHandle, other: &Collider| {
            counts(handle)
                && (ghosts || solid.solver_groups.is_none_or(|own| own.test(other.solver_groups())))
        };
        let queries = self.queries(solid.filter.exclude_sensors().predicate(&stops));
        let (shape, pose): (&dyn Shape, _) = match cast {
            Cast::Shape { shift } => (solid.shape, solid.shifted(shift)),
            Cast::Ball { centre, radius, .. } => {
                (&Ball::new(radius), Pose::from_translation(centre))
            }
            Cast::Ray { from } => {
                let ray = from.is_finite().then(|| Ray::new(from, direction))?;
                let (collider, hit) = queries.cast_ray_and_get_normal(&ray, reach, true)?;
                let (place, gap) = (ray.point_at(hit.time_of_impact), hit.time_of_impact);
                return Some(Touch { collider, normal: hit.normal, place, gap });
            }
        };
        if !(reach.is_finite() && pose.translation.is_finite()) {
            return None;
        }
        let options = ShapeCastOptions {
            max_time_of_impact: reach,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
            ..default()
        };
        let (collider, hit) = queries.cast_shape(&pose, direction, shape, options)?;
        Some(Touch { collider, normal: hit.normal1, place: hit.witness1, gap: hit.time_of_impact })
    }

    pub(super) fn meets_on_way(
        &self,
        Solid { shape, pose, collision_groups, .. }: Solid,
        offset: Vec3,
        path: Aabb3d,
        counts: &dyn Fn(Entity) -> bool,
    ) -> bool {
        let path = Aabb::new(path.min.into(), path.max.into());
        let options =
            ShapeCastOptions { max_time_of_impact: 1.0, stop_at_penetration: true, ..default() };
        let queries = self.queries(QueryFilter::new().groups(collision_groups));
        queries.intersect_aabb_conservative(path).any(|(_, other)| {
            let (there, still) = (other.position(), Vec3::ZERO);
            other.is_enabled()
                && counts(RapierContextColliders::entity_from_collider(other))
                && cast_shapes(&pose, offset, shape, there, still, other.shape(), options)
                    .is_ok_and(|hit| hit.is_some())
        })
    }
}
