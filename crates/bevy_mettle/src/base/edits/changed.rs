//! Finding changed components. Most often there is none, which a whole table's ticks tell far quicker
//! than a `Changed` filter does.

use bevy::{
    ecs::{change_detection::Tick, component::Mutable, query::ArchetypeFilter},
    prelude::*,
};

/// Whether none of `values` has changed after `since`. In doubt, that is false.
pub(super) fn rests<C: Component>(values: &Query<Ref<C>>, since: Tick) -> bool {
    values.contiguous_iter().is_ok_and(|mut tables| {
        tables.all(|it| are_older(it.changed_ticks_slice(), since, it.this_run_tick()))
    })
}

/// Visits each of `values` that has changed after `since`.
pub(crate) fn for_each_changed<C: Component<Mutability = Mutable>, F: ArchetypeFilter>(
    values: &mut Query<(Entity, &mut C), F>,
    [since, now]: [Tick; 2],
    mut visit: impl FnMut(Entity, Mut<C>),
) {
    if values.contiguous_iter_mut().is_ok_and(|mut tables| {
        tables.all(|(_, table)| are_older(table.changed_ticks_slice(), since, now))
    }) {
        return;
    }
    values.iter_mut().for_each(|(entity, value)| {
        if value.last_changed().is_newer_than(since, now) {
            visit(entity, value);
        }
    });
}

fn are_older(ticks: &[Tick], since: Tick, now: Tick) -> bool {
    let age = |tick: Tick| now.get().wrapping_sub(tick.get());
    let least = age(since);
    // A sum compiles to vector instructions, and a search does not.
    ticks.iter().map(|&tick| u32::from(age(tick) < least)).sum::<u32>() == 0
}
