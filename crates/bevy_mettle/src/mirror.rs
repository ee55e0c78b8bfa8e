//! Entities whose state another peer decides.

use bevy::prelude::*;

/// Marks a network client's copy of a server's entity. The plugin derives from it, but neither
/// measures its falls nor sorts out its slots.
#[derive(Component, Clone, Copy, Default)]
pub(crate) struct Mirror;
