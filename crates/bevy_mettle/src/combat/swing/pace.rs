//! Starting swings, and taking them through wind-up and recovery.

use bevy::{
    ecs::{entity::EntityIndexMap, system::SystemParam},
    prelude::*,
};
use mettle_rules::{
    effects::Effects,
    melee::{Fighter, MeleeRules, Readiness, Stamina},
    plumbing::{Pace, SwingOrder, SwingState},
    real_time::RealTimeRules,
    refusal::Refusal,
};

use super::{Landings, Swing, SwingCount, SwingSignal, Swinging};
use crate::{
    base::{Refusals, Request, Requests},
    combat::melee::{Fighters, Recovering},
    life::Awareness,
};

/// This tick's requests. It is empty between ticks.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct AskedSwings(Vec<Swing>);

/// A swing that begins in this tick.
struct Beginning {
    swing: SwingState,
    /// What its fighter has left after paying for it.
    stamina: Stamina,
    /// The time that it has had by the end of the tick.
    seconds: f32,
}

/// Buffers that are empty between ticks.
#[derive(Default)]
pub(super) struct Scratch {
    begun: EntityIndexMap<Beginning>,
    to_land: Vec<Entity>,
    /// Swings that have waited for one that is now over, each after the serial of that.
    next: Vec<(u64, Entity, SwingOrder, f32)>,
}

#[derive(SystemParam)]
pub(super) struct Pacing<'w> {
    time: Option<Res<'w, Time>>,
    melee: Res<'w, MeleeRules>,
    real_time: Res<'w, RealTimeRules>,
    count: ResMut<'w, SwingCount>,
    landings: ResMut<'w, Landings>,
}

pub(super) fn pace_swings(
    (mut asked, mut signals): (ResMut<AskedSwings>, Requests<SwingSignal>),
    mut swings: Query<(Entity, &mut Swinging, Awareness, Has<Fighter>)>,
    mut all: ParamSet<(Fighters, Query<&mut Stamina>)>,
    (recovering, effects): (Query<&Recovering>, Query<&Effects>),
    mut pacing: Pacing,
    mut refusals: Refusals,
    mut commands: Commands,
    mut scratch: Local<Scratch>,
) {
    let Pacing { time, melee, real_time, count, landings } = &mut pacing;
    let (Scratch { begun, to_land, next }, fighters) = (&mut *scratch, all.p0());
    let pace = &Pace::new(melee, real_time, &fighters.definitions);
    let seconds = time.as_ref().map_or(0.0, |time| time.delta_secs());
    let mut begin = |attacker, order, seconds| {
        if recovering.get(attacker).is_ok_and(Recovering::is_under_way) {
            return Err(Refusal::TooSoon);
        }
        let mut view = fighters.view(attacker).ok_or(Refusal::AttackerNotFighter)?;
        let mut swing = SwingState::start(order, &mut view, pace)?;
        swing.keep_pace(effects.get(attacker).ok());
        count.0 = count.0.wrapping_add(1);
        swing.serial = count.0;
        Ok(Beginning { swing, stamina: view.stamina, seconds })
    };
    // Says whether the swing is over.
    let mut advance = |attacker, swing: &mut SwingState, seconds| {
        let progress = swing.advance(seconds, pace, || fighters.view(attacker));
        if progress.landed {
            landings.add(attacker, swing);
        }
        progress.over
    };

    for signal in signals.drain() {
        match signal {
            SwingSignal::Land(entity) => to_land.push(entity),
            SwingSignal::Cancel(entity) => {
                swings.get_mut(entity).into_iter().for_each(|(_, mut swing, ..)| swing.0.cancel());
            }
        }
    }
    for Swing { attacker, options, timed_by_game, tag } in asked.drain(..) {
        let order = SwingOrder::new(options, timed_by_game, tag);
        let result = match swings.get_mut(attacker) {
            _ if begun.contains_key(&attacker) => Err(Refusal::TooSoon),
            Ok((_, mut swing, ..)) if !swing.0.is_cancelled() => swing.0.ask_again(order, pace),
            _ => begin(attacker, order, seconds).map(|new| _ = begun.insert(attacker, new)),
        };
        if let Err(reason) = result {
            refusals.refuse(Request::Swing, attacker, None, reason, tag);
        }
    }
    for entity in to_land.drain(..) {
        if let Some(new) = begun.get_mut(&entity) {
            new.swing.land_now();
        } else if let Ok((_, mut swing, ..)) = swings.get_mut(entity) {
            swing.0.land_now();
        }
    }

    swings.iter_mut().for_each(|(entity, mut swing, awareness, is_fighter)| {
        let able = is_fighter && awareness.readiness() == Readiness::Ready;
        swing.0.keep_pace(awareness.effects);
        if !able || advance(entity, &mut swing.0, seconds) {
            commands.entity(entity).try_remove::<Swinging>();
            next.extend(swing.0.next().map(|(order, late)| (swing.0.serial, entity, order, late)));
        }
    });
    next.sort_unstable_by_key(|&(serial, ..)| serial);
    for (_, attacker, order, late) in next.drain(..) {
        match begin(attacker, order, late) {
            Ok(new) => _ = begun.insert(attacker, new),
            Err(reason) => refusals.refuse(Request::Swing, attacker, None, reason, order.tag),
        }
    }
    for (&entity, Beginning { swing, seconds, .. }) in begun.iter_mut() {
        let over = advance(entity, swing, *seconds);
        let mut fighter = commands.entity(entity);
        // One that is over at once is still there for a moment, for the game's observers.
        fighter.try_insert(Swinging(std::mem::take(swing)));
        if over {
            fighter.try_remove::<Swinging>();
        }
    }

    let mut staminas = all.p1();
    for (entity, new) in begun.drain(..) {
        staminas.get_mut(entity).into_iter().for_each(|mut own| _ = own.set_if_neq(new.stamina));
    }
}
