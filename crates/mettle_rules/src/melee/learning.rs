//! What strikes, blocks and dodges teach.

use super::{ArmSheet, CombatSheet, Grip, MeleeRules, Trained, Training};
use crate::anatomy::Limb;

/// One fighter learning. Each lesson says whether it changed a level, which outdates the sheet.
pub(crate) struct Learner<'a> {
    pub rules: &'a MeleeRules,
    pub sheet: &'a CombatSheet,
    pub training: &'a mut Training,
}

impl Learner<'_> {
    #[inline]
    fn train(&mut self, attribute: Trained, value: u32, speed: f64) -> bool {
        let rules = &self.rules.training;
        let natural = f64::from(self.sheet.natural[attribute.index()]) * rules.points_per_level;
        let before = natural + self.training.gained(attribute);
        let after =
            rules.train(before, natural, f64::from(value), speed * self.training.learning_rate);
        self.training.gained[attribute.index()] = after - natural;
        rules.level(after) != rules.level(before)
    }

    #[inline]
    fn train_arm(&mut self, limb: Limb, lesson: &ArmSheet, strength: bool, speed: f64) -> bool {
        let dexterity = self.train(Trained::Dexterity(limb), lesson.dexterity_lesson, speed);
        dexterity | (strength && self.train(Trained::Strength(limb), lesson.strength_lesson, speed))
    }

    #[inline]
    pub fn struck(&mut self, limb: Limb, dodged: bool) -> bool {
        let (arm, speed) = (self.sheet.arm(limb), self.rules.training.strike_speed);
        let both = arm.held.is_some_and(|held| held.grip == Grip::TwoHanded);
        self.train_arm(limb, arm, !dodged, speed)
            | (both && self.train_arm(limb.other(), arm, !dodged, speed))
    }

    #[inline]
    pub fn blocked(&mut self, limb: Limb) -> bool {
        let (arm, speed) = (self.sheet.arm(limb), self.rules.training.block_speed);
        let both = arm.held.is_some_and(|held| held.grip.pools(&self.rules.wielding));
        self.train_arm(limb, arm, true, speed)
            | (both && self.train_arm(limb.other(), arm, true, speed))
    }

    #[inline]
    pub fn dodged(&mut self) -> bool {
        let rules = &self.rules.training;
        self.train(Trained::Agility, rules.dodge_agility_value, rules.dodge_speed)
            | self.train(Trained::Perception, rules.dodge_perception_value, rules.dodge_speed)
    }

    #[inline]
    pub fn gain_skill(&mut self, limb: Limb, opponent_threat: f64) -> bool {
        let arm = self.sheet.arm(limb);
        let earned = self.rules.skills.hits_earned(self.sheet.threat, opponent_threat);
        let add = |hits: &mut u32, next_level_at: u32| {
            *hits = hits.saturating_add(earned);
            *hits >= next_level_at && next_level_at < u32::MAX
        };
        add(&mut self.training.class_hits[arm.class as usize], arm.next_class_level_at)
            | arm.held.is_some_and(|held| {
                add(&mut self.training.item_hits[limb.index()], held.next_specific_level_at)
            })
    }
}
