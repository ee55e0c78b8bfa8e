//! Those whom a blast meets, and finding them by their transforms.

use bevy::{
    ecs::system::SystemParam,
    math::bounding::{Aabb3d, BoundingVolume},
    prelude::*,
};
use mettle_rules::health::Health;

use crate::{base::Places, life::Dead};

/// Something that a blast meets.
#[derive(Clone, Copy)]
pub(super) struct Exposed {
    pub target: Entity,
    /// Its nearest point that no wall covers.
    pub point: Vec3,
    pub middle: Vec3,
}

impl Exposed {
    /// Leaves each target once, nearest first, whatever order they were found in.
    pub fn sort(all: &mut Vec<Self>, centre: Vec3) {
        let order = |it: &Self| {
            let bits = [it.point, it.middle].map(|point| point.to_array().map(f32::to_bits));
            (it.point.distance(centre).to_bits(), bits)
        };
        all.sort_unstable_by_key(|it| (it.target, order(it)));
        all.dedup_by_key(|it| it.target);
        all.sort_unstable_by_key(order);
    }
}

/// The living that are found by their transforms.
#[derive(SystemParam)]
pub(super) struct Bystanders<'w, 's> {
    living: Query<
        'w,
        's,
        (Entity, &'static Transform, Option<&'static ChildOf>),
        (With<Health>, Without<Dead>),
    >,
    places: Places<'w, 's>,
    /// From west to east.
    listed: Local<'s, Vec<Exposed>>,
}

impl Bystanders<'_, '_> {
    /// Lists those around some `spheres`, each a centre and a radius in the world's units.
    pub fn gather(&mut self, spheres: impl Iterator<Item = (Vec3, f32)>) {
        self.listed.clear();
        let boxes =
            spheres.map(|(centre, radius)| Aabb3d::new(centre, Vec3::splat(radius.max(0.0))));
        let Some(Aabb3d { min, max }) = boxes.reduce(|a, b| a.merge(&b)) else { return };
        let mut last_parent = (Entity::PLACEHOLDER, None);
        self.living.iter().for_each(|(target, pose, parent)| {
            let point = parent.map_or(Some(pose.translation), |&ChildOf(parent)| {
                if last_parent.0 != parent {
                    last_parent = (parent, self.places.drawn_pose(parent));
                }
                Some(last_parent.1?.transform_point(pose.translation))
            });
            let point = point.map(|point| self.places.frame(target).point(point));
            let is_within =
                |point: &Vec3| point.cmpge(min.into()).all() && point.cmple(max.into()).all();
            self.listed.extend(point.filter(is_within).map(|point| Exposed {
                target,
                point,
                middle: point,
            }));
        });
        self.listed.sort_unstable_by(|a, b| a.point.x.total_cmp(&b.point.x));
    }

    pub fn near(&self, centre: Vec3, radius: f32) -> impl Iterator<Item = Exposed> {
        let first = self.listed.partition_point(|it| it.point.x < centre.x - radius);
        let strip =
            self.listed[first..].iter().take_while(move |it| it.point.x <= centre.x + radius);
        strip.filter(move |it| it.point.distance(centre) <= radius).copied()
    }
}
