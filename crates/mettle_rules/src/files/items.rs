//! Items and medicines in a file.

use std::sync::Arc;

use super::{
    components::read_components,
    effects::{read_edge, read_resistances},
    error::Read,
    fields::{Fields, groups_with, tune},
    section::Section,
};
use crate::{
    authored::{Armour, Effect, Gear, Weapon},
    base::Source,
    life::Medicine,
};

pub(super) fn read_item<'a>(
    mut fields: Fields<'a>,
    gear: &mut Gear,
    effects: &Section<Effect>,
    sources: &[Arc<Source>],
) -> Read<'a, ()> {
    fields.opt_in("weapon", &mut gear.weapon, |node, weapon| {
        let mut fields = Fields::of(node)?;
        read_edge(&mut fields, &mut weapon.damage_type, &mut weapon.on_wound, effects);
        fields.finish_into(weapon)
    });
    fields.opt_in("armour", &mut gear.armour, |node, armour| tune(node, armour));
    fields.opt_in("resistances", &mut gear.resistances, read_resistances);
    fields.opt_in("effects", &mut gear.effects, |node, on_it| {
        effects.list(node).map(|names| on_it.own = names)
    });
    fields.set("worn", &mut gear.item.worn, |node| effects.list(node));
    fields.read("components", |node| read_components(node, &mut gear.components, sources));
    fields.tune(&mut gear.item);
    fields.finish_beside(|field| match field {
        "damage_type" | "on_wound" => vec!["weapon".to_owned()],
        _ => [
            groups_with("weapon", &mut Weapon::default(), field),
            groups_with("armour", &mut Armour::default(), field),
        ]
        .concat(),
    })
}

pub(super) fn read_medicine<'a>(
    name: &str,
    mut fields: Fields<'a>,
    medicine: &mut Medicine,
    effects: &Section<Effect>,
) -> Read<'a, ()> {
    name.clone_into(&mut medicine.name);
    fields.set("effects", &mut medicine.effects, |node| effects.list(node));
    fields.finish_into(medicine)
}
