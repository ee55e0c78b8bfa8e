//! What happens to one creature when its turn ends.

use super::melee::{Fighter, Stamina};
use crate::{
    authored::MeleeRules,
    life::{Fatigue, Nutrition, PainRules, Quen, Settled, Victim},
    sheet::CombatSheet,
};

/// The parts of a creature that a turn touches, beside its Health and Pain. It may lack any.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Resting<'a> {
    /// Its block count is reset.
    pub fighter: Option<&'a mut Fighter>,
    /// Restored by its burden.
    pub stamina: Option<&'a mut Stamina>,
    /// Pays for healing.
    pub nutrition: Option<&'a mut Nutrition>,
    /// Raised by healing and lowered by sleep.
    pub fatigue: Option<&'a mut Fatigue>,
    /// Aged.
    pub quen: Option<&'a mut Quen>,
    /// Whether it sleeps.
    pub asleep: bool,
}

/// What a turn's end brought about.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TurnEffects {
    /// Whether the shield's time ran out.
    pub shield_faded: bool,
    /// What healing and expired modifiers led to.
    pub settled: Settled,
}

/// Ends a creature's turn: resets its block count, restores stamina, heals Pain, and ages its
/// modifiers and its shield. Only the shield ages on the dead.
#[inline]
pub fn end_turn(
    melee: &MeleeRules,
    pain_rules: &PainRules,
    victim: &mut Victim,
    mut resting: Resting,
) -> TurnEffects {
    let shield_faded = resting.quen.is_some_and(Quen::age);
    if let Some(fighter) = resting.fighter {
        fighter.blocks = 0;
    }
    if victim.is_dead() {
        return TurnEffects { shield_faded, settled: Settled::default() };
    }
    if let (Some(stamina), Some(sheet)) = (resting.stamina, victim.sheet)
        && !melee.stamina.smooth
    {
        stamina.restore(stamina_per_turn(melee, sheet));
    }
    let mut blacked_out = false;
    if let Some(pain) = victim.pain.as_deref_mut() {
        blacked_out = pain.is_blacked_out();
        pain.heal_naturally(pain_rules, resting.nutrition, resting.fatigue.as_deref_mut());
        pain.age();
    }
    if let Some(fatigue) = resting.fatigue.filter(|_| resting.asleep && !blacked_out) {
        fatigue.change(-pain_rules.fatigue_per_sleep);
    }
    TurnEffects { shield_faded, settled: victim.settle(pain_rules) }
}

/// Restores stamina where the rules have it return smoothly, as time goes `from` one moment `to`
/// another. Both are in turns since the same turn's start, so steps of any size add up to the same.
#[inline]
pub fn recover_stamina(
    melee: &MeleeRules,
    sheet: &CombatSheet,
    stamina: &mut Stamina,
    from: f64,
    to: f64,
) {
    if melee.stamina.smooth {
        let by = |turns: f64| (f64::from(stamina_per_turn(melee, sheet)) * turns) as u64;
        stamina.restore(u32::try_from(by(to).saturating_sub(by(from))).unwrap_or(u32::MAX));
    }
}

#[inline]
fn stamina_per_turn(melee: &MeleeRules, sheet: &CombatSheet) -> u32 {
    melee.recovery_terms::<()>(sheet.burden, sheet.max_stamina).narrow()
}
