//! Whom a swing reaches, and with which arm.

#[cfg(feature = "inspector")]
pub(crate) mod survey;

use bevy::{
    ecs::{schedule::InternedScheduleLabel, system::SystemParam},
    math::bounding::{Aabb3d, BoundingVolume},
    prelude::*,
};
use mettle_rules::{
    action::{Phase, SwingShape},
    anatomy::BodyPart,
    melee::{AttackOptions, Body, CombatSheet},
    names::Name,
    plumbing::{Moment, Timeline},
    refusal::Refusal,
};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{
    scene::{Engine, Lookout, Scene, Traveller},
    targeting::{Factions, Owners, Stand, Sweep, advice_without_physics},
};
use crate::{
    base::{AHEAD, Cue, Cues, Places, Refusals, Request, Spot, Step, Warnings, in_batches},
    combat::{Finder, Found, Landing, Landings, PendingAttacks, Swung, any_lands},
};

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let land = land_swings.run_if(any_lands).run_if(resource_exists::<PendingAttacks>);
    app.add_systems(schedule, land.in_set(Step::LandSwings));
}

/// Has swings find their targets in the worlds of `E`.
pub(crate) fn serve<E: Engine>(app: &mut App, schedule: InternedScheduleLabel) {
    #[cfg(feature = "inspector")]
    survey::serve::<E>(app);
    let find = find_targets::<E>.run_if(any_lands);
    // Only one engine answers.
    app.add_systems(schedule, find.in_set(Step::FindTargets).ambiguous_with(Step::FindTargets));
}

/// A target that a swing reaches, at its nearest point that can be struck.
#[derive(Clone, Copy)]
pub(super) struct Reached {
    pub target: Entity,
    pub point: Vec3,
    /// In the world's units.
    pub distance: f32,
    pub part: Option<BodyPart>,
}

impl Reached {
    /// The nearer comes first, whatever order the engine found them in.
    fn order(&self) -> impl Ord + use<> {
        (self.distance.to_bits(), self.point.to_array().map(f32::to_bits), self.part)
    }
}

#[derive(SystemParam)]
pub(super) struct Targets<'w, 's> {
    factions: Factions<'w, 's>,
    attackers: Query<'w, 's, (&'static CombatSheet, &'static Body)>,
    cleaved: Query<'w, 's, &'static Cleaved>,
    pub owners: Owners<'w, 's>,
}

/// Those whom a fighter's last move with an active phase has struck.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default)]
#[type_path = "bevy_mettle"]
pub(crate) struct Cleaved(#[entities] Vec<Entity>);

fn find_targets<E: Engine>(
    mut lookout: Lookout<E>,
    targets: Targets,
    mut landings: ResMut<Landings>,
) {
    lookout.look();
    in_batches(&mut landings.0, |landings| {
        for index in 0..landings.len() {
            let (landing, later) = (&landings[index], &landings[index..]);
            let Some(scene) = lookout.scene(landing.attacker).filter(|_| landing.found.is_none())
            else {
                continue;
            };
            if index % AHEAD == 0 && later.len() > 1 {
                scene.read_ahead(later.iter().map(|landing| landing.attacker));
            }
            let landing = &mut landings[index];
            let Some(stand) = targets.stand(&scene, landing.attacker) else { continue };
            landing.origin = Some(stand.origin);
            let looks = landing.strikes() && landing.finder == Finder::Arc;
            let found = looks.then(|| targets.find(&scene, landing, stand)).flatten();
            landing.found = Some(found.unwrap_or_default());
        }
    });
}

/// Hands on the attacks, in the order in which their swings began.
fn land_swings(
    mut landings: ResMut<Landings>,
    mut pending: ResMut<PendingAttacks>,
    mut outcomes: MessageWriter<Swung>,
    (mut cues, mut refusals): (Cues, Refusals),
    places: Places,
    warnings: Warnings,
    (mut cleaved, mut commands): (Query<&mut Cleaved>, Commands),
) {
    pending.reserve(landings.0.len());
    for landing in &landings.0 {
        let (strikes, &Landing { moment, attacker, ref timeline, only, ref found, finder, .. }) =
            (landing.strikes(), landing);
        if found.is_none() && strikes && finder != Finder::Game {
            warn_of_blind_swing(attacker, &places, &warnings);
        }
        let found = found.as_deref().unwrap_or_default();
        let (with_move, tag) = (timeline.options().with_move, timeline.tag());
        pending.extend(found.iter().map(|it| it.attack(attacker, timeline)));
        let struck = found.iter().map(|it| it.target);
        match moment {
            Moment::Lingers if !found.is_empty() => {
                if let Ok(mut earlier) = cleaved.get_mut(attacker) {
                    earlier.0.extend(struck);
                }
            }
            Moment::Lands if strikes && timeline.phase() == Phase::Active => {
                commands.entity(attacker).try_insert(Cleaved(struck.collect()));
            }
            _ => {}
        }
        if moment != Moment::Lands {
            continue;
        }
        if only.is_some() && found.is_empty() {
            refusals.refuse(Request::Swing, attacker, only, Refusal::OutOfReach, tag);
        }
        outcomes.write(Swung { attacker, targets: found.len() as u32, with_move, tag });
        if strikes {
            cues.on(attacker, Cue::Swing);
        }
    }
    landings.0.clear();
}

fn warn_of_blind_swing(attacker: Entity, places: &Places, warnings: &Warnings) {
    let cannot = "its Swing cannot find any target";
    if places.pose(attacker).is_none() {
        let advice = "add a `Transform` to it, and to each of its ancestors";
        return warnings.once(attacker, "swing", format_args!("{cannot}: {advice}"));
    }
    let advice = advice_without_physics("`Attack`s");
    warnings.of_setup(attacker, "swing", format_args!("{cannot}: {advice}"));
}

impl Targets<'_, '_> {
    pub fn stand<'s, S: Scene>(&self, scene: &'s S, creature: Entity) -> Option<Stand<'s, S>> {
        self.owners.stand(scene, creature, self.attackers.get(creature).ok())
    }

    pub fn shape(&self, attacker: Entity, timeline: &Timeline) -> Option<SwingShape> {
        let ((sheet, body), rules) = (self.attackers.get(attacker).ok()?, &self.factions.rules);
        Some(SwingShape::of_move(timeline.options(), sheet, body, timeline.way(), rules))
    }

    pub fn may_strike(&self, attacker: Entity, target: Entity) -> bool {
        target != attacker && !self.factions.spares(|| self.factions.of(attacker), target)
    }

    /// Whether the dice could pick this natural weapon.
    pub fn may_pick(&self, attacker: Entity, options: &AttackOptions, weapon: Name) -> bool {
        let has_it = |sheet| options.natural_weapons(sheet).any(|it| it.name == weapon);
        self.attackers.get(attacker).is_ok_and(|(sheet, _)| has_it(sheet))
    }

    /// How a fighter who stands at `origin` strikes what it has reached.
    pub fn found(
        &self,
        (attacker, origin): (Entity, Vec3),
        options: &AttackOptions,
        shape: &SwingShape,
        Reached { target, point, distance, part }: Reached,
    ) -> Found {
        let (places, sight) = (&self.owners.places, self.factions.rules.field_of_view);
        let is_behind = |spot: Spot| !spot.axes.covers(origin - spot.place, sight);
        Found {
            target,
            place: point,
            arm: shape.at(distance / places.frame(attacker).units, *options).arm,
            part,
            attacker_unseen: places.spot(target).is_some_and(is_behind),
        }
    }

    /// Each living target that the swing reaches, nearest first.
    fn find<S: Scene>(
        &self,
        scene: &S,
        &Landing { attacker, ref timeline, only, moment, .. }: &Landing,
        Stand { axes, trunk, origin, shoulder, front }: Stand<S>,
    ) -> Option<SmallVec<[Found; 1]>> {
        let shape = self.shape(attacker, timeline)?;
        let cleaved = (moment == Moment::Lingers).then(|| self.cleaved.get(attacker).ok());
        let earlier = cleaved.flatten().map_or(&[][..], |cleaved| &cleaved.0);
        let reach = shape.reach * scene.units_per_metre() + front;
        if !(origin.is_finite() && shoulder.is_finite() && reach.is_finite()) {
            return None;
        }
        // One search serves for the targets and for the walls before them.
        let (mut near, mut walls) = (SmallVec::<[_; 4]>::new(), SmallVec::<[_; 4]>::new());
        let around = Aabb3d::new(origin, Vec3::splat(reach));
        scene.near(around.merge(&Aabb3d::new(shoulder, Vec3::ZERO)), |collider| {
            if collider.entity == attacker {
                return;
            }
            let owner = self.owners.of(scene, &collider);
            let target = self.owners.target_of(owner, scene, &collider);
            if let Some(target) = target.filter(|it| self.may_strike(attacker, it.0)) {
                near.push((target, collider));
            }
            if owner.covers(attacker) && collider.stops(trunk.as_ref()) {
                walls.push((owner, collider));
            }
        });
        let is_walled = |from: Vec3, to: Vec3, target| {
            let Ok((way, length)) = Dir3::new_and_length(to - from) else { return false };
            let mut walls = walls.iter().filter(|(owner, _)| owner.covers(target));
            walls.any(|(_, wall)| wall.met_by(Traveller::Point(from), *way, length).is_some())
        };
        let sweep = Sweep { origin, shoulder, axes, arc: shape.arc, reach, is_walled: &is_walled };
        let reached = near.iter().filter_map(|&((target, part), ref collider)| {
            let point = sweep.aim(collider, target)?;
            Some(Reached { target, point, distance: (point - origin).length(), part })
        });
        let mut found = SmallVec::<[Reached; 8]>::from_iter(reached);
        found.retain(|reached| only.is_none_or(|only| only == reached.target));
        found.retain(|reached| !earlier.contains(&reached.target));
        found.sort_unstable_by_key(|reached| (reached.target, reached.order()));
        found.dedup_by_key(|reached| reached.target);
        found.sort_unstable_by_key(Reached::order);
        found.truncate(shape.targets.saturating_sub(earlier.len()));

        let describe = |&it| self.found((attacker, origin), timeline.options(), &shape, it);
        Some(found.iter().map(describe).collect())
    }
}
