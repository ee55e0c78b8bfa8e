//! What a build is made from.

use super::Build;
use crate::{
    authored::{
        Active, Arms, Attributes, BUILT_IN_PLANS, Body, Definitions, Effects, Frame, Gear,
        GearView, MeleeRules, Resistances, Skills, Trained, Training, Wounds,
    },
    base::{Name, SLOT_COUNT, Slot},
};

/// What a [`CombatSheet`](crate::melee::CombatSheet) is made from.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SheetInputs<'a> {
    /// Both arms.
    pub arms: &'a Arms,
    /// The other attributes.
    pub attributes: &'a Attributes,
    /// Its size and shape.
    pub body: &'a Body,
    /// The starting skill levels.
    pub skills: &'a Skills,
    /// What has been learned since, if anything.
    pub training: Option<&'a Training>,
    /// Weight carried on top of equipment, in grams.
    pub load: u64,
    /// What its parts have suffered, if it takes such wounds.
    pub wounds: Option<&'a Wounds>,
    /// Where its body plan is found, unless that is built in.
    pub definitions: Option<&'a Definitions>,
    /// Its own resistances.
    pub resistances: Option<&'a Resistances>,
    /// The effects that are on it.
    pub effects: Option<&'a Effects>,
    pub(super) equipment: [Option<GearView<'a>>; SLOT_COUNT],
}

impl<'a> SheetInputs<'a> {
    /// A fighter with no training, load or equipment.
    #[inline]
    pub fn new(
        arms: &'a Arms,
        attributes: &'a Attributes,
        body: &'a Body,
        skills: &'a Skills,
    ) -> Self {
        Self {
            arms,
            attributes,
            body,
            skills,
            training: None,
            load: 0,
            wounds: None,
            definitions: None,
            resistances: None,
            effects: None,
            equipment: [None; SLOT_COUNT],
        }
    }

    /// Puts `gear` in `slot`, in place of what was there.
    pub fn equip(&mut self, slot: Slot, gear: &'a Gear) {
        self.equip_view(slot, gear.view());
    }

    /// The same for an item whose parts are kept apart.
    #[doc(hidden)]
    #[inline]
    pub fn equip_view(&mut self, slot: Slot, gear: GearView<'a>) {
        self.equipment[slot.index()] = Some(gear);
    }

    /// The effects that its items give, for `Bearer::follow`.
    pub fn worn_effects(&self, rules: &MeleeRules) -> Vec<Name> {
        if self.equipment.iter().flatten().all(|gear| gear.item.worn.is_empty()) {
            return Vec::new();
        }
        let frame = self.frame(rules);
        let build = Build::new(rules, self, &frame);
        let worn = Slot::ALL.iter().filter_map(|&slot| {
            build.in_slot(slot).filter(|gear| !slot.is_hand() || gear.weapon.is_some())
        });
        worn.flat_map(|gear| gear.item.worn.iter()).collect()
    }

    /// The plan that its body names, laid out. The humanoid's stands in for one that is not found.
    pub(in crate::sheet) fn frame(&self, rules: &MeleeRules) -> Frame<'a> {
        let (name, volume) = (&*self.body.plan, self.body.volume);
        let plan = match self.definitions {
            _ if !self.body.is_beast() => None,
            Some(definitions) => definitions.body(name),
            None => BUILT_IN_PLANS.get(name),
        };
        match plan.and_then(|plan| Frame::new(plan, volume)) {
            Some(frame) => frame,
            None => Frame::humanoid(&rules.body, volume),
        }
    }

    pub(super) fn active(&self) -> &'a [Active] {
        self.effects.map_or(&[], Effects::active)
    }

    /// What has been put in `slot`.
    #[doc(hidden)]
    #[inline]
    pub fn in_slot(&self, slot: Slot) -> Option<&GearView<'a>> {
        self.equipment[slot.index()].as_ref()
    }

    pub(super) fn natural(&self, attribute: Trained) -> u32 {
        match attribute {
            Trained::Strength(limb) => self.arms.of(limb).strength,
            Trained::Dexterity(limb) => self.arms.of(limb).dexterity,
            Trained::Agility => self.attributes.agility,
            Trained::Perception => self.attributes.perception,
            Trained::LegStrength => self.attributes.leg_strength,
        }
    }

    pub(super) fn trained(&self, rules: &MeleeRules, attribute: Trained) -> u32 {
        let natural = self.natural(attribute);
        self.training
            .map_or(natural, |training| training.level(&rules.training, attribute, natural))
    }
}
