//! `mettle odds`.

use anyhow::{Context, Result};
use mettle_rules::{
    duel::Side,
    names::Name,
    odds::{DamageRun, StrikeOdds},
};

use crate::{
    blow::Blow,
    content::Content,
    matchup::{Attack, Names},
    report::{Cell, Table, cells},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    names: Names,
    #[command(flatten)]
    blow: Blow,
}

pub fn run(content: &mut Content, Args { names, blow }: &Args) -> Result<Vec<Table>> {
    let (mut matchup, Names { a, b }) = (content.matchup(&names.sides())?, names);
    blow.apply(&mut matchup, &content.catalogue)?;
    let Attack { odds, hits_to_kill } = matchup
        .attack_on(Side::A, matchup.blow.0, matchup.blow.1)
        .with_context(|| format!("{a:?} cannot attack {b:?}"))?;
    let action_points = odds.cost.action_points;
    let fields = [
        ("attacker", a.as_str().into()),
        ("target", b.as_str().into()),
        ("action points", action_points.into()),
        ("seconds", matchup.seconds(action_points.into()).into()),
        ("stamina", odds.cost.stamina.into()),
        ("expected damage", odds.expected_damage.into()),
        ("expected pain", odds.expected_pain.into()),
        ("damage per turn", odds.damage_per_turn.into()),
        ("hits to kill", hits_to_kill.into()),
    ];
    let attack = Table::record("attack", "One attack", fields);
    let strikes = &odds.strikes;
    Ok(vec![attack, outcomes(strikes), parts(strikes), damage(strikes)])
}

fn arm(strike: &StrikeOdds) -> &'static str {
    strike.limb.map(|limb| limb.name()).or(strike.weapon.map(Name::text)).unwrap_or("attack")
}

/// A table with a column for each strike.
fn by_arm(key: &str, title: &str, first: &'static str, strikes: &[StrikeOdds]) -> Table {
    let columns: Vec<&str> = [first].into_iter().chain(strikes.iter().map(arm)).collect();
    Table::new(key, title, &columns)
}

fn outcomes(strikes: &[StrikeOdds]) -> Table {
    let columns = [
        "arm",
        "dodged",
        "blocked",
        "absorbed",
        "resisted",
        "hit",
        "partly blocked",
        "critical",
        "mean damage",
        "most damage",
        "damage type",
        "on wound",
    ];
    let title = match strikes {
        [StrikeOdds { limb: None, .. }, _, ..] => {
            "One of these strikes, picked at random (the first five add up to 100%)"
        }
        _ => "Each strike (the first five add up to 100%)",
    };
    let mut table = Table::new("strikes", title, &columns).sideways();
    for it in strikes {
        let chances = [
            it.dodged,
            it.blocked,
            it.absorbed,
            it.resisted,
            it.hit,
            it.partly_blocked,
            it.critical,
        ];
        let damage = cells![it.mean_damage(), it.max_damage(), it.damage_type.name(), it.on_wound];
        table.row([arm(it).into()].into_iter().chain(chances.map(Cell::Share)).chain(damage));
    }
    table
}

fn parts(strikes: &[StrikeOdds]) -> Table {
    let mut table = by_arm("parts", "The chance of reaching each part", "part", strikes);
    for (part, _) in strikes.iter().take(1).flat_map(StrikeOdds::parts) {
        let chances = strikes.iter().map(|strike| Cell::Share(strike.part(part)));
        table.row([part.name().into()].into_iter().chain(chances));
    }
    table
}

fn damage(strikes: &[StrikeOdds]) -> Table {
    let mut table = by_arm("damage", "The chance of each amount of damage", "damage", strikes);
    // Extreme gear can deal billions of amounts. Past this many, a row is a run of equal chances.
    const MOST_SINGLE_ROWS: u32 = 1000;
    let most = strikes.iter().map(StrikeOdds::max_damage).max().unwrap_or(0);
    let runs: Vec<_> = strikes.iter().map(StrikeOdds::distribution).collect();
    let borders = runs.iter().flatten().flat_map(|run| [run.least, run.most.saturating_add(1)]);
    let mut starts: Vec<u32> = borders.chain(0..=MOST_SINGLE_ROWS).filter(|&d| d <= most).collect();
    starts.sort_unstable();
    starts.dedup();
    for (index, &least) in starts.iter().enumerate() {
        let last = starts.get(index + 1).map_or(most, |next| next - 1);
        let chance = |runs: &Vec<DamageRun>| {
            let run = runs.get(runs.partition_point(|run| run.most < least));
            let each = run.filter(|run| run.least <= least).map_or(0.0, |run| run.chance_each);
            each * (f64::from(last - least) + 1.0)
        };
        let chances: Vec<f64> = runs.iter().map(chance).collect();
        if chances.iter().any(|&chance| chance > 0.0) {
            let name =
                if last == least { least.into() } else { format!("{least} to {last}").into() };
            table.row([name].into_iter().chain(chances.into_iter().map(Cell::Share)));
        }
    }
    table
}
