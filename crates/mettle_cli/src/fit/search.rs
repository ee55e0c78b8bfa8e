//! Finding the values. Each round measures how each result follows each value, has a linear programme
//! pick the least change that would meet the goals, and takes that if fights bear it out.

use std::sync::OnceLock;

use anyhow::Result;
use indicatif::ProgressBar;
use mettle_rules::{
    files::{Edit, Freedom},
    plumbing::ron_number,
};
use rayon::prelude::*;

use super::{
    model::{Line, Model},
    scales::{Axis, Score, bounds},
};
use crate::{
    content::{Content, mentions},
    goals::{Goals, Reading},
    matchup::Matchup,
    tally::Fights,
};

/// The first stage of a search has this share of the fights that confirm it, and the next ones more.
const STAGES: [u32; 3] = [12, 3, 1];
const FEWEST_FIGHTS: u32 = 100;
const MOST_ROUNDS: u32 = 16;
/// How far a value is moved at first, at most, and at least, as the logarithm of a factor.
const RADII: [f64; 3] = [0.7, 8.0, 0.008];
/// The least step over which a slope is measured.
const LEAST_PROBE: f64 = 0.15;
/// A round that promises less than this is not worth its fights.
const LEAST_GAIN: f64 = 0.03;

/// The edits that give these values. `None` leaves one as it is.
pub fn edits(freedoms: &[Freedom], values: &[Option<f64>]) -> Vec<Edit> {
    let edit =
        |(it, value): (&Freedom, &Option<f64>)| Some(Edit::to(&it.path, ron_number((*value)?)));
    freedoms.iter().zip(values).filter_map(edit).collect()
}

/// The best that a search has found.
#[derive(Default)]
pub struct Found {
    /// `None` for each that stays as it is.
    pub values: Vec<Option<f64>>,
    /// On dice that the search has not used.
    pub readings: Vec<Reading>,
    /// Goals that cannot be met together.
    pub conflicts: Vec<Vec<usize>>,
    /// Why some values could not be tried.
    pub refusal: Option<String>,
}

/// Values that have been tried.
struct Point {
    values: Vec<f64>,
    matchups: Vec<Matchup>,
    readings: Vec<Reading>,
    cost: f64,
}

pub struct Search<'a> {
    content: Content,
    goals: &'a Goals,
    freedoms: &'a [Freedom],
    progress: &'a ProgressBar,
    refusal: OnceLock<String>,
}

impl<'a> Search<'a> {
    pub fn new(
        content: &Content,
        goals: &'a Goals,
        freedoms: &'a [Freedom],
        progress: &'a ProgressBar,
    ) -> Result<Self> {
        let texts = goals
            .targets
            .iter()
            .flat_map(|it| mentions(&it.1))
            .chain(freedoms.iter().map(|it| &it.path));
        Ok(Self {
            content: content.narrowed(texts)?,
            goals,
            freedoms,
            progress,
            refusal: OnceLock::new(),
        })
    }

    fn axes(&self) -> impl Iterator<Item = Axis<'a>> + use<'a> {
        self.freedoms.iter().map(Axis)
    }

    /// Confirms on the dice of `fights`, on which today's values have given the readings `before`.
    pub fn run(&self, before: &[Reading], fights: &Fights) -> Result<Found> {
        let is_allowed = |it: &Freedom| it.value.is_none_or(|value| it.range.contains(&value));
        if self.freedoms.iter().all(is_allowed) && self.are_safe(before) {
            let values = vec![None; self.freedoms.len()];
            return Ok(Found { values, readings: before.to_vec(), ..Found::default() });
        }
        let today = Vec::from_iter(self.axes().map(|axis| axis.start()));
        let stage = |number: usize| Fights {
            count: (fights.count / STAGES[number]).max(FEWEST_FIGHTS),
            ..fights.other(number as u64)
        };
        let (mut best, mut model) =
            self.descend(self.point(today, None, &stage(0))?, RADII[0], &stage(0));
        // A result may turn back, as the length of a fight does, and so hide the way from here.
        let middle = Vec::from_iter(self.axes().map(|axis| axis.middle()));
        if !self.goals.are_met(&best.readings)
            && let Ok(middle) = self.point(middle, None, &stage(0))
        {
            let other = self.descend(middle, RADII[0], &stage(0));
            if other.0.cost < best.cost {
                (best, model) = other;
            }
        }
        let mut confirmed = Vec::new();
        for number in 1..STAGES.len() {
            (best, model) = self.descend(
                self.point(best.values, None, &stage(number))?,
                LEAST_PROBE,
                &stage(number),
            );
            best = self.rounded(best, &stage(number));
            confirmed = self.goals.read(&best.matchups, fights, self.progress);
            if self.are_safe(&confirmed)
                || (!self.goals.are_met(&confirmed) && !model.conflicts(false).is_empty())
            {
                break;
            }
        }
        let is_missed = |&goal: &usize| !self.goals.all[goal].is_met(&confirmed[goal]);
        let mut conflicts = model.conflicts(model.conflicts(false).is_empty());
        conflicts.retain(|conflict| conflict.iter().any(is_missed));
        let values = self.needed(best, &mut confirmed, fights);
        Ok(Found { values, readings: confirmed, conflicts, refusal: self.refusal.get().cloned() })
    }

    /// The values without those that need not be stated. Even today's value is needed if it adds a part,
    /// such as `tactics`, or keeps an entry from following what it is like.
    fn needed(
        &self,
        mut best: Point,
        readings: &mut Vec<Reading>,
        fights: &Fights,
    ) -> Vec<Option<f64>> {
        let mut values = Vec::from_iter(best.values.iter().copied().map(Some));
        for (number, (freedom, &value)) in self.freedoms.iter().zip(&best.values).enumerate() {
            let mut fewer = values.clone();
            fewer[number] = None;
            let may_go = freedom.value.is_none_or(|today| today == value);
            let Some(matchups) = may_go.then(|| self.matchups(&fewer).ok()).flatten() else {
                continue;
            };
            if matchups != best.matchups {
                let without = self.goals.read(&matchups, fights, self.progress);
                if !self.are_safe(&without) {
                    continue;
                }
                (*readings, best.matchups) = (without, matchups);
            }
            values = fewer;
        }
        values
    }

    fn are_safe(&self, readings: &[Reading]) -> bool {
        self.goals.all.iter().zip(readings).all(|(goal, reading)| Score::is_safe(goal, reading))
    }

    fn matchups(&self, values: &[Option<f64>]) -> Result<Vec<Matchup>> {
        let edited = self.content.catalogue.with_edits(&edits(self.freedoms, values));
        let edited = edited.inspect_err(|error| _ = self.refusal.set(error.cause.clone()))?;
        self.goals.matchups(&mut Content::of(edited))
    }

    /// Fights at these values, but for the targets that are just as they were at an `earlier` point.
    fn point(
        &self,
        mut values: Vec<f64>,
        earlier: Option<&Point>,
        fights: &Fights,
    ) -> Result<Point> {
        // A level, such as current Health, takes its maximum along.
        for (level, freedom) in self.freedoms.iter().enumerate() {
            let limit = Edit::to(&freedom.path, "").limit();
            if let Some(limit) =
                self.freedoms.iter().position(|it| Some(&it.path) == limit.as_ref())
            {
                values[limit] =
                    values[limit].max(values[level]).min(*self.freedoms[limit].range.end());
            }
        }
        let matchups = self.matchups(&Vec::from_iter(values.iter().copied().map(Some)))?;
        let read = |(target, matchup): (usize, &Matchup)| match earlier
            .filter(|it| it.matchups[target] == *matchup)
        {
            Some(earlier) => {
                let own =
                    self.goals.all.iter().zip(&earlier.readings).filter(|it| it.0.target == target);
                own.map(|it| it.1.clone()).collect()
            }
            None => self.goals.read_target(target, matchup, fights, self.progress),
        };
        let readings: Vec<_> = matchups.par_iter().enumerate().flat_map_iter(read).collect();
        let misses =
            self.goals.all.iter().zip(&readings).map(|(goal, reading)| Score::cost(goal, reading));
        let changes = self
            .axes()
            .zip(&values)
            .map(|(axis, &value)| (axis.place(value) - axis.place(axis.start())).abs());
        Ok(Point { cost: misses.chain(changes).sum(), values, matchups, readings })
    }

    /// Goes downhill from a point, by steps of at most `radius` at first.
    fn descend(&self, mut point: Point, mut radius: f64, fights: &Fights) -> (Point, Model) {
        let mut probe = (radius / 2.0).max(LEAST_PROBE);
        let mut model = self.measure(&point, probe, fights);
        for _ in 0..MOST_ROUNDS {
            let promising = model.best(radius).filter(|(_, cost)| point.cost - cost > LEAST_GAIN);
            let Some((places, promised)) = promising.filter(|_| radius >= RADII[2]) else {
                // A miss that nothing near by changes may change farther off.
                let is_flat = |(goal, line): (usize, &Line)| {
                    !Score::is_safe(&self.goals.all[goal], &point.readings[goal])
                        && line.slopes.iter().all(|&slope| slope == 0.0)
                };
                if probe >= RADII[1] / 2.0 || !model.lines.iter().enumerate().any(is_flat) {
                    break;
                }
                probe *= 3.0;
                radius = probe;
                model = self.measure(&point, probe, fights);
                continue;
            };
            let values =
                Vec::from_iter(self.axes().zip(&places).map(|(axis, &place)| axis.value(place, 3)));
            let step = places
                .iter()
                .zip(&model.places)
                .map(|(to, from)| (to - from).abs())
                .fold(0.0, f64::max);
            match self
                .point(values, Some(&point), fights)
                .ok()
                .filter(|next| next.cost < point.cost)
            {
                Some(next) => {
                    let is_as_promised = point.cost - next.cost > (point.cost - promised) / 2.0;
                    radius =
                        if is_as_promised { radius.max(2.0 * step).min(RADII[1]) } else { step };
                    point = next;
                    // After a short step the slopes are as they were.
                    if step > LEAST_PROBE / 2.0 {
                        probe = (step / 2.0).max(LEAST_PROBE);
                        model = self.measure(&point, probe, fights);
                    } else {
                        model =
                            self.model_at(&point, model.lines.into_iter().map(|line| line.slopes));
                    }
                }
                None => radius = step / 2.0,
            }
        }
        (point, model)
    }

    /// The lines through a point, by trying each value a `probe` to either side. A change that the dice
    /// could have made counts as none.
    fn measure(&self, point: &Point, probe: f64, fights: &Fights) -> Model {
        let along = |(number, freedom): (usize, &Freedom)| {
            let axis = Axis(freedom);
            let sides = [-probe, probe].map(|step| {
                let mut values = point.values.clone();
                values[number] = axis.beside(values[number], step);
                self.point(values, Some(point), fights).ok()
            });
            let [low, high] = sides.each_ref().map(|side| side.as_ref().unwrap_or(point));
            let run = axis.place(high.values[number]) - axis.place(low.values[number]);
            Vec::from_iter(self.goals.all.iter().enumerate().map(|(index, goal)| {
                let [from, to] = [low, high].map(|side| Score::of(goal, &side.readings[index]));
                let (rise, noise) = (to.value - from.value, from.noise.hypot(to.noise));
                if rise.abs() > 0.75 * noise + 1e-4 && run > 0.0 { rise / run } else { 0.0 }
            }))
        };
        let columns: Vec<_> = self.freedoms.par_iter().enumerate().map(along).collect();
        self.model_at(
            point,
            (0..self.goals.all.len()).map(|goal| columns.iter().map(|it| it[goal]).collect()),
        )
    }

    fn model_at(&self, point: &Point, slopes: impl Iterator<Item = Vec<f64>>) -> Model {
        let line = |(index, slopes): (usize, _)| Line {
            score: Score::of(&self.goals.all[index], &point.readings[index]).value,
            slopes,
            bounds: bounds(&self.goals.all[index]),
        };
        Model {
            places: self
                .axes()
                .zip(&point.values)
                .map(|(axis, &value)| axis.place(value))
                .collect(),
            origins: self.axes().map(|axis| axis.place(axis.start())).collect(),
            ends: self.axes().map(|axis| axis.ends()).collect(),
            lines: slopes.enumerate().map(line).collect(),
        }
    }

    /// The same with two digits for each value for which that does nearly as well.
    fn rounded(&self, mut point: Point, fights: &Fights) -> Point {
        const TOLERATED: f64 = 0.5;
        let most = point.cost + TOLERATED;
        for (number, axis) in self.axes().enumerate() {
            let mut values = point.values.clone();
            values[number] = axis.value(axis.place(values[number]), 2);
            point = self
                .point(values, Some(&point), fights)
                .ok()
                .filter(|next| next.cost <= most)
                .unwrap_or(point);
        }
        point
    }
}
