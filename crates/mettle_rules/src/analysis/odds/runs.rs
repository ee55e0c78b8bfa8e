//! Distributions of damage as runs of equally likely values, whose cost does not grow with them.

use crate::authored::left_of;

/// A run is followed point by point up to this length, and in this many steps beyond it, so that no
/// armour makes the odds slow.
pub(super) const MOST_STEPS: u32 = 256;

/// Neighbouring amounts of damage that are equally likely.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DamageRun {
    /// The first amount, in points of Health.
    pub least: u32,
    /// The last amount, in points of Health. Never below `least`.
    pub most: u32,
    /// The chance of each one of them, from 0 to 1.
    pub chance_each: f64,
}

impl DamageRun {
    pub(super) fn single(damage: u32, chance: f64) -> Self {
        Self { least: damage, most: damage, chance_each: chance }
    }

    /// The chance of any amount in the run, from 0 to 1.
    pub fn chance(&self) -> f64 {
        self.count() * self.chance_each
    }

    fn count(&self) -> f64 {
        f64::from(self.most - self.least) + 1.0
    }

    fn middle(&self) -> f64 {
        f64::from(self.least).midpoint(f64::from(self.most))
    }

    /// Its term of the mean.
    pub(super) fn mean(&self) -> f64 {
        self.chance() * self.middle()
    }

    /// Its term of the mean square.
    pub(super) fn mean_square(&self) -> f64 {
        let variance = (self.count() * self.count() - 1.0) / 12.0;
        self.chance() * (self.middle() * self.middle() + variance)
    }

    /// Its term of the mean of min(damage, `cap`).
    pub(super) fn mean_up_to(&self, cap: f64) -> f64 {
        if cap >= f64::from(self.most) {
            self.mean()
        } else if cap < f64::from(self.least) {
            self.chance() * cap
        } else {
            let below = Self { most: cap as u32, ..*self };
            below.mean() + f64::from(self.most - below.most) * self.chance_each * cap
        }
    }

    /// Visits what a resistance of `factor` leaves of it. No damage shares no run with other amounts.
    pub(super) fn resist(self, factor: f64, mut visit: impl FnMut(Self)) {
        // The first amount of which anything is left, by the same rounding as a strike's.
        let border = ((0.5 / factor) as u32).max(self.least).min(self.most);
        let first = (border..=self.most).take(3).find(|&it| left_of(it, factor) > 0);
        let Some(first) = first else { return visit(Self::single(0, self.chance())) };
        if first > self.least {
            visit(Self::single(0, Self { most: first - 1, ..self }.chance()));
        }
        for step in (Self { least: first, ..self }).cut(MOST_STEPS) {
            let [least, most] = [step.least, step.most].map(|damage| left_of(damage, factor));
            let spread = Self { least, most, ..step };
            visit(Self { chance_each: step.chance() / spread.count(), ..spread });
        }
    }

    /// The run cut into at most `pieces` shorter ones.
    pub(super) fn cut(self, pieces: u32) -> impl Iterator<Item = Self> {
        let rest = (self.most - self.least) / pieces;
        (self.least..=self.most).step_by((rest as usize).saturating_add(1)).map(move |least| Self {
            least,
            most: least.saturating_add(rest).min(self.most),
            ..self
        })
    }
}

/// Runs that may overlap, being added up.
#[derive(Default)]
pub(super) struct Pile {
    /// Where a run begins or has ended, and what that adds to the chance.
    edges: Vec<(u64, f64)>,
}

impl Pile {
    pub fn add(&mut self, run: DamageRun) {
        if run.chance_each > 0.0 {
            self.edges.push((run.least.into(), run.chance_each));
            self.edges.push((u64::from(run.most) + 1, -run.chance_each));
        }
    }

    /// The sum, as ascending runs that do not overlap.
    pub fn into_runs(mut self) -> Vec<DamageRun> {
        // Stable, so that the order of the additions is the same with any standard library.
        self.edges.sort_by_key(|&(at, _)| at);
        let (mut runs, mut open, mut chance_each) = (Vec::new(), 0, 0.0);
        for (&(at, step), &(next, _)) in self.edges.iter().zip(self.edges.iter().skip(1)) {
            open += if step > 0.0 { 1 } else { -1 };
            // Counting the open runs keeps rounding from leaving a chance in a gap.
            chance_each = if open == 0 { 0.0 } else { chance_each + step };
            if next > at && open > 0 {
                let (least, most) = (at as u32, (next - 1) as u32);
                runs.push(DamageRun { least, most, chance_each: chance_each.max(0.0) });
            }
        }
        runs
    }
}

/// A distribution that gives the mean of min(damage, cap) for many caps, each by one search.
pub(super) struct CappedMeans {
    runs: Vec<DamageRun>,
    /// The mean and the chance of all runs before each one, and lastly of all.
    before: Vec<(f64, f64)>,
}

impl CappedMeans {
    pub fn new(pile: Pile) -> Self {
        let runs = pile.into_runs();
        let sums = runs.iter().scan((0.0, 0.0), |sums, run| {
            *sums = (sums.0 + run.mean(), sums.1 + run.chance());
            Some(*sums)
        });
        Self { before: std::iter::once((0.0, 0.0)).chain(sums).collect(), runs }
    }

    pub fn up_to(&self, cap: f64) -> f64 {
        let index = self.runs.partition_point(|run| f64::from(run.most) <= cap);
        let below = self.before[index].0;
        self.runs.get(index).map_or(below, |run| {
            let chance_above = self.before[self.runs.len()].1 - self.before[index + 1].1;
            below + run.mean_up_to(cap) + chance_above * cap
        })
    }
}
