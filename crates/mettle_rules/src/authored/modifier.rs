//! Changes to how a creature bears Pain.

use crate::base::derives::*;

tunable! {
    /// A change to sensitivity, the thresholds or healing, for some turns or for good.
    ///
    /// Modifiers from different sources add. The same source again extends the time, at the newer
    /// strength. A permanent one is kept by the creature's `Pain`, and a timed one runs among its `Effects`.
    ///
    /// ```
    /// # use mettle_rules::{pain::*, tunable::Tunable};
    /// let drug = Modifier::timed("drug", 10).with(|drug| drug.sensitivity = -0.25);
    /// assert_eq!(Pain::default().with_modifier(drug).effective_sensitivity(), 0.75);
    /// ```
    pub struct Modifier {
        /// Added to sensitivity.
        pub sensitivity: f32 = 0.0, -100.0..=100.0, "";
        /// Added to the blackout threshold, and so to the death threshold too.
        pub blackout_threshold: f32 = 0.0, -1e6..=1e6, "%";
        /// Added to the death threshold alone.
        pub death_threshold: f32 = 0.0, -1e6..=1e6, "%";
        /// Added to natural healing.
        pub healing: f32 = 0.0, -1e6..=1e6, "% a turn";
        /// Whether it keeps the creature awake past the blackout threshold.
        pub wakefulness: bool = false;
    } with {
        /// What it comes from, such as a medicine's or a bionic's name.
        pub source: String,
        /// The turns that it still lasts; `None` for good.
        pub turns: Option<u32>,
    }
}

impl Modifier {
    /// A modifier that lasts for good, such as a bionic. It has no effect until a field is set.
    pub fn permanent(source: impl Into<String>) -> Self {
        Self { source: source.into(), ..Self::default() }
    }

    /// A modifier that lasts until `turns` turns have ended.
    pub fn timed(source: impl Into<String>, turns: u32) -> Self {
        Self { turns: Some(turns), ..Self::permanent(source) }
    }

    /// Takes the strength of a `newer` one from the same source, and adds its time.
    pub(crate) fn extend(&mut self, newer: Self) {
        let turns = self.turns.zip(newer.turns).map(|(left, more)| left.saturating_add(more));
        *self = Self { turns, ..newer };
    }
}
