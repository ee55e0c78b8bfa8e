//! Asking for memory before it is needed. In a crowd, each target is far from the last one.

/// How many items before its turn a target is asked for.
const AHEAD: usize = 4;
/// How many targets are looked up together, so that the waits for their places overlap.
const BATCH: usize = 64;

const CACHE_LINE: usize = 64;

/// Where the targets of the next few items of a list are kept.
pub(crate) struct Lookahead<Place>([Option<Place>; BATCH]);

impl<Place: Copy> Lookahead<Place> {
    pub fn new() -> Self {
        Self([None; BATCH])
    }

    /// What `find` gives for the item at `index`, which must count up from 0. Each place is handed
    /// to `fetch` some turns before its own.
    #[inline(always)]
    pub fn advance<Item>(
        &mut self,
        (items, index): (&[Item], usize),
        find: impl Fn(&Item) -> Option<Place>,
        fetch: impl Fn(Place),
    ) -> Option<Place> {
        let turn = index % BATCH;
        if turn == 0 {
            self.0.iter_mut().zip(&items[index..]).for_each(|(place, item)| *place = find(item));
            self.0[..AHEAD].iter().flatten().for_each(|&place| fetch(place));
        }
        if let Some(&Some(later)) = self.0.get(turn + AHEAD) {
            fetch(later);
        }
        self.0[turn]
    }
}

/// Has the processor fetch all of `value`, and does not wait for it.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    prefetch_row(std::slice::from_ref(value), 0);
}

/// The same for one row of a column. A row that it lacks does no harm.
#[inline(always)]
pub(crate) fn prefetch_row<T>(column: &[T], row: usize) {
    let start = column.as_ptr().wrapping_add(row).cast::<u8>();
    let fetch = |offset| branches::prefetch_read_data::<u8, 0>(start.wrapping_add(offset));
    (0..size_of::<T>().div_ceil(CACHE_LINE)).for_each(|line| fetch(line * CACHE_LINE));
    if size_of::<T>() > align_of::<T>() {
        fetch(size_of::<T>() - 1);
    }
}
