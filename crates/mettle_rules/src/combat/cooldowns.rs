//! The moves that a fighter cannot make again yet.

use std::time::Duration;

use crate::base::{Knobs, Name, Validate, derives::*, nanos, nanos_in, seconds};

/// The time until each of a fighter's moves with a `cooldown` can be made again. A fighter gets this
/// when it first makes such a move. Remove it to have them all ready at once.
///
/// ```
/// # use mettle_rules::action::Cooldowns;
/// assert_eq!(Cooldowns::default().seconds_left("quen"), 0.0);
/// ```
#[apply(saved_whole!)]
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Cooldowns {
    /// In nanoseconds, oldest first.
    left: Vec<(Name, u64)>,
}

impl Cooldowns {
    /// The seconds until the move of this name can be made; 0 if it can now.
    pub fn seconds_left(&self, name: impl Into<Name>) -> f32 {
        let name = name.into();
        self.iter().find(|(own, _)| *own == name).map_or(0.0, |(_, left)| left)
    }

    /// Each move that is cooling down, with its seconds left.
    pub fn iter(&self) -> impl Iterator<Item = (Name, f32)> {
        self.left.iter().map(|&(name, left)| (name, seconds(left) as f32))
    }

    /// Whether every move is ready.
    pub fn is_empty(&self) -> bool {
        self.left.is_empty()
    }

    /// Lets time pass.
    #[doc(hidden)]
    pub fn pass(&mut self, time: Duration) {
        self.left.retain_mut(|(_, left)| {
            *left = left.saturating_sub(nanos_in(time));
            *left > 0
        });
    }

    pub(crate) fn start(&mut self, name: Name, seconds: f32) {
        self.left.push((name, nanos(seconds)));
    }
}

impl Knobs for Cooldowns {}
impl Validate for Cooldowns {}
