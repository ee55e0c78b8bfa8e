//! The same few names for each physics engine, so that a test which imports them from `super::engine`
//! is written once. At the root of the crate that is the 3D rapier.
//!
//! Tests give places and sizes in three dimensions, which a 2D engine takes as its [`view`] has them.
//! Shapes go by half lengths.

pub mod view;

#[path = "engines"]
pub mod three {
    use avian3d as bevy_avian;
    use bevy_rapier3d as bevy_rapier;

    pub mod avian;
    #[path = "solid.rs"]
    mod dimension;
    pub mod rapier;
}

#[path = "engines"]
#[expect(clippy::duplicate_mod, reason = "each is written once, for both dimensions")]
pub mod two {
    use avian2d as bevy_avian;
    use bevy_rapier2d as bevy_rapier;

    pub mod avian;
    #[path = "flat.rs"]
    mod dimension;
    pub mod rapier;
}

pub use three::{avian, rapier};
