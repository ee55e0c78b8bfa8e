//! Whole fighters as plain data, and whole fights between two of them.

mod rule_set;
mod spec;

pub use rule_set::RuleSet;
pub use spec::{Equipped, FighterSpec};
