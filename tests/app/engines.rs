//! The same few names for each physics engine, so that a test which imports them from `super::engine`
//! is written once. At the root of the crate that is rapier, and under `avian` it is avian.
//!
//! Shapes go by half lengths.

pub mod avian;
pub mod rapier;
