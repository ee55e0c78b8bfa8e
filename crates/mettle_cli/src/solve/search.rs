//! Finding where a result crosses its goal. It goes outwards from today's value, since the far ends
//! of a field's range are slow to fight at and seldom what a designer wants.

use crate::{knob::digits, tally::Estimate, trial::Point};

/// What today's value is multiplied and divided by.
const OUTWARDS: [f64; 7] = [1.25, 2.0, 4.0, 16.0, 256.0, 1e4, 1e6];
/// If that finds nothing, the range is also tried in this many even steps.
const EVEN_STEPS: u32 = 8;
const MOST_HALVINGS: u32 = 60;
/// Values that differ by less than this share count as one.
const FINEST: f64 = 1e-4;
/// The share by which an exact result may miss the goal.
const EXACT_MARGIN: f64 = 1e-3;

pub struct Search<F> {
    goal: f64,
    ends: [f64; 2],
    is_whole: bool,
    take: F,
    /// All that were tried, by value.
    pub points: Vec<Point>,
}

impl<F: FnMut(f64) -> Point> Search<F> {
    pub fn new(goal: f64, [least, most]: [f64; 2], is_whole: bool, take: F) -> Self {
        let ends =
            if is_whole { [least.ceil(), most.floor().max(least.ceil())] } else { [least, most] };
        Self { goal, ends, is_whole, take, points: Vec::new() }
    }

    pub fn run(&mut self, today: Option<f64>) {
        let [least, most] = self.ends;
        let start = today.unwrap_or(1.0).clamp(least, most);
        let size = if start == 0.0 { (most - least).min(1.0) } else { start.abs() };
        let outwards = OUTWARDS.into_iter().flat_map(|factor| {
            let down = if least >= 0.0 { start / factor } else { start - size * (factor - 1.0) };
            [start + size * (factor - 1.0), down]
        });
        let even = (0..=EVEN_STEPS)
            .map(|step| least + (most - least) * f64::from(step) / f64::from(EVEN_STEPS));
        let rounded = outwards.chain(even).map(|value| digits(value, 3));
        for value in [start].into_iter().chain(rounded).chain(self.ends) {
            if self.is_settled() || self.crossing().is_some() {
                break;
            }
            self.try_value(value);
        }
        for _ in 0..MOST_HALVINGS {
            let Some([&(low, _), &(high, _)]) = self.crossing().filter(|_| !self.is_settled())
            else {
                break;
            };
            if high - low < FINEST * low.abs() || !self.try_value(between(low, high)) {
                break;
            }
        }
    }

    /// Says whether the value is a new one.
    fn try_value(&mut self, value: f64) -> bool {
        let value = if self.is_whole { value.round() } else { value }
            .clamp(self.ends[0], self.ends[1])
            + 0.0;
        let place = self.points.binary_search_by(|point| point.0.total_cmp(&value));
        place.map_err(|place| self.points.insert(place, (self.take)(value))).is_err()
    }

    /// Two neighbours whose results lie on both sides of the goal.
    pub fn crossing(&self) -> Option<[&Point; 2]> {
        let is_above = |point: &Point| point.1.as_ref().ok().map(|found| found.value > self.goal);
        let crosses = |pair: &&[Point]| {
            is_above(&pair[0]).zip(is_above(&pair[1])).is_some_and(|(a, b)| a != b)
        };
        self.points.windows(2).find(crosses).map(|pair| [&pair[0], &pair[1]])
    }

    /// Of several that are as near, one beside the crossing.
    pub fn nearest(&self) -> Option<&Point> {
        let miss = |point: &Point| {
            point.1.as_ref().map_or(f64::INFINITY, |found| (found.value - self.goal).abs())
        };
        let all = self.crossing().into_iter().flatten().chain(&self.points);
        all.filter(|point| point.1.is_ok()).min_by(|a, b| miss(a).total_cmp(&miss(b)))
    }

    /// Whether the goal is within the nearest result's interval.
    pub fn is_reached(&self) -> bool {
        self.is_within(1.0)
    }

    /// Whether it is so well within it that other fights would agree.
    fn is_settled(&self) -> bool {
        self.is_within(0.25)
    }

    fn is_within(&self, share: f64) -> bool {
        let Some(&(_, Ok(Estimate { value, low, high }))) = self.nearest() else { return false };
        let margin = if self.goal < value { value - low } else { high - value };
        let margin = if low == high { EXACT_MARGIN * self.goal } else { margin };
        (value - self.goal).abs() <= share * margin
    }
}

/// A round number near the middle; the middle of their magnitudes, if they are far apart.
fn between(low: f64, high: f64) -> f64 {
    let middle =
        if low > 0.0 && high > 8.0 * low { (low * high).sqrt() } else { low.midpoint(high) };
    let is_near = |value: &f64| (value - middle).abs() <= (middle - low) / 2.0;
    (1..17).map(|count| digits(middle, count)).find(is_near).unwrap_or(middle)
}
