//! One strike, rolled.

use super::{AttackOptions, BodySheet, Combatant, Decision, MeleeRules, exchange::Exchange};
use crate::{
    anatomy::{ARMS, BodyPart, Limb, PerLimb},
    derives::*,
    dice::Roll,
};

/// How a strike ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    /// The target got out of the way.
    #[default]
    Dodged,
    /// Blocks stopped all of it, or broke the attacker's item.
    Blocked,
    /// It reached the body, and armour stopped the rest.
    Absorbed,
    /// It dealt damage.
    Hit,
}

/// One hand's block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Block {
    /// The damage that the blocking item took: all that was left of the strike.
    pub taken: u32,
    /// The damage that it stopped, which the attacker's item took.
    pub stopped: u32,
    /// Whether the blocking item broke.
    pub broke: bool,
    /// Whether the attacker's item broke.
    pub broke_weapon: bool,
}

/// One strike and the numbers behind it. Damage is in points of Health.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Strike {
    /// How it ended.
    pub outcome: Outcome,
    /// The arm that struck; `None` for an attack with its own values.
    pub arm: Option<Limb>,
    /// Whether it was critical.
    pub critical: bool,
    /// s: by how many per cent luck moved its accuracy and damage.
    pub success: i8,
    /// T, with all conditions.
    pub to_hit: f32,
    /// The target's V, with all conditions.
    pub dodge_value: f32,
    /// The damage before blocks and armour; 0 if it was dodged.
    pub rolled: u32,
    /// The block by each of the target's hands.
    pub blocks: PerLimb<Option<Block>>,
    /// The part that it reached, unless it was dodged or blocked.
    pub part: Option<BodyPart>,
    /// The damage dealt, which goes on to the shield and Health.
    pub damage: u32,
}

impl Strike {
    /// The damage that blocks stopped.
    pub fn blocked(&self) -> u32 {
        self.blocks
            .iter()
            .filter_map(|(_, block)| *block)
            .fold(0, |sum, block| sum.saturating_add(block.stopped))
    }

    /// The damage that armour and the body's toughness stopped.
    pub fn absorbed(&self) -> u32 {
        self.part
            .map_or(0, |_| self.rolled.saturating_sub(self.blocked()).saturating_sub(self.damage))
    }
}

#[inline]
pub(crate) fn resolve_strike(
    rules: &MeleeRules,
    options: &AttackOptions,
    limb: Option<Limb>,
    mut attacker: Option<&mut Combatant>,
    target: &mut Combatant,
    dice: &mut impl Roll,
) -> Strike {
    let exchange = Exchange::new(
        rules,
        options,
        limb,
        attacker.as_deref().map(Combatant::view).as_ref(),
        &target.view(),
    );
    let sides = rules.strike.success_die();
    let success = (dice.below(sides) as i8).wrapping_sub(dice.below(sides) as i8);
    let critical =
        rules.strike.critical_one_in > 0 && dice.below(rules.strike.critical_one_in.into()) == 0;
    let mut strike = Strike {
        arm: limb,
        critical,
        success,
        to_hit: (exchange.to_hit as f32).clamp(f32::MIN, f32::MAX),
        dodge_value: exchange.dodge_value as f32,
        ..Strike::default()
    };

    let rolled_a_dodge =
        dice.below(exchange.dodge_sides(success.into())) < exchange.defence_sides();
    let dodged = match exchange.dodge_decision(critical) {
        Decision::Roll => rolled_a_dodge,
        decided => decided == Decision::Always,
    };
    if dodged {
        target.learn(rules, |learner| learner.dodged());
    } else {
        let extra = dice.below(rules.strike.extra_die()) != 0;
        strike.rolled = exchange.rolled_damage(success.into(), extra, critical);
        let part = choose_part(&exchange, &target.sheet.body, dice);
        match meet_blocks(rules, &exchange, &mut strike, attacker.as_deref_mut(), target, dice) {
            None => strike.outcome = Outcome::Blocked,
            Some(left) => {
                let armour = exchange.armour_roll(target.sheet.body.at(part).resistance);
                let through = armour.through(left, dice.below(armour.sides));
                strike.damage =
                    if through > 0 { through } else { exchange.absorbed_damage(critical) };
                strike.outcome = if strike.damage > 0 { Outcome::Hit } else { Outcome::Absorbed };
                strike.part = Some(target.sheet.body.organs()[part].part);
            }
        }
    }
    if let Some((attacker, limb)) = attacker.zip(limb) {
        let threat = target.sheet.threat;
        attacker.learn(rules, |learner| {
            (strike.damage > 0 && learner.gain_skill(limb, threat)) | learner.struck(limb, dodged)
        });
    }
    strike
}

#[inline]
fn choose_part(exchange: &Exchange, body: &BodySheet, dice: &mut impl Roll) -> usize {
    exchange.aimed_part.unwrap_or_else(|| {
        let taken = body
            .weakest_first()
            .find(|(_, part)| dice.below(100) < exchange.part_chance(part, body));
        taken.map_or(body.core(), |(position, _)| position)
    })
}

/// Lets each hand try to block, and returns the damage that goes on, or `None` if the strike is blocked.
#[inline]
fn meet_blocks(
    rules: &MeleeRules,
    exchange: &Exchange,
    strike: &mut Strike,
    mut attacker: Option<&mut Combatant>,
    target: &mut Combatant,
    dice: &mut impl Roll,
) -> Option<u32> {
    let mut left = strike.rolled;
    let decision = exchange.block_decision(strike.critical);
    if left == 0 || decision == Decision::Never {
        return Some(left);
    }
    for limb in ARMS {
        if !target.view().can_block(limb) {
            continue;
        }
        let arm = target.sheet.arm(limb);
        let sides =
            exchange.block_sides(strike.success.into(), arm.block_value, target.fighter.blocks);
        if decision == Decision::Roll && dice.below(sides) >= exchange.defence_sides() {
            continue;
        }
        let stopped = target.view().stopped_by(limb, left);
        let threat = attacker.as_deref().map_or(1.0, |attacker| attacker.sheet.threat);
        target.learn(rules, |learner| learner.blocked(limb) | learner.gain_skill(limb, threat));
        target.stamina.exert(arm.block_stamina, &rules.stamina);
        target.fighter.blocks = exchange.count_block(target.fighter.blocks);
        let broke = damage_item(rules, target, limb, left, dice);
        let weapon = attacker.as_deref_mut().zip(strike.arm);
        let broke_weapon = weapon
            .is_some_and(|(attacker, limb)| damage_item(rules, attacker, limb, stopped, dice));
        strike.blocks[limb] = Some(Block { taken: left, stopped, broke, broke_weapon });
        left -= stopped;
        if left == 0 || broke_weapon {
            return None;
        }
    }
    Some(left)
}

/// Rolls whether a held item breaks.
#[inline]
fn damage_item(
    rules: &MeleeRules,
    owner: &mut Combatant,
    limb: Limb,
    damage: u32,
    dice: &mut impl Roll,
) -> bool {
    let chance = owner.view().break_chance(rules, limb, damage);
    let broke = chance > 0.0 && dice.chance(chance);
    if broke {
        owner.fighter.just_broke[limb] = true;
        owner.sheet_outdated = true;
    }
    broke
}
