//! A whole fighter's equipment, and its repair.

use super::{Aspect, FighterSpec};
use crate::{authored::Gear, base::Slot};

/// A named item in its slot.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Equipped {
    /// Where it is held or worn.
    pub slot: Slot,
    /// What it is called.
    pub name: String,
    /// Its figures.
    pub gear: Gear,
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

    /// The same with every value within its range.
    pub(crate) fn repaired(&self) -> Self {
        let mut spec = self.clone();
        spec.mend_components();
        for Equipped { gear, .. } in &mut spec.equipment {
            gear.item.mend();
            gear.weapon.as_mut().map(Aspect::mend);
            gear.armour.as_mut().map(Aspect::mend);
            gear.resistances.as_mut().map(Aspect::mend);
            gear.effects.as_mut().map(Aspect::mend);
        }
        spec
    }
}
