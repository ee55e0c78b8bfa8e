//! The shapes of whatever falls, and casting them.

use bevy::{math::bounding::Aabb3d, prelude::*};
use bevy_rapier3d::{
    parry::{
        bounding_volume::{Aabb, BoundingVolume},
        query::{Ray, ShapeCastOptions, cast_shapes},
        shape::{Ball, Shape},
    },
    prelude::{KinematicCharacterController, RapierContextColliders},
    rapier::prelude::{
        Collider, ColliderHandle, InteractionGroups, Pose, QueryFilter, RigidBodyHandle,
    },
};

use super::scene::RapierScene;
use crate::space::{Feeler, Scene, Touch};

#[derive(Clone, Copy)]
pub(crate) enum Hull<'a> {
    Body(RigidBodyHandle),
    Character(&'a Solid<'a>),
}

/// One shape where it is now, with what it collides with.
#[derive(Clone, Copy)]
pub(crate) struct Solid<'a> {
    pub shape: &'a dyn Shape,
    pose: Pose,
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
}

impl<'a> RapierScene<'a> {
    fn solids(&self, hull: Hull<'a>) -> impl Iterator<Item = Solid<'a>> {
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

    pub(super) fn lower_hull(
        &self,
        hull: Hull<'a>,
        feeler: Feeler,
        shift: Vec3,
        down: Vec3,
        reach: f32,
        counts: &dyn Fn(ColliderHandle) -> bool,
    ) -> Option<Touch<ColliderHandle>> {
        let units = self.units_per_metre();
        let lower = |solid: Solid| {
            let ghosts = matches!(feeler, Feeler::Ball { ghosts: true, .. });
            let stops = |handle: ColliderHandle, other: &Collider| {
                counts(handle)
                    && (ghosts
                        || solid.solver_groups.is_none_or(|own| own.test(other.solver_groups())))
            };
            let filter = solid.filter.exclude_sensors().predicate(&stops);
            let pose = Pose::from_parts(solid.pose.translation + shift, solid.pose.rotation);
            match (feeler, hull) {
                (Feeler::Plumb, _) => self.plumb(solid.shape, pose, down, reach * units, filter),
                (Feeler::Ball { radius, .. }, Hull::Body(body)) => {
                    let origin = self.bodies.bodies.get(body)?.translation() + shift;
                    let ball = Ball::new(radius * units);
                    self.cast(&ball, Pose::from_translation(origin), down, reach * units, filter)
                }
                _ => self.cast(solid.shape, pose, down, reach * units, filter),
            }
        };
        // One ball serves the whole body.
        let most = if matches!(feeler, Feeler::Ball { .. }) { 1 } else { usize::MAX };
        let touches = self.solids(hull).take(most).filter_map(lower);
        let touch = touches.min_by(|a, b| a.gap.total_cmp(&b.gap))?;
        Some(Touch { gap: touch.gap * units.recip(), ..touch })
    }

    /// `reach` and the gap are in the world's units.
    fn cast(
        &self,
        shape: &dyn Shape,
        pose: Pose,
        down: Vec3,
        reach: f32,
        filter: QueryFilter,
    ) -> Option<Touch<ColliderHandle>> {
        if !(reach.is_finite() && pose.translation.is_finite()) {
            return None;
        }
        let options = ShapeCastOptions {
            max_time_of_impact: reach,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
            ..default()
        };
        let (collider, hit) = self.queries(filter).cast_shape(&pose, down, shape, options)?;
        Some(Touch { collider, normal: hit.normal1, place: hit.witness1, gap: hit.time_of_impact })
    }

    /// `reach` and the gap are in the world's units.
    fn plumb(
        &self,
        shape: &dyn Shape,
        pose: Pose,
        down: Vec3,
        reach: f32,
        filter: QueryFilter,
    ) -> Option<Touch<ColliderHandle>> {
        let bounds = shape.compute_aabb(&pose);
        let (ray, depth) = (Ray::new(bounds.center(), down), bounds.half_extents().dot(down.abs()));
        if !(reach.is_finite() && ray.origin.is_finite()) {
            return None;
        }
        let (collider, hit) =
            self.queries(filter).cast_ray_and_get_normal(&ray, depth + reach, true)?;
        let (place, gap) = (ray.point_at(hit.time_of_impact), hit.time_of_impact - depth);
        Some(Touch { collider, normal: hit.normal, place, gap })
    }

    /// Rapier's own sensor pairs would miss a thin net at speed, and a controller has none with fixed
    /// things.
    pub(super) fn hull_crossed(
        &self,
        hull: Hull<'a>,
        displacement: Vec3,
        within: Aabb3d,
        counts: &dyn Fn(Entity) -> bool,
    ) -> bool {
        let within = Aabb::new(within.min.into(), within.max.into());
        let options =
            ShapeCastOptions { max_time_of_impact: 1.0, stop_at_penetration: true, ..default() };
        self.solids(hull).any(|Solid { shape, pose, collision_groups, .. }| {
            let now = shape.compute_aabb(&pose);
            let path = now.merged(&Aabb::new(now.mins - displacement, now.maxs - displacement));
            let queries = self.queries(QueryFilter::new().groups(collision_groups));
            path.intersects(&within)
                && queries.intersect_aabb_conservative(path).any(|(_, other)| {
                    let (there, still) = (other.position(), Vec3::ZERO);
                    other.is_enabled()
                        && counts(RapierContextColliders::entity_from_collider(other))
                        && cast_shapes(
                            &pose,
                            -displacement,
                            shape,
                            there,
                            still,
                            other.shape(),
                            options,
                        )
                        .is_ok_and(|hit| hit.is_some())
                })
        })
    }
}
