//! One arm's attributes, skills and items, after training, effects and injury.

use super::{Attribute, SheetInputs, Skill};
use crate::{
    authored::{GearView, LimbState, MeleeRules, Stat, Trained, WeaponClass},
    base::Limb,
};

#[derive(Clone, Copy)]
pub(crate) struct Hand<'a> {
    pub state: LimbState,
    pub strength: u32,
    pub dexterity: u32,
    /// Its strength and dexterity as they were authored.
    pub natural: (u32, u32),
    /// The same with training and effects.
    pub attributes: [Attribute<'a>; 2],
    /// The hardness of its fist.
    pub fist: u32,
    /// A missing arm holds nothing.
    pub held: Option<&'a GearView<'a>>,
    pub gauntlet: Option<&'a GearView<'a>>,
    pub class: WeaponClass,
    pub class_skill: Skill,
    pub item_skill: Skill,
}

impl<'a> Hand<'a> {
    pub(super) fn new(
        rules: &MeleeRules,
        inputs: &'a SheetInputs<'a>,
        limb: Limb,
        state: LimbState,
    ) -> Self {
        let (authored, gauntlet) = (inputs.arms.of(limb), inputs.in_slot(limb.gauntlet()));
        let attributes = [
            (Stat::STRENGTH, Trained::Strength(limb)),
            (Stat::DEXTERITY, Trained::Dexterity(limb)),
        ]
        .map(|(stat, it)| Attribute {
            trained: inputs.trained(rules, it),
            stat,
            effects: inputs.active(),
        });
        let mut dexterity = u64::from(attributes[1].level());
        if let Some(armour) = gauntlet.and_then(|gear| gear.armour) {
            let divisor = u64::from(rules.items.stiffness_divisor) * u64::from(armour.flexibility);
            dexterity =
                dexterity.saturating_sub(dexterity * u64::from(armour.stiffness) / divisor.max(1));
        }
        let injured = |value: u32| match state {
            LimbState::Usable => value.max(1),
            LimbState::Unusable => (value / rules.wielding.unusable_divisor.max(1)).max(1),
            LimbState::Missing => 0,
        };
        let held = inputs.in_slot(limb.hand()).filter(|_| state != LimbState::Missing);
        let class = held.map_or(WeaponClass::Unarmed, GearView::class);
        let (class_hits, item_hits) =
            inputs.training.map_or((0, 0), |it| (it.class_hits(class), it.item_hits(limb)));
        Self {
            state,
            strength: injured(attributes[0].level()),
            attributes,
            dexterity: injured(dexterity as u32),
            natural: (authored.strength, authored.dexterity),
            fist: inputs.body.unarmed_strength,
            held,
            gauntlet,
            class,
            class_skill: rules.skills.class_progress(inputs.skills.level(class), class_hits).into(),
            item_skill: rules.skills.specific_progress(inputs.skills.specific, item_hits).into(),
        }
    }

    pub fn is_usable(&self) -> bool {
        self.state == LimbState::Usable
    }
}
