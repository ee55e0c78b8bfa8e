//! The shield that takes harm before Health does.

use std::time::Duration;

use crate::base::{Store, Validate, amount, derives::*, fraction, nanos, nanos_in, seconds};

tunable! {
    /// How a [`Quen`] shield meets harm other than falls.
    pub struct QuenRules: Resource {
        /// Whether the rest of the hit that breaks the shield gets through. If not, the shield stops all of it.
        pub overflow: bool = false;
    }
}

tunable! {
    /// A shield that takes harm before Health does. To cast it again, insert a new one.
    ///
    /// ```
    /// # use mettle_rules::quen::Quen;
    /// let shield = Quen::new(20.0).lasting(30);
    /// assert_eq!((shield.remaining(), shield.turns_left()), (20.0, Some(30)));
    /// ```
    pub struct Quen: Component {
        /// What it can still take.
        remaining: f32 = 0.0, 0.0..=1e9, "Health";
        /// What it can take when whole.
        capacity: f32 = 0.0, 0.0..=1e9, "Health";
    } with {
        pub(crate) turns_left: Option<u32>,
        pub(crate) nanos_left: Option<u64>,
    }
}

/// What one harm did to a shield.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ShieldHit {
    /// What the shield lost, in points. Above 0.
    pub amount: f32,
    /// Whether that was the last of it.
    pub broke: bool,
}

impl QuenRules {
    /// How many of a harm's `points` a shield stopped, having taken `hit` from it.
    pub(crate) fn stopped(&self, points: f32, hit: ShieldHit) -> f32 {
        if self.overflow { hit.amount } else { points }
    }
}

impl Quen {
    /// A whole shield of `capacity` points, which lasts until it breaks.
    pub fn new(capacity: f32) -> Self {
        Self { remaining: capacity, capacity, ..Self::default() }
    }

    /// The same shield, fading once `turns` turns have ended.
    #[must_use]
    pub fn lasting(mut self, turns: u32) -> Self {
        self.turns_left = Some(turns);
        self
    }

    /// The same shield, fading after `seconds`. A turn that is ended by hand counts as its length.
    #[must_use]
    pub fn for_seconds(mut self, seconds: f32) -> Self {
        self.nanos_left = Some(nanos(seconds));
        self
    }

    /// The shield that a move casts.
    #[doc(hidden)]
    pub fn cast(capacity: f32, seconds: Option<f32>) -> Self {
        Self { nanos_left: seconds.map(nanos), ..Self::new(capacity) }
    }

    /// The same shield with only `remaining` points left.
    #[must_use]
    pub fn with_remaining(mut self, remaining: f32) -> Self {
        self.remaining = remaining;
        self
    }

    /// The points that it can still take.
    pub fn remaining(&self) -> f32 {
        amount(self.remaining).min(self.capacity())
    }

    /// The points that it can take when whole.
    pub fn capacity(&self) -> f32 {
        amount(self.capacity)
    }

    /// What is left as a fraction of the capacity, from 0 to 1; 0 if it has no capacity.
    pub fn fraction(&self) -> f32 {
        fraction(self.remaining, self.capacity)
    }

    /// The turns until it fades, if it has a duration.
    pub fn turns_left(&self) -> Option<u32> {
        self.turns_left
    }

    /// The seconds until it fades, if it was given any.
    pub fn seconds_left(&self) -> Option<f32> {
        self.nanos_left.map(|nanos| seconds(nanos) as f32)
    }

    /// Lets time pass for a shield that was given seconds, and says whether it faded with something left.
    #[doc(hidden)]
    pub fn pass(&mut self, time: Duration) -> bool {
        self.nanos_left = self.nanos_left.map(|left| left.saturating_sub(nanos_in(time)));
        self.nanos_left == Some(0) && self.fade()
    }

    pub(crate) fn take(&mut self, points: f32) -> Option<ShieldHit> {
        let before = self.remaining();
        let taken = amount(points).min(before);
        self.remaining = before - taken;
        (taken > 0.0).then_some(ShieldHit { amount: taken, broke: self.remaining <= 0.0 })
    }

    /// Ages the shield by a turn, and says whether it faded with something left.
    pub(crate) fn age(&mut self) -> bool {
        self.turns_left = self.turns_left.map(|turns| turns.saturating_sub(1));
        self.turns_left == Some(0) && self.fade()
    }

    fn fade(&mut self) -> bool {
        (self.turns_left, self.nanos_left) = (None, None);
        self.take(f32::MAX).is_some()
    }
}

impl Validate for Quen {
    const STORE: Option<Store> = Some(Store { level: "remaining", limit: "capacity" });
}
