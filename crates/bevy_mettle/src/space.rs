//! Falls, arcs, blades, missiles, blasts, hazards and tactics, over the plain queries that a physics engine answers.

pub(crate) mod arcs;
pub(crate) mod blades;
pub mod falls;
pub(crate) mod hazards;
pub(crate) mod nudges;
pub mod ranged;
pub(crate) mod scene;
pub mod tactics;
mod targeting;

pub(crate) use self::scene::*;
pub use self::{falls::*, hazards::Hazard, ranged::*, targeting::*};
