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
pub(crate) use fighter::{give_way, keep_the_rest};
pub(crate) use given::*;
use mettle_rules::{
    effects::Effects,
    files::{Catalogue, UnknownName},
    melee::{ArmouryKind, MeleeRules},
    plumbing::Aspect,
};

use super::origin::{EntryKind, MadeFrom, MadeItem, Said};

/// A fighter or an item, as a catalogue holds it.
pub(crate) trait Entry: Clone + Send + Sync + 'static {
    const KIND: EntryKind;

    fn find<'a>(catalogue: &'a Catalogue, name: &str) -> Result<&'a Self, UnknownName>;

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

impl Occasion {
    /// Of an entity that is asked to become an entry.
    pub fn of(entity: &EntityWorldMut) -> Self {
        if entity.contains::<MadeFrom>() { Self::Again } else { Self::First }
    }
}

pub(crate) fn armoury_in_force(world: &World) -> ArmouryKind {
    world.get_resource::<MeleeRules>().map(|rules| rules.items.armoury).unwrap_or_default()
}

/// Carries out `change`, and notes that the entity comes from the asset at the path `file`, which `said` so.
pub(crate) fn make<E: Entry>(
    entity: &mut EntityWorldMut,
    change: Change<E>,
    file: Option<String>,
    said: Option<Said>,
) {
    let (id, name) = (entity.id(), change.name.to_owned());
    let items = entity.get::<MadeFrom>().map(|made| made.items.clone()).unwrap_or_default();
    let items = entity.world_scope(|world| E::apply(world, id, change, items));
    // One of the game's observers may have despawned it.
    if entity.is_spawned() {
        let armoury = armoury_in_force(entity.world());
        entity.insert(MadeFrom { file, kind: E::KIND, name, items, armoury, said });
    }
}

/// Inserts or removes a component, unless one of the game's observers has despawned the entity.
fn set<C: Component>(world: &mut World, entity: Entity, component: Option<C>) {
    let Ok(mut entity) = world.get_entity_mut(entity) else { return };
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
