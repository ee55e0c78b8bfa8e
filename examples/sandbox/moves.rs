//! The moves of the sandbox's file that its code names.

use bevy_mettle::{prelude::*, rules::names::Name};

/// The first of the player's combo.
pub const LIGHT: &str = "slash";
pub const BACKHAND: &str = "backhand";
pub const FINISHER: &str = "finisher";
pub const HEAVY: &str = "overhead";
pub const KICK: &str = "kick";
pub const ROLL: &str = "roll";
pub const QUEN: &str = "quen";
pub const SHOOT: &str = "shoot";
/// These are also the names of what they start, throw or take.
pub const OIL: &str = "silver oil";
pub const BOMB: &str = "bomb";
pub const MEDICINES: [&str; 4] = ["painkiller", "analgesic", "stimulant", "potion"];

/// The name of a swing's move, or nothing for a plain one.
pub fn move_of(swing: &Swinging) -> &'static str {
    swing.with_move().map_or("", Name::text)
}

pub fn is_winding_up(swing: &Swinging) -> bool {
    swing.recovery().is_none()
}
