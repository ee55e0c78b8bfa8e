//! The clock of turns, and what happens to one creature when its turn ends.

use std::time::Duration;

use super::melee::{Fighter, Stamina};
use crate::{
    authored::{Effects, MeleeRules},
    base::nanos_in,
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
    /// Its timed Pain modifiers are aged.
    pub effects: Option<&'a mut Effects>,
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
        if let Some(effects) = resting.effects {
            effects.end_turn(pain);
        }
    }
    if let Some(fatigue) = resting.fatigue.filter(|_| resting.asleep && !blacked_out) {
        fatigue.change(-pain_rules.fatigue_per_sleep);
    }
    TurnEffects { shield_faded, settled: victim.settle(pain_rules) }
}

/// A stretch of time, in turns since the start of the turn in which it began.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TurnSpan {
    /// Where it begins, from 0 to 1.
    pub from: f64,
    /// Where it ends.
    pub to: f64,
    /// How many turns end in it.
    pub ended: u32,
}

impl TurnSpan {
    /// Bounds the work after a very long tick.
    const MOST_ENDED: u64 = 1000;

    /// Moves on by `time` a `clock` that shows how much of a `turn` has passed.
    pub fn pass(clock: &mut Duration, time: Duration, turn: Duration) -> Self {
        let (before, turn) = (nanos_in(*clock), nanos_in(turn).max(1));
        let after = before.saturating_add(nanos_in(time));
        *clock = Duration::from_nanos(after % turn);
        Self {
            from: before as f64 / turn as f64,
            to: after as f64 / turn as f64,
            ended: (after / turn).min(Self::MOST_ENDED) as u32,
        }
    }

    /// Restores the stamina of this stretch, where the rules have it return smoothly. Stretches of any
    /// length add up to the same.
    pub fn recover_stamina(&self, melee: &MeleeRules, sheet: &CombatSheet, stamina: &mut Stamina) {
        if melee.stamina.smooth {
            let per_turn = f64::from(stamina_per_turn(melee, sheet));
            let from = stamina.rest([self.from, self.to], &melee.stamina);
            let [before, after] = [from, self.to].map(|turns| (per_turn * turns) as u64);
            stamina.restore(u32::try_from(after.saturating_sub(before)).unwrap_or(u32::MAX));
        }
    }
}

fn stamina_per_turn(melee: &MeleeRules, sheet: &CombatSheet) -> u32 {
    melee.recovery_terms::<()>(sheet.burden, sheet.max_stamina).narrow()
}
