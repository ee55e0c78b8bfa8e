//! An attack with a move.

use super::melee::{AttackOptions, Decision};
use crate::{
    authored::{Definitions, Move, RealTimeRules},
    base::Refusal,
};

impl AttackOptions {
    /// These options with what their move does. An attack with a move is refused without this step,
    /// and a second one changes nothing. What the options set themselves comes before the move.
    ///
    /// ```
    /// # use mettle_rules::melee::AttackOptions;
    /// let mut options = AttackOptions::default();
    /// options.with_move = Some("heavy".into());
    /// assert_eq!(options.prepared(&Default::default(), &Default::default())?.damage_scale, 1.7);
    /// # Ok::<(), mettle_rules::refusal::Refusal>(())
    /// ```
    #[inline]
    pub fn prepared(
        mut self,
        definitions: &Definitions,
        rules: &RealTimeRules,
    ) -> Result<Self, Refusal> {
        if self.with_move.is_some() && self.cost_factors.is_none() {
            self.take_on(self.find_move(definitions).ok_or(Refusal::UnknownMove)?, rules);
        }
        Ok(self)
    }

    pub(crate) fn find_move<'a>(&self, definitions: &'a Definitions) -> Option<&'a Move> {
        definitions.move_called(self.with_move?)
    }

    fn take_on(&mut self, way: &Move, rules: &RealTimeRules) {
        if self.arm.is_none() && self.weapon.is_none() {
            (self.arm, self.weapon) = (way.arm, way.weapon);
        }
        if way.unblockable && self.block == Decision::Roll {
            self.block = Decision::Never;
        }
        self.damage_scale *= way.damage;
        self.impact *= way.impact;
        self.push += way.push;
        self.damage_type = self.damage_type.or(way.damage_type);
        self.on_wound = way.on_wound.and(self.on_wound);
        let (wind_up, recovery) = way.phases(rules.wind_up_share);
        self.cost_factors = Some((wind_up + recovery, way.stamina));
    }
}
