//! `mettle table`.

use anyhow::{Context, Error, Result, ensure};
use mettle_rules::{
    anatomy::Slot,
    duel::{RuleSet, Side},
    files::Catalogue,
    plumbing::{Lint, slot_key},
};
use rayon::prelude::*;

use crate::{
    content::Content,
    matchup::{Entrant, Matchup, fighter},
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
    /// Set each against these, and not against the others; bandit:3 is a group of three
    #[arg(long, num_args = 1.., value_name = "GROUP")]
    against: Vec<String>,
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
    wins: Estimate,
    draws: f64,
    seconds: f64,
}

pub fn run(content: &mut Content, args: &Args, format: Format) -> Result<Vec<Table>> {
    let (entrants, rules) = (entrants(content.shared()?, args)?, content.catalogue.rules().clone());
    let against = args.against.iter().map(|it| group(&content.catalogue, std::slice::from_ref(it)));
    let against = against.collect::<Result<Vec<_>>>()?;
    for (name, group) in entrants.iter().chain(&against) {
        content.note(&format!("fighter {name:?}"), Lint::of_spec(&group[0], &rules));
    }
    Ok(tables(&rules, [&entrants, &against], &args.fights, format))
}

/// The standings, and each pair. With nobody to set them `against`, the entrants meet each other.
pub fn tables(
    rules: &RuleSet,
    [entrants, against]: [&[Entrant]; 2],
    fights: &Fights,
    format: Format,
) -> Vec<Table> {
    let (all, count) = (Vec::from_iter(entrants.iter().chain(against)), entrants.len());
    let opponents = |a: usize| if against.is_empty() { a + 1..count } else { count..all.len() };
    let numbers = Vec::from_iter((0..count).flat_map(|a| opponents(a).map(move |b| [a, b])));
    let progress = fights.progress_bar(numbers.len());
    let fight = |(number, pair): (usize, [usize; 2])| {
        let matchup = Matchup::between(rules, pair.map(|it| all[it]));
        // On shared dice, the luck of side A would go to whoever was named first, in every pair.
        let tally = if number == 0 { *fights } else { fights.other(number as u64) }
            .run(&matchup, &progress);
        Pair {
            entrants: pair,
            wins: [Side::A, Side::B].map(|side| tally.rate(tally.wins(Some(side)))),
            draws: tally.rate(tally.wins(None)).value,
            seconds: matchup.seconds(tally.mean_length().value),
        }
    };
    let pairs: Vec<Pair> = numbers.into_par_iter().enumerate().map(fight).collect();

    let names = Vec::from_iter(all.iter().map(|(name, _)| name.as_str()));
    let mut ranked = Vec::from_iter((0..count).map(|entrant| standing(entrant, &pairs)));
    ranked.sort_by(|a, b| b.wins.value.total_cmp(&a.wins.value));
    let details = if format == Format::Text {
        grid(&ranked, &pairs, &names)
    } else {
        each_pair(&pairs, &names)
    };
    vec![standings(&ranked, &names, fights), details]
}

fn entrants(
    catalogue: &Catalogue,
    Args { names, items, slot, against, .. }: &Args,
) -> Result<Vec<Entrant>> {
    let (first, others) = names.split_first().context("name a fighter")?;
    let count = items.len().max(1) + others.len();
    ensure!(
        (2..=MOST_ENTRANTS).contains(&(count + against.len())),
        "a table takes 2 to {MOST_ENTRANTS} fighters or --items, not {count}"
    );
    let mut entrants = Vec::new();
    for item in items {
        let mut spec = fighter(catalogue, first)?;
        spec.equip(*slot, item, catalogue.item(item)?.clone());
        entrants.push((format!("{first} with {item}"), vec![spec]));
    }
    for name in if items.is_empty() { names } else { others } {
        entrants.push((name.clone(), vec![fighter(catalogue, name)?]));
    }
    for (index, (name, _)) in entrants.iter().enumerate() {
        let is_new = entrants[..index].iter().all(|(earlier, _)| earlier != name);
        ensure!(is_new, "{name:?} is entered twice");
    }
    Ok(entrants)
}

/// The fighters of `bandit:3` and the like, under that name.
fn group(catalogue: &Catalogue, written: &[String]) -> Result<Entrant> {
    let names = catalogue.side(written).map_err(Error::msg)?;
    Ok((
        written.join(", "),
        names.iter().map(|name| fighter(catalogue, name)).collect::<Result<_>>()?,
    ))
}

fn standing(entrant: usize, pairs: &[Pair]) -> Standing {
    let side_in = |pair: &Pair| pair.entrants.iter().position(|&one| one == entrant);
    let own = Vec::from_iter(pairs.iter().filter_map(|pair| Some((pair, side_in(pair)?))));
    let mean = |of: fn(&Pair, usize) -> f64| {
        own.iter().map(|&(pair, side)| of(pair, side)).sum::<f64>() / own.len() as f64
    };
    let (draws, seconds) = (mean(|pair, _| pair.draws), mean(|pair, _| pair.seconds));
    let value = mean(|pair, side| pair.wins[side].value);
    let margin = (mean(|pair, side| pair.wins[side].margin().powi(2)) / own.len() as f64).sqrt();
    let wins = Estimate { value, low: (value - margin).max(0.0), high: (value + margin).min(1.0) };
    Standing { entrant, wins, draws, seconds }
}

/// Those whose intervals overlap share a rank.
fn standings(ranked: &[Standing], names: &[&str], fights: &Fights) -> Table {
    let title = format!(
        "{} fights for each pair; the means over all opponents, with 95% confidence intervals",
        fights.count
    );
    let mut table = Table::new(
        "standings",
        title,
        &["name", "rank", "win rate", "low", "high", "draws", "seconds"],
    );
    for it in ranked {
        let rank = 1 + ranked.iter().filter(|other| other.wins.low > it.wins.high).count() as u32;
        let [wins, low, high, draws] =
            [it.wins.value, it.wins.low, it.wins.high, it.draws].map(Cell::Share);
        table.row(cells![names[it.entrant], rank, wins, low, high, draws, it.seconds]);
    }
    table
}

/// For people: whole per cent, so that twenty columns fit a line.
fn grid(ranked: &[Standing], pairs: &[Pair], names: &[&str]) -> Table {
    let opponents = match ranked.len()..names.len() {
        groups if !groups.is_empty() => Vec::from_iter(groups.map(|it| (it, names[it].to_owned()))),
        _ => Vec::from_iter(
            ranked.iter().zip(1..).map(|(it, number): (_, u32)| (it.entrant, number.to_string())),
        ),
    };
    let columns =
        Vec::from_iter(["no.", "name"].into_iter().chain(opponents.iter().map(|it| it.1.as_str())));
    let mut table = Table::new(
        "grid",
        "The per cent of its fights that each wins against each opponent",
        &columns,
    );
    let mut rates = vec![vec![None; names.len()]; names.len()];
    for &Pair { entrants: [a, b], wins, .. } in pairs {
        [rates[a][b], rates[b][a]] = wins.map(|rate| Some((100.0 * rate.value).round() as u32));
    }
    for (rank, row) in (1u32..).zip(ranked) {
        let against = opponents.iter().map(|&(other, _)| rates[row.entrant][other].into());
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
