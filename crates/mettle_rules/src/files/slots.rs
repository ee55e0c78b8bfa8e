//! What files call the slots.

use crate::base::Slot;

pub(super) const SLOTS: [(&str, Slot); Slot::ALL.len()] = [
    ("right_hand", Slot::RIGHT_HAND),
    ("left_hand", Slot::LEFT_HAND),
    ("helmet", Slot::HELMET),
    ("body_armour", Slot::BODY),
    ("cloak", Slot::CLOAK),
    ("belt", Slot::BELT),
    ("right_gauntlet", Slot::RIGHT_GAUNTLET),
    ("left_gauntlet", Slot::LEFT_GAUNTLET),
    ("right_boot", Slot::RIGHT_BOOT),
    ("left_boot", Slot::LEFT_BOOT),
    ("right_ring", Slot::RIGHT_RING),
    ("left_ring", Slot::LEFT_RING),
    ("amulet", Slot::AMULET),
];

/// What files and paths call `slot`.
pub fn slot_key(slot: Slot) -> &'static str {
    SLOTS[slot.index()].0
}
