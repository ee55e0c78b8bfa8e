//! `mettle duel`.

use anyhow::Result;
use mettle_rules::{
    duel::{Ending, Side},
    files::Catalogue,
    harm::DeathCause,
};

use crate::{
    matchup::{Matchup, Names},
    report::{Cell, Table},
    tally::{Estimate, Fights, Tally},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    names: Names,
    #[command(flatten)]
    fights: Fights,
}

pub fn run(catalogue: &Catalogue, Args { names, fights }: &Args) -> Result<Vec<Table>> {
    let matchup = Matchup::new(catalogue, names)?;
    let tally = fights.run(&matchup, &fights.progress_bar(1));
    Ok(vec![wins(&tally, names, fights), causes(&tally), lengths(&tally, &matchup)])
}

fn wins(tally: &Tally, Names { a, b }: &Names, fights: &Fights) -> Table {
    let title = format!("{} fights, with 95% confidence intervals", fights.count);
    let mut table = Table::new("wins", title, &["winner", "name", "fights", "rate", "low", "high"]);
    for (label, name, winner) in
        [("A", Some(a), Some(Side::A)), ("B", Some(b), Some(Side::B)), ("draw", None, None)]
    {
        let count = tally.wins(winner);
        let Estimate { value, low, high } = tally.rate(count);
        let counted = [label.into(), name.cloned().into(), count.into()];
        table.row(counted.into_iter().chain([value, low, high].map(Cell::Share)));
    }
    table
}

fn causes(tally: &Tally) -> Table {
    let mut table = Table::new("causes", "How they ended", &["cause", "fights", "rate"]);
    let mut add = |cause: String, count: u32| {
        table.row([cause.into(), count.into(), Cell::Share(tally.rate(count).value)]);
    };
    for (loser, winner) in [("B", Side::A), ("A", Side::B)] {
        for (fate, ending) in [
            ("blacked out", Ending::Blackout),
            ("died of wounds", Ending::Death(DeathCause::Wound)),
            ("died of Pain", Ending::Death(DeathCause::Pain)),
        ] {
            add(format!("{loser} {fate}"), tally.count(Some(winner), ending));
        }
    }
    add("both went down".into(), tally.count(None, Ending::BothDown));
    add("turn limit".into(), tally.count(None, Ending::TurnLimit));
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
