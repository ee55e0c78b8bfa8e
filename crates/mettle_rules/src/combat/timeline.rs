//! The course of a swing: wind-up, landing, recovery, and the swing that waits for its end.

use super::melee::{AttackCost, AttackOptions, FighterView};
use crate::{
    authored::{Definitions, Effects, MeleeRules, RealTimeRules},
    base::{Name, Refusal, derives::*},
    sheet::speed_under,
};

/// What the time of a swing follows.
#[derive(Clone, Copy, Debug)]
pub struct Pace<'a> {
    melee: &'a MeleeRules,
    real_time: &'a RealTimeRules,
    definitions: &'a Definitions,
}

impl<'a> Pace<'a> {
    /// The pace under these rules and moves.
    pub fn new(
        melee: &'a MeleeRules,
        real_time: &'a RealTimeRules,
        definitions: &'a Definitions,
    ) -> Self {
        Self { melee, real_time, definitions }
    }

    /// The wind-up and the whole time of an attack, in seconds. One with values of its own takes a turn.
    fn times(&self, options: &AttackOptions, cost: AttackCost) -> (f32, f32) {
        let share = self.real_time.wind_up_share;
        let phases = options.find_move(self.definitions).map(|way| way.phases(share));
        let (wind_up, whole) =
            phases.map_or((share, 1.0), |(first, second)| (first, first + second));
        let seconds = match options.own_values {
            Some(_) => self.real_time.turn_seconds * whole,
            None => self.real_time.seconds(self.melee, cost.action_points),
        };
        (seconds * (wind_up / whole), seconds)
    }
}

/// A swing that is asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SwingOrder {
    /// The options of the attack on each target.
    pub options: AttackOptions,
    /// Whether the game says when it lands, in place of its action points.
    pub timed_by_game: bool,
    /// The caller's tag.
    pub tag: u64,
    /// The move that was asked for, if a combo has put another in its place.
    opener: Option<Name>,
}

impl SwingOrder {
    /// An order with these parts.
    pub fn new(options: AttackOptions, timed_by_game: bool, tag: u64) -> Self {
        Self { options, timed_by_game, tag, opener: None }
    }
}

/// What a step of time did to a swing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SwingProgress {
    /// Whether it landed in this step.
    pub landed: bool,
    /// Whether it is over.
    pub over: bool,
}

/// A swing from its start to the end of its recovery. Its times are in seconds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SwingState {
    elapsed: f32,
    wind_up: f32,
    duration: f32,
    landed: bool,
    timed_by_game: bool,
    /// Whether the game has said that it lands now.
    signalled: bool,
    options: AttackOptions,
    /// The caller's tag.
    pub tag: u64,
    /// For the caller, to order the swings that land together.
    pub serial: u64,
    /// The first move of the combo that it is in.
    opener: Option<Name>,
    waiting: Option<SwingOrder>,
    /// The speed that effects gave its fighter when its times were last set.
    speed: Option<f32>,
}

impl SwingState {
    /// Begins a swing, and pays for it from the `attacker`'s stamina.
    pub fn start(
        order: SwingOrder,
        attacker: &mut FighterView,
        pace: &Pace,
    ) -> Result<Self, Refusal> {
        let SwingOrder { options, timed_by_game, tag, opener } = order;
        let mut options = options.prepared(pace.definitions, pace.real_time)?;
        let cost = options.cost(Some(attacker))?;
        if !std::mem::replace(&mut options.prepaid, true) {
            attacker.stamina.exert(cost.stamina, &pace.melee.stamina);
        }
        let (wind_up, duration) = pace.times(&options, cost);
        Ok(Self { wind_up, duration, timed_by_game, options, tag, opener, ..Self::default() })
    }

    /// Takes an order that comes while this swing is under way. It waits, in place of any that did,
    /// if it continues a combo, or if it has a move and the recovery is nearly over.
    pub fn ask_again(&mut self, mut order: SwingOrder, pace: &Pace) -> Result<(), Refusal> {
        let asked = order.options.with_move.ok_or(Refusal::TooSoon)?;
        pace.definitions.move_called(asked).ok_or(Refusal::UnknownMove)?;
        let is_again = [self.options.with_move, self.opener].contains(&Some(asked));
        let then = self.options.find_move(pace.definitions).and_then(|way| way.then);
        match then.filter(|_| is_again) {
            _ if !self.landed => return Err(Refusal::TooSoon),
            Some(then) => {
                (order.options.with_move, order.opener) = (Some(then), self.opener.or(Some(asked)))
            }
            None if self.duration - self.elapsed <= pace.real_time.swing_buffer => {}
            None => return Err(Refusal::TooSoon),
        }
        self.waiting = Some(order);
        Ok(())
    }

    /// Has the rest of it go at the speed that its fighter's `effects` give now, so that a slowing
    /// holds it back only while that lasts. Call this before each step.
    #[inline]
    pub fn keep_pace(&mut self, effects: Option<&Effects>) {
        let speed = effects.map_or(1.0, |effects| speed_under(&effects.active) as f32);
        let before = self.speed.replace(speed).unwrap_or(speed);
        if before != speed && self.options.own_values.is_none() {
            for time in [&mut self.elapsed, &mut self.wind_up, &mut self.duration] {
                *time *= before / speed;
            }
        }
    }

    /// Moves it on by `seconds`. The `attacker` is looked at only when it is about to land.
    #[inline]
    pub fn advance<'a>(
        &mut self,
        seconds: f32,
        pace: &Pace,
        attacker: impl FnOnce() -> Option<FighterView<'a>>,
    ) -> SwingProgress {
        self.elapsed += seconds;
        let landed = !self.landed && !self.is_before(self.wind_up) && self.land(pace, attacker());
        SwingProgress { landed, over: !self.is_before(self.duration) }
    }

    /// The order that has waited for the end of this swing, and the seconds by which that has passed.
    /// Start it, and advance it by those.
    pub fn next(&self) -> Option<(SwingOrder, f32)> {
        self.waiting.map(|order| (order, (self.elapsed - self.duration).max(0.0)))
    }

    /// Ends the wind-up, so that it lands at the next step. One that the game times is then over,
    /// unless it has a move.
    pub fn land_now(&mut self) {
        if !self.landed {
            let recovers = !self.timed_by_game || self.options.with_move.is_some();
            let recovery = if recovers { self.duration - self.wind_up } else { 0.0 };
            (self.wind_up, self.duration) = (self.elapsed, self.elapsed + recovery);
        }
        (self.timed_by_game, self.signalled) = (false, true);
    }

    /// Ends it at the next step, with any swing that waits. If it has not landed, it never does.
    pub fn cancel(&mut self) {
        (self.landed, self.timed_by_game, self.duration) = (true, false, f32::NEG_INFINITY);
        self.waiting = None;
    }

    /// Whether it has been cancelled, so that another can start in its place.
    pub fn is_cancelled(&self) -> bool {
        self.duration == f32::NEG_INFINITY
    }

    /// The options of the attack on each target, prepared and paid for.
    pub fn options(&self) -> &AttackOptions {
        &self.options
    }

    /// How far the wind-up has come, from 0 to 1.
    pub fn wind_up(&self) -> f32 {
        if self.landed { 1.0 } else { share(self.elapsed, self.wind_up) }
    }

    /// How far the recovery has come, from 0 to 1; `None` before the swing lands.
    pub fn recovery(&self) -> Option<f32> {
        self.landed.then(|| share(self.elapsed - self.wind_up, self.duration - self.wind_up))
    }

    /// Its whole time, in seconds.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// Written so that a NaN from the inspector ends the swing.
    #[inline]
    fn is_before(&self, moment: f32) -> bool {
        self.timed_by_game || self.elapsed < moment
    }

    #[cold]
    fn land(&mut self, pace: &Pace, attacker: Option<FighterView>) -> bool {
        // What it holds by now may be slower than what it began with.
        let cost =
            attacker.filter(|_| !self.signalled).and_then(|it| self.options.cost(Some(&it)).ok());
        let slower =
            cost.map(|cost| pace.times(&self.options, cost)).filter(|it| it.1 > self.duration);
        (self.wind_up, self.duration) = slower.unwrap_or((self.wind_up, self.duration));
        self.landed = !self.is_before(self.wind_up);
        self.landed
    }
}

fn share(part: f32, whole: f32) -> f32 {
    if part < whole { (part / whole).max(0.0) } else { 1.0 }
}
