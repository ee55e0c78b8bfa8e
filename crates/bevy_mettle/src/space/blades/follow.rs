//! Which moves are aimed by which blades, and noting where those are in each tick or frame.

use bevy::{
    ecs::{
        entity::{EntityHashMap, EntityIndexMap},
        system::SystemParam,
    },
    prelude::*,
};
use mettle_rules::{
    action::Phase,
    anatomy::Limb,
    melee::{CombatSheet, Fighter, Item},
    plumbing::{Moment, Timeline},
};

use super::{
    Blade, OwnHits,
    cut::{Cut, Cuts, Mark, Posing},
};
use crate::{
    base::{Equipment, EquippedBy, Lag, Mirror, Places, RealTimeCopy, Warnings},
    combat::{Finder, Landings, Swinging},
};

/// A move is looked at for blades in so many of its first ticks, and again as it becomes active.
const FIRST_TICKS: f32 = 2.5;
/// A cut whose end no engine has swept within this many seconds is dropped.
const LONGEST_WAIT: f32 = 1.0;

/// A cut that has not been seen to turn waits so many seconds for the end of its frame, which may turn it.
const LONGEST_FRAME: f32 = 0.26;

/// A blade, and the arm that it is of.
type Armed = (Entity, Option<Limb>);

/// It is in an app whose hits must not depend on its frame rate.
#[derive(Resource, Default)]
pub(crate) struct Peers;

#[derive(SystemParam)]
pub(super) struct Armoury<'w, 's> {
    fighters: Query<'w, 's, (&'static CombatSheet, Option<&'static Equipment>, Has<OwnHits>)>,
    parts:
        Query<'w, 's, (Option<&'static Blade>, Option<&'static Children>, Has<Item>, Has<Fighter>)>,
    items: Query<'w, 's, &'static EquippedBy>,
    warnings: Warnings<'w, 's>,
}

impl Armoury<'_, '_> {
    /// How a move is aimed, unless that is by its arc.
    fn aim(&self, fighter: Entity, timeline: &Timeline) -> Option<(Posing, Vec<Armed>)> {
        let can_cut = timeline.strikes() && timeline.lengths()[1] > 0.0;
        let (sheet, equipment, has_own_hits) =
            self.fighters.get(fighter).ok().filter(|_| can_cut)?;
        if has_own_hits {
            return Some((Posing::Game, Vec::new()));
        }
        let (options, mut blades) = (timeline.options(), Vec::new());
        for limb in Limb::ALL.iter().filter(|&&limb| options.strikes_with(sheet, limb)) {
            let held = equipment.and_then(|it| it.in_slot(limb.hand(), &self.items));
            let before = blades.len();
            held.into_iter().for_each(|item| self.collect(item, &|_| true, &mut blades));
            blades[before..].iter_mut().for_each(|(_, arm)| *arm = Some(*limb));
        }
        let serves = |blade: &Blade| {
            let by_limb = blade.limb.map(|limb| options.strikes_with(sheet, limb));
            let by_weapon =
                blade.weapon.map(|name| options.natural_weapons(sheet).any(|it| it.name == name));
            by_limb.into_iter().chain(by_weapon).reduce(|a, b| a || b).unwrap_or(true)
        };
        self.collect(fighter, &serves, &mut blades);
        (!blades.is_empty()).then_some((Posing::Ticks, blades))
    }

    /// Adds the blades on `entity` and below it, but for those on other items and fighters.
    fn collect(&self, entity: Entity, serves: &impl Fn(&Blade) -> bool, found: &mut Vec<Armed>) {
        let Ok((blade, children, ..)) = self.parts.get(entity) else { return };
        if blade.is_some_and(|blade| !blade.makes_sense()) {
            let advice = "give it a finite `hilt` and `tip`, a `radius` from 0 up, and some size";
            self.warnings.once(entity, "blade", format_args!("its Blade is ignored: {advice}"));
        } else if let Some(blade) = blade.filter(|blade| serves(blade)) {
            found.push((entity, blade.limb));
        }
        for child in children.into_iter().flat_map(Children::iter) {
            if self.parts.get(child).is_ok_and(|(.., is_item, is_fighter)| !is_item && !is_fighter)
            {
                self.collect(child, serves, found);
            }
        }
    }

    fn held(&self, fighter: Entity) -> impl Iterator<Item = Entity> {
        let equipment = self.fighters.get(fighter).ok().and_then(|(_, equipment, _)| equipment);
        Limb::ALL.iter().filter_map(move |limb| equipment?.in_slot(limb.hand(), &self.items))
    }

    /// Looks for the blades of a cut again if it has lost one, has none, or its fighter holds other things.
    fn keep_armed(&self, fighter: Entity, cut: &mut Cut) {
        let is_there = |&blade: &Entity| {
            self.parts.get(blade).is_ok_and(|(blade, ..)| blade.is_some_and(Blade::makes_sense))
        };
        let is_armed = !cut.blades.is_empty() && cut.blades.iter().all(is_there);
        if !(is_armed && self.held(fighter).eq(cut.held.iter().copied())) {
            cut.held = self.held(fighter).collect();
            cut.rearm(self.aim(fighter, &cut.timeline).unwrap_or_default().1);
        }
    }

    /// The cut of a move that is winding up or lands now, if it is to have one.
    fn take_up<'c>(
        &self,
        fighter: Entity,
        timeline: &Timeline,
        cuts: &'c mut Cuts,
    ) -> Option<&'c mut Cut> {
        let earlier = cuts.pop_if(|cut| cut.from.is_none());
        let (posing, blades) = self.aim(fighter, timeline)?;
        let is_alike = |cut: &Cut| (cut.posing == Posing::Game) == (posing == Posing::Game);
        let mut cut = earlier.filter(is_alike).unwrap_or_else(|| Cut { posing, ..default() });
        cut.timeline.clone_from(timeline);
        cut.held = self.held(fighter).collect();
        cut.rearm(blades);
        cuts.push(cut);
        cuts.last_mut()
    }
}

fn look(places: &Places, wielder: Entity, cut: &Cut, at: f32) -> Option<Mark> {
    let pose = |entity| Some(places.pose(entity)?.compute_transform()).filter(Transform::is_finite);
    let blades = cut.blades.iter().map(|&blade| pose(blade)).collect::<Option<_>>()?;
    Some(Mark { at, wielder: pose(wielder)?, blades })
}

pub(super) fn follow_cuts(
    mut cutters: Query<(Entity, &mut Cuts), Without<Mirror>>,
    swingers: Query<(Entity, &Swinging), Without<Mirror>>,
    mut landings: ResMut<Landings>,
    (armoury, places): (Armoury, Places),
    (time, rules): (Option<Res<Time>>, Res<RealTimeCopy>),
    mut commands: Commands,
    mut begun: Local<EntityIndexMap<Cuts>>,
) {
    let tick = time.map_or(0.0, |time| time.delta_secs());
    for (_, mut cuts) in &mut cutters {
        cuts.iter_mut().for_each(|cut| cut.clock += tick);
    }
    let mut with_cuts = |fighter, change: &mut dyn FnMut(&mut Cuts)| match cutters.get_mut(fighter)
    {
        Ok((_, mut cuts)) => change(&mut cuts),
        Err(_) => change(begun.entry(fighter).or_default()),
    };
    landings.0.retain_mut(|landing| {
        let (attacker, timeline, mut finder) = (landing.attacker, &landing.timeline, Finder::Arc);
        with_cuts(attacker, &mut |cuts| {
            let cut = match landing.moment {
                Moment::Lands => {
                    cuts.retain(|cut| cut.from.is_none() || cut.until.is_some());
                    armoury.take_up(attacker, timeline, cuts)
                }
                Moment::Lingers => {
                    cuts.last_mut().filter(|it| it.from.is_some() && it.until.is_none())
                }
                Moment::Charges => None,
            };
            finder = cut.map_or(Finder::Arc, |cut| keep_time(cut, timeline));
        });
        landing.finder = finder;
        finder == Finder::Arc || landing.moment == Moment::Lands
    });
    for (fighter, Swinging(timeline)) in &swingers {
        if timeline.phase() == Phase::WindUp && timeline.seconds() < FIRST_TICKS * tick {
            with_cuts(fighter, &mut |cuts| {
                cuts.retain(|cut| cut.from.is_none() || cut.until.is_some());
                armoury.take_up(fighter, timeline, cuts);
            });
        }
    }

    let go_on = |fighter, cuts: &mut Cuts| {
        let stride = rules.teleport_speed * tick * places.frame(fighter).units;
        let phase = swingers.get(fighter).ok().map(|(_, swing)| swing.phase());
        cuts.retain_mut(|cut| {
            if !cut.is_done && cut.posing != Posing::Game {
                armoury.keep_armed(fighter, cut);
            }
            // What this tick sees was posed after the last one.
            let seen = (cut.posing == Posing::Ticks && !cut.is_done)
                .then(|| look(&places, fighter, cut, cut.clock - tick));
            if let Some(mark) = seen.flatten() {
                cut.has_turned =
                    cut.has_turned || cut.marks.last().is_some_and(|last| is_reposed(last, &mark));
                cut.observe(mark, stride);
            }
            cut.tidy();
            let wait = match cut.posing {
                Posing::Game => rules.late_hits,
                _ if !cut.is_done => LONGEST_WAIT,
                Posing::Ticks if !cut.has_turned => LONGEST_FRAME,
                _ => f32::NEG_INFINITY,
            };
            let goes_on = match (cut.from, cut.until) {
                (_, Some(until)) => cut.clock - tick <= until + wait,
                (Some(_), None) => cut.heard == cut.clock,
                (None, None) => phase == Some(Phase::WindUp),
            };
            if let Some(&blade) =
                cut.blades.first().filter(|_| !goes_on && cut.is_done && !cut.has_moved)
            {
                let advice = "make it a child of an animated bone, or move its `Transform`";
                let text = format_args!("its Blade never moves while its move is active: {advice}");
                armoury.warnings.once(blade, "still", text);
            }
            goes_on
        });
        !cuts.is_empty()
    };
    for (fighter, mut cuts) in &mut cutters {
        if !go_on(fighter, &mut cuts) {
            commands.entity(fighter).try_remove::<Cuts>();
        }
    }
    for (fighter, mut cuts) in begun.drain(..) {
        if go_on(fighter, &mut cuts) {
            commands.entity(fighter).try_insert(cuts);
        }
    }
}

/// Notes how far into its active phase a move is.
fn keep_time(cut: &mut Cut, timeline: &Timeline) -> Finder {
    let [wind_up, active, _] = timeline.lengths();
    let past = timeline.seconds() - wind_up;
    cut.heard = cut.clock;
    cut.from = cut.from.or(Some(cut.clock - past));
    cut.until =
        (timeline.phase() == Phase::Recovery).then_some(cut.clock - (past - active).max(0.0));
    cut.share =
        if cut.until.is_some() { 1.0 } else { (past / active).clamp(0.0, 1.0f32.next_down()) };
    if cut.posing == Posing::Game { Finder::Game } else { Finder::Blades }
}

/// The poses of each fighter's latest cut, as this frame's ticks have left them.
#[derive(Resource, Default)]
pub(super) struct Noted(EntityHashMap<Mark>);

pub(super) fn note_poses(
    cutters: Query<(Entity, &Cuts)>,
    places: Places,
    mut noted: ResMut<Noted>,
) {
    noted.0.clear();
    noted.0.extend(cutters.iter().filter_map(|(fighter, cuts)| {
        let cut = cuts.last().filter(|cut| cut.posing == Posing::Ticks)?;
        Some((fighter, look(&places, fighter, cut, 0.0)?))
    }));
}

pub(super) fn mark_frames(
    mut cutters: Query<(Entity, &mut Cuts)>,
    (places, mut noted): (Places, ResMut<Noted>),
    (time, lag, rules): (Option<Res<Time>>, Lag, Res<RealTimeCopy>),
    (peers, warnings): (Option<Res<Peers>>, Warnings),
) {
    let frame = time.map_or(0.0, |time| time.delta_secs());
    for (fighter, mut cuts) in &mut cutters {
        let stride = rules.teleport_speed * frame.max(lag.tick()) * places.frame(fighter).units;
        let now = cuts.last().and_then(|cut| look(&places, fighter, cut, 0.0));
        let moved = noted.0.remove(&fighter).zip(now).filter(|(before, now)| before != now);
        let has_turned = moved.as_ref().is_some_and(|(before, now)| is_reposed(before, now));
        if peers.is_some() && has_turned {
            let advice = "give it `MoveClips`, or pose the blade in the combat schedule";
            let text = format_args!(
                "its hits depend on the frame rate, since its Blade is posed in frames: {advice}"
            );
            warnings.once(fighter, "frames", text);
        }
        for cut in cuts.iter_mut() {
            let at = cut.clock + lag.since_tick().as_secs_f32();
            // One long frame may have held all the ticks of its active phase.
            let is_unswept = has_turned && cut.until.is_some_and(|until| until > at - frame);
            if cut.posing == Posing::Ticks && moved.is_some() && (!cut.is_done || is_unswept) {
                (cut.posing, cut.is_done) = (Posing::Frames, false);
                // This frame's ticks have all seen the pose of the frame before.
                cut.marks.iter_mut().for_each(|mark| mark.at = mark.at.min(at - frame));
                cut.marks.last_mut().into_iter().for_each(|mark| mark.at = at - frame);
            }
            let seen = (cut.posing == Posing::Frames).then(|| look(&places, fighter, cut, at));
            seen.flatten().into_iter().for_each(|mark| cut.observe(mark, stride));
        }
    }
}

/// Whether any blade has moved about its wielder, and not just along with it.
fn is_reposed(before: &Mark, now: &Mark) -> bool {
    let own = |mark: &Mark, blade: &Transform| {
        mark.wielder.compute_affine().inverse() * blade.compute_affine()
    };
    before
        .blades
        .iter()
        .zip(&now.blades)
        .any(|(old, new)| !own(before, old).abs_diff_eq(own(now, new), 1e-3))
}
