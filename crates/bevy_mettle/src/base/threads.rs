//! What is worth another thread, and what is not.

use bevy::{
    ecs::system::NonSendMarker,
    tasks::{ComputeTaskPool, ParallelSliceMut},
};

/// Keeps a system on its schedule's thread. For one that runs in every tick and is done at once,
/// waking another thread costs far more than the work.
pub(crate) type Brief = NonSendMarker;

/// Does `work` on all of `items`, in batches on Bevy's task pool if there are many. The work on one
/// item must owe nothing to that on another, so that any number of threads gives one result.
pub(crate) fn in_batches<T: Send>(mut items: &mut [T], work: impl Fn(&mut [T]) + Send + Sync) {
    const BATCH: usize = 128;
    match ComputeTaskPool::try_get().filter(|pool| pool.thread_num() > 1 && items.len() > BATCH) {
        Some(pool) => _ = items.par_chunk_map_mut(pool, BATCH, |_, batch| work(batch)),
        None => work(items),
    }
}
