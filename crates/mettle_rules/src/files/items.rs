//! Items and medicines in a file.

use std::sync::Arc;

use super::{
    components::read_components,
    effects::{read_edge, read_resistances},
    error::{Mistakes, Read},
    fields::{Fields, groups_with, opt_in, tune},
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
    let mut mistakes = Mistakes::default();
    mistakes.note(opt_in(fields.take("weapon"), &mut gear.weapon, |node, weapon| {
        let mut fields = Fields::of(node)?;
        let edge = (&mut weapon.damage_type, &mut weapon.on_wound);
        Mistakes::of_both(read_edge(&mut fields, edge, effects), fields.finish_into(weapon))
    }));
    mistakes
        .note(opt_in(fields.take("armour"), &mut gear.armour, |node, armour| tune(node, armour)));
    let [resistances, own, worn] = ["resistances", "effects", "worn"].map(|it| fields.take(it));
    mistakes.note(opt_in(resistances, &mut gear.resistances, read_resistances));
    mistakes.note(opt_in(own, &mut gear.effects, |node, it| {
        effects.list(node).map(|names| it.own = names)
    }));
    if let Some(node) = worn {
        mistakes.note(effects.list(node).map(|names| gear.item.worn = names));
    }
    mistakes.note(read_components(&mut fields, &mut gear.components, sources));
    mistakes.note(fields.finish_into_beside(&mut gear.item, |field| {
        match field {
            "damage_type" | "on_wound" => vec!["weapon".to_owned()],
            _ => [
                groups_with("weapon", &mut Weapon::default(), field),
                groups_with("armour", &mut Armour::default(), field),
            ]
            .concat(),
        }
    }));
    mistakes.finish()
}

pub(super) fn read_medicine<'a>(
    name: &str,
    mut fields: Fields<'a>,
    medicine: &mut Medicine,
    effects: &Section<Effect>,
) -> Read<'a, ()> {
    name.clone_into(&mut medicine.name);
    if let Some(node) = fields.take("effects") {
        medicine.effects = effects.list(node)?;
    }
    fields.finish_into(medicine)
}
