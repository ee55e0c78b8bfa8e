//! Having the processor fetch what several requests need at once, where it would wait for each in turn.

use std::hint::black_box;

use bevy::{ecs::entity::Entities, prelude::*};

/// How many requests are read ahead at a time.
pub(crate) const AHEAD: usize = 32;

/// Reads where each of `targets` is stored, which is the first step of any query about it.
#[inline]
pub(crate) fn locate_ahead(entities: &Entities, targets: impl Iterator<Item = Entity>) {
    black_box(targets.filter(|&target| entities.contains(target)).count());
}
