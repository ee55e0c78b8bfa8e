//! The tests that need physics, on each 2D engine.
#![expect(
    clippy::duplicate_mod,
    reason = "each is written once, for whichever `engine` is in scope"
)]

mod mixed;

#[path = "flat"]
mod rapier {
    mod suite;

    use crate::engines::two::rapier as engine;
}

#[path = "flat"]
mod avian {
    mod suite;

    use crate::engines::two::avian as engine;
}
