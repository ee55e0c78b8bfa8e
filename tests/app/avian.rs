//! The tests that need physics, once more on avian, and those of what only avian has.
#![expect(
    clippy::duplicate_mod,
    reason = "each is written once, for whichever `engine` is in scope"
)]

#[path = "action.rs"]
mod action;
#[path = "blades.rs"]
mod blades;
#[path = "cover.rs"]
mod cover;
#[path = "falls/all.rs"]
mod falls;
#[path = "hunting.rs"]
mod hunting;
#[path = "moves.rs"]
mod moves;
#[path = "moving_world.rs"]
mod moving_world;
#[path = "ranged.rs"]
mod ranged;
#[path = "swing_targets.rs"]
mod swing_targets;
#[path = "swings.rs"]
mod swings;
#[path = "tactics.rs"]
mod tactics;

mod bodies;
mod characters;
mod saves;
mod setups;

use crate::engines::avian as engine;
