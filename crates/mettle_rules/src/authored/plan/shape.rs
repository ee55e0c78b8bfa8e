//! A plan, laid out for one body.

use smallvec::SmallVec;

use super::{BodyPlan, PartPlan, Role};
use crate::base::{BodyPart, Region, Slot, USUAL_PARTS, amount};

/// What a part is, whatever the size of the body and the rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Organ {
    pub part: BodyPart,
    pub role: Role,
    pub region: Region,
    /// What it multiplies Pain by, if not by its region's factor.
    pub pain: Option<f32>,
}

/// One part of one body.
#[derive(Clone, Copy)]
pub(crate) struct Shape<'a> {
    pub organ: Organ,
    /// The name that it shares with those that are alike, such as "leg".
    pub kind: &'a str,
    /// In cm³.
    pub volume: u32,
    pub toughness: u32,
    /// The slots whose items stop damage to it.
    pub covers: &'a [Slot],
    /// The slots whose armour lessens its Pain.
    pub soothes: &'a [Slot],
    /// How much of the body armour's strength is over it, if that covers it.
    pub body_armour_share: f64,
}

/// All the parts of one body, in the plan's order.
pub(crate) struct Frame<'a> {
    /// `None` for the humanoid's.
    pub plan: Option<&'a BodyPlan>,
    pub shapes: SmallVec<[Shape<'a>; USUAL_PARTS]>,
    /// The position of the part that takes the strikes which find no other.
    pub core: usize,
}

impl<'a> Frame<'a> {
    /// A body of `volume` cm³ on `plan`; `None` if that has no parts. A plan from a save has not
    /// been checked, so this takes any.
    pub fn new(plan: &'a BodyPlan, volume: u32) -> Option<Self> {
        let each =
            plan.parts.iter().flat_map(|part| part.numbers().map(move |number| (part, number)));
        let each = each.take(BodyPlan::MOST_PARTS as usize);
        let shares: f64 = each.clone().map(|(part, _)| part.share).sum();
        let mut name = String::new();
        let shape = |(part, number): (&'a PartPlan, u32)| Shape {
            organ: Organ {
                part: BodyPart::named(part.name_of(number, &mut name)),
                role: part.role,
                region: region(part),
                pain: part.pain.map(|pain| amount(pain as f32)),
            },
            kind: &part.name,
            volume: ((f64::from(volume) * part.share / shares) as u32).max(1),
            toughness: part.toughness,
            covers: &part.slots,
            soothes: &part.slots,
            body_armour_share: 1.0,
        };
        let shapes: SmallVec<[Shape; USUAL_PARTS]> = each.map(shape).collect();
        // The largest vital part, or failing that the largest; of equals, the first.
        let rank = |(_, shape): &(usize, &Shape)| (shape.organ.role == Role::Vital, shape.volume);
        let (core, _) = shapes.iter().enumerate().rev().max_by_key(rank)?;
        Some(Self { plan: Some(plan), shapes, core })
    }
}

fn region(part: &PartPlan) -> Region {
    match (part.name.as_str(), part.role) {
        ("head", _) => Region::Head,
        ("groin", _) => Region::Groin,
        (_, Role::Vital) => Region::Torso,
        (_, Role::Arm | Role::Wing) => Region::Arm,
        (_, Role::Leg) => Region::Leg,
        (_, Role::Other) => Region::Other,
    }
}
