//! Whom a blast meets in a physics world, and what covers them.

use bevy::{ecs::system::SystemParam, math::bounding::BoundingVolume, prelude::*};
use mettle_rules::{health::Health, melee::MeleeRules, quen::Quen};

use super::{
    blast::{Detonation, Detonations},
    bystanders::{Bystanders, Exposed},
};
use crate::{
    base::Facing,
    life::{Dead, Wards},
    space::{
        scene::{Body, ColliderIn, Engine, Filter, Lookout, Scene, Shape, Traveller, first_along},
        targeting::{Owner, Owners, Sweep},
    },
};

/// A line of sight ends this far from its target, in metres, since that may touch a wall.
const CLEARANCE: f32 = 0.02;
/// A blast's centre is on a wall if it is this near, in metres.
const TOUCHING: f32 = 0.002;
/// How far the centre of a blast in a wall is moved at most, and the steps in which that is tried, in metres.
const WAYS_OUT: [f32; 6] = [0.01, 0.02, 0.04, 0.08, 0.16, 0.32];
/// With nothing this far beneath it, in metres, a sheet is the ground.
const ABYSS: f32 = 200.0;
/// How far above its origin something with no collider is looked for too, in metres.
const KNEE_HEIGHT: f32 = 0.5;

#[derive(SystemParam)]
pub(super) struct Surroundings<'w, 's> {
    owners: Owners<'w, 's>,
    mortal: Query<'w, 's, (&'static Health, Option<&'static Quen>, Has<Dead>)>,
    wards: Wards<'w, 's>,
    rules: Res<'w, MeleeRules>,
}

pub(super) fn find<E: Engine>(
    mut lookout: Lookout<E>,
    around: Surroundings,
    mut bystanders: Bystanders,
    mut detonations: ResMut<Detonations>,
) {
    let mut has_looked = false;
    let spheres = Vec::from_iter(detonations.iter().map(Detonation::sphere));
    for detonation in detonations.iter_mut().filter(|it| it.found.is_none()) {
        let source = detonation.blast.source.unwrap_or(Entity::PLACEHOLDER);
        if !has_looked && lookout.scene(source).is_some() {
            has_looked = true;
            lookout.look();
            bystanders.gather(spheres.iter().copied());
        }
        let Some(scene) = &lookout.scene(source) else { continue };
        detonation.found = Some(Site { scene, around: &around, detonation }.exposed(&bystanders));
    }
}

/// One blast in its world.
struct Site<'a, 'w, 's, S> {
    scene: &'a S,
    around: &'a Surroundings<'w, 's>,
    detonation: &'a Detonation,
}

impl<S: Scene> Site<'_, '_, '_, S> {
    fn exposed(&self, bystanders: &Bystanders) -> Vec<Exposed> {
        let (scene, owners, units) =
            (self.scene, &self.around.owners, self.scene.units_per_metre());
        let (origin, reach) = (self.detonation.blast.place, self.detonation.kind.radius * units);
        let eye = self.in_the_open(origin);
        let is_walled = |_, to: Vec3, target| {
            let offset = to - eye - (to - eye).clamp_length_max(CLEARANCE * units);
            let covers = |other: &ColliderIn<S>| {
                self.is_wall(other) && self.victim_on(other) != Some(target)
            };
            first_along(scene, Traveller::Point(eye), offset, covers).is_some()
        };
        let facing = Facing::of(&GlobalTransform::IDENTITY);
        let sweep =
            Sweep { origin, shoulder: origin, facing, arc: 360.0, reach, is_walled: &is_walled };

        let mut found = Vec::from_iter(bystanders.near(origin, reach).filter(|it| {
            let points = [it.point, it.point + Vec3::Y * KNEE_HEIGHT * units];
            owners.own_colliders(scene, it.target).next().is_none()
                && owners.home(scene, it.target).is_none()
                && points.into_iter().any(|point| !is_walled(eye, point, it.target))
        }));
        let exposed_on = |collider: &ColliderIn<S>| {
            let target = self.victim_on(collider).filter(|&it| {
                self.around.mortal.get(it).is_ok_and(|(.., is_dead)| !is_dead)
                    && owners.is_flesh(scene, collider, it)
            })?;
            let middle = collider.bounds().center().into();
            Some(Exposed { target, point: sweep.aim(collider, target)?, middle })
        };
        scene.near(sweep.bounds(), |collider| found.extend(exposed_on(&collider)));
        found
    }

    fn victim_on(&self, collider: &ColliderIn<S>) -> Option<Entity> {
        let Surroundings { owners, mortal, .. } = self.around;
        match owners.of(self.scene, collider) {
            Owner::World => owners.lineage(collider.entity).find(|&it| mortal.contains(it)),
            owner => owner.target(),
        }
    }

    /// Of the things that can be harmed, only an `Attackable` covers, and only if it outlasts the blast.
    fn is_wall(&self, collider: &ColliderIn<S>) -> bool {
        !collider.is_sensor
            && <S::Shape as Shape>::Filter::default().notices(&collider.filter)
            && match self.around.owners.of(self.scene, collider) {
                Owner::World => self.victim_on(collider).is_none(),
                Owner::Prop(prop) => self.outlasts(prop, collider),
                Owner::Fighter(_) | Owner::Nobody => false,
            }
            && !self.is_casing(collider)
    }

    fn outlasts(&self, prop: Entity, collider: &ColliderIn<S>) -> bool {
        let Surroundings { mortal, wards, rules, .. } = self.around;
        let Ok((health, shield, is_dead)) = mortal.get(prop) else { return true };
        let centre = self.detonation.blast.place;
        let metres = collider.nearest_point(centre).distance(centre) / self.scene.units_per_metre();
        let hit = self.detonation.kind.meet(metres, rules, &wards.of(prop)).unwrap_or_default();
        !is_dead && hit.damage < health.current() + shield.map_or(0.0, Quen::remaining)
    }

    /// Whether it is the bomb itself: it is around the centre, and is loose, the source's, or placed right there.
    fn is_casing(&self, collider: &ColliderIn<S>) -> bool {
        let (blast, owners) = (self.detonation.blast, &self.around.owners);
        let near =
            |point: Vec3| point.distance(blast.place) <= TOUCHING * self.scene.units_per_metre();
        let is_the_bomb = |entity| {
            Some(entity) == blast.source
                || owners.places.pose(entity).is_some_and(|it| near(it.translation()))
        };
        near(collider.nearest_point(blast.place))
            && (collider.body.and_then(|body| self.scene.body(body)).is_some_and(Body::is_dynamic)
                || owners.lineage(collider.entity).take(2).any(is_the_bomb))
    }

    fn touches_a_wall(&self, point: Vec3) -> bool {
        let (radius, mut touches) = (TOUCHING * self.scene.units_per_metre(), false);
        let ball: Traveller<S::Shape> =
            Traveller::Ball { centre: point, radius, leaves_freely: false };
        self.scene.near(ball.bounds(), |other| {
            touches |= other.nearest_point(point).distance(point) <= radius && self.is_wall(&other);
        });
        touches
    }

    /// Where lines of sight start: the centre, or the nearest free point if that is in a wall or the ground.
    fn in_the_open(&self, centre: Vec3) -> Vec3 {
        let units = self.scene.units_per_metre();
        if self.touches_a_wall(centre) {
            // On a wall of no thickness, it is on the side of its source.
            let source =
                self.detonation.blast.source.and_then(|it| self.around.owners.places.pose(it));
            let back = source.and_then(|pose| (pose.translation() - centre).try_normalize());
            let ways = [
                Vec3::Y,
                back.unwrap_or(Vec3::Y),
                Vec3::X,
                Vec3::NEG_X,
                Vec3::Z,
                Vec3::NEG_Z,
                Vec3::NEG_Y,
            ];
            let mut points =
                WAYS_OUT.iter().flat_map(|metres| ways.map(|way| centre + way * metres * units));
            return points.find(|&point| !self.touches_a_wall(point)).unwrap_or(centre);
        }
        // A mesh or a heightfield has no inside, so a bomb that has sunk into one is just under it.
        let look = |metres: f32| {
            let offset = Vec3::Y * metres * units;
            first_along(self.scene, Traveller::Point(centre), offset, |it| self.is_wall(it))
        };
        let above = look(WAYS_OUT[WAYS_OUT.len() - 1])
            .map(|sheet| sheet.place + Vec3::Y * WAYS_OUT[0] * units);
        above
            .filter(|&above| !self.touches_a_wall(above) && look(-ABYSS).is_none())
            .unwrap_or(centre)
    }
}
