//! Making an entity into a fighter or an item of a catalogue, and changing it as that is edited.

mod built_in;
pub(crate) mod components;
mod fighter;
mod item;

use bevy::{ecs::change_detection::Tick, prelude::*};
pub use built_in::BuiltIn;
pub(crate) use built_in::make_built_in;
pub(crate) use fighter::{give_way, make_fighter};
pub(crate) use item::make_item;
use mettle_rules::{effects::Effects, plumbing::Aspect};

use super::origin::MadeItem;

pub(crate) struct Change<'a, Entry> {
    pub name: &'a str,
    /// What the file said before, if that is known.
    pub old: Option<&'a Entry>,
    pub new: &'a Entry,
    /// Whether all that has happened in play is to be undone.
    pub anew: bool,
    /// What the entity was last made with; `None` the first time.
    pub items: Option<Vec<MadeItem>>,
    pub keep: Keep,
}

/// Which of the components that the game gave an entity come before its entry's.
#[derive(Clone, Copy, Default)]
pub(crate) enum Keep {
    #[default]
    None,
    /// All that are not their defaults.
    All,
    /// Those of them that were inserted at this tick.
    From(Tick),
}

impl Keep {
    fn has<A: Aspect>(self, world: &World, entity: Entity) -> bool {
        let own = world.get_entity(entity).ok().and_then(|entity| entity.get_ref::<A>());
        own.filter(|own| **own != A::default()).is_some_and(|own| match self {
            Self::None => false,
            Self::All => true,
            Self::From(tick) => own.last_changed() == tick,
        })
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

/// An edit changes the effects that an entity has by nature, and leaves those that it was given.
fn set_effects(world: &mut World, entity: Entity, [old, new]: [Option<&Effects>; 2], anew: bool) {
    let mut next = new.cloned();
    match world.get::<Effects>(entity) {
        _ if old == new && !anew => return,
        Some(live) if !anew => next.get_or_insert_default().keep_progress(live, old),
        // What the game gave it by nature stays.
        Some(live) if old.is_none() && new.is_none() && !live.own.is_empty() => {
            next.get_or_insert_default().own = live.own;
        }
        _ => {}
    }
    set(world, entity, next);
}
