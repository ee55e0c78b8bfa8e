//! A fighter, ready for any number of fights.

use std::iter::successors;

use crate::{
    combat::{AttackOptions, FighterSpec, RuleSet},
    sheet::CombatSheet,
};

/// Where a combo that goes round in a circle is cut.
const LONGEST_COMBO: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Entrant {
    pub spec: FighterSpec,
    pub sheet: CombatSheet,
    /// Each of its moves, with those that follow it.
    pub combos: Vec<Vec<AttackOptions>>,
}

impl Entrant {
    /// Senseless values are clamped, and unknown moves left out.
    pub fn new(rules: &RuleSet, spec: &FighterSpec) -> Self {
        let spec = spec.repaired().started(rules).into_owned();
        let definitions = &spec.definitions;
        let attack = |with_move| {
            let options = AttackOptions { with_move: Some(with_move), ..AttackOptions::default() };
            options.prepared(definitions, &rules.real_time).ok()
        };
        let combos = spec.moves.iter().map(|name| {
            let all = successors(attack(name), |last| attack(last.find_move(definitions)?.then?));
            all.take(LONGEST_COMBO).collect()
        });
        Self { combos: combos.collect(), sheet: spec.sheet(rules), spec }
    }
}
