//! One attack in a fight. As in a game's tick, its strikes are rolled first, and their harm comes later.

use super::duellist::Duellist;
use crate::{
    authored::{Actor, Definitions},
    base::Generator,
    combat::{AttackCost, AttackOptions, Strike, resolve_attack},
    life::Wounded,
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Blow {
    pub cost: AttackCost,
    strikes: [Strike; 2],
    wounds: [Wounded; 2],
    count: usize,
}

impl Blow {
    /// Rolls the attack that `attacker` has under way, and says whether it could be made.
    #[inline(always)]
    pub fn roll(
        &mut self,
        attacker: &mut Duellist,
        target: &mut Duellist,
        dice: &mut Generator,
    ) -> bool {
        let (rules, options) = (&attacker.rules.melee, attacker.options());
        let (mut striking, mut struck) = (attacker.combatant(), target.combatant());
        let resolved =
            resolve_attack(rules, options, Some(&mut striking), &mut struck, dice, |strike, _| {
                self.strikes[self.count] = *strike;
                self.count += 1;
            });
        let outdated = (striking.sheet_outdated, struck.sheet_outdated);
        attacker.outdated |= outdated.0;
        target.outdated |= outdated.1;
        resolved.map(|cost| self.cost = cost).is_ok()
    }

    /// Deals its damage and starts its effects, which are among the attacker's `definitions`.
    #[inline(always)]
    pub fn deal(
        &mut self,
        now: u64,
        (attacker, definitions): (usize, &Definitions),
        target: &mut Duellist,
    ) {
        for (wound, strike) in self.wounds.iter_mut().zip(&self.strikes[..self.count]) {
            *wound = target.suffer(strike);
            if !strike.on_wound.is_empty() {
                let source = Some(Actor(attacker as u64));
                target.bear(now, definitions, |it| {
                    it.catch(strike.on_wound, wound.health_lost, source)
                });
            }
        }
    }

    /// Lets it break the target's guard or wear its poise down, and says whether that staggers it.
    #[inline(always)]
    pub fn staggers(&self, now: u64, options: &AttackOptions, target: &mut Duellist) -> bool {
        let mut staggered = false;
        for (strike, wound) in self.strikes().iter().zip(self.wounds()) {
            let is_shaken = (strike.broke_guard || target.poise.is_some()) && target.down.is_none();
            staggered |= is_shaken
                && target.shake(now, strike.broke_guard, wound.health_lost, options.impact);
        }
        staggered
    }

    #[inline]
    pub fn strikes(&self) -> &[Strike] {
        &self.strikes[..self.count]
    }

    #[inline]
    pub fn wounds(&self) -> &[Wounded] {
        &self.wounds[..self.count]
    }
}
