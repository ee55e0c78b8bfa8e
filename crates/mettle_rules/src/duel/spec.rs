//! A whole fighter's sheet.

use super::RuleSet;
use crate::{
    creature::FighterSpec,
    melee::{CombatSheet, SheetInputs},
};

impl FighterSpec {
    /// Its derived values under `rules`.
    pub fn sheet(&self, rules: &RuleSet) -> CombatSheet {
        CombatSheet::new(&rules.melee, &self.sheet_inputs(rules))
    }

    /// What its sheet is made from.
    #[doc(hidden)]
    pub fn sheet_inputs(&self, rules: &RuleSet) -> SheetInputs<'_> {
        let mut inputs = SheetInputs::new(&self.arms, &self.attributes, &self.body, &self.skills);
        let coin_weight = rules.aftermath.coin_weight;
        let carried = self.inventory.as_ref().map_or(0, |inventory| inventory.weight(coin_weight));
        inputs.load = carried.saturating_add(self.burden.extra.into());
        inputs.training = self.training.as_ref();
        inputs.wounds = self.wounds.as_ref();
        inputs.definitions = Some(&self.definitions);
        for equipped in &self.equipment {
            inputs.equip(equipped.slot, &equipped.gear);
        }
        inputs
    }
}
