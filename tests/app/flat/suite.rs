//! The tests that each 2D engine runs.

#[path = "../action.rs"]
mod action;
#[path = "../cover.rs"]
mod cover;
#[path = "../falls/all.rs"]
mod falls;
#[path = "../hunting.rs"]
mod hunting;
#[path = "../moves.rs"]
mod moves;
#[path = "../moving_world.rs"]
mod moving_world;
#[path = "../planes.rs"]
mod planes;
#[path = "../ranged.rs"]
mod ranged;
#[path = "../swing_targets.rs"]
mod swing_targets;
#[path = "../swings.rs"]
mod swings;
#[path = "../tactics.rs"]
mod tactics;

use super::engine;
