//! Time in whole nanoseconds, which add up to the same at any frame rate.

use std::time::Duration;

/// `seconds` to the nearest microsecond, so that 0.1 is exactly that and not its nearest float.
pub(crate) fn nanos(seconds: impl Into<f64>) -> u64 {
    (libm::round(seconds.into() * 1e6) as u64).saturating_mul(1000)
}

#[inline]
pub(crate) fn nanos_in(duration: Duration) -> u64 {
    u64::try_from(duration.as_nanos()).unwrap_or(u64::MAX)
}

pub(crate) fn seconds(nanos: u64) -> f64 {
    nanos as f64 / 1e9
}
