//! The formulas of carrying, dodging and walking.

use super::build::{Build, Plan};
use crate::{
    authored::{BurdenState, DodgeRules, MeleeRules, WalkingRules},
    base::{Explain, Page, Real},
};

/// All that is carried, in grams, and what that comes to.
pub(super) fn burden<I: Explain>(
    rules: &MeleeRules,
    build: &Build,
    page: &mut Page<I>,
) -> (u64, BurdenState) {
    let weight = I::whole("equipment", build.equipment_weight()) + I::whole("load", build.load);
    let weight = page.enter("carried weight", weight.value, weight);
    let limit = match build.plan {
        Plan::Beast => rules.burden.per_beast_strength * I::whole("S", build.strength.max(1)),
        Plan::Humanoid | Plan::Unknown => rules.burden.limit_terms(build.leg_strength),
    };
    let limit = page.enter("unburdened up to", limit.value, limit);
    (weight, rules.burden.state_within(weight, limit))
}

pub(super) fn dodge_value<I: Explain>(
    rules: &DodgeRules,
    build: &Build,
    move_ease: u32,
) -> Real<I> {
    let value = rules.scale * I::real("E", move_ease) * I::real("agility", build.agility)
        / I::real("size", build.size.max(1)).sqrt();
    let footwork = if build.flying {
        I::real("flying", rules.flying)
    } else {
        footwork(build, rules.one_leg, rules.no_legs)
    };
    value.if_it_counts(|value| footwork * value).at_least(rules.least)
}

pub(super) fn walk_factor<I: Explain>(
    rules: &WalkingRules,
    build: &Build,
    move_ease: u32,
) -> Real<I> {
    let ease = I::real("E", move_ease) / 100.0;
    if build.flying {
        return ease;
    }
    ease.if_it_counts(|ease| ease * footwork(build, rules.half_legs, rules.no_legs))
}

/// A factor that runs from 1 with all legs usable, through `half`, to `none`.
fn footwork<I: Explain>(build: &Build, half: f64, none: f64) -> Real<I> {
    let (usable, all) = build.legs();
    let halves = 2.0 * f64::from(usable) / f64::from(all.max(1));
    match usable {
        _ if usable == all => I::real("", 1.0),
        0 => I::real("no legs", none),
        1 if all == 2 => I::real("one leg", half),
        _ if halves < 1.0 => I::real("footwork", none + (half - none) * halves),
        _ => I::real("footwork", half + (1.0 - half) * (halves - 1.0)),
    }
}
