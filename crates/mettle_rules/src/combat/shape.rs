//! The space that an attack covers.

use super::melee::AttackOptions;
use crate::{
    authored::{Body, Definitions, Move, RealTimeRules},
    base::PerLimb,
    sheet::{ArmSheet, CombatSheet},
};

impl RealTimeRules {
    /// How far an arm reaches from the body's centre with what it holds, in metres.
    pub fn reach(&self, body: &Body, arm: &ArmSheet) -> f32 {
        let item = arm.held.map_or(0, |held| held.length);
        (body.size as f32 * self.arm_reach + item as f32 * self.item_reach) / 100.0
    }
}

/// How far, how wide and how many an attack strikes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SwingShape {
    /// How far it reaches from the centre of the body, in metres.
    pub reach: f32,
    /// The width of the arc in front that it covers, in degrees.
    pub arc: f32,
    /// How many it strikes at most, nearest first.
    pub targets: usize,
    /// The reach of each arm that strikes.
    arms: PerLimb<Option<f32>>,
}

impl SwingShape {
    /// The shape of an attack whose `options` have been [prepared](AttackOptions::prepared).
    pub fn new(
        options: &AttackOptions,
        sheet: &CombatSheet,
        body: &Body,
        definitions: &Definitions,
        rules: &RealTimeRules,
    ) -> Self {
        Self::of_move(options, sheet, body, options.find_move(definitions).ok().flatten(), rules)
    }

    /// The same, for a move that has been looked up.
    #[doc(hidden)]
    pub fn of_move(
        options: &AttackOptions,
        sheet: &CombatSheet,
        body: &Body,
        way: Option<&Move>,
        rules: &RealTimeRules,
    ) -> Self {
        let reach = |arm: &ArmSheet| rules.reach(body, arm) * way.map_or(1.0, |way| way.reach);
        let arms = PerLimb::from_fn(|limb| {
            options.strikes_with(sheet, limb).then(|| reach(sheet.arm(limb)))
        });
        let others = [
            options.natural_weapons(sheet).next().map(|_| reach(&ArmSheet::default())),
            options
                .own_values
                .map(|_| sheet.arms.iter().map(|(_, arm)| reach(arm)).fold(0.0, f32::max)),
        ];
        Self {
            reach: arms.iter().map(|(_, reach)| *reach).chain(others).flatten().fold(0.0, f32::max),
            arc: way.and_then(|way| way.arc).map_or(rules.arc, |arc| arc as f32),
            targets: way.map_or(usize::MAX, |way| way.targets as usize),
            arms,
        }
    }

    /// `options` for a target `distance` metres away, without an arm that is too short for it.
    pub fn at(&self, distance: f32, mut options: AttackOptions) -> AttackOptions {
        let is_short = |own: f32| own < distance && own < self.reach;
        if self.arms.iter().any(|(_, own)| own.is_some_and(is_short)) {
            options.arm =
                self.arms.iter().find(|(_, own)| **own == Some(self.reach)).map(|(limb, _)| limb);
        }
        options
    }
}
