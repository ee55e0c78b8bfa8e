//! Body plans: which parts a creature has, what covers them, and what it bites and claws with.

mod built_in;
mod check;
mod data;
mod humanoid;
mod shape;

pub(crate) use built_in::BUILT_IN_PLANS;
pub use check::PlanFault;
pub use data::{BodyPlan, NaturalWeapon, PartPlan, Role};
pub(crate) use humanoid::HUMANOID;
pub(crate) use shape::{Frame, Organ, Shape};
