//! The tests that need physics, on each 2D engine.
#![expect(
    clippy::duplicate_mod,
    reason = "each is written once, for whichever `engine` is in scope"
)]

mod mixed;

#[path = "."]
mod rapier {
    #[path = "action.rs"]
    mod action;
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
    #[path = "planes.rs"]
    mod planes;
    #[path = "ranged.rs"]
    mod ranged;
    #[path = "swing_targets.rs"]
    mod swing_targets;
    #[path = "swings.rs"]
    mod swings;
    #[path = "tactics.rs"]
    mod tactics;

    use crate::engines::two::rapier as engine;
}

#[path = "."]
mod avian {
    #[path = "action.rs"]
    mod action;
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
    #[path = "planes.rs"]
    mod planes;
    #[path = "ranged.rs"]
    mod ranged;
    #[path = "swing_targets.rs"]
    mod swing_targets;
    #[path = "swings.rs"]
    mod swings;
    #[path = "tactics.rs"]
    mod tactics;

    use crate::engines::two::avian as engine;
}
