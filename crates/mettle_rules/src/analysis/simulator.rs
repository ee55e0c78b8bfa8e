//! Whole fights between two groups, played on a game's grid of ticks.

mod contender;
mod duel;
mod field;
mod group;
mod picker;
mod report;

pub use duel::Duel;
pub use group::GroupFight;
pub use picker::MovePicker;
pub use report::{Ending, GroupAttack, GroupEvent, GroupResult, Side};
