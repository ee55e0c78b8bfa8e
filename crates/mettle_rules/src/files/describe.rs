//! What a file can state of each kind of entry. It mirrors the readers.

use std::{any::Any, collections::BTreeMap};

use super::{
    Catalogue,
    slots::{SLOTS, slot_key},
    tree::{Group, Tree},
    write::ron_number,
};
use crate::{
    authored::{
        BlastKind, BodyPlan, Bonus, DamageType, Defined, Effect, Gear, MissileKind, Modifier, Move,
        NaturalWeapon, PartPlan, Phase, Resistances, Weapon, When,
    },
    base::{Limb, Name, NameList, Tunable, seconds},
    combat::{ENTRIES, Entry, FighterSpec},
    life::{Inventory, Medicine, Valuable},
};

/// The rules of `catalogue`, or one of its entries. Targets are not described.
pub(super) fn entry(catalogue: &Catalogue, section: &str, name: &str) -> Option<Tree> {
    match section {
        "rules" => Some(declared(&catalogue.rules).into()),
        "items" => catalogue.items.things.get(name).map(item),
        "medicines" => catalogue.medicines.things.get(name).map(medicine),
        "fighters" => catalogue.fighters.things.get(name).map(fighter),
        // That one is made from the rules.
        "bodies" if name == BodyPlan::HUMANOID => None,
        "bodies" => catalogue.bodies.things.get(name).map(definition),
        "effects" => catalogue.effects.things.get(name).map(definition),
        "moves" => catalogue.moves.things.get(name).map(definition),
        "missiles" => catalogue.missiles.things.get(name).map(definition),
        "blasts" => catalogue.blasts.things.get(name).map(definition),
        _ => None,
    }
}

pub(super) fn declared(thing: &(impl Tunable + Clone)) -> Group {
    Group::of(&mut thing.clone())
}

pub(super) fn definition<T: Defined>(thing: &T) -> Tree {
    fn of_kind<K: Default + 'static>(thing: &dyn Any, describe: fn(&K) -> Group) -> Option<Group> {
        thing.downcast_ref().map(|thing| Group::beside_default(thing, describe))
    }
    let missile = |kind: &MissileKind| edged(kind, kind.damage_type, kind.on_wound);
    let blast = |kind: &BlastKind| edged(kind, kind.damage_type, kind.on_wound);
    let group = of_kind(thing, effect)
        .or_else(|| of_kind(thing, plan))
        .or_else(|| of_kind(thing, way))
        .or_else(|| of_kind(thing, missile))
        .or_else(|| of_kind(thing, blast));
    group.unwrap_or_default().into()
}

pub(super) fn item(gear: &Gear) -> Tree {
    let weapon = |weapon: &Weapon| edged(weapon, weapon.damage_type, weapon.on_wound);
    let describe = |gear: &Gear| {
        declared(&gear.item)
            .with("weapon", gear.weapon.as_ref().map(|it| Group::beside_default(it, weapon)))
            .with("armour", gear.armour.as_ref().map(|it| Group::beside_default(it, declared)))
            .with("resistances", gear.resistances.as_ref().map(resistances))
            .with("effects", gear.effects.as_ref().map(|effects| names(effects.own)))
            .with("worn", names(gear.item.worn))
    };
    Group::beside_default(gear, describe).into()
}

pub(super) fn fighter(spec: &FighterSpec) -> Tree {
    let describe = |spec: &FighterSpec| {
        let (mut spec, mut group) = (spec.clone(), Group::default());
        for entry in ENTRIES {
            let tree = (entry.is_present)(&spec).then(|| component(entry, &mut spec));
            group.set(entry.key, tree.into());
        }
        let equipment = SLOTS.iter().fold(Group::default(), |group, &(field, slot)| {
            group.with(field, spec.in_slot(slot).map(|held| Tree::name(&held.name)))
        });
        // Nothing of a weapon is implied, since it starts as the plan's of its name.
        group.with("equipment", equipment).with("weapons", weapons(&spec.body.weapons, weapon))
    };
    Group::beside_default(spec, describe).into()
}

fn component(entry: &Entry, spec: &mut FighterSpec) -> Tree {
    match entry.key {
        "resistances" => spec.resistances.as_ref().map(resistances).into(),
        "effects" => spec.effects.as_ref().map(|effects| names(effects.own)).into(),
        "moves" => names(spec.moves.0),
        "faction" => spec.faction.map(|faction| Tree::plain(faction.0)).into(),
        _ => {
            let mut group = component_group(entry, spec);
            group.imply(&component_group(entry, &mut FighterSpec::default()));
            group.into()
        }
    }
}

fn component_group(entry: &Entry, spec: &mut FighterSpec) -> Group {
    let mut group = (entry.tunable)(spec).map(Group::of).unwrap_or_default();
    group.store = entry.store;
    match entry.key {
        "body" => group.with("plan", Tree::name(&spec.body.plan)),
        "pain" => {
            let modifier = |it: &Modifier| declared(it).with("turns", it.turns.map(Tree::plain));
            let all = spec.pain.iter().flat_map(|pain| pain.modifiers());
            let all = all.map(|it| (&it.source, Group::beside_default(it, modifier)));
            group.with("modifiers", Tree::map(all).into_leaf())
        }
        "quen" => {
            let quen = spec.quen.get_or_insert_default();
            let time = quen.nanos_left.map(|nanos| Tree::Leaf(ron_number(seconds(nanos))));
            group.with("turns", quen.turns_left.map(Tree::plain)).with("seconds", time)
        }
        "inventory" => inventory(spec.inventory.get_or_insert_default()),
        _ => group,
    }
}

fn inventory(inventory: &Inventory) -> Group {
    let valuable = |valuable: &Valuable| {
        Group::default()
            .with("name", Tree::name(&valuable.name))
            .with("value", Tree::plain(valuable.value))
            .with("weight", Tree::plain(valuable.weight))
            .into()
    };
    let doses = inventory.doses.iter().map(|it| (&it.medicine.name, Tree::plain(it.count)));
    Group::default()
        .with("pouch", Tree::plain(inventory.pouch))
        .with("money", Tree::plain(inventory.money))
        .with("valuables", Tree::list(inventory.valuables.iter().map(valuable)))
        .with("doses", Tree::map(doses).into_leaf())
}

fn medicine(medicine: &Medicine) -> Tree {
    Group::beside_default(medicine, |it| declared(it).with("effects", names(it.effects))).into()
}

fn effect(effect: &Effect) -> Group {
    let harm_type = Some(effect.harm.damage_type).filter(|&it| it != DamageType::default());
    declared(effect)
        .with("harm", declared(&effect.harm).with("damage_type", harm_type.map(Tree::name)))
        .with("resistances", resistances(&effect.resistances))
        .with("damage_type", effect.damage_type.map(Tree::name))
        .with("on_wound", names(effect.on_wound))
        .with("becomes", effect.becomes.map(Tree::name))
}

fn way(way: &Move) -> Group {
    let with = way.arm.map(Limb::name).or(way.weapon.map(Name::text));
    let phases = |all: &[Phase]| Tree::plain(format_args!("{all:?}"));
    let conditions = |all: &[When]| Tree::list(all.iter().map(Tree::plain));
    let bonus = |it: &Bonus| {
        let damage = Tree::plain(it.damage);
        Group::default().with("when", conditions(&it.when)).with("damage", damage).into()
    };
    edged(way, way.damage_type, way.on_wound)
        .with("with", Tree::name(with.unwrap_or("arms")))
        .with("part", way.part.map(Tree::name))
        .with("then", way.then.map(Tree::name))
        .with("does", Tree::list(way.does.iter().map(Tree::plain)))
        .with("invulnerable", phases(&way.invulnerable))
        .with("unstoppable", phases(&way.unstoppable))
        .with("bonus", Tree::list(way.bonus.iter().map(bonus)))
        .with("when", conditions(&way.when))
}

fn plan(plan: &BodyPlan) -> Group {
    let part = |part: &PartPlan| {
        let slots = part.slots.iter().map(|&slot| Tree::name(slot_key(slot)));
        declared(part).with("slots", Tree::list(slots))
    };
    let parts = plan.parts.iter().map(|it| (&it.name, Group::beside_default(it, part)));
    Group::default()
        .with("parts", Tree::map(parts))
        .with("weapons", weapons(&plan.weapons, |it| Group::beside_default(it, weapon)))
}

fn weapons(all: &BTreeMap<String, NaturalWeapon>, describe: fn(&NaturalWeapon) -> Group) -> Tree {
    Tree::map(all.iter().map(|(name, weapon)| (name, describe(weapon))))
}

fn weapon(weapon: &NaturalWeapon) -> Group {
    edged(weapon, weapon.damage_type, weapon.on_wound)
        .with("part", weapon.part.as_ref().map(Tree::name))
}

/// Something that wounds.
fn edged(thing: &(impl Tunable + Clone), kind: Option<DamageType>, on_wound: NameList) -> Group {
    declared(thing).with("damage_type", kind.map(Tree::name)).with("on_wound", names(on_wound))
}

fn resistances(all: &Resistances) -> Tree {
    Tree::map(all.iter().map(|(kind, factor)| (kind, Tree::Leaf(ron_number(factor))))).into_leaf()
}

fn names(list: NameList) -> Tree {
    Tree::list(list.iter().map(Tree::name))
}
