//! Stamina and how tired it leaves a fighter.

use crate::{
    authored::StaminaRules,
    base::{Refusal, derives::*, fraction},
};

/// How tired a fighter is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Vigour {
    /// Not at all.
    Fresh,
    /// It hits and dodges less.
    Exhausted,
    /// Less still. Only the game's own costs, and moves that must be paid in full, lead here.
    Fainting,
}

/// What attacks and blocks spend, and turns restore. Its maximum follows endurance.
///
/// ```
/// # use mettle_rules::melee::*;
/// let mut stamina = Stamina::default();
/// stamina.spend(80_000);
/// assert_eq!(stamina.vigour(&StaminaRules::default()), Vigour::Exhausted);
/// ```
#[apply(saved_component!)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stamina {
    spent: u32,
    max: u32,
    /// The millionths of a turn since any was spent, counted up to the rules' delay.
    rested: u32,
}

impl Default for Stamina {
    fn default() -> Self {
        Self::new(100_000)
    }
}

impl Stamina {
    /// Full stamina with this maximum. On a fighter, the sheet's maximum replaces it.
    pub fn new(max: u32) -> Self {
        Self { spent: 0, max, rested: u32::MAX }
    }

    /// What is left.
    pub fn current(&self) -> u32 {
        self.max.saturating_sub(self.spent)
    }

    /// The maximum.
    pub fn max(&self) -> u32 {
        self.max
    }

    /// What is left as a fraction of the maximum, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        fraction(self.current() as f32, self.max as f32)
    }

    /// How tired that is.
    pub fn vigour(&self, rules: &StaminaRules) -> Vigour {
        if self.is_fresh(rules) {
            Vigour::Fresh
        } else if self.is_below(rules.fainting_divisor) {
            Vigour::Fainting
        } else {
            Vigour::Exhausted
        }
    }

    #[inline]
    pub(super) fn is_fresh(&self, rules: &StaminaRules) -> bool {
        !self.is_below(rules.fainting_divisor.min(rules.exhausted_divisor))
    }

    /// Pays one of the game's own costs, such as a sprint. It can take stamina down to 0.
    pub fn spend(&mut self, cost: u32) {
        self.spent = self.spent.saturating_add(cost).min(self.max);
        if cost > 0 {
            self.rested = 0;
        }
    }

    /// Pays `cost` if that much is left, and says whether it was.
    ///
    /// ```
    /// # use mettle_rules::melee::Stamina;
    /// let mut stamina = Stamina::new(100);
    /// assert_eq!([60, 60].map(|cost| stamina.try_spend(cost)), [true, false]);
    /// ```
    pub fn try_spend(&mut self, cost: u32) -> bool {
        let has_enough = cost <= self.current();
        if has_enough {
            self.spend(cost);
        }
        has_enough
    }

    /// Pays for a move, unless the rules refuse it. One that costs more than the maximum takes all.
    #[doc(hidden)]
    pub fn pay_for_move(&mut self, cost: u32, rules: &StaminaRules) -> Result<(), Refusal> {
        if rules.must_afford {
            return self.try_spend(cost.min(self.max)).then_some(()).ok_or(Refusal::NoStamina);
        }
        self.exert(cost, rules);
        Ok(())
    }

    /// Lets the time between two `moments` pass, in turns, and gives the moment from which it refills.
    pub(crate) fn rest(&mut self, [from, to]: [f64; 2], rules: &StaminaRules) -> f64 {
        const GRAINS: f64 = 1e6;
        let [start, end, delay] = [from, to, rules.refill_delay].map(|it| (it * GRAINS) as u64);
        let left = delay.saturating_sub(self.rested.into());
        if left == 0 {
            return from;
        }
        self.rested += end.saturating_sub(start).min(left) as u32;
        (start.saturating_add(left) as f64 / GRAINS).min(to)
    }

    /// Pays for an attack or a block, which never takes stamina below the fainting level.
    #[inline]
    pub fn exert(&mut self, cost: u32, rules: &StaminaRules) {
        let floor = self.max / rules.fainting_divisor.max(1);
        self.spent += cost.min(self.current().saturating_sub(floor));
        if cost > 0 {
            self.rested = 0;
        }
    }

    /// Gives back up to `amount`.
    pub fn restore(&mut self, amount: u32) {
        self.spent = self.spent.min(self.max).saturating_sub(amount);
    }

    pub(crate) fn set_max(&mut self, max: u32) {
        self.max = max;
        self.spent = self.spent.min(max);
    }

    /// Whether less than ⌊max/divisor⌋ is left, without the division.
    fn is_below(&self, divisor: u32) -> bool {
        (u64::from(self.current()) + 1) * u64::from(divisor) <= u64::from(self.max)
    }
}
