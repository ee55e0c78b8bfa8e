//! `mettle list`.

use mettle_rules::files::Catalogue;

use crate::report::{Table, short};

#[derive(clap::Args)]
pub struct Args {
    /// Only these kinds
    #[arg(value_name = "KIND", value_parser = Catalogue::SECTIONS.to_vec())]
    kinds: Vec<String>,
}

pub fn run(catalogue: &Catalogue, Args { kinds }: &Args) -> Vec<Table> {
    let mut table = Table::new("names", "What can be named", &["kind", "name", "summary"]);
    for (kind, name) in
        catalogue.names().filter(|(kind, _)| kinds.is_empty() || kinds.iter().any(|it| it == kind))
    {
        table.row([kind.into(), name.into(), summary(catalogue, kind, name).into()]);
    }
    vec![table]
}

fn summary(catalogue: &Catalogue, kind: &str, name: &str) -> Option<String> {
    let rules = &catalogue.rules().melee.items;
    let clauses = match kind {
        "fighters" => {
            let spec = catalogue.fighter(name).ok()?;
            let held = spec.equipment.iter().filter(|it| it.gear.armour.is_none());
            let body = [format!("{} Health", spec.health.max()), spec.body.plan.to_string()];
            body.into_iter().chain(held.map(|it| it.name.clone())).collect()
        }
        "items" => {
            let gear = catalogue.item(name).ok()?;
            let class = match &gear.armour {
                Some(armour) => format!("{:?}", armour.class),
                None => format!("{:?}", gear.class()),
            };
            let figure = if gear.armour.is_none() && gear.weapon.is_some() && !gear.is_shield() {
                format!("damage {}", short(gear.base_damage(rules)))
            } else {
                format!("strength {}", gear.item.strength_value(rules))
            };
            vec![class, format!("{} g", gear.item.weight), figure]
        }
        _ => return None,
    };
    Some(clauses.join(", "))
}
