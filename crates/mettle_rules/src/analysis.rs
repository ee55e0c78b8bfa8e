//! What can be known of a fight before it is played: exact odds, simulated fights and likely mistakes.

mod lints;
mod odds;
mod simulator;

pub use self::{lints::*, odds::*, simulator::*};
