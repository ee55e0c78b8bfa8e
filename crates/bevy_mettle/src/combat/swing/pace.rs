//! Stepping each fighter's timeline.

use bevy::{
    ecs::{
        entity::{EntityHashSet, EntityIndexMap},
        query::QueryData,
        system::SystemParam,
    },
    prelude::*,
};
use mettle_rules::{
    definitions::Definitions,
    melee::{CombatSheet, Fighter, MeleeRules, Stamina},
    plumbing::{Course, Mover, Pace, SwingOrder, Timeline},
    real_time::RealTimeRules,
    refusal::Refusal,
};

use super::{Aim, Landing, Landings, Swing, SwingCount, SwingSignal, Swinging};
use crate::{
    base::{Mirror, Refusals, Request},
    life::Awareness,
};

/// This tick's requests. It is empty between ticks.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct AskedSwings(Vec<Swing>);

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Swinger {
    _mark: &'static Fighter,
    sheet: &'static CombatSheet,
    awareness: Awareness,
    stamina: &'static mut Stamina,
}

impl SwingerItem<'_, '_> {
    /// Runs an operation of the timeline, and stores the stamina that it has spent.
    fn operate<T>(&mut self, operation: impl FnOnce(&mut Mover) -> T) -> T {
        let standing = self.awareness.standing();
        let mut mover = Mover { sheet: self.sheet, standing, stamina: *self.stamina };
        let result = operation(&mut mover);
        self.stamina.set_if_neq(mover.stamina);
        result
    }
}

/// Buffers that are empty between ticks.
#[derive(Default)]
pub(super) struct Scratch {
    cancelled: EntityHashSet,
    signalled: EntityHashSet,
    /// The swings that begin in this tick, whose `Swinging` has yet to be inserted.
    begun: EntityIndexMap<(Timeline, Option<Aim>)>,
}

#[derive(SystemParam)]
pub(super) struct Pacing<'w> {
    time: Option<Res<'w, Time>>,
    melee: Res<'w, MeleeRules>,
    real_time: Res<'w, RealTimeRules>,
    definitions: Res<'w, Definitions>,
}

pub(super) fn pace_swings(
    (mut asked, signals): (ResMut<AskedSwings>, Option<ResMut<Messages<SwingSignal>>>),
    mut fighters: ParamSet<(
        Query<(Swinger, Option<&mut Swinging>), Without<Mirror>>,
        Query<(Entity, &mut Swinging, Option<Swinger>, Option<&Aim>), Without<Mirror>>,
    )>,
    Pacing { time, melee, real_time, definitions }: Pacing,
    (mut count, mut landings): (ResMut<SwingCount>, ResMut<Landings>),
    mut refusals: Refusals,
    mut commands: Commands,
    mut scratch: Local<Scratch>,
) {
    let Scratch { cancelled, signalled, begun } = &mut *scratch;
    let pace = &Pace { melee: &melee, real_time: &real_time, definitions: &definitions };
    let time = time.map(|time| time.delta()).unwrap_or_default();
    for signal in signals.into_iter().flat_map(|signals| signals.into_inner().drain()) {
        match signal {
            SwingSignal::Land(entity) => signalled.insert(entity),
            SwingSignal::Cancel(entity) => cancelled.insert(entity),
        };
    }

    let mut askers = fighters.p0();
    for Swing { attacker, options, timed_by_game, tag, only } in asked.drain(..) {
        let order = SwingOrder { options, timed_by_game, tag, opener: None };
        let result = match askers.get_mut(attacker) {
            Err(_) => Err(Refusal::AttackerNotFighter),
            Ok(_) if begun.contains_key(&attacker) => Err(Refusal::TooSoon),
            Ok((_, Some(mut swing))) if !cancelled.contains(&attacker) => {
                swing.0.find_saved_move(pace.definitions);
                swing.0.ask_again(order, pace)
            }
            Ok((mut fighter, _)) => {
                fighter.operate(|mover| Timeline::start(order, mover, pace)).map(|mut new| {
                    count.0 = count.0.wrapping_add(1);
                    new.serial = count.0;
                    let aim = only.map(|target| Aim { target, serial: new.serial });
                    begun.insert(attacker, (new, aim));
                })
            }
        };
        if let Err(reason) = result {
            refusals.refuse(Request::Swing, attacker, only, reason, tag);
        }
    }

    let mut step =
        |attacker, timeline: &mut Timeline, fighter: &mut SwingerItem, aim: Option<Aim>| {
            if !signalled.is_empty() && signalled.contains(&attacker) {
                timeline.land_now();
            }
            timeline.find_saved_move(pace.definitions);
            let land = |timeline: &Timeline| {
                // A move that waited behind an aimed swing has its number, but no aim.
                let aim =
                    aim.filter(|aim| aim.serial == timeline.serial && timeline.way().is_none());
                let (timeline, only) = (timeline.clone(), aim.map(|aim| aim.target));
                landings.0.push(Landing { attacker, timeline, only, found: None });
            };
            let course = fighter.operate(|mover| timeline.step(time, mover, pace, land));
            if let Course::Refused { reason, tag } = course {
                refusals.refuse(Request::Swing, attacker, None, reason, tag);
            }
            course
        };
    fighters.p1().iter_mut().for_each(|(entity, mut swing, fighter, aim)| {
        let fighter = fighter.filter(|_| cancelled.is_empty() || !cancelled.contains(&entity));
        let course = fighter
            .map_or(Course::Over, |mut it| step(entity, &mut swing.0, &mut it, aim.copied()));
        if course != Course::GoesOn {
            commands.entity(entity).try_remove::<Swinging>();
        }
        if let Course::Followed { .. } = course {
            show(&mut commands.entity(entity), swing.0.clone(), course);
        }
    });
    let mut beginners = fighters.p0();
    for (entity, (mut timeline, aim)) in begun.drain(..) {
        if let Ok((mut fighter, _)) = beginners.get_mut(entity) {
            let course = step(entity, &mut timeline, &mut fighter, aim);
            aim.into_iter().for_each(|aim| _ = commands.entity(entity).try_insert(aim));
            show(&mut commands.entity(entity), timeline, course);
        }
    }
    cancelled.clear();
    signalled.clear();
}

/// Adds a `Swinging` for each move, even one that is over at once, so that observers see them all.
fn show(fighter: &mut EntityCommands, timeline: Timeline, course: Course) {
    fighter.try_insert(Swinging(timeline));
    if !course.goes_on() {
        fighter.try_remove::<Swinging>();
    }
}
