//! `mettle weights`.

use std::cell::LazyCell;

use anyhow::{Context, Error, Result};
use mettle_rules::{anatomy::Slot, duel::Side, plumbing::ron_number};

use crate::{
    content::Content,
    knob::{Knob, digits},
    matchup::{Matchup, Names, groups},
    measure::Measure,
    report::{Table, cells},
    tally::{Estimate, Fights},
};

/// What is weighed unless others are named, as far as A has it.
const STATS: [&str; 12] = [
    "a.arms.both.strength",
    "a.arms.both.dexterity",
    "a.attributes.agility",
    "a.attributes.endurance",
    "a.attributes.perception",
    "a.attributes.leg_strength",
    "a.health.max",
    "a.poise.max",
    "a.tactics.skill",
    "a.tactics.speed",
    "a.equipment.right_hand.weapon.damage",
    "a.equipment.right_hand.weapon.speed",
];
/// A step is this share of a value, unless it is given.
const STEP: f64 = 0.1;

#[derive(clap::Args)]
#[command(mut_arg("count", |count| count.default_value("5000").help("How many fights for each stat")))]
pub struct Args {
    #[command(flatten)]
    names: Names,
    /// A value to weigh in place of A's usual stats, as PATH or PATH=STEP [default step: a tenth of it]
    #[arg(long, value_name = "PATH[=STEP]", value_parser = stat)]
    stat: Vec<(String, Option<f64>)>,
    /// What a step is weighed by
    #[arg(long, value_enum, default_value_t = Measure::WinRate)]
    result: Measure,
    #[command(flatten)]
    fights: Fights,
}

fn stat(text: &str) -> Result<(String, Option<f64>), &'static str> {
    let Some((path, step)) = text.rsplit_once('=') else { return Ok((text.to_owned(), None)) };
    let step = step.trim().parse().ok().filter(|step: &f64| step.is_normal());
    Ok((
        path.trim().to_owned(),
        Some(step.ok_or("give a step other than 0, such as a.health.max=10")?),
    ))
}

pub fn run(
    content: &mut Content,
    &Args { ref names, ref stat, result: measure, fights }: &Args,
) -> Result<Vec<Table>> {
    let sides = groups(&content.catalogue, [&names.a, &names.b].map(std::slice::from_ref))?;
    let matchup = content.matchup(&sides)?;
    let mut steps = Vec::new();
    for (path, step) in if stat.is_empty() { usual_stats(&matchup) } else { stat.clone() } {
        let knob = Knob::find(&content.catalogue, &matchup, &path)
            .with_context(|| format!("cannot weigh {path}"))?;
        let value = knob
            .field
            .value
            .with_context(|| format!("{path} has no value yet; give it one with --set"))?;
        let usual = if knob.field.is_whole || value == 0.0 {
            (STEP * value).round().max(1.0)
        } else {
            digits(STEP * value.abs(), 2)
        };
        // At the top of its range, a step down is weighed.
        let step = step.unwrap_or(if knob.check(value + usual).is_ok() { usual } else { -usual });
        let setting = [(path.clone(), ron_number(digits(value + step, 7)))];
        let stepped = content
            .narrowed(sides.iter().flatten().chain([&path]))?
            .with(&setting)?
            .matchup(&sides)?;
        steps.push((path, value, step, stepped));
    }

    let progress = fights.progress_bar(steps.len() + 1);
    let take = |it: &Matchup| {
        measure.take(it, &LazyCell::new(|| fights.run(it, &progress))).map_err(Error::msg)
    };
    let base = take(&matchup)?;
    let mut rows = Vec::new();
    for (path, value, step, stepped) in steps {
        rows.push((path, value, step, take(&stepped)?.minus(base)));
    }
    rows.sort_by(|a, b| b.3.value.abs().total_cmp(&a.3.value.abs()));
    let mut table = Table::new(
        "weights",
        format!("What a step adds to the {}", measure.label()),
        &["stat", "value", "step", "gain", "low", "high", "clear"],
    );
    for (path, value, step, gain @ Estimate { low, high, .. }) in rows {
        table.row(
            cells![path, value, step]
                .into_iter()
                .chain(measure.cells(Some(&gain)))
                .chain([(low > 0.0 || high < 0.0).into()]),
        );
    }
    let [value, low, high] = measure.cells(Some(&base));
    let title =
        format!("{} against {} as they are, with 95% confidence intervals", names.a, names.b);
    Ok(vec![
        Table::record(
            "base",
            title,
            [("result", measure.key().into()), ("value", value), ("low", low), ("high", high)],
        ),
        table,
    ])
}

fn usual_stats(matchup: &Matchup) -> Vec<(String, Option<f64>)> {
    let own = matchup.first(Side::A);
    let is_armed = own.in_slot(Slot::RIGHT_HAND).is_some_and(|it| it.gear.weapon.is_some());
    let has = |path: &&str| match path.split('.').nth(1) {
        Some("poise") => own.poise.is_some(),
        Some("tactics") => own.tactics.is_some(),
        Some("equipment") => is_armed,
        _ => true,
    };
    STATS.into_iter().filter(has).map(|path| (path.to_owned(), None)).collect()
}
