//! Whole fighters as plain data, and whole fights between two of them.

mod duellist;
mod entrant;
mod fight;
mod report;
mod rule_set;
mod spec;
mod timers;

pub use fight::Duel;
pub use report::{DuelEvent, DuelResult, Ending, Side};
pub use rule_set::RuleSet;

#[doc(inline)]
pub use crate::creature::{Equipped, FighterSpec};
