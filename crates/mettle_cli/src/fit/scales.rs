//! The scales on which results follow values almost in straight lines: logarithms, and log-odds for shares.

use mettle_rules::files::Freedom;

use crate::{
    goals::{Goal, Reading},
    knob::digits,
};

/// No share is taken as nearer than this to 0 or 1.
const SUREST: f64 = 0.002;
/// The score of hits to kill where nothing wounds.
const ENDLESS: f64 = 12.0;
/// What a whole lead adds to the log-odds of one who wins every fight.
const LEAD_WORTH: f64 = 4.0;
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
    /// Where one side wins nearly every fight, the score goes on to follow how clearly it does.
    pub fn of(goal: &Goal, reading: &Reading) -> Self {
        let Ok(found) = &reading.found else { return Self { value: ENDLESS, noise: 0.0 } };
        let mut score = Self {
            value: scaled(goal, found.value),
            noise: (scaled(goal, found.high) - scaled(goal, found.low)) / 2.0,
        };
        if let Some(lead) = reading.lead.filter(|_| !(goal.is_met(reading) && is_near_an_end(goal)))
        {
            let sureness = (2.0 * found.value - 1.0).powi(32);
            score.value += sureness * LEAD_WORTH * lead.value;
            score.noise = if sureness == 1.0 { LEAD_WORTH * lead.margin() } else { score.noise };
        }
        score
    }
}

/// Whether a goal allows a nearly sure result, but not a sure one.
fn is_near_an_end(goal: &Goal) -> bool {
    [goal.range.start(), goal.range.end()]
        .iter()
        .any(|&&end| (0.47..0.5).contains(&(end - 0.5).abs()))
}

/// The scores that meet a goal, and those that meet it with room for other dice.
pub fn bounds(goal: &Goal) -> [[f64; 2]; 2] {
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
