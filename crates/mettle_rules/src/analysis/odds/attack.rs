//! The odds of a whole attack, in which a second strike meets what the first has left.

use super::{StrikeOdds, Sufferer, defence::Toll, pain::Nerves};
use crate::{
    authored::MeleeRules,
    base::{ARMS, Refusal},
    combat::{AttackCost, AttackOptions, Exchange, FighterView},
    life::{PainRules, QuenRules},
};

/// The exact odds of one attack. Its means count both orders of two strikes, and what the first
/// does to the target's block count, stamina, shield and Health.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AttackOdds {
    /// The odds of each striking limb, the right arm first, each as if it struck first. Or those of
    /// each natural weapon that the dice can pick, of which only one strikes.
    pub strikes: Vec<StrikeOdds>,
    /// What the attack takes; the mean, where the dice pick a natural weapon.
    pub cost: AttackCost,
    /// The mean damage of all its strikes, in points of Health, before any shield.
    pub expected_damage: f64,
    /// The mean Pain that the target gains, in per cent.
    pub expected_pain: f64,
    /// `expected_damage` over the turns that the attack takes. One that brings its own values
    /// takes no time, and counts as one a turn.
    pub damage_per_turn: f64,
}

impl AttackOdds {
    /// The odds of the attack that `resolve_attack` would roll, or
    /// the refusal that it would give.
    pub fn new(
        melee: &MeleeRules,
        pain_rules: &PainRules,
        quen_rules: &QuenRules,
        options: &AttackOptions,
        attacker: Option<&FighterView>,
        target: &FighterView,
        sufferer: &Sufferer,
    ) -> Result<Self, Refusal> {
        let cost = options.cost_against(attacker, &target.stance)?;
        let odds =
            |limb, target: &FighterView| StrikeOdds::new(melee, options, limb, attacker, target);
        let arms = ARMS
            .into_iter()
            .filter(|&limb| attacker.is_some_and(|it| options.strikes_with(it.sheet, limb)));
        let limbs = arms.map(Some).chain(options.own_values.map(|_| None));
        let weapons = attacker.into_iter().flat_map(|it| options.natural_weapons(it.sheet));
        let natural = weapons.map(|weapon| {
            let options = AttackOptions { weapon: Some(weapon.name), ..*options };
            StrikeOdds::new(melee, &options, None, attacker, target)
        });
        let strikes: Vec<_> = limbs.map(|limb| odds(limb, target)).chain(natural).collect();

        let nerves = Nerves::new(pain_rules, quen_rules, target.sheet, sufferer);
        let (mut damage, mut pain) = (0.0, 0.0);
        for first in &strikes {
            damage += first.mean_damage();
            pain += nerves.as_ref().map_or(0.0, |nerves| nerves.first(first));
            let Some(other) = strikes.iter().find(|it| it.limb != first.limb) else { continue };
            let exchange = Exchange::new(melee, options, first.limb, attacker, target);
            let state = |it: &FighterView| (it.fighter.blocks, it.stamina.vigour(&melee.stamina));
            let (mut reckoned_for, mut reckoned) = (state(target), None);
            for toll in Toll::all() {
                let chance = first.defence.chance_of(toll);
                if chance <= 0.0 {
                    continue;
                }
                let target = after_blocks(melee, &exchange, *target, toll);
                if state(&target) != reckoned_for {
                    (reckoned_for, reckoned) = (state(&target), Some(odds(other.limb, &target)));
                }
                let second = reckoned.as_ref().unwrap_or(other);
                damage += chance * second.mean_damage();
                pain += nerves.as_ref().map_or(0.0, |it| it.second(first, toll, second));
            }
        }

        // Each strike is as likely as any other to be the first, or the only one.
        let orders = strikes.len().max(1) as f64;
        let turns =
            if cost.action_points > 0 { melee.speed.turns(cost.action_points) } else { 1.0 };
        Ok(Self {
            strikes,
            cost,
            expected_damage: damage / orders,
            expected_pain: pain / orders,
            damage_per_turn: damage / orders / turns,
        })
    }
}

fn after_blocks<'a>(
    rules: &MeleeRules,
    exchange: &Exchange,
    mut target: FighterView<'a>,
    toll: Toll,
) -> FighterView<'a> {
    // Only how tired it is bears on the odds, and no block leaves it worse than exhausted.
    if toll.tires {
        target.stamina.exert(u32::MAX, &rules.stamina);
    }
    for _ in toll.blockers.limbs() {
        target.fighter.blocks = exchange.count_block(target.fighter.blocks);
    }
    target
}
