//! One strike, rolled.

use super::{AttackOptions, Combatant, Decision, exchange::Exchange};
use crate::{
    authored::{DamageType, MeleeRules, PartChoice, left_of},
    base::{ARMS, BodyPart, Limb, Name, NameList, PerLimb, Roll, derives::*},
    sheet::{BodySheet, CombatSheet},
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
    /// It got past armour, and resistances left nothing of it.
    Resisted,
    /// It met a guard that had only just gone up. That ends the attack, and costs the target nothing.
    Parried,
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
    /// The arm that struck; `None` for a natural weapon, or an attack with its own values.
    pub arm: Option<Limb>,
    /// Whether it was critical.
    pub critical: bool,
    /// By how many per cent luck moved its accuracy and damage.
    pub success: i8,
    /// The to-hit value, with all conditions.
    pub to_hit: f32,
    /// The target's dodge value, with all conditions.
    pub dodge_value: f32,
    /// The damage before blocks and armour; 0 if it was dodged.
    pub rolled: u32,
    /// The block by each of the target's hands.
    pub blocks: PerLimb<Option<Block>>,
    /// The part that it reached, unless it was dodged or blocked.
    pub part: Option<BodyPart>,
    /// The damage dealt, which goes on to the shield and Health.
    pub damage: u32,
    /// The natural weapon that struck, if one did.
    #[serde(default)]
    pub weapon: Option<Name>,
    /// The type of its damage.
    #[serde(default)]
    pub damage_type: DamageType,
    /// The damage that resistances took off after armour; negative for a weakness.
    #[serde(default)]
    pub resisted: i32,
    /// The effects that start on the target if its damage reaches Health.
    #[serde(default)]
    pub on_wound: NameList,
    /// The speed that it gives the target, in m/s. Only one strike of an attack has any.
    #[serde(default)]
    pub push: f32,
    /// Whether blocking it exhausted the target and broke its guard, which staggers the target.
    #[serde(default)]
    pub broke_guard: bool,
    /// Whether it was parried at close quarters, which staggers the attacker.
    #[serde(default)]
    pub staggers_attacker: bool,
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
        let through = self.damage.saturating_add_signed(self.resisted);
        self.part.map_or(0, |_| self.rolled.saturating_sub(self.blocked()).saturating_sub(through))
    }
}

/// Rolls one strike, and lets both sides learn from it.
#[inline(never)]
pub(super) fn make_strike(
    rules: &MeleeRules,
    options: &AttackOptions,
    limb: Option<Limb>,
    mut attacker: Option<&mut Combatant>,
    target: &mut Combatant,
    dice: &mut impl Roll,
) -> Strike {
    let mut strike = roll_strike(rules, options, limb, attacker.as_deref_mut(), target, dice);
    let sheet = attacker.as_deref().map(|attacker| attacker.sheet);
    let weapon = sheet.and_then(|sheet| options.named_weapon(sheet));
    strike.weapon = weapon.map(|weapon| weapon.name);

    if let Some(mut learner) = target.learner(rules) {
        learner.defended(&strike, sheet.map_or(1.0, |sheet| sheet.threat));
    }
    let attacker = attacker.filter(|_| strike.outcome != Outcome::Resisted);
    if let Some(mut learner) = attacker.and_then(|attacker| attacker.learner(rules)) {
        if let Some(limb) = limb {
            learner.struck(limb, &strike, target.sheet.threat);
        } else if let Some(weapon) = weapon {
            learner.struck_naturally(weapon, &strike, target.sheet.threat);
        }
    }
    strike
}

#[inline(always)]
fn roll_strike(
    rules: &MeleeRules,
    options: &AttackOptions,
    limb: Option<Limb>,
    attacker: Option<&mut Combatant>,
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
    let (damage_type, on_wound) = options.edge(limb, attacker.as_deref().map(|it| it.sheet));
    let mut strike = Strike {
        damage_type,
        on_wound,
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
    if !dodged {
        let extra = dice.below(rules.strike.extra_die()) != 0;
        strike.rolled = exchange.rolled_damage(success.into(), extra, critical);
        let part = choose_part(&exchange, &target.sheet.body, dice);
        match meet_blocks(rules, &exchange, &mut strike, attacker, target, dice) {
            None => strike.outcome = Outcome::Blocked,
            Some(left) => {
                let armour = exchange.armour_roll(target.sheet.body.at(part).resistance);
                let through = armour.through(left, dice.below(armour.sides));
                strike.damage =
                    if through > 0 { through } else { exchange.absorbed_damage(critical) };
                strike.outcome = if strike.damage > 0 { Outcome::Hit } else { Outcome::Absorbed };
                strike.part = Some(target.sheet.body.organs()[part].part);
                if target.sheet.resists() && strike.damage > 0 {
                    (strike.outcome, strike.damage, strike.resisted) =
                        resist(strike.damage, damage_type, target.sheet, part);
                }
            }
        }
    }
    strike
}

/// The outcome of a hit on the part at `position`, what is left of it, and what was resisted.
#[inline(never)]
fn resist(
    damage: u32,
    damage_type: DamageType,
    sheet: &CombatSheet,
    position: usize,
) -> (Outcome, u32, i32) {
    let left = left_of(damage, sheet.resistances_at(Some(position)).factor(damage_type));
    let resisted = (i64::from(damage) - i64::from(left)).clamp(i32::MIN.into(), i32::MAX.into());
    (if left > 0 { Outcome::Hit } else { Outcome::Resisted }, left, resisted as i32)
}

#[inline(always)]
fn choose_part(exchange: &Exchange, body: &BodySheet, dice: &mut impl Roll) -> usize {
    if let Some(position) = exchange.aimed_part {
        return position;
    }
    if exchange.part_choice() == PartChoice::ByVolume {
        return part_by_volume(body, dice.below(body.whole_volume().max(1)));
    }
    // Most rolls are too high for even the largest part, and need no part's own chance.
    let best = exchange.part_chance(body.largest(), body);
    for &position in body.order() {
        let (position, roll) = (usize::from(position), dice.below(100));
        if roll < best && roll < exchange.part_chance(body.at(position), body) {
            return position;
        }
    }
    body.core()
}

/// The part that holds the cubic centimetre numbered `roll`.
#[inline(never)]
fn part_by_volume(body: &BodySheet, roll: u64) -> usize {
    let mut passed = 0;
    let found = body.volumes().find(|&(_, volume)| {
        passed += volume;
        roll < passed
    });
    found.map_or(body.core(), |(position, _)| position)
}

/// Lets each hand try to block, and returns the damage that goes on, or `None` if the strike is blocked.
#[inline(always)]
fn meet_blocks(
    rules: &MeleeRules,
    exchange: &Exchange,
    strike: &mut Strike,
    mut attacker: Option<&mut Combatant>,
    target: &mut Combatant,
    dice: &mut impl Roll,
) -> Option<u32> {
    let left = strike.rolled;
    if left == 0 || exchange.block_decision(strike.critical) == Decision::Never {
        return Some(left);
    }
    // Written out, since a loop over the two is measurably slower.
    let [first, second] = ARMS;
    let left =
        meet_block(rules, exchange, strike, (first, left), attacker.as_deref_mut(), target, dice)?;
    meet_block(rules, exchange, strike, (second, left), attacker, target, dice)
}

/// Lets the hand of `limb` try to block the damage that is `left`.
#[inline(always)]
fn meet_block(
    rules: &MeleeRules,
    exchange: &Exchange,
    strike: &mut Strike,
    (limb, left): (Limb, u32),
    attacker: Option<&mut Combatant>,
    target: &mut Combatant,
    dice: &mut impl Roll,
) -> Option<u32> {
    if !target.view().can_block(rules, limb) {
        return Some(left);
    }
    let arm = target.sheet.arm(limb);
    let sides = exchange.block_sides(strike.success.into(), arm.block_value, target.fighter.blocks);
    let is_rolled = exchange.block_decision(strike.critical) == Decision::Roll;
    if is_rolled && dice.below(sides) >= exchange.defence_sides() {
        return Some(left);
    }
    let stopped = target.view().stopped_by(limb, left);
    target.stamina.exert(target.view().block_cost(rules, limb, stopped), &rules.stamina);
    target.fighter.blocks = exchange.count_block(target.fighter.blocks);
    let broke = damage_item(rules, target, limb, left, dice);
    let broke_weapon = match (attacker, strike.arm) {
        (Some(attacker), Some(limb)) => damage_item(rules, attacker, limb, stopped, dice),
        _ => false,
    };
    strike.blocks[limb] = Some(Block { taken: left, stopped, broke, broke_weapon });
    (left > stopped && !broke_weapon).then_some(left - stopped)
}

/// Rolls whether a held item breaks.
#[inline(always)]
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
