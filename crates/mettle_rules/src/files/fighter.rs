//! A fighter's entry in a file.

use std::sync::Arc;

use super::{
    bodies::read_weapons,
    components::read_components,
    effects::read_resistances,
    error::{Mistakes, Read},
    fields::{Fields, groups_with, number, tune},
    node::Node,
    section::{Section, bounded, unique_names},
    slots::SLOTS,
};
use crate::{
    authored::{Arms, BodyPlan, Effect, Gear, Modifier, Move},
    base::{FieldInfo, Source, Store, Tunable, Value, nanos},
    combat::{ENTRIES, Entry, FighterSpec},
    life::{Doses, Inventory, Medicine, Pain, Quen, Valuable},
};

/// What a fighter's entry can name.
pub(super) struct Stock<'s> {
    pub items: &'s Section<Gear>,
    pub medicines: &'s Section<Medicine>,
    pub bodies: &'s Section<BodyPlan>,
    pub effects: &'s Section<Effect>,
    pub moves: &'s Section<Move>,
    pub sources: &'s [Arc<Source>],
}

pub(super) fn read<'a>(
    mut fields: Fields<'a>,
    spec: &mut FighterSpec,
    stock: &Stock,
) -> Read<'a, ()> {
    let mut mistakes = Mistakes::default();
    for entry in ENTRIES {
        let Some(node) = fields.take(entry.key) else { continue };
        let stated = if entry.remove.is_some() { node.optional() } else { Ok(Some(node)) };
        match (mistakes.note(stated).flatten(), entry.remove) {
            (Some(node), _) => _ = mistakes.note(read_entry(node, entry, spec, stock)),
            (None, remove) => remove.into_iter().for_each(|remove| remove(spec)),
        }
    }
    if let Some(node) = fields.take("equipment") {
        mistakes.note(Fields::of(node).and_then(|slots| read_equipment(slots, spec, stock.items)));
    }
    if let Some(node) = fields.take("weapons") {
        let plan = stock.bodies.get(&spec.body.plan).map_err(|unknown| node.mistake(unknown));
        mistakes.note(
            plan.and_then(|plan| read_weapons(node, plan, &mut spec.body.weapons, stock.effects)),
        );
    }
    mistakes.note(read_components(&mut fields, &mut spec.components, stock.sources));
    mistakes.note(fields.finish_beside(components_with));
    mistakes.finish()
}

/// The paths of a fighter's groups that have `field`.
fn components_with(field: &str) -> Vec<String> {
    if SLOTS.iter().any(|slot| slot.0 == field) {
        return vec!["equipment".to_owned()];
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
    stock: &Stock,
) -> Read<'a, ()> {
    match entry.key {
        "resistances" => read_resistances(node, spec.resistances.get_or_insert_default())?,
        "effects" => spec.effects.get_or_insert_default().own = stock.effects.list(node)?,
        "moves" => spec.moves.0 = stock.moves.list(node)?,
        "faction" => read_count(Some(node), &mut spec.faction.get_or_insert_default().0)?,
        _ => read_group(node, entry, spec, stock)?,
    }
    Ok(())
}

/// Reads a component that is written as a group of fields.
fn read_group<'a>(
    node: Node<'a>,
    entry: &Entry,
    spec: &mut FighterSpec,
    stock: &Stock,
) -> Read<'a, ()> {
    let mut fields = Fields::of(node)?;
    match entry.key {
        "arms" => read_both_arms(&mut fields, &mut spec.arms)?,
        "body" => {
            // First, since the range of the volume follows it.
            if let Some(plan) = fields.take("plan") {
                spec.body.plan = stock.bodies.named_by(plan)?.0.into();
            }
        }
        "pain" => read_modifiers(&mut fields, spec.pain.get_or_insert_default())?,
        "quen" => read_duration(&mut fields, spec.quen.get_or_insert_default())?,
        "inventory" => {
            read_inventory(&mut fields, spec.inventory.get_or_insert_default(), stock.medicines)?
        }
        _ => {}
    }
    match ((entry.tunable)(spec), entry.store) {
        (Some(component), Some(store)) => read_store(fields, component, store),
        (Some(component), None) => {
            fields.finish_into(component)?;
            // What `like` brought may not suit what was stated, as with a spider's volume in a humanoid.
            component.repair().first().map_or(Ok(()), |unfit| Err(node.mistake(unfit)))
        }
        (None, _) => fields.finish(),
    }
}

fn read_both_arms<'a>(fields: &mut Fields<'a>, arms: &mut Arms) -> Read<'a, ()> {
    if let Some(both) = fields.take("both") {
        tune(both, &mut arms.right)?;
        tune(both, &mut arms.left)?;
    }
    Ok(())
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

fn read_duration<'a>(fields: &mut Fields<'a>, quen: &mut Quen) -> Read<'a, ()> {
    if let Some(turns) = fields.take("turns").map(read_turns).transpose()? {
        quen.turns_left = turns;
    }
    if let Some(node) = fields.take("seconds") {
        let seconds = node.optional()?.map(|node| number(node, &SECONDS, false)).transpose()?;
        quen.nanos_left = seconds.map(nanos);
    }
    Ok(())
}

fn read_turns(node: Node<'_>) -> Read<'_, Option<u32>> {
    let turns: Option<std::num::NonZeroU32> = node.parse("a whole number from 1, or None")?;
    Ok(turns.map(u32::from))
}

fn read_modifiers<'a>(fields: &mut Fields<'a>, pain: &mut Pain) -> Read<'a, ()> {
    if let Some(node) = fields.take("modifiers") {
        for inherited in pain.modifiers().to_vec() {
            pain.remove_modifier(&inherited.source);
        }
        let entries = bounded(node, node.entries()?)?;
        for (source, (_, value)) in unique_names(&entries)?.into_iter().zip(entries) {
            let (mut modifier, mut fields) = (Modifier::permanent(source), Fields::of(value)?);
            modifier.turns = fields.take("turns").map_or(Ok(None), read_turns)?;
            fields.finish_into(&mut modifier)?;
            *pain = std::mem::take(pain).with_modifier(modifier);
        }
    }
    Ok(())
}

fn read_inventory<'a>(
    fields: &mut Fields<'a>,
    inventory: &mut Inventory,
    medicines: &Section<Medicine>,
) -> Read<'a, ()> {
    read_count(fields.take("pouch"), &mut inventory.pouch)?;
    read_count(fields.take("money"), &mut inventory.money)?;
    if let Some(node) = fields.take("valuables") {
        let valuables = bounded(node, node.list()?)?;
        inventory.valuables = valuables.into_iter().map(read_valuable).collect::<Read<_>>()?;
    }
    if let Some(node) = fields.take("doses") {
        let entries = bounded(node, node.entries()?)?;
        unique_names(&entries)?;
        inventory.doses.clear();
        for (name, count) in entries {
            let mut doses = Doses { medicine: medicines.named_by(name)?.1, count: 0 };
            read_count(Some(count), &mut doses.count)?;
            inventory.doses.push(doses);
        }
    }
    Ok(())
}

fn read_valuable(node: Node<'_>) -> Read<'_, Valuable> {
    let (mut valuable, mut fields) = (Valuable::default(), Fields::of(node)?);
    let name = fields.take("name");
    read_count(fields.take("value"), &mut valuable.value)?;
    read_count(fields.take("weight"), &mut valuable.weight)?;
    fields.finish()?;
    valuable.name = name.ok_or_else(|| node.mistake("a valuable needs a `name`"))?.name()?;
    Ok(valuable)
}

fn read_count<'a, T: serde::Deserialize<'a>>(
    node: Option<Node<'a>>,
    count: &mut T,
) -> Read<'a, ()> {
    if let Some(node) = node {
        let what = format!("a whole number from 0 that fits {} bits", 8 * size_of::<T>());
        *count = node.parse(&what)?;
    }
    Ok(())
}

fn read_equipment<'a>(
    mut fields: Fields<'a>,
    spec: &mut FighterSpec,
    items: &Section<Gear>,
) -> Read<'a, ()> {
    let mut mistakes = Mistakes::default();
    for (field, slot) in SLOTS {
        let Some(node) = fields.take(field) else { continue };
        let item = node.optional().and_then(|it| it.map(|name| items.named_by(name)).transpose());
        match mistakes.note(item).flatten() {
            Some((name, gear)) => spec.equip(slot, name, gear),
            None => spec.equipment.retain(|equipped| equipped.slot != slot),
        }
    }
    mistakes.note(fields.finish());
    mistakes.finish()
}
