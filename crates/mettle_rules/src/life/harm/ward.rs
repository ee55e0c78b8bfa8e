//! Resistances against harm that is no strike.

use super::{Amount, Shielded, meet_shield};
use crate::{
    authored::{DamageType, Effects, Resistances},
    base::{BodyPart, amount},
    life::{
        falls::FallRules,
        health::Health,
        quen::{Quen, QuenRules},
    },
    sheet::{CombatSheet, innate},
};

/// Where the resistances of anything are found. A fighter's sheet has them all.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ward<'a> {
    pub(crate) sheet: Option<&'a CombatSheet>,
    own: Option<&'a Resistances>,
    effects: Option<&'a Effects>,
}

impl<'a> Ward<'a> {
    /// The ward of something with these parts. It may lack any.
    pub fn new(
        sheet: Option<&'a CombatSheet>,
        own: Option<&'a Resistances>,
        effects: Option<&'a Effects>,
    ) -> Self {
        Self { sheet, own, effects }
    }

    /// What damage of a type is multiplied by on `part`, or on the whole body.
    #[inline]
    pub fn factor(&self, damage_type: DamageType, part: Option<BodyPart>) -> f64 {
        match self.sheet {
            Some(sheet) => sheet.resistances(part).factor(damage_type),
            None if self.own.is_none() && !self.effects.is_some_and(Effects::resist) => 1.0,
            None => self.innate().factor(damage_type),
        }
    }

    pub(crate) fn innate(&self) -> Resistances {
        innate(self.own, self.effects.map_or(&[], Effects::active))
    }
}

/// Takes a harm through resistances and the shield. `factor` is the [`Ward::factor`] of its type; or
/// 1 for an execution, and for a strike's damage, which has met resistances already.
///
/// A fall meets the shield first, and the factor scales the Health that it then costs. Pain with no
/// wound is never resisted.
pub fn meet_defences(
    harm: Amount,
    factor: f64,
    shield: Option<&mut Quen>,
    health: Option<&Health>,
    quen_rules: &QuenRules,
    fall_rules: &FallRules,
) -> Shielded {
    let resist = |mut harm: Amount| {
        if factor == 1.0 || matches!(harm, Amount::Fall { .. } | Amount::Pain(_)) {
            return (harm, 0.0);
        }
        let max = health.map_or(0.0, Health::max);
        let before = harm.points(max);
        *harm.value_mut() = amount((f64::from(harm.value()) * factor) as f32);
        (harm, before - harm.points(max))
    };
    let (left, resisted) = resist(harm);
    let mut shielded =
        Shielded { resisted, ..meet_shield(left, shield, health, quen_rules, fall_rules) };
    if shielded.tier.is_some() {
        (shielded.passed, shielded.resisted) = resist(shielded.passed);
    }
    shielded
}
