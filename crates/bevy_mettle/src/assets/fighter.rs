//! Fighters by name.

use bevy::prelude::*;
use mettle_rules::{
    creature::{Aspect, Visitor, visit_creature},
    duel::{Equipped, FighterSpec},
    files::UnknownName,
    melee::{Fighter, Stamina},
};

use super::{
    MettleFile,
    follow::{Change, Source},
    item::{make_item, set},
};
use crate::{
    melee::EquippedBy,
    origin::{EntryKind, MadeItem},
};

/// Makes an entity the fighter of this name in a file, with its equipment, once that has loaded.
/// It gets a `Name` unless it has one. An unknown name is logged with those that exist.
///
/// An edit to the file replaces the components whose entries were edited, but keeps wounds, Pain and
/// training. That goes on after a save and a load, without this component. Insert it again to
/// have the fighter made anew.
#[derive(Component, Clone, Debug)]
#[component(on_add = super::warn_without_the_plugin)]
pub struct FighterFrom {
    file: Handle<MettleFile>,
    name: String,
}

impl FighterFrom {
    /// The fighter called `name` in `file`, or in the built-in armoury.
    pub fn new(file: Handle<MettleFile>, name: impl Into<String>) -> Self {
        Self { file, name: name.into() }
    }
}

impl Source for FighterFrom {
    type Entry = FighterSpec;
    const KIND: EntryKind = EntryKind::Fighter;

    fn names(&self) -> (&Handle<MettleFile>, &str) {
        (&self.file, &self.name)
    }

    fn find<'a>(file: &'a MettleFile, name: &str) -> Result<&'a FighterSpec, UnknownName> {
        file.fighter(name)
    }

    fn make(entity: &mut EntityWorldMut, change: Change<FighterSpec>) -> Vec<MadeItem> {
        let fighter = entity.id();
        entity.world_scope(|world| {
            if change.anew && change.items.is_some() {
                set(world, fighter, Some(Stamina::default()));
            }
            visit_creature(&mut Setter { world, fighter, change: &change });
            let Ok(mut entity) = world.get_entity_mut(fighter) else { return Vec::new() };
            entity.insert_if_new((Name::new(change.name.to_owned()), Fighter::default()));
            equip(world, fighter, change)
        })
    }
}

/// Sets the components whose entries have changed, or all that either version has.
struct Setter<'a> {
    world: &'a mut World,
    fighter: Entity,
    change: &'a Change<'a, FighterSpec>,
}

impl Visitor for Setter<'_> {
    fn aspect<A: Aspect>(&mut self) {
        let Change { old, new, anew, .. } = *self.change;
        let (old, new) = (old.and_then(A::in_spec), A::in_spec(new));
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
        make_item(world, entity, name, old, gear);
        MadeItem { slot: *slot, name: name.clone(), entity }
    });
    items.collect()
}
