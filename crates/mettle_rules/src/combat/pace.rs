//! Starting a move, paying for it, landing it, and deciding what cuts it short. The plugin and the
//! simulator both skip the ticks in which nothing is due.

use std::time::Duration;

use super::{
    melee::{AttackCost, Readiness},
    mover::{Mover, Pace},
    shape::SwingShape,
    standing::Standing,
    timeline::{Details, Hold, SwingOrder, Timeline},
};
use crate::{
    authored::Phase,
    base::{Refusal, Shared, exact_nanos, nanos, nanos_in, seconds},
};

/// The most at which a move carries its fighter, in m/s. Far more would break the physics.
const FASTEST: f64 = 1000.0;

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
    /// The move that waited cannot be made.
    Refused {
        /// Why.
        reason: Refusal,
        /// The tag of the one that waited.
        tag: u64,
        /// Whether its own move is over. If not, the other was to cut its recovery short.
        over: bool,
    },
}

impl Course {
    /// Whether the timeline still holds a move that is under way.
    pub fn goes_on(self) -> bool {
        matches!(
            self,
            Self::GoesOn | Self::Followed { over: false } | Self::Refused { over: false, .. }
        )
    }
}

/// Something that happens in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// The move begins to charge.
    Charges,
    /// It becomes active, and does what it does.
    Lands,
    /// It is still active, and looks for more to strike.
    Lingers,
}

impl Timeline {
    /// Begins a move, and pays for it.
    pub fn start(mut order: SwingOrder, fighter: &mut Mover, pace: &Pace) -> Result<Self, Refusal> {
        let options = &mut order.options;
        let way = options.find_move(pace.definitions)?;
        *options = options.made_with(way, pace.real_time);
        let costs = fighter.cost_of(options, way, pace)?;
        if !std::mem::replace(&mut options.prepaid, true) {
            fighter.stamina.pay_for_move(costs.stamina, &pace.melee.stamina)?;
        }
        if let Some((name, way)) = options.with_move.zip(way).filter(|(_, way)| way.cooldown > 0.0)
        {
            fighter.cooldowns.get_or_insert_default().to_mut().start(name, way.cooldown);
        }
        let SwingShape { reach, arc, .. } =
            SwingShape::of_move(options, fighter.sheet, fighter.body, way, pace.real_time);
        let mut new = Self {
            elapsed: 0,
            wind_up: 0,
            active: 0,
            duration: 0,
            landed: false,
            serial: 0,
            speed: Some(fighter.standing.speed()),
            way: options.share_move(pace.definitions),
            cut_from: None,
            stride: 0.0,
            details: Shared::new(Details { order, reach, arc, ..Details::default() }),
        };
        [new.wind_up, new.active, new.duration] = new.times(costs.plain, pace);
        Ok(new)
    }

    /// Takes an order that comes while this move is under way. It waits, in place of any that did,
    /// if it continues a combo, or if it has a move that can nearly start.
    pub fn ask_again(&mut self, mut order: SwingOrder, pace: &Pace) -> Result<(), Refusal> {
        let asked = order.options.with_move.ok_or(Refusal::TooSoon)?;
        let opener = self.details.order.opener;
        let is_again = [self.options().with_move, opener].contains(&Some(asked));
        let then = self.way().and_then(|way| way.then).filter(|_| is_again);
        let mut way = order.options.find_move(pace.definitions)?;
        if let Some(then) = then {
            way = pace.definitions.move_called(then);
            order.options.with_move = Some(then);
            order.opener = opener.or(Some(asked));
        }
        let cut_from = way.and_then(|way| way.cancel_from);
        let left = self.end_for(cut_from).saturating_sub(self.elapsed);
        if !self.landed || (then.is_none() && left > nanos(pace.real_time.swing_buffer)) {
            return Err(Refusal::TooSoon);
        }
        self.details.waiting = Some(Box::new(order));
        self.cut_from = cut_from;
        Ok(())
    }

    /// Moves it on by `time`, and shows it to `tell` at each moment. A fighter who cannot act loses it.
    pub fn step(
        &mut self,
        time: Duration,
        fighter: &mut Mover,
        pace: &Pace,
        mut tell: impl FnMut(&mut Self, Moment),
    ) -> Course {
        let (can_act, time) = (fighter.standing.readiness() == Readiness::Ready, nanos_in(time));
        if can_act && !self.advance(time, fighter, pace, &mut tell) {
            return Course::GoesOn;
        }
        let waiting = self.details.waiting.is_some().then(|| self.details.waiting.take());
        let Some(order) = waiting.flatten() else { return Course::Over };
        let late = match self.cut_from.take() {
            None => self.elapsed.saturating_sub(self.duration),
            cut_from => self.elapsed.saturating_sub(self.end_for(cut_from)).min(time),
        };
        match Self::start(*order, fighter, pace) {
            Ok(next) => {
                *self = Self { serial: self.serial, ..next };
                Course::Followed { over: self.advance(late, fighter, pace, &mut tell) }
            }
            Err(reason) => {
                let over = !can_act || self.has_reached(self.duration);
                Course::Refused { reason, tag: order.tag, over }
            }
        }
    }

    /// The nanoseconds that can pass before a [`step`](Self::step) has anything to do, as long as
    /// the fighter stands as it does now.
    #[inline(always)]
    pub(crate) fn due_in(&self, fighter: &Standing) -> u64 {
        if fighter.readiness() != Readiness::Ready || self.speed != Some(fighter.speed()) {
            return 0;
        }
        let next = match self.phase() {
            Phase::WindUp => self.wind_up,
            Phase::Recovery if self.stride == 0.0 => self.end_for(self.cut_from),
            _ => 0,
        };
        next.saturating_sub(self.elapsed)
    }

    /// Lets `time` pass if a step of it would have nothing else to do, and says whether it has.
    #[inline]
    pub fn idle(&mut self, time: Duration, fighter: &Standing) -> bool {
        let is_idle = nanos_in(time) < self.due_in(fighter);
        if is_idle {
            self.skip(time);
        }
        is_idle
    }

    /// Lets less time pass than [`due_in`](Self::due_in) allows.
    #[inline]
    pub(crate) fn skip(&mut self, time: Duration) {
        self.elapsed = self.elapsed.saturating_add(nanos_in(time));
    }

    /// The moment at which it gives way to a move that can cut in after this share of its recovery.
    #[inline]
    pub(super) fn end_for(&self, cut_from: Option<f64>) -> u64 {
        let Some(share) = cut_from else { return self.duration };
        let recovery = seconds(self.duration.saturating_sub(self.active_end()));
        self.active_end().saturating_add(exact_nanos(recovery * share)).min(self.duration)
    }

    /// Says whether the move is over, or gives way to the one that waits.
    fn advance(
        &mut self,
        time: u64,
        fighter: &Mover,
        pace: &Pace,
        tell: &mut impl FnMut(&mut Self, Moment),
    ) -> bool {
        self.keep_speed(fighter.standing.speed());
        let before = self.elapsed;
        self.elapsed = before.saturating_add(time);
        self.stride = 0.0;
        if self.landed && before < self.active_end() {
            self.travel(before, time);
            if self.strikes() {
                tell(self, Moment::Lingers);
            }
        } else if !self.landed && self.has_reached(self.wind_up) {
            self.wait_for_slower_weapon(fighter, pace);
            self.landed = self.has_reached(self.wind_up) && !self.hold_on(tell);
            if self.landed {
                let gain = self.way().map_or(0.0, |way| way.charge.damage - 1.0) * self.charge();
                if gain != 0.0 {
                    self.details.order.options.damage_scale *= 1.0 + gain;
                }
                self.travel(before, time);
                tell(self, Moment::Lands);
            }
        }
        self.landed && self.has_reached(self.end_for(self.cut_from))
    }

    fn has_reached(&self, moment: u64) -> bool {
        !self.details.order.timed_by_game && self.elapsed >= moment
    }

    /// Turns the time past the wind-up into charge, and says whether it can be held for longer still.
    fn hold_on(&mut self, tell: &mut impl FnMut(&mut Self, Moment)) -> bool {
        let room = self.longest_hold().saturating_sub(self.details.charged);
        if self.details.order.hold != Hold::Held || room == 0 {
            return false;
        }
        let held = (self.elapsed - self.wind_up).min(room);
        if self.details.charged == 0 && held > 0 {
            tell(self, Moment::Charges);
        }
        self.details.charged += held;
        self.elapsed -= held;
        held < room
    }

    /// Notes the mean speed of a step of `time` that began at the moment `before`.
    fn travel(&mut self, before: u64, time: u64) {
        let metres = self.way().map_or(0.0, |way| f64::from(way.travel));
        let covered = self.elapsed.min(self.active_end()).saturating_sub(before.max(self.wind_up));
        if metres != 0.0 && covered > 0 && time > 0 {
            let speed = metres * covered as f64 / self.active as f64 / seconds(time);
            self.stride = speed.clamp(-FASTEST, FASTEST) as f32;
        }
    }

    /// Has the rest go at `speed`, so that a slowing holds it back only while that lasts.
    fn keep_speed(&mut self, speed: f32) {
        let before = self.speed.replace(speed).unwrap_or(speed);
        if before != speed && self.options().own_values.is_none() {
            for time in [&mut self.elapsed, &mut self.wind_up, &mut self.active, &mut self.duration]
            {
                *time = exact_nanos(seconds(*time) * f64::from(before) / f64::from(speed));
            }
        }
    }

    /// What the fighter holds by now may be slower than what it began with.
    fn wait_for_slower_weapon(&mut self, fighter: &Mover, pace: &Pace) {
        let cost = fighter.plain_cost(self.options(), self.way());
        let Some(cost) = cost.ok().filter(|_| !self.details.signalled && self.details.charged == 0)
        else {
            return;
        };
        let times @ [.., duration] = self.times(cost, pace);
        if duration > self.duration {
            [self.wind_up, self.active, self.duration] = times;
        }
    }

    /// The wind-up, the active phase and the whole time. An attack with values of its own takes a turn.
    fn times(&self, plain: AttackCost, pace: &Pace) -> [u64; 3] {
        let share = pace.real_time.wind_up_share;
        let phases = self.way().map(|way| way.weapon_phases(share));
        let (wind_up, whole) =
            phases.map_or((share, 1.0), |(wind_up, recovery)| (wind_up, wind_up + recovery));
        let by_weapon = match self.options().own_values {
            Some(_) => pace.real_time.turn_seconds * whole,
            None => pace.real_time.seconds(pace.melee, self.options().weapon_time(plain)),
        };
        let wind_up = if whole > 0.0 { by_weapon * (wind_up / whole) } else { 0.0 };
        let own = self.way().map(|way| way.seconds).unwrap_or_default();
        let speed = self.speed.map_or(1.0, f64::from);
        let [own_wind_up, active, own_recovery] = [own.wind_up, Some(own.active), own.recovery]
            .map(|seconds| seconds.map_or(0, |seconds| exact_nanos(seconds / speed)));
        let whole = [own_wind_up, active, own_recovery].into_iter();
        [
            exact_nanos(wind_up).saturating_add(own_wind_up),
            active,
            whole.fold(exact_nanos(by_weapon), u64::saturating_add),
        ]
    }
}
