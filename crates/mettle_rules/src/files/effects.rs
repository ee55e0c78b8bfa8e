//! Effects, damage types and resistances in a file.

use super::{
    error::Read,
    fields::{Fields, number},
    node::Node,
    section::{Section, bounded, by_name},
};
use crate::{
    authored::{DamageType, Effect, Resistances},
    base::{Name, NameList},
};

pub(super) fn read_effect<'a>(mut fields: Fields<'a>, effect: &mut Effect) -> Read<'a, ()> {
    fields.read("harm", |node| {
        let mut harm = Fields::of(node)?;
        harm.set("damage_type", &mut effect.harm.damage_type, |node| {
            read_damage_type(node).map(Option::unwrap_or_default)
        });
        harm.finish_into(&mut effect.harm)
    });
    let mut resistances = Some(std::mem::take(&mut effect.resistances));
    fields.opt_in("resistances", &mut resistances, read_resistances);
    effect.resistances = resistances.unwrap_or_default();
    fields.set("damage_type", &mut effect.damage_type, read_damage_type);
    fields.set("becomes", &mut effect.becomes, |node| {
        Ok(node.optional_name()?.as_deref().map(Name::new))
    });
    fields.set("on_wound", &mut effect.on_wound, |node| {
        let names = bounded(node, node.list()?)?.into_iter().map(Node::name);
        Ok(NameList::new(names.collect::<Read<Vec<_>>>()?.iter().map(String::as_str)))
    });
    fields.finish_into(effect)
}

/// Reads the `damage_type` and the `on_wound` of something that wounds.
pub(super) fn read_edge(
    fields: &mut Fields,
    damage_type: &mut Option<DamageType>,
    on_wound: &mut NameList,
    effects: &Section<Effect>,
) {
    fields.set("damage_type", damage_type, read_damage_type);
    fields.set("on_wound", on_wound, |node| effects.list(node));
}

fn read_damage_type(node: Node<'_>) -> Read<'_, Option<DamageType>> {
    Ok(node.optional_name()?.as_deref().map(DamageType::from))
}

/// Reads a map that replaces `resistances`.
pub(super) fn read_resistances<'a>(node: Node<'a>, resistances: &mut Resistances) -> Read<'a, ()> {
    let replaced = std::mem::take(resistances);
    for (name, _, value) in by_name(node)? {
        let (kind, factor) = (name.as_str().into(), number(value, &Resistances::FACTOR, false));
        resistances.set(kind, factor.map_err(|it| it.in_place_of(Some(replaced.factor(kind))))?);
    }
    Ok(())
}
