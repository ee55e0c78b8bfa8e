//! An item.

use bevy::prelude::*;
use mettle_rules::{
    melee::{Gear, Item},
    plumbing::Aspect,
    tunable::Tunable,
};

use super::{Change, Keep, components::set_components, set, set_effects};

/// An item that has broken in play stays broken.
pub(crate) fn make_item(world: &mut World, item: Entity, change: Change<Gear>) {
    fn give<A: Aspect>(world: &mut World, item: Entity, part: Option<A>, keep: Keep) {
        if !keep.has::<A>(world, item) {
            set(world, item, part);
        }
    }

    let Change { name, old, new, anew, keep, .. } = change;
    let effects = [old.and_then(|old| old.effects.as_ref()), new.effects.as_ref()];
    set_effects(world, item, effects, anew);
    if old != Some(new) {
        let broke = old.is_some_and(|old| !old.item.broken)
            && world.get::<Item>(item).is_some_and(|item| item.broken);
        if let Ok(mut item) = world.get_entity_mut(item) {
            item.insert_if_new(Name::new(name.to_owned()));
        }
        give(world, item, Some(new.item.clone().with(|item| item.broken |= broke)), keep);
        give(world, item, new.weapon.clone(), keep);
        give(world, item, new.armour.clone(), keep);
        if new.resistances != old.and_then(|old| old.resistances.clone()) {
            give(world, item, new.resistances.clone(), keep);
        }
    }
    set_components(world, item, old.map_or(&[], |old| &old.components), &new.components, anew);
}
