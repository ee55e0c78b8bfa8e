//! `mettle fit`.

mod model;
mod scales;
mod search;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use mettle_rules::{
    files::{Freedom, Rewrite},
    plumbing::ron_number,
};

use self::search::{Found, Search, edits};
use crate::{
    content::Content,
    goals::{Goals, Reading},
    report::{Report, Table, cells},
    tally::Fights,
};

#[derive(clap::Args)]
#[command(mut_arg("count", |count| count.default_value("4000").help("How many fights confirm each target")))]
pub struct Args {
    /// More files, as if each came after --file
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Put the new numbers into the files
    #[arg(long)]
    pub write: bool,
    #[command(flatten)]
    fights: Fights,
}

pub fn run(content: &mut Content, Args { write, fights, .. }: &Args) -> Result<Report> {
    let (goals, freedoms) = (Goals::of(content)?, content.catalogue.fit().to_vec());
    ensure!(
        !freedoms.is_empty(),
        "nothing may change; add a `fit`, such as fit: {{ \"fighters.NAME.health.max\": (from: 10, to: 500) }}"
    );
    let progress = fights.progress_bar(0);
    let before = goals.read(&goals.matchups(content)?, fights, &progress);
    let search = Search::new(content, &goals, &freedoms, &progress)?;
    let Found { values, readings: after, conflicts, refusal } = search.run(&before, fights)?;
    let changes = edits(&freedoms, &values);
    let edited = content.catalogue.with_edits(&changes)?;
    for warning in edited.warnings().iter().map(ToString::to_string) {
        content.warnings.extend((!content.warnings.contains(&warning)).then_some(warning));
    }

    let (is_met, mut last_lines) = (goals.are_met(&after), goals.verdict(&after));
    let mut tables =
        vec![values_table(&freedoms, &values), targets_table(&goals, [&before, &after], fights)];
    if !is_met {
        tables.extend(Some(conflicts_table(&goals, &conflicts)).filter(Table::has_rows));
        last_lines
            .extend(refusal.map(|cause| format!("Some values could not be tried: {cause}\n")));
        if conflicts.is_empty() {
            last_lines +=
                "More fights (-n), a wider target or one more value under `fit` may help.\n";
        }
        last_lines += "These are the nearest values that were found. Nothing was written.\n";
    } else if changes.is_empty() {
        last_lines += "Nothing has to change.\n";
    } else if *write {
        let rewrites = content.catalogue.rewritten(&changes)?;
        Rewrite::write_all(&rewrites)?;
        last_lines.extend(rewrites.iter().map(|it| format!("Wrote {}\n", it.path.display())));
    } else {
        last_lines += "Add --write to put these values into the files.\n";
    }
    Ok(Report { tables, last_lines, failed: !is_met, ..Report::default() })
}

fn values_table(freedoms: &[Freedom], values: &[Option<f64>]) -> Table {
    let mut table =
        Table::new("values", "What may change", &["path", "old", "new", "from", "to", "note"]);
    for (Freedom { path, range, value: old, .. }, &new) in freedoms.iter().zip(values) {
        let note = match new {
            None => Some("unchanged".to_owned()),
            _ if *old == new => Some("now stated".to_owned()),
            Some(new) if [range.start(), range.end()].contains(&&new) => {
                Some(format!("{} ends its range", ron_number(new)))
            }
            _ => None,
        };
        table.row(cells![path.as_str(), *old, new.or(*old), *range.start(), *range.end(), note]);
    }
    table
}

fn targets_table(goals: &Goals, [before, after]: [&[Reading]; 2], fights: &Fights) -> Table {
    let title = format!("{} fights each, on other dice than the search's", fights.count);
    let columns = ["target", "result", "met", "before", "after", "low", "high", "min", "max"];
    let mut table = Table::new("targets", title, &columns);
    for ((goal, before), after) in goals.all.iter().zip(before).zip(after) {
        let named =
            cells![goal.name.as_str(), goal.measure.key(), goal.is_met(after), goal.value(before)];
        table.row(
            named
                .into_iter()
                .chain(goal.measure.cells(after.found.as_ref().ok()))
                .chain(goal.ends()),
        );
    }
    table
}

fn conflicts_table(goals: &Goals, conflicts: &[Vec<usize>]) -> Table {
    let mut table =
        Table::new("conflicts", "Why the targets cannot all be met", &["targets", "cause"]);
    for conflict in conflicts {
        let names = conflict
            .iter()
            .map(|&it| format!("{:?} ({})", goals.all[it].name, goals.all[it].measure.label()));
        let cause = match conflict.len() {
            1 => "nothing under `fit` moves it far enough",
            _ => "they pull against each other",
        };
        table.row(cells![Vec::from_iter(names).join(" and "), cause]);
    }
    table
}
