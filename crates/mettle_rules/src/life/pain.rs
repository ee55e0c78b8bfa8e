//! Mazeworld's Pain: stages, thresholds, healing, modifiers and medicine.

mod level;
mod medicine;
mod needs;
mod rules;

pub use level::{Consciousness, Pain, PainChange, PainStage, Thresholds};
pub use medicine::{Bill, Medicine};
pub use needs::{Fatigue, Nutrition};
pub use rules::{ClassFactors, PainRules, PartFactors};
