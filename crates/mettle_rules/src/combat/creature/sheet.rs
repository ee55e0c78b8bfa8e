//! A whole fighter's sheet.

use std::borrow::Cow;

use super::FighterSpec;
use crate::{
    combat::{effects::Bearer, rule_set::RuleSet, standing::Standing},
    sheet::{CombatSheet, SheetInputs},
};

impl FighterSpec {
    /// Its derived values under `rules`, with its own effects and those of its items.
    pub fn sheet(&self, rules: &RuleSet) -> CombatSheet {
        CombatSheet::new(&rules.melee, &self.started(rules).sheet_inputs(rules))
    }

    /// It as it enters a game, with its own and its items' effects in force.
    #[doc(hidden)]
    pub fn started(&self, rules: &RuleSet) -> Cow<'_, Self> {
        let worn = self.sheet_inputs(rules).worn_effects(&rules.melee);
        let (mut spec, pace, events) = (Cow::Borrowed(self), &rules.real_time, &mut Vec::new());
        let has_modifiers = self.pain.as_ref().is_some_and(|pain| !pain.modifiers().is_empty());
        if self.effects.is_some() || !worn.is_empty() || has_modifiers {
            let Self { effects, health, pain, .. } = spec.to_mut();
            let mut bearer =
                Bearer::new(effects.get_or_insert_default(), &self.definitions, pace, events);
            (bearer.health, bearer.pain) = (Some(health), pain.as_mut());
            bearer.follow(&worn);
        }
        if self.equipment.iter().any(|it| it.gear.effects.is_some()) {
            for effects in spec.to_mut().equipment.iter_mut().flat_map(|it| &mut it.gear.effects) {
                Bearer::new(effects, &self.definitions, pace, events).follow(&[]);
            }
        }
        spec
    }

    /// How it stands before anything has happened to it.
    #[doc(hidden)]
    pub fn standing(&self) -> Standing<'_> {
        Standing {
            health: Some(&self.health),
            pain: self.pain.as_ref(),
            effects: self.effects.as_ref(),
            guard: self.guard.as_ref(),
            ..Standing::default()
        }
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
        (inputs.resistances, inputs.effects) = (self.resistances.as_ref(), self.effects.as_ref());
        inputs.definitions = Some(&self.definitions);
        for equipped in &self.equipment {
            inputs.equip(equipped.slot, &equipped.gear);
        }
        inputs
    }
}
