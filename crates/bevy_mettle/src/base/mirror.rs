//! State that another peer decides.

use bevy::prelude::*;

/// Marks a network client's copy of a server's entity. The plugin derives from it, but neither
/// measures its falls nor sorts out its slots.
#[derive(Component, Clone, Copy, Default)]
pub(crate) struct Mirror;

/// Present while a server decides the rules and the definitions.
#[cfg(any(feature = "assets", feature = "replicon"))]
#[derive(Resource, Default)]
pub(crate) struct Mirroring;
