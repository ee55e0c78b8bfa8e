//! The one clock of a move: it starts it, pays for it, lands it, and decides what cuts it short.
//!
//! ```text
//! ask ─► wind-up ─► the blow lands ─► recovery ─► the move that waited, if any
//! ```
//!
//! Times are whole nanoseconds, so that one long step ends where many short ones do. The plugin
//! steps it in each tick, and the simulator skips the ticks in which nothing is due.

use std::time::Duration;

use super::{
    melee::{AttackCost, AttackOptions, Readiness, Stamina},
    standing::Standing,
};
use crate::{
    authored::{Definitions, MeleeRules, Move, RealTimeRules},
    base::{Name, Refusal, as_seconds, derives::*, exact_nanos, nanos, nanos_in, seconds},
    sheet::CombatSheet,
};

/// The rules and the moves that a timeline follows.
#[derive(Clone, Copy, Debug)]
pub struct Pace<'a> {
    /// For the action points of a turn, and for stamina.
    pub melee: &'a MeleeRules,
    /// For the length of a turn, and the share of the wind-up.
    pub real_time: &'a RealTimeRules,
    /// Where moves are found.
    pub definitions: &'a Definitions,
}

/// The fighter whose time a timeline keeps.
#[derive(Clone, Copy, Debug)]
pub struct Mover<'a> {
    /// Its derived values.
    pub sheet: &'a CombatSheet,
    /// How it stands.
    pub standing: Standing<'a>,
    /// A copy of its stamina, from which moves are paid. The caller stores it afterwards.
    pub stamina: Stamina,
}

impl Mover<'_> {
    fn cost_of(&self, options: &AttackOptions) -> Result<AttackCost, Refusal> {
        options.cost_to(self.sheet, self.standing.readiness())
    }
}

/// A move that is asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SwingOrder {
    /// The options of the attack on each target.
    pub options: AttackOptions,
    /// Whether the game says when it lands, in place of its action points.
    pub timed_by_game: bool,
    /// The caller's tag.
    pub tag: u64,
    /// The move that was asked for, if a combo has put another in its place.
    pub opener: Option<Name>,
}

/// Where a step has left a timeline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Course {
    /// Its move is still under way.
    GoesOn,
    /// Its move is over or was cut short, and the fighter is free.
    Over,
    /// Its move is over, and it now holds the one that waited. That may be over at once too.
    Followed {
        /// Whether it is.
        over: bool,
    },
    /// Its move is over, and the one that waited cannot be made.
    Refused {
        /// Why.
        reason: Refusal,
        /// The tag of the one that waited.
        tag: u64,
    },
}

impl Course {
    /// Whether the timeline still holds a move that is under way.
    pub fn goes_on(self) -> bool {
        matches!(self, Self::GoesOn | Self::Followed { over: false })
    }
}

/// One move, from its start to the end of its recovery.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Timeline {
    #[serde(with = "as_seconds")]
    elapsed: u64,
    #[serde(with = "as_seconds")]
    wind_up: u64,
    #[serde(with = "as_seconds")]
    duration: u64,
    landed: bool,
    timed_by_game: bool,
    /// Whether the game has said that it lands now.
    signalled: bool,
    options: AttackOptions,
    /// The caller's tag.
    pub tag: u64,
    /// For the caller, to order the blows that land together. A move that waited keeps it.
    pub serial: u64,
    /// The first move of the combo that it is in.
    opener: Option<Name>,
    waiting: Option<SwingOrder>,
    /// The speed that effects gave its fighter when its times were last set.
    speed: Option<f32>,
    /// Its move as that was defined at the start, so that no later edit reaches it.
    way: Option<Move>,
}

impl Timeline {
    /// Begins a move, and pays for it.
    pub fn start(order: SwingOrder, fighter: &mut Mover, pace: &Pace) -> Result<Self, Refusal> {
        let SwingOrder { options, timed_by_game, tag, opener } = order;
        let way = options.find_move(pace.definitions)?;
        let mut options = options.made_with(way, pace.real_time);
        let cost = fighter.cost_of(&options)?;
        if !std::mem::replace(&mut options.prepaid, true) {
            fighter.stamina.exert(cost.stamina, &pace.melee.stamina);
        }
        let (speed, way) = (Some(fighter.standing.speed()), way.cloned());
        let mut new = Self { timed_by_game, options, tag, opener, speed, way, ..Self::default() };
        (new.wind_up, new.duration) = new.times(cost, pace);
        Ok(new)
    }

    /// The recovery of an attack that has landed at once, and takes `seconds` in all.
    pub fn recovering(seconds: f32) -> Self {
        Self { duration: exact_nanos(seconds), landed: true, ..Self::default() }
    }

    /// Takes an order that comes while this move is under way. It waits, in place of any that did,
    /// if it continues a combo, or if it has a move and the recovery is nearly over.
    pub fn ask_again(&mut self, mut order: SwingOrder, pace: &Pace) -> Result<(), Refusal> {
        let asked = order.options.with_move.ok_or(Refusal::TooSoon)?;
        order.options.find_move(pace.definitions)?;
        let is_again = [self.options.with_move, self.opener].contains(&Some(asked));
        let then = self.way.as_ref().and_then(|way| way.then).filter(|_| is_again);
        let left = self.duration.saturating_sub(self.elapsed);
        if !self.landed || (then.is_none() && left > nanos(pace.real_time.swing_buffer)) {
            return Err(Refusal::TooSoon);
        }
        if then.is_some() {
            order.options.with_move = then;
            order.opener = self.opener.or(Some(asked));
        }
        self.waiting = Some(order);
        Ok(())
    }

    /// Moves it on by `time`, and hands it to `land` at each blow. A fighter who cannot act loses it.
    pub fn step(
        &mut self,
        time: Duration,
        fighter: &mut Mover,
        pace: &Pace,
        mut land: impl FnMut(&Self),
    ) -> Course {
        let can_act = fighter.standing.readiness() == Readiness::Ready;
        if can_act && !self.advance(nanos_in(time), fighter, pace, &mut land) {
            return Course::GoesOn;
        }
        let Some(order) = self.waiting else { return Course::Over };
        let late = self.elapsed.saturating_sub(self.duration);
        match Self::start(order, fighter, pace) {
            Ok(next) => {
                *self = Self { serial: self.serial, ..next };
                Course::Followed { over: self.advance(late, fighter, pace, &mut land) }
            }
            Err(reason) => Course::Refused { reason, tag: order.tag },
        }
    }

    /// The nanoseconds that can pass before a [`step`](Self::step) has anything to do, as long as
    /// the fighter stands as it does now.
    pub(crate) fn due_in(&self, fighter: &Standing) -> u64 {
        if fighter.readiness() != Readiness::Ready || self.speed != Some(fighter.speed()) {
            return 0;
        }
        let next = if self.landed { self.duration } else { self.wind_up };
        next.saturating_sub(self.elapsed)
    }

    /// Lets less time pass than [`due_in`](Self::due_in) allows.
    pub(crate) fn skip(&mut self, time: Duration) {
        self.elapsed = self.elapsed.saturating_add(nanos_in(time));
    }

    /// Ends the wind-up, so that it lands at the next step. One that the game times is then over,
    /// unless it has a move.
    pub fn land_now(&mut self) {
        if !self.landed {
            let recovers = !self.timed_by_game || self.options.with_move.is_some();
            let recovery = if recovers { self.duration.saturating_sub(self.wind_up) } else { 0 };
            self.wind_up = self.elapsed;
            self.duration = self.elapsed.saturating_add(recovery);
        }
        self.timed_by_game = false;
        self.signalled = true;
    }

    /// Looks its move up, if it comes from a save that holds only the name.
    pub fn find_saved_move(&mut self, definitions: &Definitions) {
        if self.way.is_none() && self.options.with_move.is_some() {
            self.way = self.options.find_move(definitions).ok().flatten().cloned();
        }
    }

    /// The options of the attack on each target, with its move, and paid for.
    pub fn options(&self) -> &AttackOptions {
        &self.options
    }

    /// Its move, if it has one.
    pub fn way(&self) -> Option<&Move> {
        self.way.as_ref()
    }

    /// How far the wind-up has come, from 0 to 1.
    pub fn wind_up(&self) -> f32 {
        if self.landed { 1.0 } else { share(self.elapsed, self.wind_up) }
    }

    /// How far the recovery has come, from 0 to 1; `None` before the blow lands.
    pub fn recovery(&self) -> Option<f32> {
        let [part, whole] = [self.elapsed, self.duration].map(|it| it.saturating_sub(self.wind_up));
        self.landed.then(|| share(part, whole))
    }

    /// Its whole time, in seconds.
    pub fn duration(&self) -> f32 {
        seconds(self.duration) as f32
    }

    /// Says whether the move is over.
    fn advance(
        &mut self,
        time: u64,
        fighter: &Mover,
        pace: &Pace,
        land: &mut impl FnMut(&Self),
    ) -> bool {
        self.keep_speed(fighter.standing.speed());
        self.elapsed = self.elapsed.saturating_add(time);
        if !self.landed && self.has_reached(self.wind_up) {
            self.wait_for_slower_weapon(fighter, pace);
            self.landed = self.has_reached(self.wind_up);
            if self.landed {
                land(self);
            }
        }
        self.has_reached(self.duration)
    }

    fn has_reached(&self, moment: u64) -> bool {
        !self.timed_by_game && self.elapsed >= moment
    }

    /// Has the rest go at `speed`, so that a slowing holds it back only while that lasts.
    fn keep_speed(&mut self, speed: f32) {
        let before = self.speed.replace(speed).unwrap_or(speed);
        if before != speed && self.options.own_values.is_none() {
            for time in [&mut self.elapsed, &mut self.wind_up, &mut self.duration] {
                *time = exact_nanos(seconds(*time) * f64::from(before) / f64::from(speed));
            }
        }
    }

    /// What the fighter holds by now may be slower than what it began with.
    fn wait_for_slower_weapon(&mut self, fighter: &Mover, pace: &Pace) {
        let Some(cost) = fighter.cost_of(&self.options).ok().filter(|_| !self.signalled) else {
            return;
        };
        let (wind_up, duration) = self.times(cost, pace);
        if duration > self.duration {
            self.wind_up = wind_up;
            self.duration = duration;
        }
    }

    /// The wind-up and the whole time. An attack with values of its own takes a turn.
    fn times(&self, cost: AttackCost, pace: &Pace) -> (u64, u64) {
        let share = pace.real_time.wind_up_share;
        let phases = self.way.as_ref().map(|way| way.phases(share));
        let (wind_up, whole) =
            phases.map_or((share, 1.0), |(wind_up, recovery)| (wind_up, wind_up + recovery));
        let seconds = match self.options.own_values {
            Some(_) => pace.real_time.turn_seconds * whole,
            None => pace.real_time.seconds(pace.melee, cost.action_points),
        };
        (exact_nanos(seconds * (wind_up / whole)), exact_nanos(seconds))
    }
}

fn share(part: u64, whole: u64) -> f32 {
    if part < whole { (part as f64 / whole as f64) as f32 } else { 1.0 }
}
