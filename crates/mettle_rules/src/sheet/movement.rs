//! The formulas of carrying and dodging.

use crate::{
    build::Build,
    constants::{BurdenState, DodgeRules, MeleeRules},
    plan::Role,
    terms::{Ink, Page, Real},
};

/// All that is carried, in grams, and what that comes to.
pub(super) fn burden<I: Ink>(
    rules: &MeleeRules,
    build: &Build,
    page: &mut Page<I>,
) -> (u64, BurdenState) {
    let weight = I::whole("equipment", build.equipment_weight()) + I::whole("load", build.load);
    let weight = page.enter("carried weight", weight.value, weight);
    let limit = rules.burden.limit_terms(build.leg_strength);
    let limit = page.enter("unburdened up to", limit.value, limit);
    (weight, rules.burden.state_within(weight, limit))
}

pub(super) fn dodge_value<I: Ink>(rules: &DodgeRules, build: &Build, move_ease: u32) -> Real<I> {
    let value = rules.scale * I::real("E", move_ease) * I::real("agility", build.agility)
        / I::real("size", build.size.max(1)).sqrt();
    let footwork = match build.usable(Role::Leg) {
        _ if build.flying => I::real("flying", rules.flying),
        (0, _) => I::real("no legs", rules.no_legs),
        (1, _) => I::real("one leg", rules.one_leg),
        _ => I::real("", 1.0),
    };
    value.if_it_counts(|value| footwork * value).at_least(rules.least)
}
