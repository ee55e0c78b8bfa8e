//! Starting swings, and taking them through wind-up and recovery.

use bevy::{
    ecs::{entity::EntityHashMap, system::SystemParam},
    prelude::*,
};
use mettle_rules::{
    melee::{AttackCost, AttackOptions, Fighter, MeleeRules, Readiness, Stamina},
    real_time::RealTimeRules,
    refusal::Refusal,
};

use super::{Swing, SwingCount, SwingSignal, Swinging, land::Landings};
use crate::{
    harm::Awareness,
    melee::{Fighters, Recovering},
    requests::{Refusals, Request, Requests},
};

/// This tick's requests. It is empty between ticks.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct AskedSwings(Vec<Swing>);

#[derive(SystemParam)]
pub(super) struct Pacer<'w, 's> {
    fighters: ParamSet<'w, 's, (Fighters<'static, 'static>, Query<'w, 's, &'static mut Stamina>)>,
    recovering: Query<'w, 's, &'static Recovering>,
    melee: Res<'w, MeleeRules>,
    real_time: Res<'w, RealTimeRules>,
    count: ResMut<'w, SwingCount>,
    landings: ResMut<'w, Landings>,
}

impl Pacer<'_, '_> {
    fn cost(&mut self, attacker: Entity, options: &AttackOptions) -> Result<AttackCost, Refusal> {
        let fighters = self.fighters.p0();
        let view = fighters.view(attacker, Entity::PLACEHOLDER, false);
        options.cost(Some(&view.ok_or(Refusal::AttackerNotFighter)?))
    }

    /// Gives `swing` the time that `cost` comes to. One with values of its own takes a turn.
    fn time(&self, swing: &mut Swinging, cost: AttackCost) {
        let seconds = match swing.options.own_values {
            Some(_) => self.real_time.turn_seconds,
            None => self.real_time.seconds(&self.melee, cost.action_points),
        };
        if seconds > swing.duration {
            (swing.wind_up, swing.duration) = (seconds * self.real_time.wind_up_share, seconds);
        }
    }

    fn start(&mut self, asked: Swing, busy: bool) -> Result<Swinging, Refusal> {
        let Swing { attacker, mut options, timed_by_game, tag } = asked;
        if busy || self.recovering.get(attacker).is_ok_and(Recovering::is_under_way) {
            return Err(Refusal::TooSoon);
        }
        let cost = self.cost(attacker, &options)?;
        if let Some(mut stamina) =
            self.fighters.p1().get_mut(attacker).ok().filter(|_| !options.prepaid)
        {
            stamina.exert(cost.stamina, &self.melee.stamina);
        }
        options.prepaid = true;
        self.count.0 = self.count.0.wrapping_add(1);
        let mut swing = Swinging { timed_by_game, options, tag, serial: self.count.0, ..default() };
        self.time(&mut swing, cost);
        Ok(swing)
    }

    /// Moves a swing on by `seconds`, and says whether it is still under way.
    #[inline]
    fn advance(&mut self, attacker: Entity, swing: &mut Swinging, seconds: f32) -> bool {
        swing.elapsed += seconds;
        if !swing.landed && !swing.is_before(swing.wind_up) {
            self.land(attacker, swing);
        }
        swing.is_before(swing.duration)
    }

    #[cold]
    fn land(&mut self, attacker: Entity, swing: &mut Swinging) {
        // What it holds by now may be slower than what it began with.
        if !swing.signalled
            && let Ok(cost) = self.cost(attacker, &swing.options)
        {
            self.time(swing, cost);
        }
        swing.landed = !swing.is_before(swing.wind_up);
        if swing.landed {
            self.landings.add(attacker, swing);
        }
    }
}

impl Swinging {
    /// Written so that a NaN from the inspector ends the swing.
    #[inline]
    fn is_before(&self, moment: f32) -> bool {
        self.timed_by_game || self.elapsed < moment
    }

    fn land_now(&mut self) {
        if !self.landed {
            let recovery = if self.timed_by_game { 0.0 } else { self.duration - self.wind_up };
            (self.wind_up, self.duration) = (self.elapsed, self.elapsed + recovery);
        }
        (self.timed_by_game, self.signalled) = (false, true);
    }

    fn cancel(&mut self) {
        (self.landed, self.timed_by_game, self.duration) = (true, false, f32::NEG_INFINITY);
    }

    fn is_cancelled(&self) -> bool {
        self.duration == f32::NEG_INFINITY
    }
}

pub(super) fn pace_swings(
    time: Option<Res<Time>>,
    (mut asked, mut signals): (ResMut<AskedSwings>, Requests<SwingSignal>),
    mut swings: Query<(Entity, &mut Swinging, Awareness, Has<Fighter>)>,
    mut pacer: Pacer,
    mut refusals: Refusals,
    mut commands: Commands,
    (mut begun, mut to_land): (Local<Begun>, Local<Vec<Entity>>),
) {
    for signal in signals.drain() {
        match signal {
            SwingSignal::Land(entity) => to_land.push(entity),
            SwingSignal::Cancel(entity) => {
                swings.get_mut(entity).into_iter().for_each(|(_, mut swing, ..)| swing.cancel());
            }
        }
    }
    for asked in asked.drain(..) {
        let attacker = asked.attacker;
        let busy = begun.positions.contains_key(&attacker)
            || swings.get(attacker).is_ok_and(|(_, swing, ..)| !swing.is_cancelled());
        match pacer.start(asked, busy) {
            Ok(swing) => begun.add(attacker, swing),
            Err(reason) => refusals.refuse(Request::Swing, attacker, None, reason, asked.tag),
        }
    }
    for entity in to_land.drain(..) {
        if let Some(position) = begun.positions.get(&entity).copied() {
            begun.swings[position].1.land_now();
        } else if let Ok((_, mut swing, ..)) = swings.get_mut(entity) {
            swing.land_now();
        }
    }

    let seconds = time.map_or(0.0, |time| time.delta_secs());
    swings.iter_mut().for_each(|(entity, mut swing, awareness, is_fighter)| {
        let able = is_fighter && awareness.readiness() == Readiness::Ready;
        if !(able && pacer.advance(entity, &mut swing, seconds)) {
            commands.entity(entity).try_remove::<Swinging>();
        }
    });
    begun.positions.clear();
    for (entity, mut swing) in begun.swings.drain(..) {
        let under_way = pacer.advance(entity, &mut swing, seconds);
        let mut fighter = commands.entity(entity);
        // One that is over at once is still there for a moment, for the game's observers.
        fighter.try_insert(swing);
        if !under_way {
            fighter.try_remove::<Swinging>();
        }
    }
}

/// The swings that begin in this tick.
#[derive(Default)]
pub(super) struct Begun {
    swings: Vec<(Entity, Swinging)>,
    positions: EntityHashMap<usize>,
}

impl Begun {
    fn add(&mut self, attacker: Entity, swing: Swinging) {
        self.positions.insert(attacker, self.swings.len());
        self.swings.push((attacker, swing));
    }
}
