//! `mettle compare`.

use std::path::PathBuf;

use anyhow::Result;
use indicatif::ProgressBar;
use mettle_rules::{duel::Side, files::Catalogue};

use crate::{
    content::{Content, Input},
    goals::{Goals, Reading},
    matchup::Matchup,
    measure::Measure,
    report::{Cell, Report, Table, cells},
    tally::Fights,
};

#[derive(clap::Args)]
#[command(mut_arg("count", |count| count.default_value("4000").help("How many fights for each target and fighter")))]
pub struct Args {
    /// The file before the patch, on top of --file
    old: PathBuf,
    /// The file after it
    new: PathBuf,
    #[command(flatten)]
    fights: Fights,
}

pub fn run(input: &Input, Args { old, new, fights }: &Args) -> Result<Report> {
    let [old, new] = [old, new].map(|file| {
        Content::read(&Input {
            file: input.file.iter().chain([file]).cloned().collect(),
            set: input.set.clone(),
        })
    });
    let (mut both, progress) = ([old?, new?], fights.progress_bar(0));
    let tables = [
        values(&both),
        targets(&mut both, fights, &progress)?,
        fighters(&mut both, fights, &progress)?,
    ];
    let [_, new] = both;
    let last_lines = if tables[0].has_rows() { "" } else { "No value differs.\n" }.to_owned();
    Ok(Report { tables: tables.into(), last_lines, ..Report::default() }.about(new))
}

fn values([old, new]: &[Content; 2]) -> Table {
    let mut table = Table::new("values", "What the patch changes", &["path", "old", "new"]);
    for edit in old.catalogue.differences(&new.catalogue) {
        let is_entry = edit.old.is_none();
        table.row(cells![
            edit.path,
            edit.old,
            edit.new.map(|it| if is_entry { "added".to_owned() } else { it })
        ]);
    }
    let removed =
        new.catalogue.differences(&old.catalogue).into_iter().filter(|edit| edit.old.is_none());
    removed.for_each(|edit| table.row(cells![edit.path, Cell::Empty, "removed"]));
    table
}

/// The new file's targets, and those that only the old one has, under both.
fn targets(both: &mut [Content; 2], fights: &Fights, progress: &ProgressBar) -> Result<Table> {
    let mut all = both[1].targets()?;
    let dropped = Vec::from_iter(
        both[0].targets()?.into_iter().filter(|old| all.iter().all(|it| it.0 != old.0)),
    );
    all.extend(dropped);
    let (goals, title) = (
        Goals::new(all),
        format!("Each target in {} fights, with the 95% interval of its change", fights.count),
    );
    let mut table = Table::new(
        "targets",
        title,
        &["target", "result", "old", "new", "change", "low", "high", "was met", "is met"],
    );
    for (number, (name, target)) in goals.targets.iter().enumerate() {
        // A fighter that one version lacks leaves that one's cells empty.
        let [old, new] = both.each_mut().map(|content| {
            content
                .target(name, target)
                .map(|it| goals.read_target(number, &it, fights, progress))
                .unwrap_or_default()
        });
        for (index, goal) in goals.all.iter().filter(|goal| goal.target == number).enumerate() {
            let [old, new]: [Option<&Reading>; 2] = [old.get(index), new.get(index)];
            let found = |reading: Option<&Reading>| reading?.found.clone().ok();
            let change = found(new).zip(found(old)).map(|(new, old)| new.minus(old));
            let values = [old, new].map(|it| it.map(|it| goal.value(it)).into());
            let met = [old, new].map(|it| it.map(|it| goal.is_met(it)).into());
            table.row(
                cells![name.as_str(), goal.measure.key()]
                    .into_iter()
                    .chain(values)
                    .chain(goal.measure.cells(change.as_ref()))
                    .chain(met),
            );
        }
    }
    Ok(table)
}

/// The fighters that both have.
fn fighters(both: &mut [Content; 2], fights: &Fights, progress: &ProgressBar) -> Result<Table> {
    let title = "Each fighter: its Health, its damage a turn to a plain human, and how often the new one beats the old";
    let columns = [
        "name",
        "old health",
        "new health",
        "old damage",
        "new damage",
        "win rate",
        "low",
        "high",
        "draws",
    ];
    let mut table = Table::new("fighters", title, &columns);
    let (names, human) = (both[1].own_fighters(), Catalogue::armoury().fighter("human")?);
    for name in names.into_iter().filter(|name| both[0].catalogue.fighter(name).is_ok()) {
        let sides = [vec![name.clone()], vec![name.clone()]];
        let [old, new] = both.each_ref().map(|content| Matchup::new(&content.catalogue, &sides));
        let [old, new] = [old?, new?].map(|mut matchup| {
            matchup.fighters[1] = vec![human.clone()];
            matchup
        });
        let health = [&old, &new].map(|it| it.health(Side::A).into());
        let damage = [&old, &new].map(|it| {
            it.attack(Side::A, Default::default()).ok().map(|it| it.odds.damage_per_turn).into()
        });
        let mut duel = new.clone();
        duel.fighters[1].clone_from(&old.fighters[0]);
        progress.inc_length(fights.count.into());
        let tally = fights.run(&duel, progress);
        let [wins, draws] = [Some(Side::A), None].map(|side| tally.rate(tally.wins(side)));
        table.row(
            [name.into()]
                .into_iter()
                .chain(health)
                .chain(damage)
                .chain(Measure::WinRate.cells(Some(&wins)))
                .chain([Cell::Share(draws.value)]),
        );
    }
    Ok(table)
}
