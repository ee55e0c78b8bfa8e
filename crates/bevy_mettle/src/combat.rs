//! What fighters do: melee, swings, poise, effects, medicine, turns and the aftermath. And how they are spawned.

pub mod aftermath;
pub mod effects;
pub mod inventory;
pub mod melee;
mod origin;
pub mod pain;
pub(crate) mod poise;
pub(crate) mod spawn;
pub(crate) mod swing;
mod swinging;
pub mod turn;

#[cfg(any(feature = "inspector", feature = "replicon"))]
pub use self::effects::*;
pub(crate) use self::origin::*;
pub use self::{
    aftermath::*, inventory::*, melee::*, pain::*, poise::*, spawn::*, swing::*, swinging::*,
    turn::*,
};
