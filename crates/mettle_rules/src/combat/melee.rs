//! IVAN's melee: what a fighter's arms, items and burden come to, and how a strike is rolled.

mod attack;
mod combatant;
mod exchange;
mod fighter;
mod learning;
mod options;
mod stamina;
mod stance;
mod strike;

pub use attack::resolve_attack;
pub use combatant::{Combatant, FighterView};
pub(crate) use exchange::{ArmourRoll, Exchange};
pub use fighter::Fighter;
pub use options::{AttackCost, AttackOptions, OwnValues};
pub use stamina::{Stamina, Vigour};
pub use stance::{Conditions, Decision, Guard, GuardTimer, Readiness, Stance};
pub use strike::{Block, Outcome, Strike};
