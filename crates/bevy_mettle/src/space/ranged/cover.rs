//! Whom a blast meets in a physics world, and what covers them.

use bevy::{
    ecs::{entity::EntityHashMap, system::SystemParam},
    math::bounding::{Aabb3d, BoundingVolume},
    prelude::*,
};
use mettle_rules::{health::Health, melee::MeleeRules, quen::Quen};

use super::{
    blast::{Detonation, Detonations},
    bystanders::{Bystanders, Exposed},
    way_out::{TOUCHING, Walls},
};
use crate::{
    base::Axes,
    life::{Dead, Wards},
    space::{
        scene::{Body, ColliderIn, Engine, Filter, Lookout, Scene, Shape, Traveller, first_along},
        targeting::{Owner, Owners, Sweep},
    },
};

/// A line of sight ends this far inside its target, in metres, since the target may reach through a wall.
const INSIDE: f32 = 0.1;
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
    let (mut has_looked, mut dealt) = (false, EntityHashMap::default());
    let spheres = Vec::from_iter(detonations.iter().map(Detonation::sphere));
    for detonation in detonations.iter_mut().filter(|it| it.found.is_none()) {
        let source = detonation.blast.source.unwrap_or(Entity::PLACEHOLDER);
        if !has_looked && lookout.scene(source).is_some() {
            has_looked = true;
            lookout.look();
            bystanders.gather(spheres.iter().copied());
        }
        let Some(scene) = &lookout.scene(source) else { continue };
        let site = Site { scene, around: &around, detonation, dealt: &dealt };
        let mut found = site.exposed(&bystanders);
        Exposed::sort(&mut found, detonation.blast.place);
        for (target, damage) in
            Vec::from_iter(found.iter().map(|it| (it.target, site.damage(it.target, it.point))))
        {
            *dealt.entry(target).or_default() += damage;
        }
        detonation.found = Some(found);
    }
}

/// One blast in its world.
struct Site<'a, 'w, 's, S> {
    scene: &'a S,
    around: &'a Surroundings<'w, 's>,
    detonation: &'a Detonation,
    /// What this tick's earlier blasts deal to each.
    dealt: &'a EntityHashMap<f32>,
}

impl<S: Scene> Site<'_, '_, '_, S> {
    fn exposed(&self, bystanders: &Bystanders) -> Vec<Exposed> {
        let (scene, owners, units) =
            (self.scene, &self.around.owners, self.scene.units_per_metre());
        let frame = self.detonation.frame;
        let (origin, reach) = (self.detonation.blast.place, self.detonation.kind.radius * units);
        let source = self.detonation.blast.source.and_then(|it| owners.places.pose(it));
        let eye = Walls { scene, frame, is_wall: &|it| self.is_wall(it) }
            .way_out(origin, source.map(|it| it.translation()));
        let is_walled = |to: Vec3, target| {
            let covers =
                |it: &ColliderIn<S>| self.is_wall(it) && self.victim_on(it) != Some(target);
            first_along(scene, Traveller::Point(eye), to - eye, covers).is_some()
        };
        let mut found = Vec::from_iter(bystanders.near(origin, reach).filter(|it| {
            let points = [INSIDE, KNEE_HEIGHT].map(|height| it.point + frame.up * height * units);
            owners.places.frames.is_in(frame.dimensions, it.target)
                && owners.own_colliders(scene, it.target).next().is_none()
                && owners.home(scene, it.target).is_none()
                && points.into_iter().any(|point| !is_walled(point, it.target))
        }));
        let exposed_on = |collider: &ColliderIn<S>| {
            let target = self.victim_on(collider).filter(|&it| {
                self.around.mortal.get(it).is_ok_and(|(.., is_dead)| !is_dead)
                    && owners.is_flesh(scene, collider, it)
            })?;
            let middle = Vec3::from(collider.bounds().center());
            let is_walled =
                &|_, to: Vec3, target| is_walled(to.move_towards(middle, INSIDE * units), target);
            let axes = Axes::new(frame, &GlobalTransform::IDENTITY, None);
            let sweep = Sweep { origin, shoulder: origin, axes, arc: 360.0, reach, is_walled };
            Some(Exposed { target, point: sweep.aim(collider, target)?, middle })
        };
        scene.near(Aabb3d::new(origin, Vec3::splat(reach.max(0.0))), |collider| {
            found.extend(exposed_on(&collider))
        });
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

    fn damage(&self, target: Entity, point: Vec3) -> f32 {
        let Surroundings { wards, rules, .. } = self.around;
        let metres = point.distance(self.detonation.blast.place) / self.scene.units_per_metre();
        self.detonation.kind.meet(metres, rules, &wards.of(target)).map_or(0.0, |hit| hit.damage)
    }

    fn outlasts(&self, prop: Entity, collider: &ColliderIn<S>) -> bool {
        let Ok((health, shield, is_dead)) = self.around.mortal.get(prop) else { return true };
        let damage = self.damage(prop, collider.nearest_point(self.detonation.blast.place));
        !is_dead
            && damage + self.dealt.get(&prop).unwrap_or(&0.0)
                < health.current() + shield.map_or(0.0, Quen::remaining)
    }

    /// Whether it is the bomb itself: it is around the centre, and is loose, the source's, or has its
    /// origin straight above or below. A tile of the floor does not reach above the centre.
    fn is_casing(&self, collider: &ColliderIn<S>) -> bool {
        let (Detonation { blast, frame, .. }, owners) = (self.detonation, &self.around.owners);
        let touching = TOUCHING * self.scene.units_per_metre();
        let near = |point: Vec3| point.distance(blast.place) <= touching;
        let is_over_it = |origin: Vec3| {
            near(origin + frame.up * (blast.place - origin).dot(frame.up))
                && collider.contains(blast.place + 2.0 * touching * frame.up)
        };
        let is_the_bomb = |entity| {
            let origin = owners.places.pose(entity).map(|pose| pose.translation());
            Some(entity) == blast.source || origin.is_some_and(|it| near(it) || is_over_it(it))
        };
        near(collider.nearest_point(blast.place))
            && (collider.body.and_then(|body| self.scene.body(body)).is_some_and(Body::is_dynamic)
                || owners.lineage(collider.entity).take(2).any(is_the_bomb))
    }
}
