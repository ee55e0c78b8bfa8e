//! Falls in a real rapier world, for dynamic bodies and character controllers.

mod control;
mod free_falls;
mod gravity;
mod interference;
mod lab;
mod moves;
mod obstacles;
mod slowed;
mod stops;
mod surfaces;
mod tiers;
mod tnua;

pub use lab::{Kind, Lab};
