//! The exact odds of a strike and of a whole attack. They add up every face of every die, through
//! the formulas that the rolls use.
//!
//! ```
//! use mettle_rules::{anatomy::Limb, melee::*, odds::StrikeOdds};
//!
//! let rules = MeleeRules::default();
//! let (arms, attributes, body, skills) = Default::default();
//! let sheet = CombatSheet::new(&rules, &SheetInputs::new(&arms, &attributes, &body, &skills));
//! let human = FighterView::new(&sheet, Fighter::default(), Stamina::default(), Stance::default());
//!
//! let options = AttackOptions::default();
//! let punch = StrikeOdds::new(&rules, &options, Some(Limb::RIGHT_ARM), Some(&human), &human);
//! assert_eq!(format!("{:.0}% dodged", 100.0 * punch.dodged), "26% dodged");
//! assert_eq!(punch.max_damage(), 4);
//! ```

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
