//! Whole fighters as plain data, and whole fights between two of them or two groups.

mod blow;
mod duellist;
mod entrant;
mod fight;
mod group;
mod group_report;
mod report;
mod timers;

pub use fight::Duel;
pub use group::GroupFight;
pub use group_report::{GroupAttack, GroupEvent, GroupResult};
pub use report::{DuelEvent, DuelResult, Ending, Side};
