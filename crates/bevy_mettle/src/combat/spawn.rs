//! The one way to make an entity a fighter or an item of a catalogue, and to change it as that is edited.

mod built_in;
pub(crate) mod components;
mod fighter;
mod given;
mod item;

use bevy::prelude::*;
pub use built_in::BuiltIn;
#[cfg(feature = "inspector")]
pub(crate) use built_in::{Armoury, armoury};
pub(crate) use built_in::{follow_armoury, make_built_in};
pub(crate) use fighter::{give_way, keep_the_rest, release_dropped_items};
pub(crate) use given::*;
use mettle_rules::{
    effects::Effects,
    files::{Catalogue, UnknownName},
    melee::{ArmouryKind, MeleeRules},
    plumbing::Aspect,
};

use super::origin::{EntryKind, Listing, MadeFrom, MadeItem, Said};

/// A fighter or an item, as a catalogue holds it.
pub(crate) trait Entry: Clone + PartialEq + Send + Sync + 'static {
    const KIND: EntryKind;

    fn find<'a>(catalogue: &'a Catalogue, name: &str) -> Result<&'a Self, UnknownName>;

    fn list(self) -> Listing;
    fn listed(listing: &Listing) -> Option<&Self>;

    /// Changes `entity`, which was last made with `items`, and returns those that now belong to it.
    fn apply(
        world: &mut World,
        entity: Entity,
        change: Change<Self>,
        items: Vec<MadeItem>,
    ) -> Vec<MadeItem>;
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Occasion {
    /// It has not been made before.
    First,
    /// It is made anew, which undoes all that has happened in play.
    Again,
    /// Its entry was edited, and only that edit is carried over.
    Edit,
}

pub(crate) struct Change<'a, E> {
    pub name: &'a str,
    /// What its entry said before, if that is known.
    pub old: Option<&'a E>,
    pub new: &'a E,
    pub occasion: Occasion,
    pub given: &'a mut Given,
}

/// Where an entry was found.
pub(crate) enum Provenance {
    #[cfg_attr(not(feature = "assets"), expect(dead_code))]
    File {
        path: Option<String>,
        said: Said,
    },
    Armoury {
        tuned: Option<Said>,
    },
}

impl Occasion {
    /// Of an entity that is asked to become an entry.
    pub fn of(entity: &EntityWorldMut) -> Self {
        if entity.contains::<MadeFrom>() { Self::Again } else { Self::First }
    }
}

pub(crate) fn armoury_in_force(world: &World) -> ArmouryKind {
    world.get_resource::<MeleeRules>().map(|rules| rules.items.armoury).unwrap_or_default()
}

/// Carries out `change`, and notes where the entity comes from.
pub(crate) fn make<E: Entry>(entity: &mut EntityWorldMut, change: Change<E>, from: Provenance) {
    let Change { name, old, new, occasion, given } = change;
    let id = entity.id();
    let items = entity.get::<MadeFrom>().map(|made| made.items.clone()).unwrap_or_default();
    let change = Change { name, old, new, occasion, given: &mut *given };
    let items = entity.world_scope(|world| E::apply(world, id, change, items));
    // One of the game's observers may have despawned it.
    if entity.is_spawned() {
        let armoury = armoury_in_force(entity.world());
        let mut made =
            MadeFrom { kind: E::KIND, name: name.to_owned(), items, armoury, ..default() };
        match from {
            Provenance::File { path, said } => (made.file, made.said) = (path, Some(said)),
            Provenance::Armoury { tuned } => made.tuned = tuned,
        }
        // This also forgets the inserts that have just been made.
        entity.insert((made, std::mem::take(given)));
    }
}

/// Inserts or removes a component, unless the entity has just that, or has been despawned by one of
/// the game's observers.
fn set<C: Component + PartialEq>(world: &mut World, entity: Entity, component: Option<C>) {
    let Ok(mut entity) = world.get_entity_mut(entity) else { return };
    if entity.get::<C>() == component.as_ref() {
        return;
    }
    match component {
        Some(component) => entity.insert(component),
        None => entity.remove::<C>(),
    };
}

/// An entry sets the effects that an entity has by nature. Those that it has caught stay, unless it
/// is made anew.
fn set_effects(
    world: &mut World,
    entity: Entity,
    [old, new]: [Option<&Effects>; 2],
    occasion: Occasion,
) {
    let mut next = new.cloned();
    match (occasion, world.get::<Effects>(entity)) {
        (Occasion::First | Occasion::Edit, _) if old == new => return,
        (Occasion::First | Occasion::Edit, Some(live)) => {
            next.get_or_insert_default().keep_progress(live, old);
        }
        // What the game gave it by nature stays.
        (Occasion::Again, Some(live)) if old.or(new).is_none() && !live.own.is_empty() => {
            next.get_or_insert_default().own = live.own;
        }
        _ => {}
    }
    set(world, entity, next);
}
