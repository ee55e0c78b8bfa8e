//! `mettle duel` and `mettle fight`.

use anyhow::Result;
use mettle_rules::{
    duel::{Ending, Side},
    harm::DeathCause,
};

use crate::{
    content::Content,
    log,
    matchup::{Matchup, Names, groups},
    report::{Cell, Table, cells},
    tally::{Estimate, Fights, Tally},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    names: Names,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub struct GroupArgs {
    /// The fighters of side A; bandit:3 is three
    #[arg(required = true, value_name = "A")]
    a: Vec<String>,
    /// The fighters of side B
    #[arg(long, required = true, num_args = 1.., value_name = "B")]
    against: Vec<String>,
    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
struct Options {
    #[command(flatten)]
    fights: Fights,
    /// Show the seed's first fight alone, blow by blow
    #[arg(long)]
    log: bool,
}

pub fn run(content: &mut Content, Args { names, options }: &Args) -> Result<Vec<Table>> {
    Ok(tables(&content.matchup(&names.sides())?, [&names.a, &names.b], options))
}

pub fn run_groups(
    content: &mut Content,
    GroupArgs { a, against, options }: &GroupArgs,
) -> Result<Vec<Table>> {
    let matchup = content.matchup(&groups(&content.catalogue, [a, against])?)?;
    Ok(tables(&matchup, [&a.join(", "), &against.join(", ")], options))
}

fn tables(matchup: &Matchup, labels: [&str; 2], Options { fights, log }: &Options) -> Vec<Table> {
    if *log {
        return log::tables(matchup, fights);
    }
    let tally = fights.run(matchup, &fights.progress_bar(1));
    vec![wins(&tally, labels), causes(&tally), lengths(&tally, matchup), sides(&tally, matchup)]
}

fn sides(tally: &Tally, matchup: &Matchup) -> Table {
    let title = "The hits in which each side's first kills the other's, and the Health that it has left when it wins";
    let mut table = Table::new("sides", title, &["side", "hits to kill", "health", "health left"]);
    for side in [Side::A, Side::B] {
        let hits = matchup.attack(side, Default::default()).ok().and_then(|it| it.hits_to_kill);
        table.row(cells![format!("{side:?}"), hits, matchup.health(side), tally.health_left(side)]);
    }
    table
}

fn wins(tally: &Tally, [a, b]: [&str; 2]) -> Table {
    let title = format!("{} fights, with 95% confidence intervals", tally.fights());
    let mut table = Table::new("wins", title, &["winner", "name", "fights", "rate", "low", "high"]);
    for (label, name, winner) in
        [("A", Some(a), Some(Side::A)), ("B", Some(b), Some(Side::B)), ("draw", None, None)]
    {
        let count = tally.wins(winner);
        let Estimate { value, low, high } = tally.rate(count);
        let counted = cells![label, name, count];
        table.row(counted.into_iter().chain([value, low, high].map(Cell::Share)));
    }
    table
}

fn causes(tally: &Tally) -> Table {
    let mut table = Table::new("causes", "How they ended", &["cause", "fights", "rate"]);
    let mut add = |cause: String, count: u32| {
        table.row(cells![cause, count, Cell::Share(tally.rate(count).value)]);
    };
    for (loser, winner) in [("B", Side::A), ("A", Side::B)] {
        for ending in
            [Ending::Blackout, Ending::Death(DeathCause::Wound), Ending::Death(DeathCause::Pain)]
        {
            add(format!("{loser} {}", log::fate(ending)), tally.count(Some(winner), ending));
        }
    }
    for ending in [Ending::BothDown, Ending::TurnLimit] {
        add(log::fate(ending).into(), tally.count(None, ending));
    }
    for ending in [Ending::NoHarm, Ending::OutOfReach] {
        if let count @ 1.. = tally.count(None, ending) {
            add(log::fate(ending).into(), count);
        }
    }
    table
}

fn lengths(tally: &Tally, matchup: &Matchup) -> Table {
    let columns = ["unit", "mean", "shortest", "p5", "median", "p95", "longest"];
    let mut table = Table::new("lengths", "How long they took", &columns);
    let quantiles = [0.0, 0.05, 0.5, 0.95, 1.0].map(|share| tally.length_at(share));
    let mut add = |unit: &str, convert: fn(&Matchup, f64) -> f64| {
        let lengths = [tally.mean_length().value].into_iter().chain(quantiles);
        table.row([unit.into()].into_iter().chain(lengths.map(|n| convert(matchup, n).into())));
    };
    add("turns", Matchup::turns);
    add("seconds", Matchup::seconds);
    table
}
