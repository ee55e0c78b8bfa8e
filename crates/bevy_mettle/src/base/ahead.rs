//! Having the processor fetch what several requests need at once, where it would wait for each in turn.

use std::hint::black_box;

use bevy::{ecs::entity::Entities, prelude::*};

/// How many requests are read ahead at a time.
pub(crate) const AHEAD: usize = 32;

/// Reads where each of `targets` is stored, which is the first step of any query about it. Says
/// whether that was of use: the processor itself foresees the reading of neighbours.
///
/// The loop is so short that the processor does not wait for one turn before it starts the next.
#[inline]
pub(crate) fn locate_ahead(
    entities: &Entities,
    targets: impl Iterator<Item = Entity> + Clone,
) -> bool {
    // Fighters who were spawned one after another have their items and bones between them.
    const NEIGHBOURHOOD: u32 = 32 * AHEAD as u32;
    let indices = targets.clone().map(Entity::index_u32);
    let (least, most) =
        indices.fold((u32::MAX, 0), |(least, most), it| (least.min(it), most.max(it)));
    let is_scattered = most.saturating_sub(least) > NEIGHBOURHOOD;
    if is_scattered {
        black_box(targets.filter(|&target| entities.contains(target)).count());
    }
    is_scattered
}

/// The same for the first [`AHEAD`] of `targets`, and then has `peek` read what `find` finds of each.
#[inline]
pub(crate) fn read_ahead<T: Copy>(
    entities: &Entities,
    targets: impl Iterator<Item = Entity> + Clone,
    find: impl Fn(Entity) -> Option<T>,
    peek: impl Fn(T) -> bool,
) {
    if locate_ahead(entities, targets.clone().take(AHEAD)) {
        let mut found = [None; AHEAD];
        found.iter_mut().zip(targets).for_each(|(found, target)| *found = find(target));
        black_box(found.iter().flatten().filter(|&&it| peek(it)).count());
    }
}
