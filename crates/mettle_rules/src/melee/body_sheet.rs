//! A fighter's parts, and what protects each.

use super::{LimbState, MeleeRules, SheetInputs};
use crate::{
    anatomy::{ARMS, BodyPart, PART_COUNT, Slot},
    pain::ArmourClass,
};

/// One body part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct PartSheet {
    /// Its volume, in cm³.
    pub volume: u32,
    /// R: its own toughness and all that is worn over it.
    pub resistance: u32,
    /// The best armour class that covers it.
    pub armour_class: ArmourClass,
    /// Whether the body has it.
    pub present: bool,
}

/// A fighter's parts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BodySheet {
    parts: [PartSheet; PART_COUNT],
    /// The first `present` of these are the parts that the body has, weakest first.
    order: [BodyPart; PART_COUNT],
    present: u8,
    volume: u32,
}

impl Default for BodySheet {
    fn default() -> Self {
        Self {
            parts: Default::default(),
            order: [BodyPart::TORSO; PART_COUNT],
            present: 0,
            volume: 0,
        }
    }
}

/// The slot whose item lies directly on a part.
fn own_slot(part: BodyPart) -> Slot {
    match part {
        BodyPart::HEAD => Slot::HELMET,
        BodyPart::RIGHT_ARM => Slot::RIGHT_GAUNTLET,
        BodyPart::LEFT_ARM => Slot::LEFT_GAUNTLET,
        BodyPart::RIGHT_LEG => Slot::RIGHT_BOOT,
        BodyPart::LEFT_LEG => Slot::LEFT_BOOT,
        BodyPart::GROIN | BodyPart::TORSO => Slot::BELT,
    }
}

fn is_present(inputs: &SheetInputs, part: BodyPart) -> bool {
    let limb = match part {
        BodyPart::TORSO => return true,
        BodyPart::HEAD => return inputs.body.head,
        BodyPart::GROIN => return inputs.body.groin,
        BodyPart::RIGHT_ARM => inputs.arms.right.state,
        BodyPart::LEFT_ARM => inputs.arms.left.state,
        BodyPart::RIGHT_LEG => inputs.body.right_leg,
        BodyPart::LEFT_LEG => inputs.body.left_leg,
    };
    limb != LimbState::Missing
}

/// Body armour and cloaks stop some damage to the head, but do not cover it against Pain.
fn armour_class(inputs: &SheetInputs, part: BodyPart) -> ArmourClass {
    let slots: &[Slot] = match part {
        BodyPart::HEAD => &[Slot::HELMET],
        _ => &[own_slot(part), Slot::BODY, Slot::CLOAK],
    };
    let worn = slots.iter().filter_map(|&slot| inputs.in_slot(slot)?.armour.as_ref());
    worn.filter(|armour| armour.covers.includes(part))
        .map(|armour| armour.class)
        .max()
        .unwrap_or_default()
}

impl BodySheet {
    pub(crate) fn new(rules: &MeleeRules, inputs: &SheetInputs) -> Self {
        let body = &rules.body;
        let narrow = |value: u64| u32::try_from(value).unwrap_or(u32::MAX);
        let worn = |slot| {
            u64::from(inputs.in_slot(slot).map_or(0, |gear| gear.item.strength_value(&rules.items)))
        };
        let shields =
            ARMS.into_iter().filter(|&limb| inputs.held(limb).is_some_and(|gear| gear.is_shield()));
        let over_all = worn(Slot::CLOAK) + shields.map(|limb| worn(limb.hand())).sum::<u64>();
        let endurance = u64::from(inputs.attributes.endurance);
        let below_head = u64::from(inputs.body.volume.saturating_sub(body.head_volume));

        let mut sheet = Self::default();
        let mut sturdiness = [0; PART_COUNT];
        for &part in BodyPart::HUMANOID {
            let of_part = body.of(part);
            let volume = match part {
                BodyPart::HEAD => body.head_volume,
                _ => narrow(
                    below_head * u64::from(of_part.shares) / u64::from(body.total_shares.max(1)),
                ),
            };
            let own =
                u64::from(of_part.toughness) * endurance / u64::from(body.toughness_divisor.max(1));
            let hit_points = u64::from(volume).saturating_mul(endurance * endurance)
                / u64::from(body.hit_point_divisor.max(1));
            sturdiness[part.index()] = own.saturating_add(hit_points.max(1));
            let body_armour = (worn(Slot::BODY) as f64 * of_part.body_armour_share) as u64;
            let present = is_present(inputs, part);
            sheet.parts[part.index()] = PartSheet {
                volume,
                resistance: narrow(
                    own.saturating_add(body_armour).saturating_add(worn(own_slot(part)) + over_all),
                ),
                armour_class: armour_class(inputs, part),
                present,
            };
            if present {
                sheet.order[usize::from(sheet.present)] = part;
                sheet.present += 1;
                sheet.volume = sheet.volume.saturating_add(volume);
            }
        }
        sheet.order[..usize::from(sheet.present)]
            .sort_unstable_by_key(|&part| (sturdiness[part.index()], part));
        sheet
    }

    /// One part, whether the body has it or not.
    #[inline]
    pub fn part(&self, part: BodyPart) -> &PartSheet {
        &self.parts[part.index()]
    }

    /// The parts that the body has, in the order in which a strike tries them: weakest first.
    #[inline]
    pub fn parts(&self) -> impl Iterator<Item = (BodyPart, &PartSheet)> {
        self.order.iter().take(self.present.into()).map(|&part| (part, self.part(part)))
    }

    /// The volume of the parts that the body has, in cm³.
    #[inline]
    pub fn volume(&self) -> u32 {
        self.volume
    }
}
