//! The humanoid's plan, whose figures are rules.

use smallvec::SmallVec;

use super::{Frame, NaturalWeapon, Organ, Role, Shape};
use crate::{
    authored::constants::{BodyRules, NaturalRules, Style},
    base::{BodyPart, Region, Slot},
};

const fn organ(part: BodyPart, role: Role, region: Region) -> Organ {
    Organ { part, role, region, pain: None }
}

/// In the order of [`BodyPart::HUMANOID`].
pub(crate) const HUMANOID: &[Organ] = &[
    organ(BodyPart::HEAD, Role::Vital, Region::Head),
    organ(BodyPart::RIGHT_ARM, Role::Arm, Region::Arm),
    organ(BodyPart::LEFT_ARM, Role::Arm, Region::Arm),
    organ(BodyPart::GROIN, Role::Vital, Region::Groin),
    organ(BodyPart::RIGHT_LEG, Role::Leg, Region::Leg),
    organ(BodyPart::LEFT_LEG, Role::Leg, Region::Leg),
    organ(BodyPart::TORSO, Role::Vital, Region::Torso),
];

/// What lies over each of those parts.
const COVERS: &[[Slot; 3]] = &[
    [Slot::BODY, Slot::HELMET, Slot::CLOAK],
    [Slot::BODY, Slot::RIGHT_GAUNTLET, Slot::CLOAK],
    [Slot::BODY, Slot::LEFT_GAUNTLET, Slot::CLOAK],
    [Slot::BODY, Slot::BELT, Slot::CLOAK],
    [Slot::BODY, Slot::RIGHT_BOOT, Slot::CLOAK],
    [Slot::BODY, Slot::LEFT_BOOT, Slot::CLOAK],
    [Slot::BODY, Slot::BELT, Slot::CLOAK],
];

impl Frame<'_> {
    /// A humanoid of `volume` cm³.
    pub fn humanoid(rules: &BodyRules, volume: u32) -> Self {
        let below_head = u64::from(volume.saturating_sub(rules.head_volume));
        let shape = |position: usize| {
            let (organ, covers) = (HUMANOID[position], &COVERS[position]);
            let figures = match organ.region {
                Region::Head => &rules.head,
                Region::Arm => &rules.arm,
                Region::Groin => &rules.groin,
                Region::Leg => &rules.leg,
                Region::Torso | Region::Other => &rules.torso,
            };
            let share =
                below_head * u64::from(figures.shares) / u64::from(rules.total_shares.max(1));
            let (volume, soothes): (_, &[_]) = match organ.region {
                // Body armour and cloaks stop some damage to the head, but none of its Pain.
                Region::Head => (rules.head_volume, &[Slot::HELMET]),
                _ => (u32::try_from(share).unwrap_or(u32::MAX), covers),
            };
            let (toughness, body_armour_share) = (figures.toughness, figures.body_armour_share);
            Shape {
                organ,
                kind: organ.part.name(),
                volume,
                toughness,
                covers,
                soothes,
                body_armour_share,
            }
        };
        Self {
            plan: None,
            shapes: SmallVec::from_buf(std::array::from_fn(shape)),
            core: HUMANOID.len() - 1,
        }
    }
}

impl NaturalWeapon {
    /// A humanoid's kick.
    pub(crate) fn kick(rules: &NaturalRules) -> Self {
        Self { when_asked: true, ..Self::new(Style::Kick, rules.humanoid_kick) }
    }
}

#[cfg(feature = "files")]
impl super::BodyPlan {
    /// A plain human's parts as data, for a file to name them and to start a plan `like` them.
    pub(crate) fn like_humanoid(rules: &super::super::constants::MeleeRules) -> Self {
        const PLAIN_VOLUME: u32 = 80_000;
        let part = |shape: &Shape| {
            let litres = f64::from(shape.volume.max(1)) / 1e3;
            let part = super::PartPlan::new(shape.kind, shape.organ.role, litres);
            super::PartPlan { toughness: shape.toughness, slots: shape.soothes.to_vec(), ..part }
        };
        let parts = Frame::humanoid(&rules.body, PLAIN_VOLUME).shapes.iter().map(part).collect();
        let kick = NaturalWeapon::kick(&rules.natural);
        Self { parts, ..Self::default() }.with_weapon(crate::base::Name::KICK_TEXT, kick)
    }
}
