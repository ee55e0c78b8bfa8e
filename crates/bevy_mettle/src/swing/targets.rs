//! Whom a swing reaches, and with which arm.

use bevy::{
    ecs::system::{StaticSystemParam, SystemParam},
    prelude::*,
};
use mettle_rules::{
    anatomy::{BodyPart, PerLimb},
    melee::{AttackOptions, Body, CombatSheet, Fighter},
    real_time::RealTimeRules,
};

use super::{
    Hitbox,
    aim::{Facing, Sweep},
    land::Landings,
    owners::{Owner, Owners},
};
use crate::{
    harm::Dead,
    melee::Attack,
    places::Places,
    space::{Engine, Scene},
};

/// How far above the middle of a body its shoulders are, as a share of its size.
const SHOULDER_HEIGHT: f32 = 0.35;

/// A fighter that a swing reaches, at its nearest point that can be struck.
#[derive(Clone, Copy)]
struct Reached {
    target: Entity,
    point: Vec3,
    /// In the world's units.
    distance: f32,
    part: Option<BodyPart>,
}

impl Reached {
    /// The nearer comes first, whatever order the engine found them in.
    fn order(&self) -> impl Ord + use<> {
        (self.distance.to_bits(), self.point.to_array().map(f32::to_bits), self.part)
    }
}

#[derive(SystemParam)]
pub(super) struct Targets<'w, 's> {
    rules: Res<'w, RealTimeRules>,
    attackers: Query<'w, 's, (&'static CombatSheet, &'static Body)>,
    living: Query<'w, 's, (), (With<Fighter>, Without<Dead>)>,
    hitboxes: Query<'w, 's, &'static Hitbox>,
    owners: Owners<'w, 's>,
    places: Places<'w, 's>,
}

pub(super) fn find_targets<E: Engine>(
    engine: StaticSystemParam<E::Param>,
    targets: Targets,
    mut landings: ResMut<Landings>,
    mut found: Local<Found>,
) {
    let Landings { swings, attacks } = &mut *landings;
    for swing in swings.iter_mut().filter(|swing| swing.found.is_none()) {
        let (attacker, before) = (swing.attacker, attacks.len());
        if let Some((scene, pose)) = E::scene(&engine, attacker).zip(targets.places.pose(attacker))
        {
            targets.find(&scene, attacker, &pose, &swing.options, &mut found.0, attacks);
            swing.found = Some(before..attacks.len());
        }
    }
}

/// A buffer that is kept from swing to swing.
#[derive(Default)]
pub(super) struct Found(Vec<Reached>);

impl Targets<'_, '_> {
    /// Adds an attack on each living fighter that the swing reaches, nearest first.
    fn find<S: Scene>(
        &self,
        scene: &S,
        attacker: Entity,
        pose: &GlobalTransform,
        options: &AttackOptions,
        found: &mut Vec<Reached>,
        attacks: &mut Vec<Attack>,
    ) {
        let Ok((sheet, body)) = self.attackers.get(attacker) else { return };
        let reaches = PerLimb::from_fn(|limb| {
            let strikes = options.own_values.is_some() || options.strikes_with(sheet, limb);
            strikes.then(|| self.rules.reach(body, sheet.arm(limb)) * scene.units_per_metre())
        });
        let reach = reaches.iter().filter_map(|(_, reach)| *reach).fold(0.0, f32::max);

        let trunk = self.owners.trunk(scene, attacker);
        let is_wall = |collider| self.owners.of(scene, collider) == Owner::World;
        let wall_along = |from, offset| scene.line(from, offset, trunk, &is_wall);
        let (facing, size) = (Facing::of(pose), body.size as f32 / 100.0 * scene.units_per_metre());
        // From the middle of its body, since a model's origin is often at its feet.
        let origin = match trunk.and_then(|trunk| scene.bounds(trunk)) {
            Some(bounds) => Vec3::from(bounds.min).midpoint(bounds.max.into()),
            None => {
                let half = facing.up * size / 2.0;
                let floor = wall_along(pose.translation() + half, -2.0 * half);
                pose.translation() + half * floor.map_or(0.0, |share| (2.0 - 2.0 * share).min(1.0))
            }
        };
        if !(origin.is_finite() && reach.is_finite()) {
            return;
        }
        let sweep = Sweep {
            scene,
            origin,
            shoulder: origin + facing.up * size * SHOULDER_HEIGHT,
            facing,
            arc: self.rules.arc,
            reach,
            is_walled: &|from, to| wall_along(from, to - from).is_some(),
        };
        found.clear();
        scene.overlaps(origin, reach, |collider| {
            if Some(collider) != trunk {
                found.extend(self.reach(&sweep, collider, attacker));
            }
        });
        found.sort_unstable_by_key(|reached| (reached.target, reached.order()));
        found.dedup_by_key(|reached| reached.target);
        found.sort_unstable_by_key(Reached::order);

        attacks.extend(found.iter().map(|&Reached { target, point, distance, part }| {
            let mut attack = Attack::new(attacker, target).at(point);
            attack.options = *options;
            attack.options.part = options.part.or(part);
            let too_short =
                reaches.iter().any(|(_, own)| own.is_some_and(|own| own < distance && own < reach));
            if too_short && options.own_values.is_none() {
                attack.options.arm =
                    reaches.iter().find(|(_, own)| **own == Some(reach)).map(|(limb, _)| limb);
            }
            attack.attacker_unseen = self.places.pose(target).is_some_and(|pose| {
                !Facing::of(&pose).covers(origin - pose.translation(), self.rules.field_of_view)
            });
            attack
        }));
    }

    fn reach<S: Scene>(
        &self,
        sweep: &Sweep<S>,
        collider: S::Collider,
        attacker: Entity,
    ) -> Option<Reached> {
        let scene = sweep.scene;
        let Owner::Fighter(target) = self.owners.of(scene, collider) else { return None };
        if target == attacker || !self.living.contains(target) {
            return None;
        }
        let facts = scene.facts(collider)?;
        let hitbox = self.hitboxes.get(facts.entity).ok();
        // A sensor beside a solid body is a range of sight or the like.
        if facts.is_sensor
            && hitbox.is_none()
            && self.owners.has_a_body(scene, target, &self.hitboxes)
        {
            return None;
        }
        let point = sweep.aim(collider)?;
        let (distance, part) =
            ((point - sweep.origin).length(), hitbox.and_then(|hitbox| hitbox.part));
        Some(Reached { target, point, distance, part })
    }
}
