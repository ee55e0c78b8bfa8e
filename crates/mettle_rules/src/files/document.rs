//! The top level of a file, and its rules.

use std::sync::Arc;

use super::{
    Catalogue, RuleSet, VERSION,
    action::{read_blasts, read_missiles, read_moves},
    bodies::read_plan,
    effects::read_effect,
    error::Read,
    fields::{Fields, choose},
    fighter::{self, Stock},
    items::{read_item, read_medicine},
    node::{Entries, Node},
};
use crate::{definitions::Definitions, melee::Preset, plan::BodyPlan, source::Source};

/// A few bytes of `like` copy a whole fighter, so the file's size alone does not bound memory.
const MOST_FIGHTERS: usize = 10_000;
/// The same holds for each kind of definition.
const MOST_DEFINITIONS: usize = 1000;

/// Reads a file over what `catalogue` has.
pub(super) fn read<'a>(source: &'a Arc<Source>, catalogue: &mut Catalogue) -> Read<'a, ()> {
    let root = Node::root(&source.text)?;
    let mut fields = root.fields()?;
    // First, since a newer format would explain any other mistake.
    check_version(root, fields.take("version"))?;
    let [rules, items, medicines, fighters, bodies, effects] =
        ["rules", "items", "medicines", "fighters", "bodies", "effects"].map(|it| fields.take(it));
    let [moves, missiles, blasts] = ["moves", "missiles", "blasts"].map(|it| fields.take(it));
    fields.finish()?;

    if let Some(rules) = rules {
        catalogue.rules = read_rules(rules.fields()?)?;
        catalogue.has_rules = true;
    }
    let mut definitions = Definitions::default();
    read_effects(&entries(effects, MOST_DEFINITIONS, "effects")?, catalogue, &mut definitions)?;
    read_bodies(&entries(bodies, MOST_DEFINITIONS, "body plans")?, catalogue, &mut definitions)?;
    read_moves(&entries(moves, MOST_DEFINITIONS, "moves")?, catalogue, &mut definitions)?;
    read_missiles(&entries(missiles, MOST_DEFINITIONS, "missiles")?, catalogue, &mut definitions)?;
    read_blasts(&entries(blasts, MOST_DEFINITIONS, "blasts")?, catalogue, &mut definitions)?;
    catalogue.definitions = Arc::new(definitions);

    let effects = &catalogue.effects;
    let items = entries(items, usize::MAX, "items")?;
    catalogue.items.extend(&items, |_, fields, gear| read_item(fields, gear, effects, source))?;
    let medicines = entries(medicines, usize::MAX, "medicines")?;
    catalogue
        .medicines
        .extend(&medicines, |(name, _), fields, it| read_medicine(name, fields, it, effects))?;
    restock_fighters(catalogue);

    let fighters = entries(fighters, MOST_FIGHTERS, "fighters")?;
    let Catalogue { items, medicines, bodies, effects, moves, .. } = catalogue;
    let stock = Stock { items, medicines, bodies, effects, moves, source };
    catalogue.fighters.extend(&fighters, |_, fields, spec| fighter::read(fields, spec, &stock))?;
    for spec in catalogue.fighters.things.values_mut() {
        spec.definitions = Arc::clone(&catalogue.definitions);
    }
    Ok(())
}

/// The entries of a map that may be absent, and holds at `most` so many of `what`.
fn entries<'a>(node: Option<Node<'a>>, most: usize, what: &str) -> Read<'a, Entries<'a>> {
    let entries = node.map_or(Ok(Vec::new()), Node::entries)?;
    match entries.get(most) {
        Some((name, _)) => Err(name.mistake(format_args!("a file holds at most {most} {what}"))),
        None => Ok(entries),
    }
}

fn read_effects<'a>(
    entries: &Entries<'a>,
    catalogue: &mut Catalogue,
    definitions: &mut Definitions,
) -> Read<'a, ()> {
    catalogue.effects.extend(entries, |_, fields, effect| read_effect(fields, effect))?;
    catalogue.effects.define(entries, |name, effect| definitions.define_effect(name, effect))
}

fn read_bodies<'a>(
    entries: &Entries<'a>,
    catalogue: &mut Catalogue,
    definitions: &mut Definitions,
) -> Read<'a, ()> {
    let Catalogue { bodies, effects, rules, .. } = catalogue;
    bodies.things.insert(BodyPlan::HUMANOID.into(), BodyPlan::like_humanoid(&rules.melee));
    bodies
        .extend(entries, |(name, at), fields, plan| read_plan(name, at, fields, plan, effects))?;
    bodies.define(entries, |name, plan| definitions.define_body(name, plan))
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
    let mut rules = RuleSet::preset(preset);
    fields.finish_into(&mut rules)?;
    Ok(rules)
}

/// Gives built-in fighters the file's version of a built-in item, so that a name means one thing.
fn restock_fighters(catalogue: &mut Catalogue) {
    for equipped in catalogue.fighters.things.values_mut().flat_map(|spec| &mut spec.equipment) {
        if let Ok(gear) = catalogue.items.get(&equipped.name) {
            equipped.gear.clone_from(gear);
        }
    }
}
