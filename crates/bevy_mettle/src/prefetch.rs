//! Asking for memory before it is needed. In a crowd, each target is far from the last one.

/// How many items before its turn a target is asked for.
pub(crate) const AHEAD: usize = 4;

const CACHE_LINE: usize = 64;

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
