//! `mettle list`.

use mettle_rules::files::Catalogue;

use crate::report::{Cell, Format, Table, cells};

/// Each with what stands before and after its value in a summary.
const FIGURES: [(&str, &str, &str); 7] = [
    ("health", "", " Health"),
    ("plan", "", ""),
    ("holds", "", ""),
    ("class", "", ""),
    ("weight", "", " g"),
    ("damage", "damage ", ""),
    ("strength", "strength ", ""),
];

#[derive(clap::Args)]
pub struct Args {
    /// Only these kinds
    #[arg(value_name = "KIND", value_parser = Catalogue::SECTIONS.to_vec())]
    kinds: Vec<String>,
}

pub fn run(catalogue: &Catalogue, Args { kinds }: &Args, format: Format) -> Vec<Table> {
    let for_scripts = FIGURES.iter().map(|it| it.0).filter(|_| format != Format::Text);
    let columns = Vec::from_iter(["kind", "name", "summary"].into_iter().chain(for_scripts));
    let mut table = Table::new("names", "What can be named", &columns);
    let is_wanted = |kind| kinds.is_empty() || kinds.iter().any(|it| it == kind);
    for (kind, name) in catalogue.names().filter(|&(kind, _)| is_wanted(kind)) {
        let figures = figures(catalogue, kind, name).unwrap_or_default();
        let stated = figures.iter().zip(FIGURES).filter(|(cell, _)| !matches!(cell, Cell::Empty));
        let clauses = Vec::from_iter(
            stated.map(|(cell, (_, before, after))| format!("{before}{cell}{after}")),
        );
        let summary = (!clauses.is_empty()).then(|| clauses.join(", "));
        table.row(cells![kind, name, summary].into_iter().chain(figures));
    }
    vec![table]
}

fn figures(catalogue: &Catalogue, kind: &str, name: &str) -> Option<Vec<Cell>> {
    let rules = &catalogue.rules().melee.items;
    match kind {
        "fighters" => {
            let spec = catalogue.fighter(name).ok()?;
            let held = spec.equipment.iter().filter(|it| it.gear.armour.is_none());
            let held = Vec::from_iter(held.map(|it| it.name.as_str())).join(", ");
            Some(
                cells![spec.health.max(), &*spec.body.plan, Some(held).filter(|it| !it.is_empty())]
                    .into(),
            )
        }
        "items" => {
            let gear = catalogue.item(name).ok()?;
            let class = match &gear.armour {
                Some(armour) => format!("{:?}", armour.class),
                None => format!("{:?}", gear.class()),
            };
            let strikes = gear.armour.is_none() && gear.weapon.is_some() && !gear.is_shield();
            let damage = strikes.then(|| gear.base_damage(rules));
            let strength = (!strikes).then(|| gear.item.strength_value(rules));
            Some(
                cells![
                    Cell::Empty,
                    Cell::Empty,
                    Cell::Empty,
                    class,
                    gear.item.weight,
                    damage,
                    strength
                ]
                .into(),
            )
        }
        _ => None,
    }
}
