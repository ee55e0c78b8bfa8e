//! The physics engines. Only these folders name an engine's types.

#[cfg(feature = "avian3d")]
pub(crate) mod avian;
#[cfg(feature = "rapier3d")]
pub(crate) mod rapier;
