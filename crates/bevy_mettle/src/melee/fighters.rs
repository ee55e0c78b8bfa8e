//! Looking at fighters as they stand now.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use mettle_rules::{
    health::Health,
    melee::{CombatSheet, Conditions, Fighter, FighterView, Guard, Stamina, Stance},
    pain::{Pain, PainRules},
    refusal::Refusal,
};

use super::{Attack, CannotSee};
use crate::harm::shared::Asleep;

/// What a fighter's [`Stance`] is read from.
#[derive(QueryData)]
pub(crate) struct Standing {
    health: Option<&'static Health>,
    pain: Option<&'static Pain>,
    conditions: &'static Conditions,
    guard: Option<&'static Guard>,
    cannot_see: Option<&'static CannotSee>,
    asleep: Has<Asleep>,
}

impl StandingItem<'_, '_> {
    /// A word of each part, to have it fetched from memory.
    #[inline]
    pub fn sample(&self) -> impl Sized {
        (self.health.map(Health::is_dead), self.pain.map(Pain::stage), self.conditions.busy)
    }

    /// Its stance toward `opponent`, whom this one attack may have `hidden` from it.
    #[inline]
    pub fn toward(&self, opponent: Entity, hidden: bool, rules: &PainRules) -> Stance {
        let mut stance = Stance::new(rules, self.health, self.pain, self.conditions, self.asleep);
        stance.guard = self.guard.copied().unwrap_or_default();
        stance.sees_opponent =
            !hidden && self.cannot_see.is_none_or(|unseen| !unseen.0.contains(&opponent));
        stance
    }
}

/// Read-only views of fighters.
#[derive(SystemParam)]
pub(crate) struct Fighters<'w, 's> {
    fighters: Query<'w, 's, (&'static CombatSheet, &'static Fighter, &'static Stamina, Standing)>,
    pub(super) pain_rules: Res<'w, PainRules>,
}

impl Fighters<'_, '_> {
    pub fn view(&self, entity: Entity, opponent: Entity, hidden: bool) -> Option<FighterView<'_>> {
        let (sheet, fighter, stamina, standing) = self.fighters.get(entity).ok()?;
        Some(FighterView::new(
            sheet,
            *fighter,
            *stamina,
            standing.toward(opponent, hidden, &self.pain_rules),
        ))
    }

    /// The attacker, if it is a fighter, and the target.
    pub fn sides(
        &self,
        attack: &Attack,
    ) -> Result<(Option<FighterView<'_>>, FighterView<'_>), Refusal> {
        if attack.attacker == attack.target {
            return Err(Refusal::SelfAttack);
        }
        let target = self.view(attack.target, attack.attacker, attack.attacker_unseen);
        Ok((
            self.view(attack.attacker, attack.target, attack.target_unseen),
            target.ok_or(Refusal::TargetNotFighter)?,
        ))
    }
}
