//! Life and its loss.

use crate::base::{Refusal, Store, Validate, amount, at_most, derives::*, fraction};

tunable! {
    /// How much harm a creature can still take, and whether it lives.
    ///
    /// ```
    /// # use mettle_rules::health::Health;
    /// let mut health = Health::new(50.0).with_current(20.0);
    /// assert_eq!(health.heal(100.0), Ok(30.0));
    /// ```
    pub struct Health: Component {
        /// What is left.
        current: f32 = 37.0, 0.0..=1e9, "Health";
        /// The most that it can have.
        max: f32 = 37.0, 0.001..=1e9, "Health";
    } with {
        dead: bool,
        /// What effects add to the maximum, and then multiply it by.
        boost: Option<(f32, f32)>,
    }
}

impl Health {
    /// Full Health with this maximum, in points. A plain human has 37.
    pub fn new(max: f32) -> Self {
        Self { current: max, max, ..Self::default() }
    }

    /// The same Health with only `current` points left.
    #[must_use]
    pub fn with_current(mut self, current: f32) -> Self {
        self.current = current;
        self
    }

    /// The points left.
    #[inline]
    pub fn current(&self) -> f32 {
        at_most(amount(self.current), self.max())
    }

    /// The maximum with effects, in points.
    #[inline]
    pub fn max(&self) -> f32 {
        amount(self.boosted(self.max))
    }

    /// The maximum without effects, in points.
    pub fn base_max(&self) -> f32 {
        amount(self.max)
    }

    #[inline]
    fn boosted(&self, max: f32) -> f32 {
        self.boost.map_or(max, |(sum, factor)| ((max + sum) * factor).clamp(0.001, 1e9))
    }

    /// Changes what effects do to the maximum, and keeps the fraction that is left.
    pub(crate) fn set_boost(&mut self, sum: f32, factor: f32) {
        let boost = ((sum, factor) != (0.0, 1.0)).then_some((sum, factor));
        if boost != self.boost {
            let left = self.fraction();
            self.boost = boost;
            self.current = left * self.max();
        }
    }

    /// What is left as a fraction of the maximum, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        fraction(self.current, self.boosted(self.max))
    }

    /// Whether the creature has died. Pain can kill one that has Health left.
    pub fn is_dead(&self) -> bool {
        self.dead
    }

    /// Changes the maximum without effects, in points, and keeps the fraction that is left.
    pub fn set_max(&mut self, max: f32) {
        self.current = self.fraction() * self.boosted(max);
        self.max = max;
    }

    /// Restores up to `points`, and returns how many it restored. The dead do not heal.
    pub fn heal(&mut self, points: f32) -> Result<f32, Refusal> {
        if points != amount(points) {
            return Err(Refusal::SenselessValue);
        }
        if self.dead {
            return Err(Refusal::TargetDead);
        }
        let before = self.current();
        self.current = (before + points).min(self.max());
        Ok(self.current - before)
    }

    pub(crate) fn revive(&mut self, share: f32) -> Result<(), Refusal> {
        let current = self.max() * share.min(1.0);
        if !(share.is_finite() && current > 0.0) {
            return Err(Refusal::SenselessValue);
        }
        if !self.dead {
            return Err(Refusal::TargetAlive);
        }
        self.current = current;
        self.dead = false;
        Ok(())
    }

    /// Takes up to `points`, and returns how many were due. Rounding may leave it with a little
    /// more or less than that gives.
    #[inline]
    pub(crate) fn lose(&mut self, points: f32) -> f32 {
        let before = self.current();
        let lost = at_most(amount(points), before);
        self.current = before - lost;
        lost
    }

    pub(crate) fn die(&mut self) {
        self.dead = true;
    }
}

impl Validate for Health {
    const STORE: Option<Store> = Some(Store { level: "current", limit: "max" });

    fn keep_progress(&mut self, live: &Self, _old: Option<&Self>) {
        let max = self.base_max();
        self.clone_from(live);
        self.set_max(max);
    }
}
