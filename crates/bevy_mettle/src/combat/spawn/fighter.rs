//! A whole fighter, with its equipment.

use std::any::TypeId;

use bevy::{
    ecs::{archetype::ArchetypeId, component::ComponentIdFor, entity_disabling::Disabled},
    prelude::*,
};
use mettle_rules::{
    action::{Poise, Stagger},
    duel::{Equipped, FighterSpec},
    effects::Effects,
    files::{Catalogue, UnknownName},
    harm::Wounds,
    melee::{Fighter, Gear, Stamina},
    pain::Pain,
    plumbing::{Aspect, Visitor, visit_creature},
};

use super::{
    Change, Entry, Given, Occasion,
    components::set_components,
    item::{set_extras, spawn_equipped},
    set, set_effects,
};
use crate::{
    base::{Edits, Equipment, EquippedBy, Outfitting, edits::reshape},
    combat::{
        origin::{EntryKind, Listing, MadeFrom, MadeItem},
        poise::Staggered,
    },
};

impl Entry for FighterSpec {
    const KIND: EntryKind = EntryKind::Fighter;

    fn find<'a>(catalogue: &'a Catalogue, name: &str) -> Result<&'a Self, UnknownName> {
        catalogue.fighter(name)
    }

    fn list(self) -> Listing {
        Listing::Fighter(self.into())
    }

    fn listed(listing: &Listing) -> Option<&Self> {
        if let Listing::Fighter(spec) = listing { Some(spec) } else { None }
    }

    fn apply(
        world: &mut World,
        fighter: Entity,
        change: Change<Self>,
        items: Vec<MadeItem>,
    ) -> Vec<MadeItem> {
        let items = reshape(world, fighter, |world| {
            set_own_components(world, fighter, &change);
            let Ok(mut entity) = world.get_entity_mut(fighter) else { return Vec::new() };
            if change.occasion != Occasion::Edit {
                entity.insert_if_new((Name::new(change.name.to_owned()), Fighter::default()));
            }
            equip(world, fighter, &change, items)
        });
        // Last, so that the game's observers of its own components find a whole fighter.
        let old = change.old.map_or(&[][..], |old| &old.components);
        set_components(
            world,
            fighter,
            [old, &change.new.components],
            change.occasion,
            change.given,
        );
        items
    }
}

fn set_own_components(world: &mut World, fighter: Entity, change: &Change<FighterSpec>) {
    let before = world.entity(fighter).archetype().id();
    match change.occasion {
        // In one bundle, since each insert moves the entity to another table.
        Occasion::First => _ = world.entity_mut(fighter).insert_if_new(change.new.essentials()),
        Occasion::Again => {
            world.entity_mut(fighter).remove::<(Stagger, Staggered)>();
            set(world, fighter, Some(Stamina::default()));
        }
        Occasion::Edit => {}
    }
    visit_creature(&mut Setter { world, fighter, change, before });
}

/// Sets the components whose entries have changed, or all that either version has.
struct Setter<'a> {
    world: &'a mut World,
    fighter: Entity,
    change: &'a Change<'a, FighterSpec>,
    /// What it was made of before the change.
    before: ArchetypeId,
}

impl Visitor for Setter<'_> {
    fn aspect<A: Aspect>(&mut self) {
        let Change { old, new, occasion, ref given, .. } = *self.change;
        if given.has(A::TITLE) {
            return;
        }
        if TypeId::of::<A>() == TypeId::of::<Effects>() {
            let both = [old.and_then(Effects::in_spec), Effects::in_spec(new)];
            return set_effects(self.world, self.fighter, both, occasion);
        }
        let (old, new) = (old.and_then(A::in_spec), A::in_spec(new));
        let had_one = || {
            let before = &self.world.archetypes()[self.before];
            self.world.component_id::<A>().is_some_and(|id| before.contains(id))
        };
        // It has come in the bundle, and what the game's observers have made of it since then stays.
        if occasion == Occasion::First && FighterSpec::is_essential::<A>() && !had_one() {
            return;
        }
        let mut next = new.cloned();
        match occasion {
            Occasion::Again if old.or(new).is_none() => {
                return make_whole::<A>(self.world, self.fighter);
            }
            Occasion::First if new.is_none() => return,
            Occasion::Edit if old == new => return,
            Occasion::Edit => {
                if let Some((next, live)) = next.as_mut().zip(self.world.get::<A>(self.fighter)) {
                    next.keep_progress(live, old);
                }
            }
            _ => {}
        }
        set(self.world, self.fighter, next);
    }
}

/// Undoes the harm in a component that the game gave to a fighter which is now made anew.
fn make_whole<A: Aspect>(world: &mut World, fighter: Entity) {
    let harmed = [TypeId::of::<Wounds>(), TypeId::of::<Poise>(), TypeId::of::<Pain>()];
    if let Some(mut whole) =
        world.get::<A>(fighter).filter(|_| harmed.contains(&TypeId::of::<A>())).cloned()
    {
        whole.keep_progress(&A::default(), None);
        set(world, fighter, Some(whole));
    }
}

/// Despawns the item that a fighter was just made with, for whose slot the game has brought its own.
pub(crate) fn give_way(
    outfitting: On<Outfitting>,
    fighters: Query<&MadeFrom, Allow<Disabled>>,
    items: Query<&EquippedBy, Allow<Disabled>>,
    mut commands: Commands,
) {
    let Outfitting(place) = *outfitting;
    for made in fighters.get(place.owner()).into_iter().flat_map(|made| &made.items) {
        if items.get(made.entity) == Ok(&place) {
            commands.entity(made.entity).try_despawn();
        }
    }
}

/// An item that outlasts the fighter whom it was made with goes on following its entry by itself.
pub(crate) fn release_dropped_items(
    despawn: On<Despawn, MadeFrom>,
    fighters: Query<&MadeFrom, Allow<Disabled>>,
    loose: Query<Option<&EquippedBy>, Allow<Disabled>>,
    mut commands: Commands,
) {
    let Ok(made) = fighters.get(despawn.entity) else { return };
    let is_dropped = |item: &&MadeItem| {
        let place = loose.get(item.entity);
        place.is_ok_and(|place| place.is_none_or(|place| place.owner() != despawn.entity))
    };
    for item in made.items.iter().filter(is_dropped) {
        if let Some(own) = made.of_item(item) {
            commands.entity(item.entity).try_insert_if_new(own);
        }
    }
}

/// An `equipment![…]` that is inserted later fills its own slots, and leaves a fighter the rest of what it
/// was made with. Bevy would unequip all that.
pub(crate) fn keep_the_rest(
    discard: On<Discard, Equipment>,
    mut fighters: Query<(&mut Equipment, &MadeFrom), Allow<Disabled>>,
    (edits, id): (Res<Edits>, ComponentIdFor<Equipment>),
    mut commands: Commands,
) {
    let is_replaced = discard.trigger().new_archetype.is_some_and(|new| new.contains(*id))
        && !edits.loaded.contains(&(discard.entity, TypeId::of::<Equipment>()));
    let Some((mut held, made)) = fighters.get_mut(discard.entity).ok().filter(|_| is_replaced)
    else {
        return;
    };
    let is_made = |item: &mut Entity| made.items.iter().any(|made| made.entity == *item);
    for item in held.collection_mut_risky().extract_if(.., is_made) {
        commands.entity(item).queue_silenced(|mut item: EntityWorldMut| {
            match item.take::<EquippedBy>() {
                Some(place) if is_taken(item.world(), place) => item.despawn(),
                place => place.into_iter().for_each(|place| _ = item.insert(place)),
            }
        });
    }
}

/// Updates the items that are still listed, wherever they are by now, and replaces the others.
fn equip(
    world: &mut World,
    owner: Entity,
    change: &Change<FighterSpec>,
    mut kept: Vec<MadeItem>,
) -> Vec<MadeItem> {
    let before = change.old.filter(|_| change.occasion == Occasion::Edit);
    let lists =
        |spec: &FighterSpec, slot, name: &str| spec.in_slot(slot).is_some_and(|it| it.name == name);
    let goes = |it: &mut MadeItem| {
        change.occasion != Occasion::Edit || !lists(change.new, it.slot, &it.name)
    };
    for gone in kept.extract_if(.., goes) {
        if world.get::<EquippedBy>(gone.entity).is_some_and(|it| it.owner() == owner) {
            world.despawn(gone.entity);
        } else if let Some(own) = world.get::<MadeFrom>(owner).and_then(|it| it.of_item(&gone)) {
            _ = world.get_entity_mut(gone.entity).map(|mut item| _ = item.insert_if_new(own));
        }
    }
    let gives_way = change.occasion != Occasion::Again || change.given.has(Given::EQUIPMENT);
    let items =
        change.new.equipment.iter().filter_map(|Equipped { slot, name, gear: new, .. }| {
            let place = EquippedBy::new(owner, *slot);
            let (entity, occasion) = match kept.iter().find(|kept| kept.slot == *slot) {
                Some(kept) => (kept.entity, Occasion::Edit),
                // One of the game's observers has despawned it.
                None if world.get_entity(owner).is_err() => return None,
                // It gave way when it was first listed.
                None if before.is_some_and(|before| lists(before, *slot, name)) => return None,
                None if gives_way && is_taken(world, place) => return None,
                None => (spawn_equipped(world, place, name, new), Occasion::First),
            };
            let old = before.and_then(|before| before.in_slot(*slot)).map(|old| &old.gear);
            let old = old.filter(|_| occasion == Occasion::Edit);
            let mut given = world.get::<Given>(entity).cloned().unwrap_or_default();
            let change = Change { name, old, new, occasion, given: &mut given };
            match occasion {
                Occasion::First => set_extras(world, entity, change),
                _ => _ = Gear::apply(world, entity, change, Vec::new()),
            }
            set(world, entity, Some(given));
            Some(MadeItem { slot: *slot, name: name.clone(), entity })
        });
    items.collect()
}

fn is_taken(world: &World, place: EquippedBy) -> bool {
    let mut items = world.get::<Equipment>(place.owner()).into_iter().flat_map(Equipment::iter);
    items.any(|item| world.get::<EquippedBy>(item) == Some(&place))
}
