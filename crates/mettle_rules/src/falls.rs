//! How high a fall was, and what it costs.

mod measure;
mod tiers;

pub use measure::{Fall, FallSample, Footing, Touchdown};
pub use tiers::{FallCost, FallMeasure, FallRules, FallTier, Heights, Landing, Overlap, Surface};
