//! A fight of one against one.

use std::ops::Deref;

use super::GroupFight;
use crate::combat::{FighterSpec, RuleSet};

/// A [`GroupFight`] of one against one, to which it dereferences. A is fighter 0, and B is fighter 1.
///
/// ```
/// use mettle_rules::duel::{Duel, FighterSpec, RuleSet, Side};
/// use mettle_rules::melee::Arms;
///
/// let (mut ogre, human) = (FighterSpec::default(), FighterSpec::default());
/// ogre.arms = Arms::both(200, 30);
/// let duel = Duel::new(&RuleSet::default(), &ogre, &human);
/// assert_eq!(duel.fight(7).winner, Some(Side::A));
/// ```
#[derive(Clone, Debug)]
pub struct Duel(GroupFight);

impl Duel {
    /// A duel of `a` against `b`. Senseless values are clamped, as in a game.
    pub fn new(rules: &RuleSet, a: &FighterSpec, b: &FighterSpec) -> Self {
        Self(GroupFight::between(rules, &[a], &[b]))
    }

    /// The same duel, drawn once `turns` turns have ended.
    #[must_use]
    pub fn with_turn_limit(self, turns: u32) -> Self {
        Self(self.0.with_turn_limit(turns))
    }
}

impl Deref for Duel {
    type Target = GroupFight;

    fn deref(&self) -> &GroupFight {
        &self.0
    }
}
