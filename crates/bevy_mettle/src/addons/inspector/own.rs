//! Edits to what has no file: rules and definitions from code, and the built-in armoury.

use std::sync::Arc;

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use mettle_rules::{
    definitions::Definitions,
    duel::FighterSpec,
    files::{Catalogue, Edit, RuleSet},
    melee::Gear,
};

use super::tuning::causes;
use crate::{
    addons::{assets::file_of, rule_set::AllRules},
    combat::{Armoury, Change, Entry, Given, MadeFrom, Occasion, make},
};

#[derive(Default)]
pub(super) struct Own {
    /// All edits to fighters and items, saved or not.
    entries: Vec<Edit>,
}

pub(super) fn rules_of(world: &mut World) -> RuleSet {
    world.run_system_cached(|rules: AllRules| rules.get()).unwrap_or_default()
}

pub(super) fn armoury(tuned: Option<&Armoury>) -> &Catalogue {
    tuned.map_or(Catalogue::armoury(), |armoury| &armoury.0)
}

/// Whether `entity` was made by a `BuiltIn`.
pub(super) fn is_built_in(entity: EntityRef) -> bool {
    file_of(entity).is_none()
        && entity.get::<MadeFrom>().is_some_and(|it| it.said.is_none() && it.file.is_none())
}

fn as_a_file(rules: &RuleSet, definitions: &Definitions) -> Result<Catalogue, String> {
    Catalogue::parse("the game", rules.to_ron_with(definitions).as_bytes()).map_err(causes)
}

impl Own {
    /// The game's rules and definitions as they are now, and the tuned armoury.
    pub fn catalogue(&self, world: &mut World) -> Result<Catalogue, String> {
        as_a_file(&rules_of(world), world.resource())?.with_edits(&self.entries).map_err(causes)
    }

    pub fn carry_out(&mut self, edits: &[Edit], world: &mut World) -> Result<(), String> {
        let (mut entries, mut others) = (self.entries.clone(), Vec::new());
        for edit in edits.iter().cloned() {
            match edit.entry().0 {
                "fighters" | "items" | "medicines" => edit.add_to(&mut entries),
                _ => others.push(edit),
            }
        }
        // Code can define what a file cannot, which must not keep the rules from being tuned.
        let only_rules = edits.iter().all(|edit| edit.entry().0 == "rules");
        let definitions =
            if only_rules { default() } else { world.resource::<Definitions>().clone() };
        others.extend(entries.iter().filter(|_| !only_rules).cloned());
        let edited =
            as_a_file(&rules_of(world), &definitions)?.with_edits(&others).map_err(causes)?;
        let set = |In(new): In<RuleSet>, mut rules: AllRules| rules.set(new);
        if edits.iter().any(|edit| edit.entry().0 == "rules") {
            _ = world.run_system_cached_with(set, edited.rules().clone());
        }
        if !only_rules {
            world.resource_mut::<Definitions>().tune_to(edited.definitions());
            let (new, old) = (Arc::new(edited), world.remove_resource::<Armoury>());
            world.insert_resource(Armoury(Arc::clone(&new)));
            follow::<FighterSpec>(world, armoury(old.as_ref()), &new);
            follow::<Gear>(world, armoury(old.as_ref()), &new);
            self.entries = entries;
        }
        Ok(())
    }
}

/// Carries an edit of the armoury over to all that was made from it.
fn follow<E: Entry>(world: &mut World, old: &Catalogue, new: &Catalogue) {
    let mut made = world.query_filtered::<(EntityRef, &MadeFrom), Allow<Disabled>>();
    let made =
        made.iter(world).filter(|&(entity, made)| made.kind == E::KIND && is_built_in(entity));
    for (entity, name) in
        Vec::from_iter(made.map(|(entity, made)| (entity.id(), made.name.clone())))
    {
        if let (Ok(old), Ok(new), Ok(mut entity)) =
            (E::find(old, &name), E::find(new, &name), world.get_entity_mut(entity))
        {
            let mut given = entity.get::<Given>().cloned().unwrap_or_default();
            let change = Change {
                name: &name,
                old: Some(old),
                new,
                occasion: Occasion::Edit,
                given: &mut given,
            };
            make(&mut entity, change, None, None);
            if entity.is_spawned() {
                entity.insert(given);
            }
        }
    }
}
