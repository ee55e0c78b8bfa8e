//! Following a missile's path to the first thing on it.

use bevy::{
    ecs::system::{StaticSystemParam, SystemParam},
    prelude::*,
};
use mettle_rules::{anatomy::BodyPart, definitions::Definitions};

use super::missile::{Arrival, Arrivals, Missile};
use crate::{
    base::{Facing, Warnings},
    combat::{Attack, PendingAttacks},
    space::{
        scene::{ColliderIn, Engine, Filter, Scene, Touch, Traveller, first_along},
        targeting::{Factions, Owner, Owners},
    },
};

/// A solid missile is stopped this near to what it runs into, in metres.
const SKIN: f32 = 0.03;
/// How far into a body a missile is followed in search of a hitbox, in metres.
const DEEPEST_HITBOX: f32 = 2.0;
/// How far back along its flight a missile is said to come from, in metres.
const AFAR: f32 = 100.0;

#[derive(SystemParam)]
pub(super) struct Range<'w, 's> {
    owners: Owners<'w, 's>,
    factions: Factions<'w, 's>,
    flying: Query<'w, 's, (), With<Missile>>,
}

/// The first thing on a path.
struct Meeting {
    collider: Entity,
    place: Vec3,
    /// The missile's, of length 1.
    direction: Vec3,
}

pub(super) fn follow<E: Engine>(
    engine: StaticSystemParam<E::Param>,
    (range, definitions): (Range, Res<Definitions>),
    mut missiles: Query<(Entity, &mut Missile)>,
    (mut arrivals, mut pending): (ResMut<Arrivals>, ResMut<PendingAttacks>),
    warnings: Warnings,
) {
    let first = pending.len();
    for (entity, mut missile) in &mut missiles {
        let Some(scene) = E::scene(&engine, entity) else { continue };
        arrivals.followed = true;
        let Some(to) = range.owners.places.pose(entity).map(|pose| pose.translation()) else {
            warnings.once(entity, "missile", "its Missile cannot meet anything: add a `Transform`");
            continue;
        };
        // A network client has no use for it.
        let from = missile.bypass_change_detection().place.replace(to).unwrap_or(to);
        // No observer sees one that the game writes over another.
        if missile.kind.is_none() {
            missile.take_values(&definitions, |shooter| range.factions.of(shooter));
        }
        let Some(kind) = &missile.kind else { continue };
        let Some(meeting) = range.first_met(&scene, entity, &missile, [from, to]) else { continue };

        let (place, target) = (
            meeting.place,
            scene.collider(meeting.collider).and_then(|met| range.owners.target_on(&scene, &met)),
        );
        let Some((target, part)) = target else {
            let wall = meeting.collider;
            arrivals.all.push(Arrival { missile: entity, met: wall, place, strikes: false });
            continue;
        };
        let mut attack = Attack::shot(missile.shooter, target, missile.name).tagged(missile.tag);
        attack.options = kind.options();
        attack.options.part = part.or_else(|| range.hitbox_behind(&scene, &meeting, target));
        attack.origin = Some(place - meeting.direction * AFAR * scene.units_per_metre());
        attack.weapon = Some(entity);
        attack.attacker_unseen = range.owners.places.pose(target).is_some_and(|pose| {
            !Facing::of(&pose).covers(-meeting.direction, range.factions.rules.field_of_view)
        });
        pending.push(attack.at(place).scaled(missile.damage_scale));
        arrivals.all.push(Arrival { missile: entity, met: target, place, strikes: true });
    }
    // They roll their targets' dice, so their order must owe nothing to the query's.
    let bits = |point: Option<Vec3>| point.map(|point| point.to_array().map(f32::to_bits));
    pending[first..].sort_by_key(|it| (bits(it.place), bits(it.origin), it.missile, it.tag));
    arrivals.all.sort_by_key(|arrival| bits(Some(arrival.place)));
}

impl Range<'_, '_> {
    fn first_met<S: Scene>(
        &self,
        scene: &S,
        entity: Entity,
        missile: &Missile,
        [from, to]: [Vec3; 2],
    ) -> Option<Meeting> {
        let own = self.owners.own_colliders(scene, entity).next();
        let counts = |collider: &ColliderIn<S>| self.ends_it(scene, collider, missile, own);
        let swept = (to - from).try_normalize().and_then(|direction| {
            let (radius, nose) = own.map_or((0.0, 0.0), |own| {
                let (left, up) = direction.any_orthonormal_pair();
                let radius = own.depth(left).min(own.depth(up));
                let tip = own.depth(direction) + SKIN * scene.units_per_metre();
                (radius, (tip - radius).max(0.0))
            });
            let offset = to - from + direction * nose;
            let ball = Traveller::Ball { centre: from, radius, leaves_freely: false };
            let traveller = if radius > 0.0 { ball } else { Traveller::Point(from) };
            let Touch { collider, gap: share, .. } = first_along(scene, traveller, offset, counts)?;
            Some(Meeting { collider, place: from + offset * share, direction })
        });
        // One that bounced within the step has left no trace of that on its path.
        swept.or_else(|| {
            let mut contacts = scene.contacts(own?.body?);
            contacts.find_map(|contact| {
                let (place, _) = contact
                    .push
                    .filter(|_| scene.collider(contact.other).is_some_and(|it| counts(&it)))?;
                let direction = (place - from).normalize_or(-contact.normal);
                Some(Meeting { collider: contact.other, place, direction })
            })
        })
    }

    /// Whether a collider is a wall or a target to a missile whose `own` collider that is.
    fn ends_it<S: Scene>(
        &self,
        scene: &S,
        collider: &ColliderIn<S>,
        missile: &Missile,
        own: Option<ColliderIn<S>>,
    ) -> bool {
        let passes = |entity| entity == missile.shooter || missile.passed.contains(&entity);
        if self.owners.lineage(collider.entity).any(|it| self.flying.contains(it)) {
            return false;
        }
        if let Some((target, _)) = self.owners.target_on(scene, collider) {
            return !passes(target) && !self.factions.spares(|| missile.faction, target);
        }
        matches!(self.owners.of(scene, collider), Owner::World | Owner::Prop(_))
            && !collider.is_sensor
            && !self.owners.lineage(collider.entity).any(|it| it == missile.shooter)
            && own.map(|own| own.filter).unwrap_or_default().notices(&collider.filter)
    }

    /// The part of the first hitbox on the missile's line, which may lie inside the target's body.
    fn hitbox_behind<S: Scene>(
        &self,
        scene: &S,
        meeting: &Meeting,
        target: Entity,
    ) -> Option<BodyPart> {
        let part_on = |collider: &ColliderIn<S>| {
            self.owners.target_on(scene, collider).filter(|it| it.0 == target)?.1
        };
        let offset = meeting.direction * DEEPEST_HITBOX * scene.units_per_metre();
        let first = first_along(scene, Traveller::Point(meeting.place), offset, |it| {
            part_on(it).is_some()
        })?;
        part_on(&scene.collider(first.collider)?)
    }
}
