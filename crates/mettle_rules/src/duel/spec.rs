//! A whole fighter as plain data.

use super::RuleSet;
use crate::{
    anatomy::Slot,
    health::Health,
    inventory::Inventory,
    melee::{Arms, Attributes, Body, Burden, CombatSheet, Gear, SheetInputs, Skills, Training},
    pain::{Fatigue, Nutrition, Pain},
    quen::Quen,
    tunable::Tunable,
};

/// A named item in its slot.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Equipped {
    /// Where it is held or worn.
    pub slot: Slot,
    /// What it is called.
    pub name: String,
    /// Its figures.
    pub gear: Gear,
}

/// A whole fighter. The default is a plain human with empty hands and none of the opt-in parts.
/// Stamina is not here: it starts full, and its maximum follows endurance.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FighterSpec {
    /// Both arms.
    pub arms: Arms,
    /// The other attributes.
    pub attributes: Attributes,
    /// The build.
    pub body: Body,
    /// The starting skill levels.
    pub skills: Skills,
    /// Weight carried on top of equipment and inventory.
    pub burden: Burden,
    /// Its Health.
    pub health: Health,
    /// Its Pain, if it feels any.
    pub pain: Option<Pain>,
    /// Its nutrition, if healing costs any.
    pub nutrition: Option<Nutrition>,
    /// Its Fatigue, if healing tires it.
    pub fatigue: Option<Fatigue>,
    /// The shield that it starts with.
    pub quen: Option<Quen>,
    /// What it has learned, if it learns.
    pub training: Option<Training>,
    /// Its money, valuables and medicine.
    pub inventory: Option<Inventory>,
    /// What it holds and wears. Of two items in one slot, the later counts.
    pub equipment: Vec<Equipped>,
}

impl FighterSpec {
    /// Puts an item in `slot`, in place of what was there.
    pub fn equip(&mut self, slot: Slot, name: impl Into<String>, gear: Gear) {
        self.equipment.retain(|equipped| equipped.slot != slot);
        self.equipment.push(Equipped { slot, name: name.into(), gear });
    }

    /// The item in `slot`.
    pub fn in_slot(&self, slot: Slot) -> Option<&Equipped> {
        self.equipment.iter().rfind(|equipped| equipped.slot == slot)
    }

    /// Its derived values under `rules`.
    pub fn sheet(&self, rules: &RuleSet) -> CombatSheet {
        CombatSheet::new(&rules.melee, &self.sheet_inputs(rules))
    }

    /// The same with every value within its range.
    pub(super) fn repaired(&self) -> Self {
        fn repair<'a, T: Tunable + 'a>(parts: impl IntoIterator<Item = &'a mut T>) {
            parts.into_iter().for_each(|part| drop(part.repair()));
        }
        let mut spec = self.clone();
        repair([&mut spec.arms]);
        repair([&mut spec.attributes]);
        repair([&mut spec.body]);
        repair([&mut spec.skills]);
        repair([&mut spec.burden]);
        repair([&mut spec.health]);
        repair(&mut spec.pain);
        repair(&mut spec.nutrition);
        repair(&mut spec.fatigue);
        repair(&mut spec.quen);
        repair(&mut spec.training);
        if let Some(pain) = &mut spec.pain {
            pain.repair_modifiers();
        }
        for Equipped { gear, .. } in &mut spec.equipment {
            repair([&mut gear.item]);
            repair(&mut gear.weapon);
            repair(&mut gear.armour);
        }
        spec
    }

    pub(super) fn sheet_inputs(&self, rules: &RuleSet) -> SheetInputs<'_> {
        let mut inputs = SheetInputs::new(&self.arms, &self.attributes, &self.body, &self.skills);
        let coin_weight = rules.aftermath.coin_weight;
        let carried = self.inventory.as_ref().map_or(0, |inventory| inventory.weight(coin_weight));
        inputs.load = carried.saturating_add(self.burden.extra.into());
        inputs.training = self.training.as_ref();
        for equipped in &self.equipment {
            inputs.equip(equipped.slot, &equipped.gear);
        }
        inputs
    }
}
