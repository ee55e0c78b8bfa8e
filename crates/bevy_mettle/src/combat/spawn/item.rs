//! An item.

use bevy::prelude::*;
use mettle_rules::{
    effects::Effects,
    files::{Catalogue, UnknownName},
    melee::{Gear, Item},
    plumbing::Aspect,
    tunable::Tunable,
};

use super::{Change, Entry, Given, Occasion, components::set_components, set, set_effects};
use crate::combat::origin::{EntryKind, MadeItem};

impl Entry for Gear {
    const KIND: EntryKind = EntryKind::Item;

    fn find<'a>(catalogue: &'a Catalogue, name: &str) -> Result<&'a Self, UnknownName> {
        catalogue.item(name)
    }

    /// An item that has broken in play stays broken.
    fn apply(
        world: &mut World,
        item: Entity,
        change: Change<Self>,
        _: Vec<MadeItem>,
    ) -> Vec<MadeItem> {
        let Change { name, old, new, occasion, given } = change;
        if !given.has(Effects::TITLE) {
            set_effects(
                world,
                item,
                [old.and_then(|old| old.effects.as_ref()), new.effects.as_ref()],
                occasion,
            );
        }
        if old != Some(new) || occasion != Occasion::Edit {
            let broke = old.is_some_and(|old| !old.item.broken)
                && world.get::<Item>(item).is_some_and(|item| item.broken);
            if let Ok(mut item) = world.get_entity_mut(item) {
                item.insert_if_new(Name::new(name.to_owned()));
            }
            give(world, item, Some(new.item.clone().with(|item| item.broken |= broke)), given);
            give(world, item, new.weapon.clone(), given);
            give(world, item, new.armour.clone(), given);
            if new.resistances.is_some() || old.is_some_and(|old| old.resistances.is_some()) {
                give(world, item, new.resistances.clone(), given);
            }
        }
        let old = old.map_or(&[][..], |old| &old.components);
        set_components(world, item, [old, &new.components], occasion, given);
        Vec::new()
    }
}

fn give<A: Aspect>(world: &mut World, item: Entity, part: Option<A>, given: &Given) {
    if !given.has(A::TITLE) {
        set(world, item, part);
    }
}
