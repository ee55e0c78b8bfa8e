//! Body plans and natural weapons in a file.

use std::collections::BTreeMap;

use super::{
    effects::read_edge,
    error::Read,
    fields::Fields,
    node::Node,
    section::{Section, bounded, by_name},
    slots::SLOTS,
};
use crate::{
    authored::{BodyPlan, Effect, NaturalWeapon, PartPlan},
    base::Slot,
};

/// Reads the plan called `name` over what its `like` gave. `at` is the whole of its entry.
pub(super) fn read_plan<'a>(
    name: &str,
    at: Node<'a>,
    mut fields: Fields<'a>,
    plan: &mut BodyPlan,
    effects: &Section<Effect>,
) -> Read<'a, ()> {
    let (parts, weapons) = (fields.take("parts"), fields.take("weapons"));
    fields.finish()?;
    let mut places = Vec::new();
    for (name, key, value) in parts.map_or(Ok(Vec::new()), by_name)? {
        edit_part(&mut plan.parts, &name, value.optional()?)?;
        places.push((name, key));
    }
    if let Some(node) = weapons.filter(|_| !plan.parts.is_empty()) {
        let mut weapons = std::mem::take(&mut plan.weapons);
        read_weapons(node, plan, &mut weapons, effects)?;
        plan.weapons = weapons;
    }
    plan.check(name).map_err(|fault| {
        let place = places.iter().find(|(name, _)| Some(name) == fault.part.as_ref());
        place.map_or(at, |&(_, key)| key).mistake(fault)
    })
}

/// Edits `weapons` by name. One that is new among them starts as the plan's of that name.
pub(super) fn read_weapons<'a>(
    node: Node<'a>,
    plan: &BodyPlan,
    weapons: &mut BTreeMap<String, NaturalWeapon>,
    effects: &Section<Effect>,
) -> Read<'a, ()> {
    for (name, _, value) in by_name(node)? {
        let inherited = weapons.remove(&name).or_else(|| plan.weapons.get(&name).cloned());
        let Some(mut fields) = value.optional()?.map(Fields::of).transpose()? else { continue };
        let mut weapon = inherited.unwrap_or_default();
        fields.set("part", &mut weapon.part, |node| match node.optional_name()? {
            Some(part) => plan.check_has(&part).map(|()| Some(part)).map_err(|it| node.mistake(it)),
            None => Ok(None),
        });
        read_edge(&mut fields, &mut weapon.damage_type, &mut weapon.on_wound, effects);
        fields.finish_into(&mut weapon)?;
        weapons.insert(name, weapon);
    }
    // A chain of `like` could otherwise make each copy longer than the last.
    bounded(node, weapons.keys().collect()).map(drop)
}

fn edit_part<'a>(parts: &mut Vec<PartPlan>, name: &str, value: Option<Node<'a>>) -> Read<'a, ()> {
    let Some(value) = value else {
        parts.retain(|part| part.name != name);
        return Ok(());
    };
    let position = parts.iter().position(|part| part.name == name).unwrap_or_else(|| {
        parts.push(PartPlan { name: name.to_owned(), ..PartPlan::default() });
        parts.len() - 1
    });
    let (part, mut fields) = (&mut parts[position], Fields::of(value)?);
    fields.set("slots", &mut part.slots, |node| node.list()?.into_iter().map(read_slot).collect());
    fields.finish_into(part)
}

/// A slot as `equipment` names it, in double quotes or not.
fn read_slot(node: Node<'_>) -> Read<'_, Slot> {
    let found = SLOTS.iter().find(|(name, _)| *name == node.text.trim_matches('"'));
    let known = || SLOTS.map(|(name, _)| name).join(", ");
    found.map(|&(_, slot)| slot).ok_or_else(|| node.expected(format_args!("among {}", known())))
}
