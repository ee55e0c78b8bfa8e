//! The exact odds between entities.

use bevy::{ecs::system::SystemParam, prelude::*};
use mettle_rules::{
    health::Health,
    melee::MeleeRules,
    odds::{AttackOdds, Sufferer},
    pain::Pain,
    quen::{Quen, QuenRules},
    refusal::Refusal,
};

use super::{Attack, Fighters};

/// The exact odds of attacks between entities as they stand now, for tooltips and AI. A spawn, an
/// insert or a change of equipment counts at once, and an edit in place by the next frame.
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

    /// The odds of `attack`, with its move or missile, or why it would be refused. The game's own edits are not in them.
    pub fn of(&self, attack: &Attack) -> Result<AttackOdds, Refusal> {
        let (health, pain, quen) = self.sufferers.get(attack.target).unwrap_or_default();
        self.fighters.weigh(*attack, |attack, attacker, target| {
            AttackOdds::new(
                &self.melee_rules,
                &self.fighters.viewer.pain_rules,
                &self.quen_rules,
                &attack.options,
                attacker,
                target,
                &Sufferer::new(health, pain, quen),
            )
        })
    }
}
