//! The exact odds of a strike and of a whole attack. They add up every face of every die, through
//! the formulas that the rolls use.

mod attack;
mod defence;
mod kill;
mod pain;
mod runs;
mod strike;

pub use attack::AttackOdds;
pub use pain::Sufferer;
pub use runs::DamageRun;
pub use strike::StrikeOdds;
