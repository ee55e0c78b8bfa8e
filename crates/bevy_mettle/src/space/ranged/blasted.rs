//! Whom a blast meets.

use bevy::{
    ecs::system::{StaticSystemParam, SystemParam},
    math::bounding::BoundingVolume,
    prelude::*,
};
use mettle_rules::health::Health;

use super::blast::{Detonation, Detonations};
use crate::{
    base::{Facing, Places},
    life::Dead,
    space::{
        scene::{ColliderIn, Engine, Scene, Traveller, first_along},
        targeting::{Owner, Owners, Sweep},
    },
};

/// A line of sight begins and ends this far from its ends, in metres, since those may lie on a wall.
const CLEARANCE: f32 = 0.02;
/// A collider around a blast's centre that is no longer than this, in metres, is the bomb itself.
const LARGEST_CASING: f32 = 1.5;
/// How far above its origin something with no collider is looked for too, in metres.
const KNEE_HEIGHT: f32 = 0.5;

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
    living: Query<'w, 's, Entity, (With<Health>, Without<Dead>)>,
    places: Places<'w, 's>,
    /// From west to east.
    listed: Local<'s, Vec<Exposed>>,
}

impl Bystanders<'_, '_> {
    pub fn gather(&mut self, counts: impl Fn(Entity) -> bool) {
        self.listed.clear();
        self.listed.extend(self.living.iter().filter(|&it| counts(it)).filter_map(|target| {
            let point = self.places.pose(target)?.translation();
            point.is_finite().then_some(Exposed { target, point, middle: point })
        }));
        self.listed.sort_unstable_by(|a, b| a.point.x.total_cmp(&b.point.x));
    }

    pub fn near(&self, centre: Vec3, radius: f32) -> impl Iterator<Item = Exposed> {
        let first = self.listed.partition_point(|it| it.point.x < centre.x - radius);
        let strip =
            self.listed[first..].iter().take_while(move |it| it.point.x <= centre.x + radius);
        strip.filter(move |it| it.point.distance(centre) <= radius).copied()
    }
}

pub(super) fn find<E: Engine>(
    engine: StaticSystemParam<E::Param>,
    owners: Owners,
    mortal: Query<(), With<Health>>,
    mut bystanders: Bystanders,
    mut detonations: ResMut<Detonations>,
) {
    bystanders.gather(|entity| {
        E::scene(&engine, entity).is_some_and(|scene| {
            owners.own_colliders(&scene, entity).next().is_none()
                && owners.trunk(&scene, entity).is_none()
        })
    });
    for detonation in detonations.iter_mut().filter(|it| it.found.is_none()) {
        let source = detonation.blast.source.unwrap_or(Entity::PLACEHOLDER);
        detonation.found = E::scene(&engine, source)
            .map(|scene| exposed_to(detonation, &scene, &owners, &mortal, &bystanders));
    }
}

fn exposed_to<S: Scene>(
    detonation: &Detonation,
    scene: &S,
    owners: &Owners,
    mortal: &Query<(), With<Health>>,
    bystanders: &Bystanders,
) -> Vec<Exposed> {
    let (centre, units) = (detonation.blast.place, scene.units_per_metre());
    // Nothing that has Health is a wall to it.
    let victim_on = |collider: &ColliderIn<S>| match owners.of(scene, collider) {
        Owner::World => owners.lineage(collider.entity).find(|&it| mortal.contains(it)),
        owner => owner.target(),
    };
    let is_wall = |collider: &ColliderIn<S>| {
        !collider.is_sensor
            && owners.of(scene, collider) == Owner::World
            && victim_on(collider).is_none()
            && !is_casing(scene, collider, centre)
    };
    let is_walled = |from: Vec3, to: Vec3, _| {
        let clear = (to - from).clamp_length_max(2.0 * CLEARANCE * units);
        first_along(scene, Traveller::Point(from + clear / 2.0), to - from - clear, is_wall)
            .is_some()
    };
    let (facing, reach) = (Facing::of(&GlobalTransform::IDENTITY), detonation.kind.radius * units);
    let sweep = Sweep {
        origin: centre,
        shoulder: centre,
        facing,
        arc: 360.0,
        reach,
        is_walled: &is_walled,
    };

    let mut found = Vec::from_iter(bystanders.near(centre, reach).filter(|it| {
        let points = [it.point, it.point + Vec3::Y * KNEE_HEIGHT * units];
        points.into_iter().any(|point| !is_walled(centre, point, it.target))
    }));
    let exposed_on = |collider: &ColliderIn<S>| {
        let target = victim_on(collider)
            .filter(|&it| bystanders.living.contains(it) && owners.is_flesh(scene, collider, it))?;
        let middle = collider.bounds().center().into();
        Some(Exposed { target, point: sweep.aim(collider, target)?, middle })
    };
    scene.near(sweep.bounds(), |collider| found.extend(exposed_on(&collider)));
    found
}

fn is_casing<S: Scene>(scene: &S, collider: &ColliderIn<S>, centre: Vec3) -> bool {
    let longest = 2.0 * collider.bounds().half_size().max_element();
    longest <= LARGEST_CASING * scene.units_per_metre() && collider.contains(centre)
}
