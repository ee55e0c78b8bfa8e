//! What natural healing costs.

use crate::base::{Store, Validate, amount, derives::*};

tunable! {
    /// Food in the body, which natural healing uses up. A creature without it heals for free.
    pub struct Nutrition: Component {
        /// What is left. With none, no Pain heals.
        pub current: f32 = 2100.0, 0.0..=1e9, "ntri";
        /// What the body holds.
        pub capacity: f32 = 2100.0, 0.0..=1e9, "ntri";
    }
}

impl Nutrition {
    /// A full store of `capacity` ntri.
    pub fn new(capacity: f32) -> Self {
        Self { current: capacity, capacity }
    }

    /// Adds `ntri`, up to the capacity.
    pub fn eat(&mut self, ntri: f32) {
        self.current = amount(self.current + amount(ntri)).min(self.capacity);
    }
}

tunable! {
    /// Tiredness, which natural healing raises and sleep lowers. What it does is up to the game.
    pub struct Fatigue: Component {
        /// How tired; higher is worse.
        pub level: f32 = 0.0, 0.0..=Fatigue::MAX, "%";
    }
}

impl Fatigue {
    const MAX: f32 = 1e6;

    pub(crate) fn change(&mut self, by: f32) {
        self.level = amount(self.level + by).min(Self::MAX);
    }
}

impl Validate for Nutrition {
    const STORE: Option<Store> = Some(Store { level: "current", limit: "capacity" });
}

impl Validate for Fatigue {}
