//! Avian's colliders where they are now, and casts against them.
//!
//! `SpatialQuery` would not do: it sees a child collider where that was a step ago, tests layers one
//! way only, and allocates a collider for each ball.

use avian3d::{
    collider_tree::{ColliderTree, ProxyId},
    parry::{
        math::Pose,
        query::{Ray, ShapeCastOptions, cast_shapes},
        shape::{Ball, Shape},
    },
    prelude::{ColliderAabb, CollisionLayers},
};
use bevy::{math::bounding::Aabb3d, prelude::*};

use super::world::AvianScene;
use crate::space::{Cast, Touch};

/// One collider, where it is now.
#[derive(Clone, Copy)]
pub(crate) struct Solid<'a> {
    pub(super) entity: Entity,
    pub(super) body: Option<Entity>,
    pub(super) shape: &'a dyn Shape,
    pub(super) pose: Pose,
    pub(super) layers: CollisionLayers,
    pub(super) is_sensor: bool,
    /// Whether the game's collision hooks decide what it stops, as for a one-way platform.
    pub(super) has_hooks: bool,
}

/// What is sent along a line.
#[derive(Clone, Copy)]
pub(super) enum Traveller<'a> {
    Point(Vec3),
    /// `leaves_freely` passes by what it starts in and is moving out of.
    Shape {
        shape: &'a dyn Shape,
        pose: Pose,
        leaves_freely: bool,
    },
}

pub(super) fn bounds_of(shape: &dyn Shape, pose: &Pose) -> Aabb3d {
    let bounds = shape.compute_aabb(pose);
    Aabb3d { min: bounds.mins.into(), max: bounds.maxs.into() }
}

fn if_finite(Aabb3d { min, max }: Aabb3d) -> Option<ColliderAabb> {
    (min.is_finite() && max.is_finite()).then(|| ColliderAabb::from_min_max(min.into(), max.into()))
}

impl Solid<'_> {
    pub(super) fn shifted(&self, shift: Vec3) -> Pose {
        Pose::from_parts(self.pose.translation + shift, self.pose.rotation)
    }

    /// Where a traveller meets it within `reach` times `direction`. The gap is in such lengths too.
    pub(super) fn met_by(
        &self,
        traveller: Traveller,
        direction: Vec3,
        reach: f32,
    ) -> Option<Touch<Entity>> {
        let (normal, place, gap) = match traveller {
            Traveller::Point(from) => {
                let ray = Ray::new(from, direction);
                let hit = self.shape.cast_ray_and_get_normal(&self.pose, &ray, reach, true)?;
                (hit.normal, ray.point_at(hit.time_of_impact), hit.time_of_impact)
            }
            Traveller::Shape { shape, pose, leaves_freely } => {
                let options = ShapeCastOptions {
                    stop_at_penetration: !leaves_freely,
                    ..ShapeCastOptions::with_max_time_of_impact(reach)
                };
                let (own, still) = (self.pose, Vec3::ZERO);
                let hit = cast_shapes(&own, still, self.shape, &pose, direction, shape, options)
                    .ok()??;
                (own.rotation * hit.normal1, own * hit.witness1, hit.time_of_impact)
            }
        };
        Some(Touch { collider: self.entity, normal, place, gap })
    }
}

impl<'a> AvianScene<'a> {
    fn in_tree(&self, tree: &ColliderTree, proxy: ProxyId) -> Option<Solid<'a>> {
        self.solid(tree.get_proxy(proxy)?.collider)
    }

    /// Visits each collider that may reach into `bounds`.
    pub(super) fn near(&self, bounds: Aabb3d, mut visit: impl FnMut(Solid<'a>)) {
        let Some(bounds) = if_finite(bounds) else { return };
        for tree in self.trees.iter_trees() {
            tree.aabb_traverse(bounds.into(), |proxy| {
                self.in_tree(tree, proxy).into_iter().for_each(&mut visit);
                true
            });
        }
    }

    /// The first collider that `counts` on a traveller's way. `reach` and the gap are in the world's units.
    pub(super) fn first_on_way(
        &self,
        traveller: Traveller,
        direction: Dir3,
        reach: f32,
        counts: impl Fn(&Solid) -> bool,
    ) -> Option<Touch<Entity>> {
        let start = if_finite(match traveller {
            Traveller::Point(from) => Aabb3d::new(from, Vec3::ZERO),
            Traveller::Shape { shape, pose, .. } => bounds_of(shape, &pose),
        });
        let start = start.filter(|_| reach.is_finite())?;
        let mut first: Option<Touch<Entity>> = None;
        for tree in self.trees.iter_trees() {
            let left = first.map_or(reach, |first| first.gap);
            tree.sweep_traverse_closest(start.into(), direction, left, 0.0, |proxy| {
                let other = self.in_tree(tree, proxy).filter(&counts);
                let touch = other.and_then(|other| other.met_by(traveller, *direction, reach));
                let Some(touch) = touch else { return f32::INFINITY };
                first = first.filter(|first| first.gap <= touch.gap).or(Some(touch));
                touch.gap
            });
        }
        first
    }

    /// What one of a body's shapes, or a feeler in its place, would come to stand on.
    pub(super) fn cast_for(
        &self,
        own: Solid,
        cast: Cast,
        direction: Vec3,
        reach: f32,
        counts: &dyn Fn(Entity) -> bool,
    ) -> Option<Touch<Entity>> {
        let leaves_freely = true;
        let traveller = match cast {
            Cast::Ray { from } => Traveller::Point(from),
            Cast::Shape { shift } => {
                Traveller::Shape { shape: own.shape, pose: own.shifted(shift), leaves_freely }
            }
            Cast::Ball { centre, radius, .. } => Traveller::Shape {
                shape: &Ball::new(radius),
                pose: Pose::from_translation(centre),
                leaves_freely,
            },
        };
        // A collider with no body stops nothing.
        let stops = |other: &Solid| match cast {
            Cast::Ball { ghosts: true, .. } => true,
            Cast::Ball { .. } => other.body.is_some() && !other.has_hooks,
            _ => other.body.is_some(),
        };
        self.first_on_way(traveller, Dir3::new(direction).ok()?, reach, |other| {
            (other.body != own.body && !other.is_sensor && own.layers.interacts_with(other.layers))
                && stops(other)
                && counts(other.entity)
        })
    }
}
