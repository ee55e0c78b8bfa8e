//! The scales on which results follow values almost in straight lines: logarithms, and log-odds for shares.

use mettle_rules::files::Freedom;

use super::model::miss_cost;
use crate::{
    goals::{Goal, Lead, Reading},
    knob::digits,
    measure::Measure,
};

/// No share is taken as nearer than this to 0 or 1.
const SUREST: f64 = 0.002;
/// The score of a result that there is none of, as where nothing wounds.
const ENDLESS: f64 = 12.0;
/// What a whole lead adds to the log-odds of one who wins every fight.
const LEAD_WORTH: f64 = 4.0;
/// One whose lead is so many of its own deviations all but never loses.
const SURE_LEAD: f64 = 5.0;
const LEAST_DEVIATION: f64 = 0.01;
/// How far inside its range a result is aimed: in log-odds, as a share of a mean, and as a share of an exact value.
const MARGINS: [f64; 3] = [0.35, 0.06, 0.02];

/// A value as a place on which equal steps are equal shares of it.
pub struct Axis<'a>(pub &'a Freedom);

impl Axis<'_> {
    /// What is added to a value, so that a range through 0 has logarithms.
    fn offset(&self) -> f64 {
        let (from, to) = (*self.0.range.start(), *self.0.range.end());
        if from > 0.0 { 0.0 } else { ((to - from) / 5.0).max(f64::MIN_POSITIVE) - from }
    }

    pub fn place(&self, value: f64) -> f64 {
        (self.within(value) + self.offset()).ln()
    }

    pub fn ends(&self) -> [f64; 2] {
        [*self.0.range.start(), *self.0.range.end()].map(|end| self.place(end))
    }

    fn within(&self, value: f64) -> f64 {
        value.clamp(*self.0.range.start(), *self.0.range.end())
    }

    /// Today's value if that is allowed, or else the nearest; or the middle, if it has none.
    pub fn start(&self) -> f64 {
        self.0.value.map_or_else(|| self.middle(), |value| self.within(value))
    }

    pub fn middle(&self) -> f64 {
        self.value(self.ends()[0].midpoint(self.ends()[1]), 2)
    }

    /// The value at a place, with so many significant digits, or today's if that is all but the same.
    pub fn value(&self, place: f64, count: usize) -> f64 {
        if let Some(today) = self
            .0
            .value
            .filter(|&it| self.within(it) == it && (self.place(it) - place).abs() < 1e-6)
        {
            return today;
        }
        let value = digits(digits(place.exp(), 12) - digits(self.offset(), 12), count);
        self.within(if self.0.is_whole { value.round() } else { value }) + 0.0
    }

    /// The value a `step` from this one, or the next whole number if that is farther.
    pub fn beside(&self, value: f64, step: f64) -> f64 {
        let beside = self.value(self.place(value) + step, 3);
        if self.0.is_whole && beside == value { self.within(value + step.signum()) } else { beside }
    }
}

/// A result on its scale, with half the width of its interval.
#[derive(Clone, Copy)]
pub struct Score {
    pub value: f64,
    pub noise: f64,
}

fn scaled(goal: &Goal, value: f64) -> f64 {
    if goal.measure.is_share() {
        let share = value.clamp(SUREST, 1.0 - SUREST);
        (share / (1.0 - share)).ln()
    } else {
        value.max(1e-9).ln()
    }
}

impl Score {
    /// Where one side wins too many of the fights, the score goes on to follow how clearly it does.
    pub fn of(goal: &Goal, reading: &Reading) -> Self {
        let Ok(found) = &reading.found else {
            return Self {
                value: if goal.measure.is_share() { -ENDLESS } else { ENDLESS },
                noise: 0.0,
            };
        };
        if let Some(Lead { mean, deviation }) = reading.lead.filter(|_| sure_side(goal).is_some()) {
            let deviation = deviation.max(LEAST_DEVIATION);
            return Self { value: mean.value / deviation, noise: mean.margin() / deviation };
        }
        let mut score = Self {
            value: scaled(goal, found.value),
            noise: (scaled(goal, found.high) - scaled(goal, found.low)) / 2.0,
        };
        let is_too_sure =
            !(goal.range.start().min(0.5)..=goal.range.end().max(0.5)).contains(&found.value);
        if let Some(Lead { mean, .. }) = reading.lead.filter(|_| is_too_sure) {
            let sureness = (2.0 * found.value - 1.0).powi(32);
            score.value += sureness * LEAD_WORTH * mean.value;
            score.noise = if sureness == 1.0 { LEAD_WORTH * mean.margin() } else { score.noise };
        }
        score
    }

    /// What it costs to be so far from a goal.
    pub fn cost(goal: &Goal, reading: &Reading) -> f64 {
        let lacking = if reading.found.is_err() { miss_cost(ENDLESS, [[0.0; 2]; 2]) } else { 0.0 };
        miss_cost(Self::of(goal, reading).value, bounds(goal)).max(lacking)
    }

    /// Whether a goal is met by so much that other dice would agree, as far as its range has room for that.
    pub fn is_safe(goal: &Goal, reading: &Reading) -> bool {
        let ([[low, high], _], Self { value, noise }) = (bounds(goal), Self::of(goal, reading));
        let is_clear = (value - low).min(high - value) >= (1.5 * noise).min((high - low) / 4.0);
        goal.is_met(reading) && (is_clear || sure_side(goal).is_some())
    }
}

/// 1 if a goal has A win every fight, and −1 if none. It is then scored by A's lead over that lead's deviation.
fn sure_side(goal: &Goal) -> Option<f64> {
    let (wins_all, wins_none) = (*goal.range.start() >= 1.0, *goal.range.end() <= 0.0);
    (goal.measure == Measure::WinRate && wins_all != wins_none).then_some(if wins_all {
        1.0
    } else {
        -1.0
    })
}

/// The scores that meet a goal, and those that meet it with room for other dice.
pub fn bounds(goal: &Goal) -> [[f64; 2]; 2] {
    if let Some(side) = sure_side(goal) {
        let ends = [side * SURE_LEAD, side * f64::INFINITY];
        return [[ends[0].min(ends[1]), ends[0].max(ends[1])]; 2];
    }
    let (least, most) = (*goal.range.start(), *goal.range.end());
    let is_open = most.is_infinite() || (goal.measure.is_share() && most >= 1.0);
    let low = if least > 0.0 { scaled(goal, least) } else { f64::NEG_INFINITY };
    let high = if is_open { f64::INFINITY } else { scaled(goal, most) };
    let kind = if goal.measure.is_share() {
        0
    } else if goal.measure.is_sampled() {
        1
    } else {
        2
    };
    let margin = MARGINS[kind].min((high - low) / 3.0);
    [[low, high], [low + margin, high - margin]]
}
