//! The physics engines. Only these folders name an engine's types.

#[cfg(feature = "avian3d")]
pub(crate) mod avian;
#[cfg(any(feature = "rapier3d", feature = "avian3d"))]
mod parry;
#[cfg(feature = "rapier3d")]
pub(crate) mod rapier;
