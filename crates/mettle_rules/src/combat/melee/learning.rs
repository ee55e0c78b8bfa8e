//! What strikes, blocks and dodges teach. No roll depends on it, so it follows the rolls.

use super::{Outcome, Strike};
use crate::{
    authored::{MeleeRules, Trained, Training},
    base::{ARMS, Limb},
    sheet::{ArmSheet, CombatSheet, Grip, NaturalSheet},
};

/// One fighter learning.
pub(super) struct Learner<'a> {
    pub rules: &'a MeleeRules,
    pub sheet: &'a CombatSheet,
    pub training: &'a mut Training,
    /// Set by a change of level, which outdates the sheet.
    pub sheet_outdated: &'a mut bool,
}

impl Learner<'_> {
    /// Learns from a strike that it made with `limb`.
    #[inline(always)]
    pub fn struck(&mut self, limb: Limb, strike: &Strike, opponent_threat: f64) {
        if strike.damage > 0 {
            self.gain_skill(limb, opponent_threat);
        }
        let (arm, speed) = (self.sheet.arm(limb), self.rules.training.strike_speed);
        let landed = strike.outcome != Outcome::Dodged;
        self.train_arm(limb, arm, landed, speed);
        if arm.held.is_some_and(|held| held.grip == Grip::TwoHanded) {
            self.train_arm(limb.other(), arm, landed, speed);
        }
    }

    /// Learns from a strike that it made with a natural weapon.
    pub fn struck_naturally(
        &mut self,
        weapon: &NaturalSheet,
        strike: &Strike,
        opponent_threat: f64,
    ) {
        let MeleeRules { natural, skills, .. } = self.rules;
        let (style, speed) = (natural.of(weapon.style), natural.lesson_speed);
        if strike.damage > 0 {
            let earned = skills.hits_earned(self.sheet.threat, opponent_threat);
            let hits = &mut self.training.style_hits[weapon.style as usize];
            earn(hits, earned, weapon.next_level_at, self.sheet_outdated);
        }
        self.train(Trained::Agility, style.agility_value, speed);
        if style.strength_if_dodged || strike.outcome != Outcome::Dodged {
            let arms = ARMS.map(Trained::Strength);
            let trained: &[_] = if weapon.by_legs { &[Trained::LegStrength] } else { &arms };
            trained.iter().for_each(|&strength| self.train(strength, style.strength_value, speed));
        }
    }

    /// Learns from a strike that it dodged or blocked.
    #[inline(always)]
    pub fn defended(&mut self, strike: &Strike, opponent_threat: f64) {
        let rules = &self.rules.training;
        if strike.outcome == Outcome::Dodged {
            self.train(Trained::Agility, rules.dodge_agility_value, rules.dodge_speed);
            return self.train(
                Trained::Perception,
                rules.dodge_perception_value,
                rules.dodge_speed,
            );
        }
        let [first, second] = ARMS;
        if strike.blocks[first].is_some() {
            self.blocked(first, opponent_threat);
        }
        if strike.blocks[second].is_some() {
            self.blocked(second, opponent_threat);
        }
    }

    #[inline(always)]
    fn blocked(&mut self, limb: Limb, opponent_threat: f64) {
        let (arm, speed) = (self.sheet.arm(limb), self.rules.training.block_speed);
        self.train_arm(limb, arm, true, speed);
        if arm.held.is_some_and(|held| held.grip.pools(&self.rules.wielding)) {
            self.train_arm(limb.other(), arm, true, speed);
        }
        self.gain_skill(limb, opponent_threat);
    }

    #[inline(always)]
    fn train_arm(&mut self, limb: Limb, lesson: &ArmSheet, strength: bool, speed: f64) {
        self.train(Trained::Dexterity(limb), lesson.dexterity_lesson.into(), speed);
        if strength {
            self.train(Trained::Strength(limb), lesson.strength_lesson.into(), speed);
        }
    }

    #[inline(always)]
    fn train(&mut self, attribute: Trained, value: u32, speed: f64) {
        let (rules, level) = (&self.rules.training, self.sheet.traits.levels[attribute.index()]);
        let natural = f64::from(level.natural) * rules.points_per_level;
        let (value, speed) = (f64::from(value), speed * self.training.learning_rate);
        *self.sheet_outdated |= self.training.take_lesson(rules, attribute, natural, value, speed);
    }

    #[inline(always)]
    fn gain_skill(&mut self, limb: Limb, opponent_threat: f64) {
        let arm = self.sheet.arm(limb);
        let earned = self.rules.skills.hits_earned(self.sheet.threat, opponent_threat);
        let class_hits = &mut self.training.class_hits[arm.class as usize];
        earn(class_hits, earned, arm.next_class_level_at, self.sheet_outdated);
        if let Some(held) = &arm.held {
            let item_hits = &mut self.training.item_hits[limb.index()];
            earn(item_hits, earned, held.next_specific_level_at, self.sheet_outdated);
        }
    }
}

#[inline(always)]
fn earn(hits: &mut u32, earned: u32, next_level_at: u32, sheet_outdated: &mut bool) {
    *hits = hits.saturating_add(earned);
    if *hits >= next_level_at && next_level_at < u32::MAX {
        *sheet_outdated = true;
    }
}
