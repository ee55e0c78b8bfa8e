//! Following a missile's path to the first thing on it.

use bevy::{
    ecs::system::SystemParam,
    math::bounding::{Aabb3d, IntersectsVolume},
    prelude::*,
};
use mettle_rules::{anatomy::BodyPart, definitions::Definitions};

use super::missile::{Arrival, Arrivals, Missile};
use crate::{
    base::{Dimensions, Mirror, Warnings},
    combat::{Attack, PendingAttacks},
    space::{
        scene::{
            ColliderIn, Engine, Filter, Lookout, Now, Scene, Touch, Traveller, first_along,
            stretches,
        },
        targeting::{Factions, Owner, Owners},
    },
};

/// A solid missile is stopped this near to what it runs into, in metres.
const SKIN: f32 = 0.03;
/// A missile lands this far off what it meets, in metres.
const STAND_OFF: f32 = 0.01;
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

/// Something on a path.
struct Meeting {
    collider: Entity,
    /// How much of the path comes before it, from 0 to 1.
    share: f32,
    /// Where the missile meets it, as it stands now.
    place: Vec3,
    /// The missile's as seen from it, of length 1.
    direction: Vec3,
    /// The target, and the part that its hitbox names; `None` for a wall.
    target: Option<(Entity, Option<BodyPart>)>,
}

fn bits(point: Vec3) -> [u32; 3] {
    point.to_array().map(f32::to_bits)
}

pub(super) fn follow<E: Engine>(
    mut lookout: Lookout<E>,
    (range, definitions): (Range, Res<Definitions>),
    mut missiles: Query<(Entity, &mut Missile), Without<Mirror>>,
    (mut arrivals, mut pending): (ResMut<Arrivals>, ResMut<PendingAttacks>),
    warnings: Warnings,
) {
    lookout.look();
    let mut all = Vec::new();
    for (entity, mut missile) in &mut missiles {
        let is_shot_in_2d = !range.owners.places.frames.is_in(Dimensions::Three, missile.shooter);
        let in_world_of =
            if missile.is_flown() || is_shot_in_2d { missile.shooter } else { entity };
        let Some(scene) = lookout.scene(in_world_of) else { continue };
        arrivals.followed = true;
        let by_pose = || range.owners.places.pose(entity).map(|pose| pose.translation());
        let Some(to) = missile.flight.map(|flight| flight.place).or_else(by_pose) else {
            warnings.once(entity, "missile", "its Missile cannot meet anything: add a `Transform`");
            continue;
        };
        let to = scene.frame.point(to);
        // A network client has no use for it.
        let from = scene.frame.point(missile.bypass_change_detection().fly_to(to));
        // No observer sees one that the game writes over another.
        if missile.kind.is_none() {
            missile.take_values(&definitions, |shooter| range.factions.of(shooter));
        }
        let Some(kind) = &missile.kind else { continue };
        let meetings = range.meetings(&scene, entity, &missile, [from, to]);
        for (count, meeting) in meetings.iter().enumerate() {
            let (place, direction) = (meeting.place, meeting.direction);
            let attack = meeting.target.map(|(target, part)| {
                let mut attack = Attack::shot(missile.shooter, target, missile.name);
                attack.options = kind.options();
                attack.options.part = part.or_else(|| range.hitbox_behind(&scene, meeting, target));
                attack.origin = Some(place - direction * AFAR * scene.units_per_metre());
                (attack.weapon, attack.onward) = (Some(entity), count > 0);
                attack.attacker_unseen = range.owners.places.spot(target).is_some_and(|spot| {
                    !spot.axes.covers(-direction, range.factions.rules.field_of_view)
                });
                attack.at(place).scaled(missile.damage_scale).tagged(missile.tag)
            });
            let met = attack.map_or(meeting.collider, |attack| attack.target);
            let arrival = Arrival { missile: entity, met, place, strikes: attack.is_some() };
            let origin = attack.and_then(|attack| attack.origin).map(bits);
            all.push(((count, bits(place), origin, missile.name, missile.tag), arrival, attack));
        }
    }
    // They roll their targets' dice, so their order must owe nothing to the query's.
    all.sort_by_key(|&(order, ..)| order);
    for (_, arrival, attack) in all {
        arrivals.all.push(arrival);
        pending.extend(attack);
    }
}

impl Range<'_, '_> {
    /// Each target on a path, nearest first, and then the first wall.
    fn meetings<S: Scene>(
        &self,
        scene: &Now<S>,
        entity: Entity,
        missile: &Missile,
        [from, to]: [Vec3; 2],
    ) -> Vec<Meeting> {
        let own = self.owners.own_colliders(scene, entity).next();
        let counts = |collider: &ColliderIn<S>| self.ends_it(scene, collider, missile, own);
        let mut all = self.sweep(scene, own, [from, to], counts);
        // One that bounced within the step has left no trace of that on its path.
        if let Some(body) = own.and_then(|own| own.body).filter(|_| all.is_empty()) {
            all.extend(scene.contacts(body).find_map(|contact| {
                let (other, (place, _)) = scene.collider(contact.other).zip(contact.push)?;
                let direction = (place - from).normalize_or(-contact.normal);
                let touch =
                    Touch { collider: other.entity, normal: contact.normal, place, gap: 0.0 };
                counts(&other).then(|| self.meeting(scene, &other, touch, direction))
            }));
        }
        all.sort_by_key(|it| (it.share.to_bits(), bits(it.place)));
        all.truncate(all.iter().position(|it| it.target.is_none()).map_or(usize::MAX, |at| at + 1));
        let mut met = Vec::new();
        all.retain(|it| {
            let target = it.target.map(|(target, _)| target);
            (!met.contains(&target)).then(|| met.push(target)).is_some()
        });
        all
    }

    /// Sweeps the missile's motion against that of each collider that `counts`.
    fn sweep<S: Scene>(
        &self,
        scene: &Now<S>,
        own: Option<ColliderIn<S>>,
        [from, to]: [Vec3; 2],
        counts: impl Fn(&ColliderIn<S>) -> bool,
    ) -> Vec<Meeting> {
        let (mut all, units) = (Vec::<Meeting>::new(), scene.units_per_metre());
        let Some(direction) = (to - from).try_normalize() else { return all };
        let (radius, nose) = own.map_or((0.0, 0.0), |own| {
            let (left, up) = match scene.frame.dimensions {
                Dimensions::Two => (direction.cross(Vec3::Z), direction.cross(Vec3::Z)),
                Dimensions::Three => direction.any_orthonormal_pair(),
            };
            let radius = own.depth(left).min(own.depth(up));
            (radius, (own.depth(direction) + SKIN * units - radius).max(0.0))
        });
        let (end, margin) =
            (to + direction * nose, self.factions.rules.fastest_target * units * scene.seconds);
        let (length, around) =
            (from.distance(end), Aabb3d::new(from, Vec3::splat(radius + margin)));
        let meet = |other: &ColliderIn<S>| {
            // What has come farther than that was put there.
            let start = from
                + Some(scene.way_of(other))
                    .filter(|way| way.length() <= margin)
                    .unwrap_or_default();
            let swept = Aabb3d::new(start.midpoint(end), (end - start).abs() / 2.0 + radius);
            let (direction, reach) = Dir3::new_and_length(end - start).ok()?;
            let ball = Traveller::Ball { centre: start, radius, leaves_freely: false };
            let traveller = if radius > 0.0 { ball } else { Traveller::Point(start) };
            let is_near = swept.intersects(&other.bounds()) && counts(other);
            let touch = is_near.then(|| other.met_by(traveller, *direction, reach))??;
            let touch =
                Touch { place: start + direction * touch.gap, gap: touch.gap / reach, ..touch };
            Some(self.meeting(scene, other, touch, *direction))
        };
        for (bounds, covered) in stretches(scene, around, direction, length) {
            scene.near(bounds, |other| {
                if all.iter().all(|known| known.collider != other.entity) {
                    all.extend(meet(&other));
                }
            });
            if all.iter().any(|it| it.target.is_none() && it.share * length <= covered) {
                break;
            }
        }
        all
    }

    fn meeting<S: Scene>(
        &self,
        scene: &S,
        other: &ColliderIn<S>,
        touch: Touch,
        direction: Vec3,
    ) -> Meeting {
        let target = self.owners.target_on(scene, other);
        // On the side that it came from, so that a blast there is on that side of the thinnest wall.
        let outward = touch.normal.normalize_or(-direction);
        let outward = if outward.dot(direction) > 0.0 { -outward } else { outward };
        let place = touch.place + outward * STAND_OFF * scene.units_per_metre();
        Meeting { collider: other.entity, share: touch.gap, place, direction, target }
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
