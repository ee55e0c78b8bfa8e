//! The start of a scan: edits to the rules and the definitions, and the creatures that were asked for.

use bevy::{
    ecs::{component::Mutable, system::SystemChangeTick},
    prelude::*,
};
use mettle_rules::{
    aftermath::AftermathRules,
    definitions::Definitions,
    effects::Effects,
    falls::FallRules,
    melee::{Body, Item, MeleeRules},
    pain::PainRules,
    real_time::RealTimeRules,
    tunable::Tunable,
};

use super::{Edits, Flaw, RealTimeCopy};
use crate::base::{
    equipment::{Equipment, EquippedBy},
    requests::Requests,
    schedule::Refresh,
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
