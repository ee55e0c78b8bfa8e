//! `mettle sweep`.

use std::path::PathBuf;

use anyhow::Result;

use crate::{
    content::Content,
    knob::{Knob, digits},
    measure::Measure,
    output::Output,
    plot,
    report::Table,
    tally::Fights,
    trial::{Point, Trial, Varied},
};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    varied: Varied,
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
    #[command(flatten, next_help_heading = "For results from fights")]
    fights: Fights,
}

pub fn run(content: &mut Content, args: &Args) -> Result<Vec<Table>> {
    let Args { varied, result: measure, fights, .. } = args;
    let trial = Trial::new(content, varied, *measure)?;
    let (Trial { knob, title, .. }, values) = (&trial, values(args, &trial.knob)?);
    // Before the fights, so that a wrong path loses none.
    let svg = args.svg.as_deref().map(|path| Output::new(path, "--svg", &["svg"])).transpose()?;
    // An exact result that a lint spoils has its own reason, but fights would just be lost.
    if measure.is_sampled() {
        content.warnings.extend(trial.warnings_among(&values));
    }
    let progress = fights.progress_bar(values.len());
    let points =
        Vec::from_iter(values.into_iter().map(|it| trial.take(it, *measure, fights, &progress)));
    let results =
        Vec::from_iter(points.iter().map(|(_, result)| result.as_ref().ok().map(|it| it.value)));
    if results.len() > 1 && results.iter().all(|it| it.is_some() && *it == results[0]) {
        content.warnings.push(format!(
            "{} does not change the {} in this range",
            knob.path,
            measure.label()
        ));
    }
    if let Some(svg) = svg {
        svg.write(&plot::draw(title, knob, *measure, &points)?)?;
    }
    Ok(vec![table(format!("{title}: {} by {}", measure.label(), knob.label()), *measure, &points)])
}

fn values(&Args { from, to, steps, .. }: &Args, knob: &Knob) -> Result<Vec<f64>> {
    [from, to].iter().try_for_each(|&end| knob.check(end))?;
    let value = |step: u32| {
        let exact = from + (to - from) * f64::from(step) / f64::from(steps - 1);
        // Twelve digits, so that a step is 0.3 and not 0.30000000000000004.
        let tidy = digits(exact, 12);
        if knob.field.is_whole { tidy.round() } else { tidy.clamp(from.min(to), from.max(to)) }
    };
    let mut values: Vec<f64> = (0..steps).map(value).collect();
    values.dedup();
    Ok(values)
}

fn table(title: String, measure: Measure, points: &[Point]) -> Table {
    let key = measure.key();
    let interval: &[&str] = if measure.is_sampled() { &["low", "high"] } else { &[] };
    let mut columns = [&["value", &key], interval].concat();
    let refused = points.iter().any(|(_, result)| result.is_err());
    columns.extend(refused.then_some("refused"));
    let mut table = Table::new("sweep", title, &columns);
    for (value, result) in points {
        let found = measure.cells(result.as_ref().ok()).into_iter().take(1 + interval.len());
        let reason = refused.then(|| result.clone().err().into());
        table.row([(*value).into()].into_iter().chain(found).chain(reason));
    }
    table
}
