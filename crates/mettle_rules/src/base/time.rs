//! Time in whole nanoseconds, which add up to the same at any frame rate.

use std::time::Duration;

/// `seconds` to the nearest microsecond, so that 0.1 is exactly that and not its nearest float.
pub(crate) fn nanos(seconds: impl Into<f64>) -> u64 {
    ((seconds.into() * 1e6 + 0.5) as u64).saturating_mul(1000)
}

#[inline]
pub(crate) fn nanos_in(duration: Duration) -> u64 {
    duration.as_secs().saturating_mul(1_000_000_000).saturating_add(duration.subsec_nanos().into())
}

#[inline]
pub(crate) fn seconds(nanos: u64) -> f64 {
    nanos as f64 / 1e9
}

/// `seconds` to the nearest nanosecond, for a time that is worked out and not written by a designer.
pub(crate) fn exact_nanos(seconds: impl Into<f64>) -> u64 {
    (seconds.into() * 1e9 + 0.5) as u64
}

/// Saves nanoseconds as seconds.
pub(crate) mod as_seconds {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(nanos: &u64, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_f64(super::seconds(*nanos))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
        f64::deserialize(from).map(super::exact_nanos)
    }
}
