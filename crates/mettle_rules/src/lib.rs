//! The rules of `bevy_mettle` as plain functions and data: IVAN's melee, Mazeworld's Pain, and
//! falls against a Quen shield. The plugin, its inspector and the balance tool all call these.
//!
//! | To | Call |
//! |---|---|
//! | derive a fighter's values | [`melee::CombatSheet::new`] |
//! | resolve an attack | [`melee::resolve_attack`] |
//! | know its odds | [`odds::AttackOdds::new`] |
//! | apply a harm | [`harm::meet_defences`], then [`harm::wound`] |
//! | heal or revive | [`harm::Victim::heal`], [`harm::Victim::bring_back`] |
//! | define a kind of body | [`definitions::Definitions::define_body`] |
//! | start, end or advance an effect | [`effects::Bearer`] |
//! | pace a swing | [`action::SwingState`] |
//! | simulate a fight | [`duel::Duel`], [`duel::GroupFight`] |
//! | end a turn | [`turn::end_turn`] |
//! | follow a fall | [`falls::Fall::advance`] |
//!
//! No function panics on any input. Results are finite once the inputs are within their ranges,
//! which [`Tunable::repair`](tunable::Tunable::repair) sees to.

#[macro_use]
pub mod tunable;

pub mod action;
pub mod aftermath;
pub mod anatomy;
mod build;
mod constants;
#[doc(hidden)]
pub mod creature;
pub mod damage;
pub mod definitions;
mod derives;
pub mod dice;
pub mod duel;
pub mod effects;
pub mod falls;
#[cfg(feature = "files")]
pub mod files;
pub mod harm;
pub mod health;
pub mod inventory;
mod makeup;
pub mod melee;
pub mod names;
pub mod odds;
pub mod pain;
pub mod plan;
pub mod quen;
pub mod real_time;
pub mod refusal;
mod sheet;
pub mod slips;
mod source;
#[doc(hidden)]
pub mod terms;
mod time;
pub mod turn;
mod upkeep;
