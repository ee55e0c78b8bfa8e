//! Looking at fighters as they stand now.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use mettle_rules::{
    melee::{FighterView, Stance},
    odds::{AttackOdds, Sufferer},
};

use crate::prelude::*;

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
    pain_rules: Res<'w, PainRules>,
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

/// The exact odds of attacks between entities as they stand now, for tooltips and AI. Sheets are
/// as at the last combat tick.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::prelude::*;
/// fn tooltip(odds: &Odds, hero: Entity, troll: Entity) -> String {
///     match odds.between(hero, troll) {
///         Ok(odds) => format!("{:.1} damage a turn", odds.damage_per_turn),
///         Err(refusal) => refusal.to_string(),
///     }
/// }
/// ```
#[derive(SystemParam)]
pub struct Odds<'w, 's> {
    fighters: Fighters<'w, 's>,
    sufferers:
        Query<'w, 's, (Option<&'static Health>, Option<&'static Pain>, Option<&'static Quen>)>,
    melee_rules: Res<'w, MeleeRules>,
    quen_rules: Res<'w, QuenRules>,
}

impl Odds<'_, '_> {
    /// The odds of a plain attack, or why it would be refused.
    pub fn between(&self, attacker: Entity, target: Entity) -> Result<AttackOdds, Refusal> {
        self.of(&Attack::new(attacker, target))
    }

    /// The odds of `attack`, or why it would be refused. The game's own edits are not in them.
    pub fn of(&self, attack: &Attack) -> Result<AttackOdds, Refusal> {
        let (attacker, target) = self.fighters.sides(attack)?;
        let (health, pain, quen) = self.sufferers.get(attack.target).unwrap_or_default();
        AttackOdds::new(
            &self.melee_rules,
            &self.fighters.pain_rules,
            &self.quen_rules,
            &attack.options,
            attacker.as_ref(),
            &target,
            &Sufferer::new(health, pain, quen),
        )
    }
}
