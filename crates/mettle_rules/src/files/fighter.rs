//! A fighter's entry in a file.

use std::sync::Arc;

use super::{
    Catalogue,
    bodies::read_weapons,
    components::read_components,
    effects::read_resistances,
    error::{NumberField, Read, Wanted},
    fields::{Fields, groups_with, number, tune},
    node::Node,
    section::{Section, bounded, by_name},
    slots::SLOTS,
};
use crate::{
    authored::{Arm, Gear, Modifier},
    base::{FieldInfo, Source, Store, Tunable, Value, nanos},
    combat::{ENTRIES, Entry, FighterSpec},
    life::{Doses, Medicine, Pain, Valuable},
};

pub(super) fn read<'a>(
    mut fields: Fields<'a>,
    spec: &mut FighterSpec,
    catalogue: &Catalogue,
    sources: &[Arc<Source>],
) -> Read<'a, ()> {
    for entry in ENTRIES {
        fields.read(entry.key, |node| read_entry(node, entry, spec, catalogue));
    }
    fields.read("equipment", |node| read_equipment(node, spec, &catalogue.items));
    fields.read("weapons", |node| {
        let plan = catalogue.body(&spec.body.plan).map_err(|unknown| node.mistake(unknown))?;
        read_weapons(node, plan, &mut spec.body.weapons, &catalogue.effects)
    });
    fields.read("components", |node| read_components(node, &mut spec.components, sources));
    fields.finish_beside(components_with)
}

/// The paths of a fighter's groups that have `field`.
fn components_with(field: &str) -> Vec<String> {
    if SLOTS.iter().any(|slot| slot.0 == field) {
        return vec!["equipment".to_owned()];
    }
    if !groups_with("", &mut Arm::default(), field).is_empty() {
        return vec!["arms.both".to_owned()];
    }
    let within = |entry: &Entry| {
        (entry.tunable)(&mut FighterSpec::default()).map(|it| groups_with(entry.key, it, field))
    };
    ENTRIES.iter().filter_map(within).flatten().collect()
}

/// Reads one component. Only those with more in a file than their tunable fields are named here.
fn read_entry<'a>(
    node: Node<'a>,
    entry: &Entry,
    spec: &mut FighterSpec,
    catalogue: &Catalogue,
) -> Read<'a, ()> {
    let stated = if entry.remove.is_some() { node.optional()? } else { Some(node) };
    let Some(node) = stated else {
        entry.remove.into_iter().for_each(|remove| remove(spec));
        return Ok(());
    };
    match entry.key {
        "resistances" => read_resistances(node, spec.resistances.get_or_insert_default())?,
        "effects" => spec.effects.get_or_insert_default().own = catalogue.effects.list(node)?,
        "moves" => spec.moves.0 = catalogue.moves.list(node)?,
        "faction" => spec.faction.get_or_insert_default().0 = read_count(node)?,
        _ => read_group(node, entry, spec, catalogue)?,
    }
    Ok(())
}

/// Reads a component that is written as a group of fields.
fn read_group<'a>(
    node: Node<'a>,
    entry: &Entry,
    spec: &mut FighterSpec,
    catalogue: &Catalogue,
) -> Read<'a, ()> {
    let mut fields = Fields::of(node)?;
    match entry.key {
        "arms" => fields.read("both", |both| {
            tune(both, &mut spec.arms.right)?;
            tune(both, &mut spec.arms.left)
        }),
        "body" => {
            // First, since the range of the volume follows it.
            if let Some(plan) = fields.take("plan") {
                spec.body.plan = catalogue.bodies.named_by(plan)?.0.into();
            }
        }
        "pain" => {
            let pain = spec.pain.get_or_insert_default();
            fields.read("modifiers", |node| read_modifiers(node, pain));
        }
        "quen" => {
            let quen = spec.quen.get_or_insert_default();
            fields.set("turns", &mut quen.turns_left, read_turns);
            fields.set("seconds", &mut quen.nanos_left, read_nanos);
        }
        "inventory" => {
            let inventory = spec.inventory.get_or_insert_default();
            fields.set("pouch", &mut inventory.pouch, read_count);
            fields.set("money", &mut inventory.money, read_count);
            fields.set("valuables", &mut inventory.valuables, |node| {
                bounded(node, node.list()?)?.into_iter().map(read_valuable).collect()
            });
            fields
                .set("doses", &mut inventory.doses, |node| read_doses(node, &catalogue.medicines));
        }
        _ => {}
    }
    match ((entry.tunable)(spec), entry.store) {
        (Some(component), Some(store)) => read_store(fields, component, store),
        (Some(component), None) => {
            fields.tune(component);
            fields.finish_beside(components_with)?;
            // What `like` brought may not suit what was stated, as with a spider's volume in a humanoid.
            component.repair().first().map_or(Ok(()), |unfit| Err(node.mistake(unfit)))
        }
        (None, _) => fields.finish_beside(components_with),
    }
}

/// Reads something that has a `level` up to a `limit`. Given only a limit, it is full.
fn read_store<'a>(
    fields: Fields<'a>,
    store: &mut dyn Tunable,
    Store { level, limit }: Store,
) -> Read<'a, ()> {
    let (stated_level, stated_limit) = (fields.peek(level), fields.peek(limit));
    fields.finish_into(store)?;
    let (mut most, mut result) = (0.0, Ok(()));
    store.fields(&mut |info, value| match value {
        Value::Number(number) if info.name == limit => most = number.get(),
        _ => {}
    });
    store.fields(&mut |info, value| match (value, stated_level) {
        _ if info.name != level => {}
        (Value::Number(number), None) if stated_limit.is_some() => number.set(most),
        (Value::Number(number), Some(node)) if number.get() > most => {
            result =
                Err(node.expected(format_args!("at most `{limit}`, which is {}", most as f32)));
        }
        _ => {}
    });
    result
}

const SECONDS: FieldInfo = FieldInfo { name: "seconds", doc: "", unit: "s", min: 0.001, max: 1e9 };

fn read_nanos(node: Node<'_>) -> Read<'_, Option<u64>> {
    node.optional()?.map(|seconds| number(seconds, &SECONDS, false).map(nanos)).transpose()
}

fn read_turns(node: Node<'_>) -> Read<'_, Option<u32>> {
    let info = FieldInfo { name: "turns", doc: "", unit: "turns", min: 1.0, max: u32::MAX.into() };
    let turns: Option<std::num::NonZeroU32> = whole(node, "a whole number from 1, or None", info)?;
    Ok(turns.map(u32::from))
}

fn read_modifiers<'a>(node: Node<'a>, pain: &mut Pain) -> Read<'a, ()> {
    for inherited in pain.modifiers().to_vec() {
        pain.remove_modifier(&inherited.source);
    }
    for (source, _, value) in by_name(node)? {
        let (mut modifier, mut fields) = (Modifier::permanent(source), Fields::of(value)?);
        fields.set("turns", &mut modifier.turns, read_turns);
        fields.finish_into(&mut modifier)?;
        *pain = std::mem::take(pain).with_modifier(modifier);
    }
    Ok(())
}

fn read_doses<'a>(node: Node<'a>, medicines: &Section<Medicine>) -> Read<'a, Vec<Doses>> {
    let read = |(_, name, count)| {
        Ok(Doses { medicine: medicines.named_by(name)?.1.clone(), count: read_count(count)? })
    };
    by_name(node)?.into_iter().map(read).collect()
}

fn read_valuable(node: Node<'_>) -> Read<'_, Valuable> {
    let (mut valuable, mut fields) = (Valuable::default(), Fields::of(node)?);
    let name = fields.take("name");
    fields.set("value", &mut valuable.value, read_count);
    fields.set("weight", &mut valuable.weight, read_count);
    fields.finish()?;
    valuable.name = name.ok_or_else(|| node.mistake("a valuable needs a `name`"))?.name()?;
    Ok(valuable)
}

fn read_count<'a, T: serde::Deserialize<'a>>(node: Node<'a>) -> Read<'a, T> {
    let bits = 8 * size_of::<T>();
    let info = FieldInfo {
        name: "count",
        doc: "",
        unit: "",
        min: 0.0,
        max: ((1_u64 << bits.min(53)) - 1) as f64,
    };
    whole(node, &format!("a whole number from 0 that fits {bits} bits"), info)
}

/// A whole number that may be too large for a float. A path can vary it within `info`.
fn whole<'a, T: serde::Deserialize<'a>>(
    node: Node<'a>,
    what: &str,
    info: FieldInfo,
) -> Read<'a, T> {
    let field = NumberField { info, is_whole: true, value: None };
    node.parse(what).map_err(|mistake| mistake.wanting(Wanted::Number(field)))
}

fn read_equipment<'a>(
    node: Node<'a>,
    spec: &mut FighterSpec,
    items: &Section<Gear>,
) -> Read<'a, ()> {
    let mut fields = Fields::of(node)?;
    for (field, slot) in SLOTS {
        fields.read(field, |node| {
            match node.optional()?.map(|name| items.named_by(name)).transpose()? {
                Some((name, gear)) => spec.equip(slot, name, gear.clone()),
                None => spec.equipment.retain(|equipped| equipped.slot != slot),
            }
            Ok(())
        });
    }
    fields.finish()
}
