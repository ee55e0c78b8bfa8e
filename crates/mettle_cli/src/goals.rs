//! What a file's targets ask for, and how they stand.

use std::{cell::LazyCell, ops::RangeInclusive};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use mettle_rules::files::Target;
use rayon::prelude::*;

use crate::{
    content::Content,
    matchup::Matchup,
    measure::Measure,
    report::{Cell, Table, cells},
    tally::{Estimate, Fights},
};

/// One result that a target asks for.
pub struct Goal {
    pub name: String,
    /// The number of its target.
    pub target: usize,
    pub measure: Measure,
    pub range: RangeInclusive<f64>,
}

/// What fights have given for a goal.
#[derive(Clone)]
pub struct Reading {
    pub found: Result<Estimate, String>,
    /// For a win rate. It still differs where one side wins every fight.
    pub lead: Option<Lead>,
}

/// How far A was ahead at the end, from −1 to 1.
#[derive(Clone, Copy)]
pub struct Lead {
    pub mean: Estimate,
    /// The standard deviation among the fights.
    pub deviation: f64,
}

pub struct Goals {
    pub targets: Vec<(String, Target)>,
    pub all: Vec<Goal>,
}

impl Goal {
    pub fn is_met(&self, reading: &Reading) -> bool {
        reading.found.as_ref().is_ok_and(|it| self.range.contains(&it.value))
    }

    pub fn ends(&self) -> [Cell; 2] {
        [*self.range.start(), *self.range.end()]
            .map(|end| end.is_finite().then(|| self.measure.cell(end)).into())
    }

    pub fn value(&self, reading: &Reading) -> Cell {
        reading.found.as_ref().ok().map(|it| self.measure.cell(it.value)).into()
    }

    /// As a clause.
    pub fn told(&self, reading: &Reading) -> String {
        let found = reading.found.clone().map_or_else(Cell::Text, |_| self.value(reading));
        let wanted = match self.ends() {
            [least, Cell::Empty] => format!("{least} or more"),
            [least, most] => format!("{least} to {most}"),
        };
        format!("{:?}: {}: {found}; wanted {wanted}", self.name, self.measure.label())
    }
}

impl Goals {
    pub fn new(targets: Vec<(String, Target)>) -> Self {
        let all = targets.iter().enumerate().flat_map(|(number, (name, target))| {
            wanted(target).map(move |(measure, range)| Goal {
                name: name.clone(),
                target: number,
                measure,
                range,
            })
        });
        Self { all: all.collect(), targets }
    }

    /// It is an error if there are none.
    pub fn of(content: &Content) -> Result<Self> {
        let targets = content.targets()?;
        ensure!(!targets.is_empty(), "there are no `targets` to test; name a file that has some");
        Ok(Self::new(targets))
    }

    /// One for each target.
    pub fn matchups(&self, content: &mut Content) -> Result<Vec<Matchup>> {
        self.targets.iter().map(|(name, target)| content.target(name, target)).collect()
    }

    /// A reading for each goal.
    pub fn read(
        &self,
        matchups: &[Matchup],
        fights: &Fights,
        progress: &ProgressBar,
    ) -> Vec<Reading> {
        let each = matchups.par_iter().enumerate();
        each.flat_map_iter(|(target, matchup)| self.read_target(target, matchup, fights, progress))
            .collect()
    }

    /// A reading for each goal of one target.
    pub fn read_target(
        &self,
        target: usize,
        matchup: &Matchup,
        fights: &Fights,
        progress: &ProgressBar,
    ) -> Vec<Reading> {
        let tally = LazyCell::new(|| {
            progress.inc_length(fights.count.into());
            fights.run(matchup, progress)
        });
        let lead =
            || Lead { mean: tally.mean(&tally.lead), deviation: tally.spread(&tally.lead)[1] };
        let read = |goal: &Goal| Reading {
            found: match goal.measure {
                Measure::WinRate | Measure::Seconds if tally.undecided() > tally.fights() / 2 => {
                    Err("most fights never end, as `mettle duel` explains".into())
                }
                measure => measure.take(matchup, &tally),
            },
            lead: (goal.measure == Measure::WinRate).then(lead),
        };
        self.all.iter().filter(|goal| goal.target == target).map(read).collect()
    }

    pub fn table(&self, readings: &[Reading], fights: &Fights) -> Table {
        let title = format!("{} fights each, with 95% confidence intervals", fights.count);
        let mut table = Table::new(
            "targets",
            title,
            &["target", "result", "met", "value", "low", "high", "min", "max"],
        );
        for (goal, reading) in self.all.iter().zip(readings) {
            let named = cells![goal.name.as_str(), goal.measure.key(), goal.is_met(reading)];
            table.row(
                named
                    .into_iter()
                    .chain(goal.measure.cells(reading.found.as_ref().ok()))
                    .chain(goal.ends()),
            );
        }
        table
    }

    /// A line for each goal that is missed, and one that counts those that are met.
    pub fn verdict(&self, readings: &[Reading]) -> String {
        let missed = self.all.iter().zip(readings).filter(|(goal, reading)| !goal.is_met(reading));
        let lines = Vec::from_iter(
            missed.map(|(goal, reading)| format!("missed: {}\n", goal.told(reading))),
        );
        format!("{}{} of {} met\n", lines.concat(), self.all.len() - lines.len(), self.all.len())
    }

    pub fn are_met(&self, readings: &[Reading]) -> bool {
        self.all.iter().zip(readings).all(|(goal, reading)| goal.is_met(reading))
    }
}

fn wanted(target: &Target) -> impl Iterator<Item = (Measure, RangeInclusive<f64>)> {
    let shares = |range: &Option<RangeInclusive<f64>>| {
        range.as_ref().map(|it| it.start() / 100.0..=it.end() / 100.0)
    };
    [
        (Measure::WinRate, shares(&target.win_rate)),
        (Measure::Seconds, target.seconds.clone()),
        (Measure::HitsToKill, target.hits_to_kill.clone()),
        (Measure::Staggered, shares(&target.staggered)),
    ]
    .into_iter()
    .filter_map(|(measure, range)| Some((measure, range?)))
}
