//! Poise, and the stagger that follows its loss.

use std::time::Duration;

use crate::{
    authored::RealTimeRules,
    base::{Knobs, Store, Validate, amount, derives::*, fraction, nanos, nanos_in, seconds},
};

tunable! {
    /// What wounds wear down until they stagger a creature. Without it, no wound does.
    ///
    /// ```
    /// # use mettle_rules::action::{Poise, Stagger};
    /// let (mut poise, mut stagger) = (Poise::new(20.0), Stagger::default());
    /// let staggered = [12.0, 12.0].map(|wound| poise.take(wound, 1.0, &mut stagger, &Default::default()));
    /// assert_eq!(staggered, [false, true]);
    /// ```
    pub struct Poise: Component {
        /// What is left.
        current: f32 = 20.0, 0.0..=1e9, "Health";
        /// The most that it can have.
        max: f32 = 20.0, 0.001..=1e9, "Health";
    } with {
        /// The nanoseconds until it begins to refill.
        pause_left: u64,
    }
}

impl Poise {
    /// Full poise with this maximum, in points of damage.
    pub fn new(max: f32) -> Self {
        Self { current: max, max, pause_left: 0 }
    }

    /// The points left.
    pub fn current(&self) -> f32 {
        amount(self.current).min(self.max())
    }

    /// The maximum, in points.
    pub fn max(&self) -> f32 {
        amount(self.max)
    }

    /// What is left as a fraction of the maximum, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        fraction(self.current, self.max)
    }

    /// Whether time would change nothing.
    pub fn is_full(&self) -> bool {
        self.current >= self.max
    }

    /// Takes a wound of `health_lost` points, and says whether that staggers the creature, whose poise
    /// is then full again. One who cannot be staggered loses none.
    pub fn take(
        &mut self,
        health_lost: f32,
        impact: f32,
        stagger: &mut Stagger,
        rules: &RealTimeRules,
    ) -> bool {
        let lost = amount(health_lost * impact);
        if lost == 0.0 || !stagger.is_over() {
            return false;
        }
        (self.current, self.pause_left) = (self.current() - lost, nanos(rules.poise_pause));
        self.current <= 0.0 && {
            *self = Self::new(self.max);
            stagger.start(rules)
        }
    }

    /// Lets time pass, in which it refills after a pause.
    pub fn pass(&mut self, time: Duration, rules: &RealTimeRules) {
        let refilling = seconds(nanos_in(time).saturating_sub(self.pause_left)) as f32;
        self.pause_left = self.pause_left.saturating_sub(nanos_in(time));
        let gained = self.max() * fraction(refilling, rules.poise_refill);
        self.current = (self.current() + gained).min(self.max());
    }

    /// The same as so many calls of [`pass`](Self::pass), whose rounding one long call would not repeat.
    pub(crate) fn pass_ticks(&mut self, ticks: u64, tick: Duration, rules: &RealTimeRules) {
        let paused = ticks.min(self.pause_left / nanos_in(tick).max(1));
        self.pause_left -= paused * nanos_in(tick);
        for _ in paused..ticks {
            let before = (self.current, self.pause_left);
            self.pass(tick, rules);
            if before == (self.current, self.pause_left) {
                break;
            }
        }
    }
}

impl Validate for Poise {
    const STORE: Option<Store> = Some(Store { level: "current", limit: "max" });

    fn keep_progress(&mut self, live: &Self, _old: Option<&Self>) {
        (self.current, self.pause_left) = (live.fraction() * self.max(), live.pause_left);
    }
}

/// A stagger, in which a creature cannot attack, block or dodge, and the time after it in which it
/// cannot be staggered again.
#[apply(saved_component!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stagger {
    /// In nanoseconds.
    pub(crate) left: u64,
    /// The nanoseconds until it can be staggered again.
    immune_for: u64,
}

/// Something that may stagger a creature.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shock {
    /// A wound, which takes so many points off its poise.
    Wound(f32),
    /// A parry or a broken guard, which no poise withstands.
    Sure,
    /// The game's word that it is staggered for so many seconds, which no immunity withstands.
    For(f32),
}

impl Stagger {
    /// Takes a shock, and says whether that staggers the creature.
    #[doc(hidden)]
    pub fn take(&mut self, shock: Shock, poise: Option<&mut Poise>, rules: &RealTimeRules) -> bool {
        match shock {
            Shock::Wound(points) => poise.is_some_and(|poise| poise.take(points, 1.0, self, rules)),
            Shock::Sure if rules.immunity_only_to_wounds => {
                !self.is_staggered() && self.reel(rules.stagger_seconds, rules)
            }
            Shock::Sure => self.start(rules),
            Shock::For(seconds) => self.reel(seconds, rules),
        }
    }

    /// Staggers it for at least `seconds`, and says that it is.
    fn reel(&mut self, seconds: f32, rules: &RealTimeRules) -> bool {
        self.left = self.left.max(nanos(seconds));
        self.immune_for = self.left.saturating_add(nanos(rules.stagger_immunity));
        true
    }

    /// Staggers the creature, and says whether it could be.
    pub fn start(&mut self, rules: &RealTimeRules) -> bool {
        self.is_over() && self.reel(rules.stagger_seconds, rules)
    }

    /// Whether the creature is staggered now.
    pub fn is_staggered(&self) -> bool {
        self.left > 0
    }

    /// The seconds until it can act again.
    pub fn seconds_left(&self) -> f32 {
        seconds(self.left) as f32
    }

    /// Whether it can be staggered again, so that time would change nothing.
    pub fn is_over(&self) -> bool {
        *self == Self::default()
    }

    /// Lets time pass, and says whether the creature has just recovered.
    pub fn pass(&mut self, time: Duration) -> bool {
        let was_staggered = self.is_staggered();
        self.left = self.left.saturating_sub(nanos_in(time));
        self.immune_for = self.immune_for.saturating_sub(nanos_in(time));
        was_staggered && !self.is_staggered()
    }
}

impl Knobs for Stagger {}
impl Validate for Stagger {}
