//! Many fights on all cores, counted.

use std::collections::{BTreeMap, HashMap};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use mettle_rules::{
    dice::{Generator, Roll},
    duel::{Ending, GroupFight, GroupResult, Side},
};
use rayon::prelude::*;

use crate::matchup::Matchup;

const BATCH: u32 = 256;
const GRAINS: f64 = 1e6;

#[derive(clap::Args)]
pub struct Fights {
    /// How many fights
    #[arg(short = 'n', long = "fights", default_value_t = 100_000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub count: u32,
    /// The same seed gives the same fights, on any number of cores
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
    /// The turns after which a fight is a draw
    #[arg(long, value_name = "TURNS", default_value_t = GroupFight::DEFAULT_TURN_LIMIT)]
    pub turn_limit: u32,
}

impl Fights {
    /// A bar for `rounds` runs. It shows only on a terminal.
    pub fn progress_bar(&self, rounds: usize) -> ProgressBar {
        let style =
            ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} fights, {eta}");
        ProgressBar::new(u64::from(self.count) * rounds as u64)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_finish(ProgressFinish::AndClear)
    }

    /// Scrambled, or neighbouring seeds would share all their fights but one.
    pub fn first_seed(&self) -> u64 {
        Generator::new(self.seed).below(u64::MAX)
    }

    pub fn run(&self, matchup: &Matchup, progress: &ProgressBar) -> Tally {
        let (fight, first_seed) = (matchup.fight(self.turn_limit), self.first_seed());
        let batch = |mut tally: Tally, batch: u32| {
            let fights = (batch * BATCH..self.count).take(BATCH as usize);
            for number in fights.clone() {
                tally.add(fight.fight(first_seed.wrapping_add(number.into())));
            }
            progress.inc(fights.len() as u64);
            tally
        };
        let batches = (0..self.count.div_ceil(BATCH)).into_par_iter();
        batches.fold(Tally::default, batch).reduce(Tally::default, Tally::merge)
    }
}

/// Only whole counts, so that the order of merging cannot change a result.
#[derive(Default)]
pub struct Tally {
    endings: HashMap<(Option<Side>, Ending), u32>,
    /// How many fights took each number of action points.
    lengths: BTreeMap<u64, u32>,
    /// The Health with which each side has won all its fights, in `GRAINS` of a point.
    health: [u128; 2],
}

impl Tally {
    fn add(&mut self, result: GroupResult) {
        let GroupResult { winner, ending, action_points, health, standing, .. } = result;
        let survivors = health.iter().zip(standing).filter(|(_, stands)| *stands);
        let health: f32 = survivors.map(|(health, _)| health).sum();
        *self.endings.entry((winner, ending)).or_default() += 1;
        *self.lengths.entry(action_points).or_default() += 1;
        if let Some(side) = winner {
            self.health[side.index()] += u128::from((f64::from(health) * GRAINS) as u64);
        }
    }

    /// The mean Health of those of a side who stand when it has won.
    pub fn health_left(&self, side: Side) -> Option<f64> {
        let wins = self.wins(Some(side));
        (wins > 0).then(|| self.health[side.index()] as f64 / GRAINS / f64::from(wins))
    }

    fn merge(mut self, other: Self) -> Self {
        other.endings.into_iter().for_each(|(key, n)| *self.endings.entry(key).or_default() += n);
        other.lengths.into_iter().for_each(|(key, n)| *self.lengths.entry(key).or_default() += n);
        self.health = [0, 1].map(|side| self.health[side] + other.health[side]);
        self
    }

    fn total(&self) -> f64 {
        self.endings.values().sum::<u32>().into()
    }

    pub fn count(&self, winner: Option<Side>, ending: Ending) -> u32 {
        self.endings.get(&(winner, ending)).copied().unwrap_or(0)
    }

    /// The fights that `winner` won; for `None`, the draws.
    pub fn wins(&self, winner: Option<Side>) -> u32 {
        self.endings.iter().filter(|((side, _), _)| *side == winner).map(|(_, count)| count).sum()
    }

    /// The share of all fights that `count` is, with Wilson's 95% interval.
    pub fn rate(&self, count: u32) -> Estimate {
        let (n, value) = (self.total(), f64::from(count) / self.total());
        let pull = Z * Z / n;
        let centre = (value + pull / 2.0) / (1.0 + pull);
        let margin = Z * ((value * (1.0 - value) + pull / 4.0) / n).sqrt() / (1.0 + pull);
        // Rounding could leave a rate of 0 or 1 just outside its own interval.
        let (low, high) =
            ((centre - margin).clamp(0.0, value), (centre + margin).clamp(value, 1.0));
        Estimate { value, low, high }
    }

    /// The mean length in action points, with its 95% interval.
    pub fn mean_length(&self) -> Estimate {
        let mean_of = |of: &dyn Fn(f64) -> f64| {
            let terms = self.lengths.iter().map(|(&length, &n)| of(length as f64) * f64::from(n));
            terms.sum::<f64>() / self.total()
        };
        let value = mean_of(&|length| length);
        let margin = Z * (mean_of(&|length| (length - value).powi(2)) / self.total()).sqrt();
        Estimate { value, low: (value - margin).max(0.0), high: value + margin }
    }

    /// The length in action points that `share` of the fights do not pass.
    pub fn length_at(&self, share: f64) -> f64 {
        let (mut seen, wanted) = (0.0, share * self.total());
        let reached = self.lengths.iter().find(|&(_, &count)| {
            seen += f64::from(count);
            seen >= wanted
        });
        reached.map_or(0.0, |(&length, _)| length as f64)
    }
}

/// The standard errors on each side of a 95% interval.
const Z: f64 = 1.959964;

#[derive(Clone, Copy)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self { value, low: value, high: value }
    }

    pub fn map(self, convert: impl Fn(f64) -> f64) -> Self {
        Self { value: convert(self.value), low: convert(self.low), high: convert(self.high) }
    }
}
