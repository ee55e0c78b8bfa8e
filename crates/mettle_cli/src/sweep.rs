//! `mettle sweep`.

mod knob;
mod measure;
mod plot;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use mettle_rules::files::Catalogue;

use self::{knob::Knob, measure::Measure};
use crate::{
    matchup::{Matchup, Names},
    report::{Cell, Table, short},
    tally::{Estimate, Fights},
};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    names: Names,
    /// The value, named as in a file: a.arms.both.strength, b.equipment.right_hand.weight,
    /// rules.pain.healing
    #[arg(long, value_name = "PATH")]
    vary: String,
    /// Its first value
    #[arg(long)]
    from: f64,
    /// Its last value
    #[arg(long)]
    to: f64,
    /// How many values, evenly spaced
    #[arg(long, default_value_t = 11, value_parser = clap::value_parser!(u32).range(2..=10_000))]
    steps: u32,
    /// What to find for each value
    #[arg(long, value_enum, default_value_t = Measure::DamagePerTurn)]
    result: Measure,
    /// Also draw a plot into this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten, next_help_heading = "For results from duels")]
    fights: Fights,
}

/// One value, and its result or the reason why it has none.
type Point = (f64, Result<Estimate, mettle_rules::refusal::Refusal>);

pub fn run(catalogue: &Catalogue, args: &Args) -> Result<Vec<Table>> {
    let Args { names, vary, result: measure, fights, .. } = args;
    let mut matchup = Matchup::new(catalogue, names)?;
    let knob = Knob::find(&mut matchup, vary)?;
    let values = values(args, &knob)?;

    let progress = fights.progress_bar(values.len());
    let mut points: Vec<Point> = Vec::new();
    for value in values {
        knob.set(&mut matchup, value)?;
        points.push((value, measure.take(&matchup, fights, &progress)));
    }

    let title = format!("{} against {}", names.a, names.b);
    if let Some(file) = &args.svg {
        let svg = plot::draw(&title, &knob.label(), *measure, &points)?;
        std::fs::write(file, svg).with_context(|| format!("cannot write {}", file.display()))?;
    }
    Ok(vec![table(format!("{title}: {} by {}", measure.label(), knob.label()), *measure, &points)])
}

fn values(&Args { from, to, steps, .. }: &Args, knob: &Knob) -> Result<Vec<f64>> {
    let (min, max) = (short(knob.info.min), short(knob.info.max));
    for end in [from, to] {
        ensure!(knob.info.allows(end), "{} must be from {min} to {max}, not {end}", knob.label());
    }
    let value = |step: u32| {
        let exact = from + (to - from) * f64::from(step) / f64::from(steps - 1);
        // Twelve digits, so that a step is 0.3 and not 0.30000000000000004.
        let tidy = format!("{exact:.11e}").parse().unwrap_or(exact);
        if knob.is_whole { tidy.round() } else { tidy }
    };
    let mut values: Vec<f64> = (0..steps).map(value).collect();
    values.dedup();
    Ok(values)
}

fn table(title: String, measure: Measure, points: &[Point]) -> Table {
    let key = measure.key();
    let mut columns = vec!["value", &key];
    let refused = points.iter().any(|(_, result)| result.is_err());
    if measure.is_sampled() {
        columns.extend(["low", "high"]);
    } else if refused {
        columns.push("refused");
    }
    let mut table = Table::new("sweep", title, &columns);
    let cell = if measure.is_share() { Cell::Share } else { Cell::Number };
    for &(value, result) in points {
        let row = match result {
            Ok(found) if measure.is_sampled() => [found.value, found.low, found.high].map(cell),
            Ok(found) => [cell(found.value), Cell::Empty, Cell::Empty],
            Err(refusal) => [Cell::Empty, refusal.to_string().into(), Cell::Empty],
        };
        table.row([value.into()].into_iter().chain(row).take(columns.len()));
    }
    table
}
