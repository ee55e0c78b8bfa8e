//! Stepping each fighter's timeline.

use std::{borrow::Cow, time::Duration};

use bevy::{
    ecs::{
        entity::{EntityHashMap, EntityHashSet, EntityIndexMap},
        query::QueryData,
        system::SystemParam,
    },
    prelude::*,
};
use mettle_rules::{
    action::Cooldowns,
    definitions::Definitions,
    inventory::Inventory,
    melee::{Body, CombatSheet, Fighter, MeleeRules, Stamina},
    plumbing::{Course, Hold, Moment, Mover, Pace, SwingOrder, Timeline},
    real_time::RealTimeRules,
    refusal::Refusal,
};

use super::{
    Aim, Carried, Finder, Landing, Landings, Swing, SwingCount, SwingSignal, Swinging,
    changes::Changes,
};
use crate::{
    base::{Mirror, Places, Refusals, Request, Spot},
    life::Awareness,
};

/// This tick's requests. It is empty between ticks.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct AskedSwings(Vec<Swing>);

#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Swinger {
    entity: Entity,
    _mark: &'static Fighter,
    body: &'static Body,
    inventory: Option<&'static Inventory>,
    cooldowns: Option<&'static mut Cooldowns>,
    sheet: &'static CombatSheet,
    awareness: Awareness,
    stamina: &'static mut Stamina,
}

impl SwingerItem<'_, '_> {
    /// Runs an operation of the timeline, and stores the stamina and the cooldowns that it leaves.
    fn operate<T>(
        &mut self,
        commands: &mut Commands,
        operation: impl FnOnce(&mut Mover) -> T,
    ) -> T {
        let mut mover = Mover {
            sheet: self.sheet,
            body: self.body,
            standing: self.awareness.standing(),
            inventory: self.inventory,
            stamina: *self.stamina,
            cooldowns: self.cooldowns.as_deref().map(Cow::Borrowed),
        };
        let result = operation(&mut mover);
        self.stamina.set_if_neq(mover.stamina);
        if let Some(Cow::Owned(cooldowns)) = mover.cooldowns {
            match &mut self.cooldowns {
                Some(own) => **own = cooldowns,
                None => _ = commands.entity(self.entity).try_insert(cooldowns),
            }
        }
        result
    }
}

impl Swing {
    fn order(&self) -> Result<SwingOrder, Refusal> {
        let &Self { options, timed_by_game, tag, held, toward, .. } = self;
        if toward.is_some_and(|toward| !toward.is_finite()) {
            return Err(Refusal::SenselessValue);
        }
        let toward = toward.and_then(Vec3::try_normalize);
        let hold = if held { Hold::Held } else { Hold::Tapped };
        Ok(SwingOrder { options, timed_by_game, tag, opener: None, hold, toward })
    }
}

/// Buffers that are empty between ticks.
#[derive(Default)]
pub(super) struct Scratch {
    cancelled: EntityHashSet,
    signalled: EntityHashSet,
    released: EntityHashSet,
    aimed: EntityHashMap<Vec3>,
    /// Those whose swings have more to do than let time pass.
    busy: Vec<Entity>,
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
        Query<(&mut Swinging, Option<Swinger>, Option<&Aim>)>,
        UnderWay,
    )>,
    Pacing { time, melee, real_time, definitions }: Pacing,
    (mut count, mut landings, mut carried): (ResMut<SwingCount>, ResMut<Landings>, ResMut<Carried>),
    (mut refusals, places): (Refusals, Places),
    (mut commands, mut changes): (Commands, Deferred<Changes>),
    mut scratch: Local<Scratch>,
) {
    let Scratch { cancelled, signalled, released, aimed, busy, begun } = &mut *scratch;
    let pace = &Pace { melee: &melee, real_time: &real_time, definitions: &definitions };
    let time = time.map(|time| time.delta()).unwrap_or_default();
    for signal in signals.into_iter().flat_map(|signals| signals.into_inner().drain()) {
        match signal {
            SwingSignal::Land(entity) => signalled.insert(entity),
            SwingSignal::Release(entity) => released.insert(entity),
            SwingSignal::Aim(entity, toward) => {
                toward.try_normalize().is_some_and(|toward| aimed.insert(entity, toward).is_none())
            }
            SwingSignal::Cancel(entity) => cancelled.insert(entity),
        };
    }

    let mut askers = fighters.p0();
    for swing @ Swing { attacker, tag, only, .. } in asked.drain(..) {
        let result = swing.order().and_then(|order| match askers.get_mut(attacker) {
            Err(_) => Err(Refusal::AttackerNotFighter),
            Ok(_) if begun.contains_key(&attacker) => Err(Refusal::TooSoon),
            Ok((_, Some(mut swing))) if !cancelled.contains(&attacker) => {
                swing.0.find_saved_move(pace.definitions);
                swing.0.ask_again(order, pace)
            }
            Ok((mut fighter, _)) => {
                let mut new =
                    fighter.operate(&mut commands, |it| Timeline::start(order, it, pace))?;
                count.0 = count.0.wrapping_add(1);
                new.serial = count.0;
                let aim = only.map(|target| Aim { target, serial: new.serial });
                begun.insert(attacker, (new, aim));
                Ok(())
            }
        });
        if let Err(reason) = result {
            refusals.refuse(Request::Swing, attacker, only, reason, tag);
        }
    }

    let is_unsignalled =
        [&*cancelled, signalled, released].iter().all(|it| it.is_empty()) && aimed.is_empty();
    let_time_pass(fighters.p2(), is_unsignalled.then_some(time), &definitions, busy);
    landings.0.reserve(busy.len());

    let mut step = |timeline: &mut Timeline,
                    fighter: &mut SwingerItem,
                    aim: Option<Aim>,
                    commands: &mut Commands| {
        let attacker = fighter.entity;
        if !signalled.is_empty() && signalled.contains(&attacker) {
            timeline.land_now();
        }
        if !released.is_empty() && released.contains(&attacker) {
            timeline.release();
        }
        if let Some(&toward) = aimed.get(&attacker) {
            timeline.aim(toward);
        }
        let tell = |timeline: &mut Timeline, moment| {
            if moment == Moment::Lands && timeline.way().is_some_and(|way| way.travel != 0.0) {
                let Spot { axes, frame, .. } = places.spot_or_origin(attacker);
                timeline.set_out(axes.ahead(), axes.up, |way| frame.way(way).try_normalize());
            }
            // A move that waited behind an aimed swing has its number, but no aim.
            let aim = aim.filter(|aim| aim.serial == timeline.serial && timeline.way().is_none());
            let (timeline, only) = (timeline.clone(), aim.map(|aim| aim.target));
            landings.0.push(Landing {
                moment,
                attacker,
                timeline,
                only,
                finder: Finder::Arc,
                found: None,
                origin: None,
            });
        };
        let course = fighter.operate(commands, |mover| timeline.step(time, mover, pace, tell));
        if let Course::Refused { reason, tag, .. } = course {
            refusals.refuse(Request::Swing, attacker, None, reason, tag);
        }
        carried.extend((timeline.velocity() != Vec3::ZERO).then_some(attacker));
        course
    };
    let mut swingers = fighters.p1();
    for entity in busy.drain(..) {
        let Ok((mut swing, fighter, aim)) = swingers.get_mut(entity) else { continue };
        let fighter = fighter.filter(|_| cancelled.is_empty() || !cancelled.contains(&entity));
        let course = fighter.map_or(Course::Over, |mut it| {
            step(&mut swing.0, &mut it, aim.copied(), &mut commands)
        });
        if let Course::Followed { .. } = course {
            changes.end(entity);
            changes.show(entity, swing.0.clone(), course);
        } else if !course.goes_on() {
            changes.end(entity);
        }
    }
    let mut beginners = fighters.p0();
    for (entity, (mut timeline, aim)) in begun.drain(..) {
        if let Ok((mut fighter, _)) = beginners.get_mut(entity) {
            let course = step(&mut timeline, &mut fighter, aim, &mut commands);
            aim.into_iter().for_each(|aim| _ = commands.entity(entity).try_insert(aim));
            changes.show(entity, timeline, course);
        }
    }
    landings.0.sort_by_cached_key(|landing| landing.timeline.serial);
    cancelled.clear();
    signalled.clear();
    released.clear();
    aimed.clear();
}

type UnderWay<'w, 's> =
    Query<'w, 's, (Entity, &'static mut Swinging, Awareness, Has<Fighter>), Without<Mirror>>;

/// Lets `time` pass for each swing that has nothing else to do, and lists the rest as `busy`. Without
/// a time, all are.
#[inline(never)]
fn let_time_pass(
    mut swings: UnderWay,
    time: Option<Duration>,
    definitions: &Res<Definitions>,
    busy: &mut Vec<Entity>,
) {
    let is_redefined = definitions.is_changed();
    for (entity, mut swing, awareness, is_fighter) in &mut swings {
        if is_redefined || swing.is_changed() {
            swing.0.find_saved_move(definitions);
        }
        if !(is_fighter && time.is_some_and(|time| swing.0.idle(time, &awareness.standing()))) {
            busy.push(entity);
        }
    }
}
