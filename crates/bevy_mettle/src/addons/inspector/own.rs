//! Edits to what has no file: rules and definitions from code, and the built-in armoury.

use std::sync::Arc;

use bevy::prelude::*;
use mettle_rules::{
    definitions::Definitions,
    files::{Catalogue, Edit, RuleSet},
};

use super::tuning::causes;
use crate::{
    addons::{assets::file_of, rule_set::AllRules},
    combat::{Armoury, MadeFrom, follow_armoury},
};

#[derive(Default)]
pub(super) struct Own {
    /// All edits to fighters and items, saved or not.
    entries: Vec<Edit>,
}

pub(super) fn rules_of(world: &mut World) -> RuleSet {
    world.run_system_cached(|rules: AllRules| rules.get()).unwrap_or_default()
}

/// Whether `entity` was made by a `BuiltIn`.
pub(super) fn is_built_in(entity: EntityRef) -> bool {
    file_of(entity).is_none() && entity.get::<MadeFrom>().is_some_and(MadeFrom::is_built_in)
}

/// Whether it edits what no saved world holds.
pub(super) fn is_of_the_armoury(edit: &Edit) -> bool {
    ["fighters", "items", "medicines"].contains(&edit.entry().0)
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
            if is_of_the_armoury(&edit) { edit.add_to(&mut entries) } else { others.push(edit) }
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
            world.insert_resource(Armoury(Arc::new(edited)));
            follow_armoury(world);
            self.entries = entries;
        }
        Ok(())
    }
}
