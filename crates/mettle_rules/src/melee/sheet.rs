//! Everything that is derived from a fighter's attributes, items and load.

use super::{
    ArmSheet, Arms, Attributes, Body, BodySheet, Burden, BurdenState, Fighter, Gear, LimbState,
    MeleeRules, Skills, Stamina, Trained, Training, arm_sheet,
};
use crate::anatomy::{ARMS, Limb, PerLimb, SLOT_COUNT, Slot};
#[cfg(feature = "bevy")]
use crate::derives::*;

/// What a [`CombatSheet`] is made from.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SheetInputs<'a> {
    /// Both arms.
    pub arms: &'a Arms,
    /// The other attributes.
    pub attributes: &'a Attributes,
    /// The build.
    pub body: &'a Body,
    /// The starting skill levels.
    pub skills: &'a Skills,
    /// What has been learned since, if anything.
    pub training: Option<&'a Training>,
    /// Weight carried on top of equipment, in grams.
    pub load: u64,
    equipment: [Option<&'a Gear>; SLOT_COUNT],
}

impl<'a> SheetInputs<'a> {
    /// A fighter with no training, load or equipment.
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
            equipment: [None; SLOT_COUNT],
        }
    }

    /// Puts `gear` in `slot`, in place of what was there.
    pub fn equip(&mut self, slot: Slot, gear: &'a Gear) {
        self.equipment[slot.index()] = Some(gear);
    }

    pub(crate) fn in_slot(&self, slot: Slot) -> Option<&'a Gear> {
        self.equipment[slot.index()]
    }

    /// What an arm holds. A missing arm holds nothing.
    pub(crate) fn held(&self, limb: Limb) -> Option<&'a Gear> {
        self.in_slot(limb.hand()).filter(|_| self.arms.of(limb).state != LimbState::Missing)
    }

    fn natural(&self, attribute: Trained) -> u32 {
        match attribute {
            Trained::Strength(limb) => self.arms.of(limb).strength,
            Trained::Dexterity(limb) => self.arms.of(limb).dexterity,
            Trained::Agility => self.attributes.agility,
            Trained::Perception => self.attributes.perception,
        }
    }

    pub(crate) fn trained(&self, rules: &MeleeRules, attribute: Trained) -> u32 {
        let natural = self.natural(attribute);
        self.training
            .map_or(natural, |training| training.level(&rules.training, attribute, natural))
    }
}

/// A fighter's derived values. In a game it is cached, never saved, and refreshed at the start of
/// a tick in which an input has changed; an edit to it does not last.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "bevy",
    derive(Component, Reflect),
    reflect(opaque, Clone, Debug, Default),
    type_path = "bevy_mettle"
)]
#[non_exhaustive]
pub struct CombatSheet {
    /// V, before conditions.
    pub dodge_value: f64,
    /// The threat rating.
    pub threat: f64,
    /// P, with training.
    pub perception: u32,
    /// A, with training.
    pub agility: u32,
    /// All that is carried, in grams.
    pub carried_weight: u64,
    /// What that weight comes to.
    pub burden: BurdenState,
    /// E, in per cent.
    pub move_ease: u32,
    /// The most stamina.
    pub max_stamina: u32,
    /// The stamina that an attack costs.
    pub attack_stamina: u32,
    /// What each arm can do.
    pub arms: PerLimb<ArmSheet>,
    /// The parts that can be struck.
    pub body: BodySheet,
    pub(crate) natural: [u16; Trained::COUNT],
}

impl CombatSheet {
    /// Derives a fighter's sheet.
    pub fn new(rules: &MeleeRules, inputs: &SheetInputs) -> Self {
        let equipment = inputs.equipment.iter().flatten().map(|gear| u64::from(gear.item.weight));
        let carried_weight = equipment.fold(inputs.load, u64::saturating_add);
        let burden = rules.burden.state(carried_weight, inputs.attributes.leg_strength);
        let move_ease = rules.burden.level(burden).move_ease;
        let perception = inputs.trained(rules, Trained::Perception);
        let agility = inputs.trained(rules, Trained::Agility);
        let (arms, attack_stamina) = arm_sheet::both(rules, inputs, move_ease, perception);

        let mut natural = [0; Trained::COUNT];
        let of_arms =
            ARMS.into_iter().flat_map(|limb| [Trained::Strength(limb), Trained::Dexterity(limb)]);
        for attribute in of_arms.chain([Trained::Agility, Trained::Perception]) {
            natural[attribute.index()] =
                u16::try_from(inputs.natural(attribute)).unwrap_or(u16::MAX);
        }
        Self {
            dodge_value: dodge_value(rules, inputs.body, move_ease, agility),
            threat: inputs.attributes.threat,
            perception,
            agility,
            carried_weight,
            burden,
            move_ease,
            max_stamina: rules.stamina.per_endurance.saturating_mul(inputs.attributes.endurance),
            attack_stamina,
            arms,
            body: BodySheet::new(rules, inputs),
            natural,
        }
    }

    /// What one arm can do.
    #[inline]
    pub fn arm(&self, limb: Limb) -> &ArmSheet {
        &self.arms[limb]
    }

    /// Brings a fighter's live state in line with this sheet, which has just been made for it.
    pub fn apply_to(&self, fighter: &mut Fighter, stamina: &mut Stamina, burden: &mut Burden) {
        fighter.just_broke = PerLimb::default();
        stamina.set_max(self.max_stamina);
        burden.state = self.burden;
    }
}

fn dodge_value(rules: &MeleeRules, body: &Body, move_ease: u32, agility: u32) -> f64 {
    let rules = &rules.dodge;
    let usable_legs =
        [body.right_leg, body.left_leg].into_iter().filter(|&leg| leg == LimbState::Usable);
    let footwork = match usable_legs.count() {
        _ if body.flying => rules.flying,
        0 => rules.no_legs,
        1 => rules.one_leg,
        _ => 1.0,
    };
    let value = rules.scale * f64::from(move_ease) * f64::from(agility)
        / libm::sqrt(f64::from(body.size.max(1)));
    (footwork * value).max(rules.least)
}
