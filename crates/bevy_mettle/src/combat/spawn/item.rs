//! An item.

use bevy::{ecs::relationship::RelationshipHookMode, prelude::*};
use mettle_rules::{
    effects::Effects,
    files::{Catalogue, UnknownName},
    melee::{Gear, Item},
    plumbing::Aspect,
    tunable::Tunable,
};

use super::{Change, Entry, Given, Occasion, components::set_components, set, set_effects};
use crate::{
    base::{Equipment, EquippedBy},
    combat::origin::{EntryKind, Listing, MadeItem},
};

impl Entry for Gear {
    const KIND: EntryKind = EntryKind::Item;

    fn find<'a>(catalogue: &'a Catalogue, name: &str) -> Result<&'a Self, UnknownName> {
        catalogue.item(name)
    }

    fn list(self) -> Listing {
        Listing::Item(self.into())
    }

    fn listed(listing: &Listing) -> Option<&Self> {
        if let Listing::Item(gear) = listing { Some(gear) } else { None }
    }

    /// An item that has broken in play stays broken.
    fn apply(
        world: &mut World,
        item: Entity,
        change: Change<Self>,
        _: Vec<MadeItem>,
    ) -> Vec<MadeItem> {
        let Change { name, old, new, occasion, ref given } = change;
        if old != Some(new) || occasion != Occasion::Edit {
            let broke = old.is_some_and(|old| !old.item.broken)
                && world.get::<Item>(item).is_some_and(|item| item.broken);
            if let Ok(mut item) = world.get_entity_mut(item) {
                item.entry().or_insert_with(|| Name::new(name.to_owned()));
            }
            give(world, item, Some(new.item.clone().with(|item| item.broken |= broke)), given);
            give(world, item, new.weapon.clone(), given);
            give(world, item, new.armour.clone(), given);
        }
        set_extras(world, item, change);
        Vec::new()
    }
}

/// Sets what few items have: effects, resistances and the game's own components.
pub(super) fn set_extras(world: &mut World, item: Entity, change: Change<Gear>) {
    let Change { old, new, occasion, given, .. } = change;
    if !given.has(Effects::TITLE) {
        let both = [old.and_then(|old| old.effects.as_ref()), new.effects.as_ref()];
        set_effects(world, item, both, occasion);
    }
    let resists = new.resistances.is_some() || old.is_some_and(|old| old.resistances.is_some());
    if resists && (old != Some(new) || occasion != Occasion::Edit) {
        give(world, item, new.resistances.clone(), given);
    }
    let old = old.map_or(&[][..], |old| &old.components);
    set_components(world, item, [old, &new.components], occasion, given);
}

/// Spawns an item with its usual components in one bundle, since each later insert would move it to
/// another table.
pub(super) fn spawn_equipped(
    world: &mut World,
    place: EquippedBy,
    name: &str,
    gear: &Gear,
) -> Entity {
    // Bevy's hook would list it later, and panic if an observer has despawned the owner by then.
    let id = world.spawn_empty().id();
    match world.get_mut::<Equipment>(place.owner()) {
        Some(mut held) => held.collection_mut_risky().push(id),
        None => {
            _ = world.entity_mut(place.owner()).insert(Equipment::from_collection_risky(vec![id]))
        }
    }
    let basics = (place, Name::new(name.to_owned()), Given::default(), gear.item.clone());
    match (gear.weapon.clone(), gear.armour.clone()) {
        (Some(weapon), Some(armour)) => fill(world, id, (basics, weapon, armour)),
        (Some(weapon), None) => fill(world, id, (basics, weapon)),
        (None, Some(armour)) => fill(world, id, (basics, armour)),
        (None, None) => fill(world, id, basics),
    }
    id
}

fn fill(world: &mut World, listed: Entity, components: impl Bundle) {
    if let Ok(mut item) = world.get_entity_mut(listed) {
        item.insert_with_relationship_hook_mode(components, RelationshipHookMode::Skip);
    }
}

fn give<A: Aspect>(world: &mut World, item: Entity, part: Option<A>, given: &Given) {
    if !given.has(A::TITLE) {
        set(world, item, part);
    }
}
