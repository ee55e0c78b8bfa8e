//! The one function that turns what a fighter can see into what it wants to do: [`Mind::think`].
//! The plugin calls it for enemies and allies, and the simulator for the player too.
//!
//! Places are on the ground, as the world's X and Z, in metres.

mod answer;
mod attack;
mod footwork;
mod gait;
mod outlook;
mod wish;

use std::time::Duration;

use answer::Answer;
pub(crate) use attack::LONGEST_COMBO;
pub use gait::Gait;
use glam::Vec2;
pub use outlook::{Foe, Neighbour, Outlook, Surroundings, Threat, bearing};
pub use wish::{Ask, Choice, Why, Wish};

use super::melee::Readiness;
use crate::{
    authored::{Phase, Prowess, TacticsRules},
    base::{Generator, Roll, derives::*, nanos, nanos_in, seconds},
};

/// What a fighter remembers between its thoughts. Each moment is on its own clock, in nanoseconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mind {
    /// Apart from the dice of its strikes.
    dice: Generator,
    clock: u64,
    /// Its next regular thought.
    beat_at: u64,
    /// An earlier one, for something that has a set moment.
    alarm_at: u64,
    /// When the pause after its last move is over; `None` while it is in that move.
    ready_at: Option<u64>,
    /// Whether it saves its next attack for an opening.
    is_careful: bool,
    /// When it first held that attack back.
    waiting_since: Option<u64>,
    /// When it took its turn to attack, if it has one.
    turn_since: Option<u64>,
    /// How many moves have followed the first of its combo.
    combo: u32,
    /// When it lets go of the move that it charges.
    release_at: u64,
    answer: Option<Answer>,
    /// When each wind-up began that it has made up its mind about.
    judged: Vec<u64>,
    /// Where its foe was at its last thought, and when that was.
    last_seen: Option<(Vec2, u64)>,
    /// How far off its foe was then, if it was retreating.
    fled_from: Option<f32>,
    /// The gap at which all the blows that it last weighed would land, in metres.
    near: Option<f32>,
    /// The greatest gap at which any of them would.
    far: f32,
    /// Whether it means to shoot.
    shoots: bool,
}

impl Default for Mind {
    fn default() -> Self {
        Self::new(0, 0.0)
    }
}

/// One thought, with all that it rests on.
struct Thought<'a, S> {
    mind: &'a mut Mind,
    own: &'a Outlook<'a>,
    foe: &'a Foe<'a>,
    around: &'a S,
    rules: &'a TacticsRules,
    prowess: Prowess,
    /// The way to its foe, of length 1.
    toward: Vec2,
    /// From its middle to its foe's, in metres.
    distance: f32,
    /// How its foe has moved since its last thought, in m/s.
    motion: Vec2,
    wish: Wish,
}

impl Mind {
    /// A mind that thinks at once, and again after `offset` seconds. Minds with different offsets
    /// think in different ticks.
    pub fn new(seed: u64, offset: f32) -> Self {
        Self {
            dice: Generator::new(!seed),
            clock: 0,
            beat_at: nanos(offset),
            alarm_at: 0,
            ready_at: None,
            is_careful: false,
            waiting_since: None,
            turn_since: None,
            combo: 0,
            release_at: 0,
            answer: None,
            judged: Vec::new(),
            last_seen: None,
            fled_from: None,
            near: None,
            far: 0.0,
            shoots: false,
        }
    }

    /// Lets time pass.
    pub fn pass(&mut self, time: Duration) {
        self.clock = self.clock.saturating_add(nanos_in(time));
    }

    /// The nanoseconds until it has to think; 0 if that is now.
    pub fn due_in(&self) -> u64 {
        self.beat_at.min(self.alarm_at).saturating_sub(self.clock)
    }

    /// Whether it is one of those who attack its foe now.
    pub fn has_turn(&self) -> bool {
        self.turn_since.is_some()
    }

    /// From how many metres it could attack, when it last weighed its moves.
    pub fn range(&self) -> f32 {
        self.far
    }

    /// Drops its turn and its plans, as when it takes another foe.
    pub fn start_over(&mut self) {
        self.turn_since = None;
        self.waiting_since = None;
        self.answer = None;
        self.last_seen = None;
        self.fled_from = None;
    }

    /// The thought of one who has no foe, or cannot act.
    pub fn idle(&mut self, rules: &TacticsRules) {
        self.wind_the_clock(rules);
        self.start_over();
    }

    fn wind_the_clock(&mut self, rules: &TacticsRules) {
        if let Some(late) = self.clock.checked_sub(self.beat_at) {
            let beat = nanos(rules.thought_seconds).max(1);
            self.beat_at = self.clock.saturating_add(beat - late % beat);
        }
        self.alarm_at = u64::MAX;
    }

    /// What it wants until its next thought.
    pub fn think(&mut self, own: &Outlook, around: &impl Surroundings) -> Wish {
        let (rules, foe) = (&own.pace.real_time.tactics, &own.foe);
        if own.mover.standing.readiness() != Readiness::Ready {
            self.idle(rules);
            return Wish::default();
        }
        self.wind_the_clock(rules);
        let offset = foe.place - own.place;
        let motion = self
            .last_seen
            .map(|(place, at)| (foe.place - place) / seconds(self.clock.saturating_sub(at)) as f32);
        let mut thought = Thought {
            motion: motion.filter(|motion| motion.is_finite()).unwrap_or_default(),
            mind: self,
            own,
            foe,
            around,
            rules,
            prowess: rules.prowess(own.tactics.skill),
            toward: offset.normalize_or(own.facing),
            distance: offset.length(),
            wish: Wish::default(),
        };
        thought.decide();
        let wish = thought.wish;
        self.last_seen = Some((foe.place, self.clock));
        wish
    }
}

impl<S: Surroundings> Thought<'_, S> {
    fn decide(&mut self) {
        let timeline = self.own.mover.standing.timeline;
        // It follows its foe through a wind-up, and is then committed.
        if timeline.is_none_or(|timeline| timeline.phase() == Phase::WindUp) {
            self.wish.facing = Some(self.toward);
        }
        self.watch();
        let is_answering = self.answer();
        match timeline {
            Some(timeline) => self.follow_through(timeline, is_answering),
            None if is_answering => {}
            None => {
                self.attack();
                if self.wish.ask.is_none() {
                    self.walk();
                }
            }
        }
    }

    /// How fast its foe gets away from it, in m/s; 0 if that stands or comes on.
    fn flight(&self) -> f32 {
        self.motion.dot(self.toward).max(0.0)
    }

    /// The moment that is so many `seconds` from now.
    fn after(&self, seconds: f32) -> u64 {
        self.mind.clock.saturating_add(nanos(seconds))
    }

    /// The seconds since a `moment`.
    fn since(&self, moment: u64) -> f32 {
        seconds(self.mind.clock.saturating_sub(moment)) as f32
    }

    /// Says whether a `moment` has come. If not, it thinks again when it has.
    fn has_come(&mut self, moment: u64) -> bool {
        let has_come = moment <= self.mind.clock;
        if !has_come {
            self.mind.alarm_at = self.mind.alarm_at.min(moment);
        }
        has_come
    }

    /// An even roll from 0 to 1.
    fn share(&mut self) -> f32 {
        const SIDES: u64 = 1 << 24;
        self.mind.dice.below(SIDES) as f32 / SIDES as f32
    }

    /// An even roll from `-most` to `most`.
    fn spread(&mut self, most: f32) -> f32 {
        (2.0 * self.share() - 1.0) * most
    }
}
