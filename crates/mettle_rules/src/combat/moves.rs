//! An attack with a move.

use super::{
    melee::{AttackOptions, Decision},
    situation::Situation,
};
use crate::{
    authored::{Deed, Definitions, Effects, MissileKind, Move, RealTimeRules},
    base::{Name, Refusal, Shared},
};

impl AttackOptions {
    /// These options with what their move does. An attack with a move is refused without this step,
    /// and a second one changes nothing. What the options set themselves comes before the move.
    /// A move that only looses a missile gives that missile's attack.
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
        let way = self.find_move(definitions)?;
        let options = self.made_with(way, rules);
        let Some(way) = way.filter(|way| !way.strikes()) else { return Ok(options) };
        let missile = way.missiles().next().ok_or(Refusal::NotAnAttack)?;
        let shot = definitions.missile(missile).ok_or(Refusal::UnknownMissile)?.options();
        let Self { with_move, cost_factors, damage_scale, dodge, part, .. } = options;
        Ok(Self { with_move, cost_factors, damage_scale, dodge, part, ..shot })
    }

    /// These options with each `bonus` of their move that holds in a situation.
    #[doc(hidden)]
    #[must_use]
    pub fn with_bonus(mut self, way: &Move, situation: &Situation) -> Self {
        for bonus in way.bonus.iter().filter(|it| !self.loosed && situation.meets(&it.when)) {
            self.damage_scale = (self.damage_scale * bonus.damage).min(f32::MAX);
        }
        self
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

    /// The same, to keep. A name that is not defined gives none.
    pub(super) fn share_move(&self, definitions: &Definitions) -> Option<Shared<Move>> {
        definitions.shared_move(self.with_move?).cloned()
    }

    pub(crate) fn made_with(mut self, way: Option<&Move>, rules: &RealTimeRules) -> Self {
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
        self.part = self.part.or(way.part);
        self.damage_type = self.damage_type.or(way.damage_type);
        self.on_wound = way.on_wound.and(self.on_wound);
        let (wind_up, recovery) = way.weapon_phases(rules.wind_up_share);
        self.cost_factors = Some((wind_up + recovery, way.stamina));
        self.own_turns = way.seconds.stated() as f32 / rules.turn_seconds;
        self.effort = way.effort.map(|per_cent| per_cent as f32 / 100.0);
        self
    }
}

impl Move {
    /// The kinds of missile that it looses.
    #[doc(hidden)]
    pub fn missiles(&self) -> impl Iterator<Item = Name> {
        self.does.iter().filter_map(|deed| match deed {
            Deed::Missile(name) => Some(*name),
            _ => None,
        })
    }
}

impl MissileKind {
    /// It as it leaves a shooter who has these `effects`, whose oils it carries.
    #[doc(hidden)]
    #[must_use]
    pub fn oiled(&self, effects: Option<&Effects>) -> Self {
        let oils = effects.into_iter().flat_map(Effects::iter).map(|it| it.effect.on_wound);
        Self { on_wound: oils.fold(self.on_wound, |list, more| list.and(more)), ..self.clone() }
    }
}
