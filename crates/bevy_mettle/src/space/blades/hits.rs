//! Turning what blades and games have met into attacks and rebounds.

use bevy::prelude::*;
use mettle_rules::{anatomy::BodyPart, names::Name};

use super::{
    OwnHits, Rebounded, SwingHit,
    cut::{Cut, Cuts, Hit, Posing},
};
use crate::{
    base::{Announce, Cue, Cues, Requests, Warnings},
    combat::{Attack, PendingAttacks},
    space::{
        arcs::{Reached, Targets},
        scene::{Engine, Lookout, Scene},
        targeting::Owner,
    },
};

pub(super) enum Met {
    /// With the natural weapon that the blade names.
    Target {
        hit: Hit,
        part: Option<BodyPart>,
        weapon: Option<Name>,
    },
    Wall(Entity),
}

enum Contact {
    Attack(Attack),
    Rebound(Rebounded),
}

/// What has been met in this tick, each after the serial number of its move. It is empty between ticks.
#[derive(Resource, Default)]
pub(super) struct Contacts(Vec<(u64, Contact)>);

impl Contacts {
    /// Adds what the `cut` of a fighter who stands at `origin` has met, if that still counts.
    pub fn note(
        &mut self,
        targets: &Targets,
        (attacker, origin): (Entity, Vec3),
        cut: &mut Cut,
        met: Met,
        place: Vec3,
    ) {
        let Some(shape) = targets.shape(attacker, &cut.timeline).filter(|_| !cut.has_rebounded)
        else {
            return;
        };
        let (options, tag) = (cut.timeline.options(), cut.timeline.tag());
        let contact = match met {
            Met::Wall(wall) => {
                cut.has_rebounded = true;
                Contact::Rebound(Rebounded {
                    attacker,
                    wall,
                    place,
                    with_move: options.with_move,
                    tag,
                })
            }
            Met::Target { hit, .. } if !cut.has_room_for(hit, shape.targets) => return,
            Met::Target { hit: hit @ Hit { target, arm }, part, weapon } => {
                cut.struck.push(hit);
                let reached =
                    Reached { target, point: place, distance: place.distance(origin), part };
                let found = targets.found((attacker, origin), options, &shape, reached);
                let mut attack = found.attack(attacker, &cut.timeline);
                attack.options.weapon =
                    options.weapon.or(weapon.filter(|&it| targets.may_pick(attacker, options, it)));
                attack.options.arm = options.arm.or(arm);
                Contact::Attack(attack)
            }
        };
        self.0.push((cut.timeline.serial, contact));
    }
}

/// The hits that the game has told in this tick. It is empty between ticks.
#[derive(Resource, Default)]
pub(super) struct Told(Vec<SwingHit>);

pub(super) fn hear_hits(mut asked: Requests<SwingHit>, mut told: ResMut<Told>) {
    told.0.extend(asked.drain());
}

pub(super) fn any_told(told: Res<Told>) -> bool {
    !told.0.is_empty()
}

/// Drops the hits on what is behind a wall, and those on what is neither target nor wall, such as a sensor.
pub(super) fn vet_hits<E: Engine>(
    mut lookout: Lookout<E>,
    targets: Targets,
    mut told: ResMut<Told>,
) {
    lookout.look();
    told.0.retain(|&SwingHit { attacker, met, place }| {
        let (owners, Some(scene)) = (&targets.owners, lookout.scene(attacker)) else { return true };
        let Some((stand, collider)) = targets.stand(&scene, attacker).zip(scene.collider(met))
        else {
            return true;
        };
        match owners.target_on(&scene, &collider) {
            Some((target, _)) => {
                let place = collider
                    .nearest_point(place.filter(|it| it.is_finite()).unwrap_or(stand.origin));
                owners.is_open_to(&scene, &stand, target, place)
            }
            None => owners.is_wall(&scene, &collider, stand.trunk, attacker),
        }
    });
}

pub(super) fn land_cuts(
    (mut told, mut contacts): (ResMut<Told>, ResMut<Contacts>),
    mut cutters: Query<&mut Cuts>,
    (targets, self_aimed): (Targets, Query<Has<OwnHits>>),
    (mut pending, mut cues): (ResMut<PendingAttacks>, Cues),
    (warnings, mut commands): (Warnings, Commands),
) {
    let place_of = |entity| targets.owners.places.pose(entity).map(|pose| pose.translation());
    for SwingHit { attacker, met, place } in told.0.drain(..) {
        if self_aimed.get(attacker) == Ok(false) {
            warnings.once(attacker, "hits", "its SwingHit does nothing: add `OwnHits` to it");
        }
        let Ok(mut cuts) = cutters.get_mut(attacker) else { continue };
        let Some(cut) =
            cuts.iter_mut().rfind(|cut| cut.from.is_some() && cut.posing == Posing::Game)
        else {
            continue;
        };
        let origin = place_of(attacker).unwrap_or_default();
        let place = place.or_else(|| place_of(met)).filter(|it| it.is_finite()).unwrap_or(origin);
        let place = targets.owners.places.frame(attacker).point(place);
        let met = match targets.owners.by_lineage(met).map(Owner::target) {
            None => Met::Wall(met),
            Some(Some(target))
                if targets.owners.is_alive(target) && targets.may_strike(attacker, target) =>
            {
                Met::Target {
                    hit: Hit { target, arm: None },
                    part: targets.owners.part_of(met),
                    weapon: None,
                }
            }
            Some(_) => continue,
        };
        contacts.note(&targets, (attacker, origin), cut, met, place);
    }
    contacts.0.sort_by_key(|(serial, _)| *serial);
    for (_, contact) in contacts.0.drain(..) {
        match contact {
            Contact::Attack(attack) => pending.push(attack),
            Contact::Rebound(rebounded) => {
                cues.write(rebounded.attacker, Cue::Rebound, Some(rebounded.place), 0.0);
                commands.announce(rebounded);
            }
        }
    }
}
