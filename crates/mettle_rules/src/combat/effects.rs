//! Potions, rings, oils, poison, regeneration, curses and stuns, as one concept.

mod bearer;
mod clock;
mod events;
mod impose;
mod modifiers;

pub use bearer::Bearer;
pub use events::{EffectEnd, EffectEvent};
