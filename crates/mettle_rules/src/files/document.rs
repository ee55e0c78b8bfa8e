//! The top level of a file, and its rules and items.

use std::sync::Arc;

use super::{
    Catalogue, RuleSet, VERSION,
    bodies::read_plan,
    error::Read,
    fields::{Fields, choose, opt_in, tune},
    fighter::{self, Stock},
    node::Node,
};
use crate::{
    definitions::Definitions,
    melee::{Gear, Preset},
    plan::BodyPlan,
};

/// A few bytes of `like` copy a whole fighter, so the file's size alone does not bound memory.
const MOST_FIGHTERS: usize = 10_000;
/// The same holds for a plan.
const MOST_PLANS: usize = 1000;

/// Reads a file over what `catalogue` has.
pub(super) fn read<'a>(text: &'a str, catalogue: &mut Catalogue) -> Read<'a, ()> {
    let root = Node::root(text)?;
    let mut fields = root.fields()?;
    // First, since a newer format would explain any other mistake.
    check_version(root, fields.take("version"))?;
    let [rules, items, medicines, fighters, bodies] =
        ["rules", "items", "medicines", "fighters", "bodies"].map(|name| fields.take(name));
    fields.finish()?;
    let entries = |node: Option<Node<'a>>| node.map_or(Ok(Vec::new()), Node::entries);

    if let Some(rules) = rules {
        catalogue.rules = read_rules(rules.fields()?)?;
        catalogue.has_rules = true;
    }
    catalogue.items.extend(&entries(items)?, |_, fields, gear| read_item(fields, gear))?;
    catalogue.medicines.extend(&entries(medicines)?, |(name, _), fields, medicine| {
        name.clone_into(&mut medicine.name);
        fields.finish_into(medicine)
    })?;
    restock_fighters(catalogue);
    read_bodies(&entries(bodies)?, catalogue)?;

    let fighters = entries(fighters)?;
    if let Some((name, _)) = fighters.get(MOST_FIGHTERS) {
        return Err(name.mistake(format_args!("a file holds at most {MOST_FIGHTERS} fighters")));
    }
    let Catalogue { items, medicines, bodies, .. } = catalogue;
    let stock = Stock { items, medicines, bodies };
    catalogue.fighters.extend(&fighters, |_, fields, spec| fighter::read(fields, spec, &stock))?;
    for spec in catalogue.fighters.things.values_mut() {
        spec.definitions = Arc::clone(&catalogue.definitions);
    }
    Ok(())
}

fn read_bodies<'a>(entries: &[(Node<'a>, Node<'a>)], catalogue: &mut Catalogue) -> Read<'a, ()> {
    if let Some((name, _)) = entries.get(MOST_PLANS) {
        return Err(name.mistake(format_args!("a file holds at most {MOST_PLANS} body plans")));
    }
    let (bodies, mut definitions) = (&mut catalogue.bodies, Definitions::default());
    bodies
        .things
        .insert(BodyPlan::HUMANOID.into(), BodyPlan::like_humanoid(&catalogue.rules.melee));
    bodies.extend(entries, |(name, at), fields, plan| read_plan(name, at, fields, plan))?;
    for &(key, _) in entries {
        let (name, plan) = bodies.named_by(key)?;
        definitions.define_body(name, plan).map_err(|fault| key.mistake(fault))?;
    }
    catalogue.definitions = Arc::new(definitions);
    Ok(())
}

fn check_version<'a>(root: Node<'a>, version: Option<Node<'a>>) -> Read<'a, ()> {
    let missing = || root.mistake(format_args!("the file needs the field `version: {VERSION}`"));
    let node = version.ok_or_else(missing)?;
    match node.parse::<u64>("a whole number")? {
        0 => Err(node.expected(VERSION)),
        1..=VERSION => Ok(()),
        newer => Err(node.mistake(format_args!(
            "format version {newer} is newer than this program, which reads version {VERSION}"
        ))),
    }
}

fn read_rules(mut fields: Fields<'_>) -> Read<'_, RuleSet> {
    let mut preset = Preset::default();
    if let Some(node) = fields.take("preset") {
        choose(node, &mut preset)?;
    }
    let mut rules = RuleSet { melee: preset.rules(), ..RuleSet::default() };
    fields.finish_into(&mut rules)?;
    Ok(rules)
}

fn read_item<'a>(mut fields: Fields<'a>, gear: &mut Gear) -> Read<'a, ()> {
    opt_in(fields.take("weapon"), &mut gear.weapon, |node, weapon| tune(node, weapon))?;
    opt_in(fields.take("armour"), &mut gear.armour, |node, armour| tune(node, armour))?;
    fields.finish_into(&mut gear.item)
}

/// Gives built-in fighters the file's version of a built-in item, so that a name means one thing.
fn restock_fighters(catalogue: &mut Catalogue) {
    for equipped in catalogue.fighters.things.values_mut().flat_map(|spec| &mut spec.equipment) {
        if let Ok(gear) = catalogue.items.get(&equipped.name) {
            equipped.gear.clone_from(gear);
        }
    }
}
