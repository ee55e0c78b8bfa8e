//! `mettle table`.

use anyhow::{Context, Result, ensure};
use mettle_rules::{
    anatomy::Slot,
    duel::{FighterSpec, Side},
    files::Catalogue,
    plumbing::{Lint, slot_key},
};
use rayon::prelude::*;

use crate::{
    content::Content,
    matchup::{Matchup, fighter},
    report::{Cell, Format, Table, cells},
    tally::{Estimate, Fights},
};

const MOST_ENTRANTS: usize = 200;

#[derive(clap::Args)]
#[command(mut_arg("count", |count| count.default_value("1000").help("How many fights for each pair")))]
pub struct Args {
    /// The fighters
    #[arg(required = true, value_name = "NAME")]
    names: Vec<String>,
    /// Enter the first fighter once with each of these items
    #[arg(long, num_args = 1.., value_name = "ITEM")]
    items: Vec<String>,
    /// Where it has them
    #[arg(long, default_value = "right_hand", value_parser = slot, requires = "items")]
    slot: Slot,
    #[command(flatten)]
    fights: Fights,
}

fn slot(text: &str) -> Result<Slot, String> {
    let keys = Vec::from_iter(Slot::ALL.iter().map(|&slot| slot_key(slot)));
    let position = keys.iter().position(|&key| key == text);
    position.map(|at| Slot::ALL[at]).ok_or_else(|| format!("the slots are {}", keys.join(", ")))
}

/// The fights of two entrants.
struct Pair {
    entrants: [usize; 2],
    wins: [Estimate; 2],
    draws: f64,
    seconds: f64,
}

/// One entrant's means over all its opponents.
struct Standing {
    entrant: usize,
    wins: f64,
    draws: f64,
    seconds: f64,
}

pub fn run(content: &mut Content, args: &Args, format: Format) -> Result<Vec<Table>> {
    let (entrants, fights) = (entrants(content.shared()?, args)?, &args.fights);
    let rules = content.catalogue.rules().clone();
    for (name, spec) in &entrants {
        content.note(&format!("fighter {name:?}"), Lint::of_spec(spec, &rules));
    }
    let numbers = Vec::from_iter(
        (0..entrants.len()).flat_map(|a| (a + 1..entrants.len()).map(move |b| [a, b])),
    );
    let progress = fights.progress_bar(numbers.len());
    let fight = |pair: [usize; 2]| {
        let matchup = Matchup::duel(&rules, pair.map(|it| entrants[it].clone()));
        let tally = fights.run(&matchup, &progress);
        Pair {
            entrants: pair,
            wins: [Side::A, Side::B].map(|side| tally.rate(tally.wins(Some(side)))),
            draws: tally.rate(tally.wins(None)).value,
            seconds: matchup.seconds(tally.mean_length().value),
        }
    };
    let pairs: Vec<Pair> = numbers.into_par_iter().map(fight).collect();

    let names = Vec::from_iter(entrants.iter().map(|(name, _)| name.as_str()));
    let mut ranked = Vec::from_iter((0..names.len()).map(|entrant| standing(entrant, &pairs)));
    ranked.sort_by(|a, b| b.wins.total_cmp(&a.wins));
    let details = if format == Format::Text {
        grid(&ranked, &pairs, &names)
    } else {
        each_pair(&pairs, &names)
    };
    Ok(vec![standings(&ranked, &names, fights), details])
}

fn entrants(
    catalogue: &Catalogue,
    Args { names, items, slot, .. }: &Args,
) -> Result<Vec<(String, FighterSpec)>> {
    let (first, others) = names.split_first().context("name a fighter")?;
    let count = items.len().max(1) + others.len();
    ensure!(
        (2..=MOST_ENTRANTS).contains(&count),
        "a table takes 2 to {MOST_ENTRANTS} fighters or --items, not {count}"
    );
    let mut entrants = Vec::new();
    for item in items {
        let mut spec = fighter(catalogue, first)?;
        spec.equip(*slot, item, catalogue.item(item)?.clone());
        entrants.push((format!("{first} with {item}"), spec));
    }
    for name in if items.is_empty() { names } else { others } {
        entrants.push((name.clone(), fighter(catalogue, name)?));
    }
    for (index, (name, _)) in entrants.iter().enumerate() {
        let is_new = entrants[..index].iter().all(|(earlier, _)| earlier != name);
        ensure!(is_new, "{name:?} is entered twice");
    }
    Ok(entrants)
}

fn standing(entrant: usize, pairs: &[Pair]) -> Standing {
    let side_in = |pair: &Pair| pair.entrants.iter().position(|&one| one == entrant);
    let own = Vec::from_iter(pairs.iter().filter_map(|pair| Some((pair, side_in(pair)?))));
    let mean = |of: fn(&Pair, usize) -> f64| {
        own.iter().map(|&(pair, side)| of(pair, side)).sum::<f64>() / own.len() as f64
    };
    let (draws, seconds) = (mean(|pair, _| pair.draws), mean(|pair, _| pair.seconds));
    Standing { entrant, wins: mean(|pair, side| pair.wins[side].value), draws, seconds }
}

fn standings(ranked: &[Standing], names: &[&str], fights: &Fights) -> Table {
    let title = format!("{} duels for each pair; the means over all opponents", fights.count);
    let mut table =
        Table::new("standings", title, &["name", "rank", "win rate", "draws", "seconds"]);
    for (rank, it) in (1u32..).zip(ranked) {
        let [wins, draws] = [it.wins, it.draws].map(Cell::Share);
        table.row(cells![names[it.entrant], rank, wins, draws, it.seconds]);
    }
    table
}

/// For people: whole per cent, so that twenty columns fit a line.
fn grid(ranked: &[Standing], pairs: &[Pair], names: &[&str]) -> Table {
    let ranks = Vec::from_iter((1..=ranked.len()).map(|rank| rank.to_string()));
    let columns =
        Vec::from_iter(["rank", "name"].into_iter().chain(ranks.iter().map(String::as_str)));
    let mut table =
        Table::new("grid", "The per cent of its duels that each wins against each rank", &columns);
    let mut rates = vec![vec![None; names.len()]; names.len()];
    for &Pair { entrants: [a, b], wins, .. } in pairs {
        [rates[a][b], rates[b][a]] = wins.map(|rate| Some((100.0 * rate.value).round() as u32));
    }
    for (rank, row) in (1u32..).zip(ranked) {
        let against = ranked.iter().map(|column| rates[row.entrant][column.entrant].into());
        table.row(cells![rank, names[row.entrant]].into_iter().chain(against));
    }
    table
}

/// For scripts: names stay values, and never become keys.
fn each_pair(pairs: &[Pair], names: &[&str]) -> Table {
    let mut table =
        Table::new("pairs", "", &["pair", "a", "b", "win rate", "low", "high", "draws", "seconds"]);
    for pair in pairs {
        let ([a, b], Estimate { value, low, high }) =
            (pair.entrants.map(|it| names[it]), pair.wins[0]);
        let [wins, low, high, draws] = [value, low, high, pair.draws].map(Cell::Share);
        table.row(cells![format!("{a} against {b}"), a, b, wins, low, high, draws, pair.seconds]);
    }
    table
}
