//! The one clock of a move.
//!
//! ```text
//! ask ─► wind-up ─► held, while it charges ─► active ─► recovery ─► the move that waited, if any
//! ```
//!
//! Times are whole nanoseconds, so that one long step ends where many short ones do. This module
//! says where a move stands, and `pace` moves it on.

mod saved;

use std::time::Duration;

use glam::Vec3;

use super::melee::AttackOptions;
use crate::{
    authored::{Definitions, Landing, Move, Phase},
    base::{Name, Shared, derives::*, exact_nanos, nanos, nanos_in, seconds},
};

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
    /// Whether it waits at the end of its wind-up, to charge.
    pub hold: Hold,
    /// The way that it travels and shoots, if that is not ahead.
    pub toward: Option<Vec3>,
}

/// Whether the button of a move is down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hold {
    /// It was not asked for as a held move.
    #[default]
    Tapped,
    /// It is down.
    Held,
    /// It has been let go.
    Released,
}

impl Hold {
    fn release(&mut self) {
        if *self == Self::Held {
            *self = Self::Released;
        }
    }
}

/// One move, from its start to the end of its recovery. Each tick reads all that are under way, so
/// what it does not need for that lies apart.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "saved::Timeline", into = "saved::Timeline")]
pub struct Timeline {
    /// Without the time for which it was held.
    pub(super) elapsed: u64,
    pub(super) wind_up: u64,
    /// The length of its active phase.
    pub(super) active: u64,
    pub(super) duration: u64,
    pub(super) landed: bool,
    /// For the caller, to order the blows that land together. A move that waited keeps it.
    pub serial: u64,
    /// The speed that effects gave its fighter when its times were last set.
    pub(super) speed: Option<f32>,
    /// Its move as that was defined at the start, so that no later edit reaches it.
    pub(super) way: Option<Shared<Move>>,
    /// The share of its recovery after which the move that waits cuts it short, if that can.
    pub(super) cut_from: Option<f64>,
    /// The speed at which its last step carried its fighter along its heading, in m/s.
    pub(super) stride: f32,
    pub(super) details: Shared<Details>,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Details {
    /// What was asked for. Its options have its move, and are paid for.
    pub order: SwingOrder,
    /// Whether the game has said that it lands now.
    pub signalled: bool,
    pub waiting: Option<Box<SwingOrder>>,
    /// How long it has been held.
    pub charged: u64,
    /// The level way that it travels, of length 1.
    pub heading: Vec3,
    /// In metres, as it was at the start.
    pub reach: f32,
    /// In degrees.
    pub arc: f32,
}

/// How far a move has come, for animation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The phase that it is in.
    pub phase: Phase,
    /// How much of that phase has passed, from 0 to 1.
    pub share: f32,
}

impl Timeline {
    /// The recovery of an attack that has landed at once, and takes `seconds` in all.
    pub fn recovering(seconds: f32) -> Self {
        Self { duration: exact_nanos(seconds), landed: true, ..Self::default() }
    }

    /// Lets go of a held move, and of one that waits. It lands once its wind-up is over.
    pub fn release(&mut self) {
        let Details { order, waiting, .. } = &mut *self.details;
        order.hold.release();
        waiting.iter_mut().for_each(|order| order.hold.release());
    }

    /// Has it shoot and travel this way, of length 1, unless it has landed already.
    pub fn aim(&mut self, toward: Vec3) {
        if !self.landed {
            self.details.order.toward = Some(toward);
        }
    }

    /// Fixes the way that it travels, as it lands, for a fighter with these axes. `in_plane` keeps
    /// the part of a way that the game has room for.
    pub fn set_out(&mut self, forward: Vec3, up: Vec3, in_plane: impl Fn(Vec3) -> Option<Vec3>) {
        let Details { order: SwingOrder { toward, .. }, heading, .. } = &mut *self.details;
        *toward = toward.and_then(in_plane);
        let level = toward.and_then(|way| (way - up * way.dot(up)).try_normalize());
        *heading = level.unwrap_or(forward);
    }

    /// Lets go of a held move. Of any other it ends the wind-up, so that it lands at the next step.
    /// One that the game times is then over, unless it has a move.
    pub fn land_now(&mut self) {
        self.release();
        let Details { order, signalled, .. } = &mut *self.details;
        if order.hold != Hold::Tapped && !order.timed_by_game {
            return;
        }
        if !self.landed {
            let recovers = !order.timed_by_game || order.options.with_move.is_some();
            let rest = if recovers { self.duration.saturating_sub(self.wind_up) } else { 0 };
            self.wind_up = self.elapsed;
            self.duration = self.elapsed.saturating_add(rest);
        }
        order.timed_by_game = false;
        *signalled = true;
    }

    /// Looks its move up, if it comes from a save that holds only the name.
    pub fn find_saved_move(&mut self, definitions: &Definitions) {
        if self.way.is_none() {
            self.way = self.options().share_move(definitions);
        }
    }

    /// The options of the attack on each target, with its move, and paid for.
    pub fn options(&self) -> &AttackOptions {
        &self.details.order.options
    }

    /// The caller's tag.
    pub fn tag(&self) -> u64 {
        self.details.order.tag
    }

    /// The way that it shoots, if that is not ahead.
    pub fn toward(&self) -> Option<Vec3> {
        self.details.order.toward
    }

    /// Its move, if it has one.
    pub fn way(&self) -> Option<&Move> {
        self.way.as_deref()
    }

    /// Whether it strikes with a weapon.
    pub fn strikes(&self) -> bool {
        self.way().is_none_or(Move::strikes)
    }

    /// The phase that it is in.
    #[inline]
    pub fn phase(&self) -> Phase {
        self.phase_at(self.elapsed)
    }

    #[inline]
    fn phase_at(&self, now: u64) -> Phase {
        match self.landed {
            false => Phase::WindUp,
            true if now < self.active_end() => Phase::Active,
            true => Phase::Recovery,
        }
    }

    /// Where it will stand after `ahead`, short of landing, which only a step decides.
    pub fn progress(&self, ahead: Duration) -> Progress {
        let now = self.elapsed.saturating_add(nanos_in(ahead));
        let phase = self.phase_at(now);
        let (from, to) = match phase {
            Phase::WindUp => (0, self.wind_up),
            Phase::Active => (self.wind_up, self.active_end()),
            Phase::Recovery => (self.active_end(), self.duration),
        };
        Progress { phase, share: share(now.saturating_sub(from), to.saturating_sub(from)) }
    }

    /// How far the wind-up has come, from 0 to 1.
    pub fn wind_up(&self) -> f32 {
        if self.landed { 1.0 } else { share(self.elapsed, self.wind_up) }
    }

    /// How far the recovery has come, from 0 to 1; `None` before the blow lands.
    pub fn recovery(&self) -> Option<f32> {
        let Progress { phase, share } = self.progress(Duration::ZERO);
        self.landed.then_some(if phase == Phase::Recovery { share } else { 0.0 })
    }

    /// The lengths of its three phases, in seconds.
    pub fn lengths(&self) -> [f32; 3] {
        let recovery = self.duration.saturating_sub(self.active_end());
        [self.wind_up, self.active, recovery].map(|length| seconds(length) as f32)
    }

    /// The seconds since its start, without any for which it was held.
    pub fn seconds(&self) -> f32 {
        seconds(self.elapsed) as f32
    }

    /// Its whole time without any hold, in seconds.
    pub fn duration(&self) -> f32 {
        seconds(self.duration) as f32
    }

    /// The seconds of wind-up that are left.
    pub fn seconds_until_active(&self) -> f32 {
        if self.landed { 0.0 } else { seconds(self.wind_up.saturating_sub(self.elapsed)) as f32 }
    }

    /// How much of its longest hold has passed, from 0 to 1.
    pub fn charge(&self) -> f32 {
        let charged = self.details.charged;
        if charged == 0 { 0.0 } else { share(charged, self.longest_hold()) }
    }

    /// How far it strikes, in metres, and how wide, in degrees.
    pub fn reach_and_arc(&self) -> (f32, f32) {
        (self.details.reach, self.details.arc)
    }

    /// The velocity at which it carries its fighter in this tick, in m/s.
    pub fn velocity(&self) -> Vec3 {
        self.details.heading * self.stride
    }

    /// Whether strikes and missiles are dodged now, and blasts and hazards pass.
    pub fn is_invulnerable(&self) -> bool {
        self.way().is_some_and(|way| self.is_in(&way.invulnerable))
    }

    /// Whether wounds take no poise now.
    pub fn is_unstoppable(&self) -> bool {
        self.way().is_some_and(|way| self.is_in(&way.unstoppable))
    }

    /// Whether pushes pass now.
    pub fn is_steadfast(&self) -> bool {
        self.is_invulnerable() || self.is_unstoppable()
    }

    /// How a fall that ends now is landed, by one who would `otherwise` land so.
    pub fn landing(&self, otherwise: Landing) -> Landing {
        self.way().map_or(otherwise, |way| way.landing.max(otherwise))
    }

    #[inline]
    pub(super) fn active_end(&self) -> u64 {
        self.wind_up.saturating_add(self.active)
    }

    pub(super) fn longest_hold(&self) -> u64 {
        self.way().map_or(0, |way| nanos(way.charge.seconds))
    }

    fn is_in(&self, phases: &[Phase]) -> bool {
        !phases.is_empty() && phases.contains(&self.phase())
    }
}

fn share(part: u64, whole: u64) -> f32 {
    if part < whole { (part as f64 / whole as f64) as f32 } else { 1.0 }
}
