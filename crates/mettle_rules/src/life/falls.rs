//! How high a fall was, and what it costs.

mod hover;
mod measure;
mod tiers;

pub use hover::Hover;
pub use measure::{Fall, FallSample, Footing, Touchdown};
pub use tiers::{FallCost, FallMeasure, FallRules, FallTier, Heights, Overlap, Surface};
