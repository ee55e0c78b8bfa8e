//! Many fights on all cores, counted.

use std::{
    collections::{BTreeMap, HashMap},
    ops::Range,
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use mettle_rules::{
    dice::{Generator, Roll},
    duel::{Ending, GroupEvent, GroupFight, GroupResult, Side},
};
use rayon::prelude::*;

use crate::matchup::Matchup;

const BATCH: u32 = 32;
/// If so many fights in a row cannot end, no more are played.
const PILOT: u32 = 256;
const MOST_TURNS: i64 = 1_000_000;
const GRAINS: f64 = 1e6;

#[derive(clap::Args, Clone, Copy)]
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
    #[arg(value_parser = clap::value_parser!(u32).range(..=MOST_TURNS))]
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

    /// As many other fights, for each `number`.
    pub fn other(&self, number: u64) -> Self {
        Self { seed: self.first_seed().wrapping_add(number), ..*self }
    }

    pub fn run(&self, matchup: &Matchup, progress: &ProgressBar) -> Tally {
        let (fight, pilot) = (matchup.fight(self.turn_limit), self.count.min(PILOT));
        let tally = self.play(matchup, &fight, 0..pilot, progress);
        if tally.undecided() == pilot {
            progress.inc((self.count - pilot).into());
            return tally;
        }
        tally.merge(self.play(matchup, &fight, pilot..self.count, progress))
    }

    fn play(
        &self,
        matchup: &Matchup,
        fight: &GroupFight,
        numbers: Range<u32>,
        progress: &ProgressBar,
    ) -> Tally {
        let (first_seed, first_of_b) = (self.first_seed(), matchup.fighters[0].len());
        let whole = [Side::A, Side::B].map(|side| matchup.health(side));
        let batch = |mut tally: Tally, first: u32| {
            let fights = (first..numbers.end).take(BATCH as usize);
            for number in fights.clone() {
                let (mut staggered, mut free_at) = (0.0, 0.0_f64);
                let result =
                    fight.fight_with(first_seed.wrapping_add(number.into()), |event| match event {
                        GroupEvent::Staggered { fighter, at, .. } if fighter == first_of_b => {
                            let (now, lasts) = (
                                matchup.seconds(at as f64),
                                f64::from(matchup.rules.real_time.stagger_seconds),
                            );
                            staggered += now + lasts - free_at.max(now);
                            free_at = now + lasts;
                        }
                        _ => {}
                    });
                if staggered > 0.0 {
                    let length = matchup.seconds(result.action_points as f64);
                    tally.staggered.add((staggered - (free_at - length).max(0.0)) / length);
                }
                let left = |side: Range<usize>| {
                    side.filter(|&it| result.standing[it]).map(|it| result.health[it]).sum::<f32>()
                };
                tally.lead.add(
                    (left(0..first_of_b) / whole[0]
                        - left(first_of_b..result.health.len()) / whole[1])
                        .into(),
                );
                tally.add(result);
            }
            progress.inc(fights.len() as u64);
            tally
        };
        let batches = numbers.clone().into_par_iter().step_by(BATCH as usize);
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
    /// The share of its Health that A has left, less that of B.
    pub lead: Moments,
    /// The share of a fight for which the first of B is staggered.
    pub staggered: Moments,
}

/// The sums of a value and of its square, in `GRAINS`.
#[derive(Default)]
pub struct Moments([i128; 2]);

impl Moments {
    fn add(&mut self, value: f64) {
        self.merge(&Self([value, value * value].map(|it| (it * GRAINS) as i128)));
    }

    fn merge(&mut self, other: &Self) {
        self.0 = [0, 1].map(|power| self.0[power] + other.0[power]);
    }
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
        self.lead.merge(&other.lead);
        self.staggered.merge(&other.staggered);
        self.health = [0, 1].map(|side| self.health[side] + other.health[side]);
        self
    }

    pub fn fights(&self) -> u32 {
        self.endings.values().sum()
    }

    fn total(&self) -> f64 {
        self.fights().into()
    }

    /// The mean and the standard deviation.
    pub fn spread(&self, moments: &Moments) -> [f64; 2] {
        let [mean, square] = moments.0.map(|sum| sum as f64 / GRAINS / self.total());
        [mean, (square - mean * mean).max(0.0).sqrt()]
    }

    /// With its 95% interval.
    pub fn mean(&self, moments: &Moments) -> Estimate {
        let [value, deviation] = self.spread(moments);
        let margin = Z * deviation / self.total().sqrt();
        Estimate { value, low: value - margin, high: value + margin }
    }

    pub fn count(&self, winner: Option<Side>, ending: Ending) -> u32 {
        self.endings.get(&(winner, ending)).copied().unwrap_or(0)
    }

    /// The fights that `winner` won; for `None`, the draws.
    pub fn wins(&self, winner: Option<Side>) -> u32 {
        self.endings.iter().filter(|((side, _), _)| *side == winner).map(|(_, count)| count).sum()
    }

    /// The draws in which both sides still stand.
    pub fn undecided(&self) -> u32 {
        self.wins(None) - self.count(None, Ending::BothDown)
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

    /// Half the width of its interval.
    pub fn margin(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// How much more it is than `other`. Dice that both share can only make the true interval narrower.
    pub fn minus(self, other: Self) -> Self {
        let (value, margin) = (self.value - other.value, self.margin().hypot(other.margin()));
        Self { value, low: value - margin, high: value + margin }
    }

    pub fn map(self, convert: impl Fn(f64) -> f64) -> Self {
        Self { value: convert(self.value), low: convert(self.low), high: convert(self.high) }
    }
}
