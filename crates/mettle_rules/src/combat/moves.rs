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
    pub fn prepared(
        self,
        definitions: &Definitions,
        rules: &RealTimeRules,
    ) -> Result<Self, Refusal> {
        if self.cost_factors.is_some() {
            return Ok(self);
        }
        Ok(self.made_with(self.find_move(definitions)?, rules))
    }

    /// The move that they name, if they name one.
    pub(crate) fn find_move<'a>(
        &self,
        definitions: &'a Definitions,
    ) -> Result<Option<&'a Move>, Refusal> {
        self.with_move
            .map(|name| definitions.move_called(name).ok_or(Refusal::UnknownMove))
            .transpose()
    }

    pub(super) fn made_with(mut self, way: Option<&Move>, rules: &RealTimeRules) -> Self {
        let Some(way) = way.filter(|_| self.cost_factors.is_none()) else { return self };
        if self.arm.is_none() && self.weapon.is_none() {
            self.arm = way.arm;
            self.weapon = way.weapon;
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
        self
    }
}
