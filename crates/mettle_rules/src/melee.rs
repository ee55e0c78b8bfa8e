//! IVAN's melee: what a fighter's arms, items and burden come to, and how a strike is rolled.

mod arm_sheet;
mod attack;
mod body_sheet;
mod exchange;
mod fighter;
mod item;
mod rules;
mod sheet;
mod stamina;
mod stance;
mod strike;
mod training;

pub use arm_sheet::{ArmSheet, Grip, HeldSheet};
pub use attack::{AttackCost, AttackOptions, Combatant, FighterView, OwnValues, resolve_attack};
pub use body_sheet::{BodySheet, PartSheet};
pub(crate) use exchange::{ArmourRoll, Exchange};
pub use fighter::{Arm, Arms, Attributes, Body, Burden, BurdenState, Fighter, LimbState, Skills};
pub use item::{Armour, Coverage, Gear, Item, Weapon, WeaponClass};
pub use rules::*;
pub use sheet::{CombatSheet, SheetInputs};
pub use stamina::{Stamina, Vigour};
pub use stance::{Conditions, Decision, Guard, Readiness, Stance};
pub use strike::{Block, Outcome, Strike};
pub use training::{Trained, Training};
