//! `mettle test`.

use std::{cell::LazyCell, ops::RangeInclusive, path::PathBuf};

use anyhow::{Result, ensure};
use mettle_rules::files::Target;

use crate::{
    content::Content,
    measure::Measure,
    report::{Cell, Report, Table, cells},
    tally::Fights,
};

#[derive(clap::Args)]
#[command(mut_arg("count", |count| count.default_value("10000").help("How many fights for each target")))]
pub struct Args {
    /// More files, as if each came after --file
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    fights: Fights,
}

pub fn run(content: &mut Content, Args { fights, .. }: &Args) -> Result<Report> {
    let targets =
        Vec::from_iter(content.shared()?.targets().map(|(name, it)| (name.to_owned(), it.clone())));
    ensure!(!targets.is_empty(), "there are no `targets` to test; name a file that has some");
    let columns = ["target", "result", "met", "value", "low", "high", "min", "max"];
    let title = format!("{} fights each, with 95% confidence intervals", fights.count);
    let mut table = Table::new("targets", title, &columns);
    let (progress, mut misses, mut count) = (fights.progress_bar(targets.len()), Vec::new(), 0);
    for (name, target) in &targets {
        let matchup = content.matchup(&[target.a.clone(), target.b.clone()])?;
        let tally = LazyCell::new(|| fights.run(&matchup, &progress));
        for (measure, range) in wanted(target) {
            let found = measure.take(&matchup, &tally);
            let met = found.as_ref().is_ok_and(|it| range.contains(&it.value));
            let ends = [*range.start(), *range.end()]
                .map(|end| end.is_finite().then(|| measure.cell(end)).into());
            let named = cells![name.as_str(), measure.key(), met];
            table.row(named.into_iter().chain(measure.cells(found.as_ref().ok())).chain(ends));
            count += 1;
            if !met {
                let found = found.map_or_else(Cell::Text, |it| measure.cell(it.value));
                let label = measure.label();
                let wanted = match [*range.start(), *range.end()].map(|end| measure.cell(end)) {
                    [least, _] if range.end().is_infinite() => format!("{least} or more"),
                    [least, most] => format!("{least} to {most}"),
                };
                misses.push(format!("missed: {name:?}: {label}: {found}; wanted {wanted}\n"));
            }
        }
    }
    let last_lines = format!("{}{} of {count} met\n", misses.concat(), count - misses.len());
    Ok(Report { tables: vec![table], last_lines, failed: !misses.is_empty(), ..Report::default() })
}

fn wanted(target: &Target) -> impl Iterator<Item = (Measure, RangeInclusive<f64>)> {
    let shares = target.win_rate.as_ref().map(|it| it.start() / 100.0..=it.end() / 100.0);
    [
        (Measure::WinRate, shares),
        (Measure::Seconds, target.seconds.clone()),
        (Measure::HitsToKill, target.hits_to_kill.clone()),
    ]
    .into_iter()
    .filter_map(|(measure, range)| Some((measure, range?)))
}
