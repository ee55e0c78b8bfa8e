//! Stamina and how tired it leaves a fighter.

use crate::{
    authored::StaminaRules,
    base::{derives::*, fraction},
};

/// How tired a fighter is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Vigour {
    /// Not at all.
    Fresh,
    /// It hits and dodges less.
    Exhausted,
    /// Less still. Only the game's own costs lead here.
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
}

impl Default for Stamina {
    fn default() -> Self {
        Self::new(100_000)
    }
}

impl Stamina {
    /// Full stamina with this maximum. On a fighter, the sheet's maximum replaces it.
    pub fn new(max: u32) -> Self {
        Self { spent: 0, max }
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
    }

    /// Pays for an attack or a block, which never takes stamina below the fainting level.
    #[inline]
    pub fn exert(&mut self, cost: u32, rules: &StaminaRules) {
        let floor = self.max / rules.fainting_divisor.max(1);
        self.spent += cost.min(self.current().saturating_sub(floor));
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
