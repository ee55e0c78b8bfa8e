//! Effects, damage types and resistances in a file.

use super::{
    error::{Mistakes, Read},
    fields::{Fields, number},
    node::Node,
    section::{Section, bounded, unique_names},
};
use crate::{
    authored::{DamageType, Effect, Resistances},
    base::NameList,
};

pub(super) fn read_effect<'a>(mut fields: Fields<'a>, effect: &mut Effect) -> Read<'a, ()> {
    if let Some(node) = fields.take("harm") {
        let mut harm = Fields::of(node)?;
        if let Some(node) = harm.take("damage_type") {
            effect.harm.damage_type = read_damage_type(node)?.unwrap_or_default();
        }
        harm.finish_into(&mut effect.harm)?;
    }
    if let Some(node) = fields.take("resistances") {
        match node.optional()? {
            Some(node) => read_resistances(node, &mut effect.resistances)?,
            None => effect.resistances = Resistances::default(),
        }
    }
    if let Some(node) = fields.take("damage_type") {
        effect.damage_type = read_damage_type(node)?;
    }
    fields.finish_into(effect)
}

/// Reads the `damage_type` and the `on_wound` of something that wounds.
pub(super) fn read_edge<'a>(
    fields: &mut Fields<'a>,
    (damage_type, on_wound): (&mut Option<DamageType>, &mut NameList),
    effects: &Section<Effect>,
) -> Read<'a, ()> {
    let mut mistakes = Mistakes::default();
    if let Some(node) = fields.take("damage_type") {
        mistakes.note(read_damage_type(node).map(|it| *damage_type = it));
    }
    if let Some(node) = fields.take("on_wound") {
        mistakes.note(effects.list(node).map(|it| *on_wound = it));
    }
    mistakes.finish()
}

fn read_damage_type(node: Node<'_>) -> Read<'_, Option<DamageType>> {
    Ok(node.optional()?.map(Node::name).transpose()?.as_deref().map(DamageType::from))
}

/// Reads a map that replaces `resistances`.
pub(super) fn read_resistances<'a>(node: Node<'a>, resistances: &mut Resistances) -> Read<'a, ()> {
    let (entries, replaced) = (bounded(node, node.entries()?)?, std::mem::take(resistances));
    for (name, (_, value)) in unique_names(&entries)?.iter().zip(entries) {
        let (kind, factor) = (name.as_str().into(), number(value, &Resistances::FACTOR, false));
        resistances.set(kind, factor.map_err(|it| it.in_place_of(Some(replaced.factor(kind))))?);
    }
    Ok(())
}
