//! The physics engines. Only these folders name an engine's types. Each is compiled once for 2D and
//! once for 3D, over a module `dimension` that converts vectors and turns.
#![allow(clippy::duplicate_mod)]

mod parry;

#[cfg(any(feature = "rapier2d", feature = "avian2d"))]
#[path = "physics"]
pub(crate) mod two {
    #[cfg(feature = "avian2d")]
    use avian2d as bevy_avian;
    #[cfg(feature = "rapier2d")]
    use bevy_rapier2d as bevy_rapier;

    #[cfg(feature = "avian2d")]
    pub mod avian;
    #[path = "flat.rs"]
    mod dimension;
    #[cfg(feature = "rapier2d")]
    pub mod rapier;
}

#[cfg(any(feature = "rapier3d", feature = "avian3d"))]
#[path = "physics"]
pub(crate) mod three {
    #[cfg(feature = "avian3d")]
    use avian3d as bevy_avian;
    #[cfg(feature = "rapier3d")]
    use bevy_rapier3d as bevy_rapier;

    #[cfg(feature = "avian3d")]
    pub mod avian;
    #[path = "solid.rs"]
    mod dimension;
    #[cfg(feature = "rapier3d")]
    pub mod rapier;
}

/// Runs a statement for each engine of this build, with that engine's module under a name.
macro_rules! each_engine {
    (|$engine:ident| $body:expr) => {
        #[cfg(feature = "rapier3d")]
        {
            use $crate::physics::three::rapier as $engine;
            $body;
        }
        #[cfg(feature = "avian3d")]
        {
            use $crate::physics::three::avian as $engine;
            $body;
        }
        #[cfg(feature = "rapier2d")]
        {
            use $crate::physics::two::rapier as $engine;
            $body;
        }
        #[cfg(feature = "avian2d")]
        {
            use $crate::physics::two::avian as $engine;
            $body;
        }
    };
}
pub(crate) use each_engine;
