//! Keeping effects in line with what is worn, what a creature has by nature, and what is defined.

use bevy::prelude::*;
use mettle_rules::{effects::Effects, health::Health, melee::Item, names::Name, pain::Pain};

use crate::{
    base::{Edits, Equipment},
    combat::melee::WornEffects,
    life::{Credit, Manner, Vitals},
};

pub(super) fn follow_effects(
    mut edits: ResMut<Edits>,
    mut creatures: ParamSet<(WornEffects, Vitals)>,
    everyone: Query<Entity, Or<(With<Effects>, With<Equipment>, With<Health>, With<Pain>)>>,
    (owners, items): (Query<&Equipment>, Query<&Item>),
    mut due: Local<Vec<(Entity, Vec<Name>)>>,
) {
    // Writing over Health or Pain takes away what effects did to it, or brings a timed modifier.
    let (Edits { vitals: written, effects, .. }, vitals) = (&mut *edits, creatures.p1());
    effects.add_from(written, |entity| vitals.is_affected(entity));

    let worn_effects = creatures.p0();
    let mut list = |entity: Entity| {
        let held = || owners.get(entity).into_iter().flat_map(Equipment::iter);
        let wears_any = items.iter_many(held()).any(|item| !item.worn.is_empty());
        due.push((entity, if wears_any { worn_effects.worn_by(entity) } else { Vec::new() }));
        due.extend(held().filter(|&item| everyone.contains(item)).map(|item| (item, Vec::new())));
    };
    match edits.effects.list() {
        Some(some) => everyone.iter_many(some).for_each(&mut list),
        None => everyone.iter().for_each(&mut list),
    }
    edits.effects.clear();

    let mut vitals = creatures.p1();
    for (entity, worn) in due.drain(..) {
        if !worn.is_empty() || vitals.is_affected(entity) {
            vitals.bear(entity, Manner::Quietly, Credit::default(), |it, _| it.follow(&worn));
        }
    }
}
