//! Falls in a real physics world, for dynamic bodies and character controllers.

mod control;
mod floating;
pub mod free_falls;
pub mod gravity;
mod interference;
mod lab;
mod moves;
pub mod obstacles;
mod slowed;
mod speeds;
mod stops;
mod surfaces;
mod tiers;

pub use lab::{Kind, Lab};

use super::engine;
