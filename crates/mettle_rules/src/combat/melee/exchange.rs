//! The formulas of one strike, which the rolls and the exact odds share.

use super::{AttackOptions, Decision, FighterView, Readiness, Stamina, Vigour};
use crate::{
    authored::{MeleeRules, PartChoice, StrikeRules, WeaponClass},
    base::Limb,
    sheet::{ArmSheet, BodySheet, PartSheet},
};

/// The values of one strike, with all conditions applied.
pub(crate) struct Exchange<'a> {
    rules: &'a StrikeRules,
    pub to_hit: f64,
    pub dodge_value: f64,
    damage: f64,
    dodge: Decision,
    block: Decision,
    /// The position of the part that the attack names, if the target has it.
    pub aimed_part: Option<usize>,
}

/// What armour stops: `fixed`, plus a roll below `sides`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ArmourRoll {
    pub fixed: u32,
    pub sides: u64,
}

impl ArmourRoll {
    pub fn new(rules: &StrikeRules, resistance: u32) -> Self {
        let share = |share: f64| (f64::from(resistance) * share) as u32;
        Self {
            fixed: share(rules.armour_fixed_share),
            sides: u64::from(share(rules.armour_rolled_share)) + 1,
        }
    }

    /// What it stops on average, of damage that is great enough.
    pub fn mean(&self) -> f64 {
        f64::from(self.fixed) + (self.sides - 1) as f64 / 2.0
    }

    /// What gets through of `damage` when the die shows `roll`.
    pub fn through(&self, damage: u32, roll: u64) -> u32 {
        u64::from(damage.saturating_sub(self.fixed)).saturating_sub(roll) as u32
    }
}

impl<'a> Exchange<'a> {
    /// `limb` is `None` for an attack with its own values, or with the natural weapon that it names.
    #[inline(always)]
    pub fn new(
        rules: &'a MeleeRules,
        options: &AttackOptions,
        limb: Option<Limb>,
        attacker: Option<&FighterView>,
        target: &FighterView,
    ) -> Self {
        let (strike, body) = (&rules.strike, &target.sheet.body);
        let tired = |value: f64, stamina: Stamina| {
            if stamina.is_fresh(&rules.stamina) { value } else { value * weariness(rules, stamina) }
        };
        let (mut to_hit, damage) = match (attacker.zip(limb), options.own_values) {
            (Some((attacker, limb)), _) => {
                (attacker.sheet.arm(limb).to_hit, attacker.sheet.arm(limb).damage)
            }
            // Bounded, since one factor could make it infinite and a later 0 make that NaN.
            (None, Some(own)) => (own.to_hit.clamp(f32::MIN.into(), f32::MAX.into()), own.damage),
            (None, None) => {
                let weapon = attacker.and_then(|attacker| options.named_weapon(attacker.sheet));
                weapon.map_or((0.0, 0.0), |weapon| (weapon.to_hit, weapon.damage))
            }
        };
        let mut dodge_value = target.sheet.dodge_value;
        if !target.stance.sees_opponent || target.stance.readiness >= Readiness::Senseless {
            to_hit *= strike.unseen_factor;
        }
        if let Some(attacker) = attacker {
            if attacker.stance.confused {
                to_hit *= strike.confused_factor;
            }
            to_hit = tired(to_hit, attacker.stamina) * attacker.stance.accuracy;
            if !attacker.stance.sees_opponent {
                dodge_value *= strike.unseen_factor;
            }
        }
        let decide = |attack: Decision, guard: Decision, otherwise: Decision| match (attack, guard)
        {
            _ if target.stance.readiness != Readiness::Ready => Decision::Never,
            (Decision::Roll, Decision::Roll) => otherwise,
            (Decision::Roll, decided) | (decided, _) => decided,
        };
        let if_undecided = if target.stance.busy { Decision::Never } else { Decision::Roll };
        Self {
            rules: strike,
            to_hit: to_hit.clamp(f64::MIN, f64::MAX),
            dodge_value: tired(dodge_value, target.stamina),
            damage: damage * f64::from(options.damage_scale),
            dodge: match target.stance.invulnerable {
                true => Decision::Always,
                false => decide(options.dodge, target.stance.guard.dodge, Decision::Roll),
            },
            block: decide(options.block, target.stance.guard.block, if_undecided),
            aimed_part: options
                .part
                .and_then(|part| body.position(part))
                .filter(|&it| body.at(it).present),
        }
    }

    /// Who decides the dodge. A critical cannot be dodged by a roll.
    pub fn dodge_decision(&self, critical: bool) -> Decision {
        unless_critical(self.dodge, critical)
    }

    /// Who decides each block. A critical cannot be blocked by a roll.
    pub fn block_decision(&self, critical: bool) -> Decision {
        unless_critical(self.block, critical)
    }

    /// A dodge or a block succeeds on a roll below this.
    pub fn defence_sides(&self) -> u64 {
        self.rules.defence_sides.into()
    }

    fn contest_sides(&self, advantage: f64, success: i32) -> u64 {
        let sides = f64::from(self.rules.defence_sides) + advantage * f64::from(100 + success);
        // Through i64, which converts in one instruction.
        if sides > 1.0 { sides as i64 as u64 } else { 1 }
    }

    /// The sides of the die that a dodge is rolled on.
    pub fn dodge_sides(&self, success: i32) -> u64 {
        self.contest_sides(self.to_hit / self.dodge_value, success)
    }

    /// The sides of the die that a block is rolled on, after `blocks` earlier ones in this turn.
    #[inline]
    pub fn block_sides(&self, success: i32, block_value: f64, blocks: u32) -> u64 {
        let advantage = self.to_hit / block_value;
        if blocks == 0 {
            return self.contest_sides(advantage, success);
        }
        // By squaring, since `powi` may differ between platforms.
        let (mut ease, mut factor) = (1.0, self.rules.repeat_block_factor);
        let mut exponent = blocks.min(self.rules.most_counted_blocks);
        while exponent > 0 {
            ease *= if exponent & 1 == 1 { factor } else { 1.0 };
            (factor, exponent) = (factor * factor, exponent >> 1);
        }
        self.contest_sides(advantage / ease, success)
    }

    /// The block count after one more block.
    pub fn count_block(&self, blocks: u32) -> u32 {
        blocks.saturating_add(1).min(self.rules.most_counted_blocks)
    }

    /// The damage before blocks and armour.
    pub fn rolled_damage(&self, success: i32, extra: bool, critical: bool) -> u32 {
        let plain = self.rules.with_luck(self.damage, success, extra);
        if !critical {
            return plain;
        }
        let bonus = (f64::from(plain) * self.rules.critical_share) as u32;
        plain.saturating_add(bonus).saturating_add(self.rules.critical_bonus)
    }

    pub fn part_choice(&self) -> PartChoice {
        self.rules.part_choice
    }

    /// The chance, in per cent, that a strike takes `part` when its turn comes.
    #[inline]
    pub fn part_chance(&self, part: &PartSheet, body: &BodySheet) -> u64 {
        let aim = self.rules.aim_scale * self.to_hit * f64::from(part.volume)
            / (self.dodge_value * f64::from(body.volume()));
        (aim as u32).max(self.rules.least_part_chance).min(self.rules.most_part_chance).into()
    }

    pub fn armour_roll(&self, resistance: u32) -> ArmourRoll {
        ArmourRoll::new(self.rules, resistance)
    }

    /// What a strike deals when armour stops all of it.
    pub fn absorbed_damage(&self, critical: bool) -> u32 {
        if critical { self.rules.critical_least } else { 0 }
    }
}

/// What tiredness multiplies to-hit and the dodge value by.
fn weariness(rules: &MeleeRules, stamina: Stamina) -> f64 {
    match stamina.vigour(&rules.stamina) {
        Vigour::Fresh => 1.0,
        Vigour::Exhausted => rules.strike.exhausted_factor,
        Vigour::Fainting => rules.strike.fainting_factor,
    }
}

fn unless_critical(decision: Decision, critical: bool) -> Decision {
    if critical && decision == Decision::Roll { Decision::Never } else { decision }
}

impl FighterView<'_> {
    /// Whether a limb's item can block at all.
    pub(crate) fn can_block(&self, rules: &MeleeRules, limb: Limb) -> bool {
        let is_able = |arm: &ArmSheet| arm.block_value > 0.0 && arm.block_capability > 0;
        let is_shield = |arm: &ArmSheet| arm.class == WeaponClass::Shields && is_able(arm);
        let (own, mut both) = (self.sheet.arm(limb), self.sheet.arms.iter());
        match rules.strike.shield_blocks_alone && both.any(|(_, arm)| is_shield(arm)) {
            true => is_shield(own),
            false => is_able(own),
        }
    }

    /// The stamina that a block with a limb's item costs, if it has `stopped` so much.
    pub(crate) fn block_cost(&self, rules: &MeleeRules, limb: Limb, stopped: u32) -> u32 {
        let usual = self.sheet.arm(limb).block_stamina;
        let whole = u64::from(usual) * u64::from(stopped);
        let scaled = whole.checked_div(rules.stamina.usual_block.into());
        scaled.map_or(usual, |cost| u32::try_from(cost).unwrap_or(u32::MAX))
    }

    /// How much of `damage` a block with a limb's item stops.
    pub(crate) fn stopped_by(&self, limb: Limb, damage: u32) -> u32 {
        damage.min(self.sheet.arm(limb).block_capability)
    }

    /// The chance that a limb's item breaks when it takes `damage`.
    #[inline]
    pub(crate) fn break_chance(&self, rules: &MeleeRules, limb: Limb, damage: u32) -> f64 {
        let held = self
            .sheet
            .arm(limb)
            .held
            .filter(|held| held.breakable && !self.fighter.just_broke[limb]);
        held.map_or(0.0, |held| rules.items.break_chance(held.strength_value, damage))
    }
}

impl StrikeRules {
    fn with_luck(&self, damage: f64, success: i32, extra: bool) -> u32 {
        let plain = (damage * f64::from(100 + success) / 100.0) as u32;
        plain.saturating_add(u32::from(extra) * self.extra_damage)
    }

    /// The least and the most that luck makes of this `damage`, before criticals, blocks and armour.
    pub fn damage_range(&self, damage: f64) -> [u32; 2] {
        let most = self.success_die() as i32 - 1;
        [self.with_luck(damage, -most, false), self.with_luck(damage, most, self.extra_die() > 1)]
    }

    /// The sides of each of the two dice of success.
    pub(crate) fn success_die(&self) -> u64 {
        self.success_sides.clamp(1, 100).into()
    }

    /// The sides of the die whose 0 goes without the extra damage.
    pub(crate) fn extra_die(&self) -> u64 {
        self.no_extra_one_in.max(1).into()
    }
}
