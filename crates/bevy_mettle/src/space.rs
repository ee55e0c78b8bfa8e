//! Falls, arcs, missiles and blasts, over the plain queries that a physics engine answers.

pub(crate) mod arcs;
pub mod falls;
pub mod ranged;
pub(crate) mod scene;
mod targeting;

#[cfg_attr(not(any(feature = "rapier3d", feature = "avian3d")), allow(unused_imports))]
pub(crate) use self::scene::*;
pub use self::{falls::*, ranged::*, targeting::*};
