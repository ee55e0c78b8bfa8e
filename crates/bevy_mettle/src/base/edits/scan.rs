//! The systems that look for edits, and clamp senseless values with a warning that names them.

use std::any::TypeId;

use bevy::{
    ecs::{component::Mutable, system::SystemChangeTick},
    prelude::*,
};
use mettle_rules::{
    aftermath::AftermathRules,
    definitions::Definitions,
    effects::Effects,
    falls::FallRules,
    health::Health,
    melee::{Body, Item, MeleeRules},
    pain::{Pain, PainRules},
    plumbing::Shapes,
    real_time::RealTimeRules,
    tunable::Tunable,
};

use super::{Edits, Flaw, RealTimeCopy, Watched, vouch::are_older};
use crate::base::{
    equipment::{Equipment, EquippedBy},
    requests::Requests,
    schedule::{EditScan, Refresh},
    warnings::Warnings,
};

pub(super) fn scan_rules(
    (mut melee, mut aftermath): (ResMut<MeleeRules>, ResMut<AftermathRules>),
    (mut pain, mut falls): (ResMut<PainRules>, ResMut<FallRules>),
    (mut real_time, mut copy): (ResMut<RealTimeRules>, ResMut<RealTimeCopy>),
    mut edits: ResMut<Edits>,
) {
    let all = std::mem::take(&mut edits.touched_all);
    edits.sheets.clear();
    edits.sheets.all = all | check(&mut melee) | check(&mut aftermath);
    edits.effects.all |= edits.sheets.all;
    edits.vitals.all |= all | check(&mut pain);
    check(&mut falls);
    if check(&mut real_time) {
        copy.0.clone_from(&real_time);
    }
}

/// Touches those who are made from a body plan or an effect that has been defined anew.
pub(super) fn scan_definitions(
    (definitions, mut known): (Res<Definitions>, Local<Definitions>),
    users: Query<(Entity, AnyOf<(&Body, &Effects, &Item)>, Option<&EquippedBy>)>,
    mut edits: ResMut<Edits>,
    warnings: Warnings,
) {
    if !definitions.is_changed() || *definitions == *known {
        return;
    }
    definitions.conflicts().iter().for_each(|conflict| warnings.of_app(&conflict.to_string()));
    let changes = definitions.changes_since(&std::mem::replace(&mut known, definitions.clone()));
    for (entity, (body, effects, item), equipped) in
        users.iter().take_while(|_| changes.may_shape_sheets())
    {
        let borne = effects.iter().flat_map(|it| it.iter().map(|it| it.name).chain(it.own.iter()));
        let mut names = borne.chain(item.iter().flat_map(|item| item.worn.iter()));
        if names.any(|name| changes.has_effect(name))
            || body.is_some_and(|it| changes.has_body(&it.plan))
        {
            edits.touch(equipped.map_or(entity, EquippedBy::owner));
        }
    }
}

/// Says whether the rules have changed.
fn check<R: Resource<Mutability = Mutable> + Tunable + TypePath>(rules: &mut ResMut<R>) -> bool {
    if rules.is_changed() && !rules.is_sensible() {
        for flaw in Flaw::in_type(R::short_type_path(), rules.repair()) {
            warn!("{}; it was put in range", flaw.text);
        }
    }
    rules.is_changed()
}

/// Makes all work due for the creatures that were touched or asked for, and lists them with their items.
pub(super) fn list_touched(
    edits: ResMut<Edits>,
    mut refreshes: Requests<Refresh>,
    (owners, items): (Query<&Equipment>, Query<&EquippedBy>),
    ticks: SystemChangeTick,
) {
    let edits = edits.into_inner();
    edits.vouched.begin_scan(ticks.this_run());
    edits.loaded.clear();
    edits.doubted.clear();
    edits.scanned_lately = true;
    let creature = |Refresh(entity)| items.get(entity).map_or(entity, EquippedBy::owner);
    edits.touched.extend(refreshes.drain().map(creature));
    edits.touched.sort_unstable();
    edits.touched.dedup();
    for due in [&mut edits.sheets, &mut edits.vitals, &mut edits.effects] {
        due.bound();
        due.some.extend(&edits.touched);
    }
    edits.named.clear();
    edits.named.extend(owners.iter_many(&edits.touched).flat_map(Equipment::iter));
    edits.named.append(&mut edits.touched);
}

/// Checks each `C` that has changed or was touched, and notes what has to follow it.
pub(super) fn scan<C: Watched<Origin>, Origin>(
    mut values: Query<(Entity, &mut C)>,
    (edits, mode): (ResMut<Edits>, Res<EditScan>),
    items: Query<&EquippedBy>,
    (warnings, ticks): (Warnings, SystemChangeTick),
) {
    let edits = edits.into_inner();
    let check = |entity, value: &mut Mut<C>| {
        if !value.makes_sense() {
            for Flaw { path, text } in value.put_in_range() {
                warnings.once(entity, &path, format_args!("{text}; it was put in range"));
            }
        }
    };
    let mut named = values.iter_many_mut(&edits.named);
    while let Some((entity, mut value)) = named.fetch_next() {
        check(entity, &mut value);
    }
    let (since, now) =
        (edits.vouched.scan_from::<C>().unwrap_or(ticks.last_run()), ticks.this_run());
    if *mode == EditScan::Off
        || values.contiguous_iter_mut().is_ok_and(|mut tables| {
            tables.all(|(_, table)| are_older(table.changed_ticks_slice(), since, now))
        })
    {
        return;
    }
    let is_vital = [TypeId::of::<Health>(), TypeId::of::<Pain>()].contains(&TypeId::of::<C>());
    let is_effects = TypeId::of::<C>() == TypeId::of::<Effects>();
    values.iter_mut().for_each(|(entity, mut value)| {
        if !value.last_changed().is_newer_than(since, now) {
            return;
        }
        check(entity, &mut value);
        let owner = || items.get(entity).ok().map(EquippedBy::owner);
        match C::SHAPES {
            Shapes::Nothing if is_vital => edits.vitals.some.push(entity),
            Shapes::Nothing => {}
            Shapes::TheSheetAtTimes if !is_effects || owner().is_none() => {
                edits.doubted.push(entity);
                edits.effects.some.extend(is_effects.then_some(entity));
            }
            _ => edits.outdate(owner().unwrap_or(entity)),
        }
    });
}
