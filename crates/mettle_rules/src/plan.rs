//! Body plans: which parts a creature has, what covers them, and what it bites and claws with.
//!
//! ```
//! use mettle_rules::{definitions::Definitions, plan::*};
//!
//! let scorpion = BodyPlan::default()
//!     .with_part(PartPlan::new("body", Role::Vital, 60.0))
//!     .with_part(PartPlan::new("leg", Role::Leg, 3.0).times(8))
//!     .with_part(PartPlan::new("tail", Role::Other, 16.0))
//!     .with_weapon("sting", NaturalWeapon::new(Style::Bite, 400).on("tail"));
//! Definitions::default().define_body("scorpion", scorpion)?;
//! # Ok::<(), PlanFault>(())
//! ```

mod built_in;
mod check;
mod data;
mod humanoid;
mod shape;

pub(crate) use built_in::BUILT_IN;
#[cfg(feature = "files")]
pub(crate) use check::Culprit;
pub use check::PlanFault;
pub use data::{BodyPlan, NaturalWeapon, PartPlan, Role};
pub(crate) use humanoid::HUMANOID;
pub(crate) use shape::{Frame, Organ, Shape};

pub use crate::constants::Style;
