//! A whole fighter, with its equipment.

use std::any::TypeId;

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use mettle_rules::{
    action::{Poise, Stagger},
    duel::{Equipped, FighterSpec},
    effects::Effects,
    harm::Wounds,
    melee::{Fighter, Stamina},
    pain::Pain,
    plumbing::{Aspect, Visitor, visit_creature},
};

use super::{Change, Keep, components::set_components, make_item, set, set_effects};
use crate::{
    base::{EquippedBy, Outfitting},
    combat::{
        origin::{MadeFrom, MadeItem},
        poise::Staggered,
    },
};

/// Changes `entity` as its entry has changed, and returns the items that now belong to it.
pub(crate) fn make_fighter(
    entity: &mut EntityWorldMut,
    change: Change<FighterSpec>,
) -> Vec<MadeItem> {
    let fighter = entity.id();
    if change.anew && change.items.is_some() {
        entity.remove::<(Stagger, Staggered)>().insert(Stamina::default());
    }
    entity.world_scope(|world| {
        visit_creature(&mut Setter { world, fighter, change: &change });
        let Ok(mut entity) = world.get_entity_mut(fighter) else { return Vec::new() };
        entity.insert_if_new((Name::new(change.name.to_owned()), Fighter::default()));
        let Change { old, new, anew, .. } = change;
        let items = equip(world, fighter, change);
        // Last, so that the game's observers of its own components find a whole fighter.
        set_components(
            world,
            fighter,
            old.map_or(&[], |old| &old.components),
            &new.components,
            anew,
        );
        items
    })
}

/// Sets the components whose entries have changed, or all that either version has.
struct Setter<'a> {
    world: &'a mut World,
    fighter: Entity,
    change: &'a Change<'a, FighterSpec>,
}

impl Visitor for Setter<'_> {
    fn aspect<A: Aspect>(&mut self) {
        let Change { old, new, anew, keep, .. } = *self.change;
        if keep.has::<A>(self.world, self.fighter) {
            return;
        }
        if TypeId::of::<A>() == TypeId::of::<Effects>() {
            let both = [old.and_then(Effects::in_spec), Effects::in_spec(new)];
            return set_effects(self.world, self.fighter, both, anew);
        }
        let (old, new) = (old.and_then(A::in_spec), A::in_spec(new));
        if anew && self.change.items.is_some() && old.or(new).is_none() {
            return make_whole::<A>(self.world, self.fighter);
        }
        if old == new && !(anew && new.is_some()) {
            return;
        }
        let mut next = new.cloned();
        if let Some((next, live)) =
            next.as_mut().zip(self.world.get::<A>(self.fighter)).filter(|_| !anew)
        {
            next.keep_progress(live, old);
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

/// Updates the items that are still listed, wherever they are by now, and replaces the others.
fn equip(world: &mut World, owner: Entity, change: Change<FighterSpec>) -> Vec<MadeItem> {
    let (mut kept, new) = (change.items.unwrap_or_default(), &change.new.equipment);
    kept.retain(|MadeItem { slot, name, entity }| {
        let listed = !change.anew && new.iter().any(|new| (new.slot, &new.name) == (*slot, name));
        if !listed && world.get::<EquippedBy>(*entity).is_some_and(|it| it.owner() == owner) {
            world.despawn(*entity);
        }
        listed
    });
    let items = new.iter().map(|Equipped { slot, name, gear, .. }| {
        let kept = kept.iter().find(|kept| kept.slot == *slot).map(|kept| kept.entity);
        let old = kept.and(change.old).and_then(|old| old.in_slot(*slot)).map(|old| &old.gear);
        let entity = kept.unwrap_or_else(|| world.spawn(EquippedBy::new(owner, *slot)).id());
        make_item(
            world,
            entity,
            Change { name, old, new: gear, anew: false, items: None, keep: Keep::None },
        );
        MadeItem { slot: *slot, name: name.clone(), entity }
    });
    items.collect()
}
