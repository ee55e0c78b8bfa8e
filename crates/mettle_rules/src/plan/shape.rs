//! A plan, laid out for one body.

use smallvec::SmallVec;

use crate::anatomy::{BodyPart, Region, Slot, USUAL_PARTS};

/// What a part is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Vital,
    Arm,
    Leg,
}

/// What a part is, whatever the size of the body and the rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Organ {
    pub part: BodyPart,
    pub role: Role,
    pub region: Region,
}

/// One part of one body.
#[derive(Clone, Copy)]
pub(crate) struct Shape<'a> {
    pub organ: Organ,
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
    pub shapes: SmallVec<[Shape<'a>; USUAL_PARTS]>,
    /// The position of the part that takes the strikes which find no other.
    pub core: usize,
}
