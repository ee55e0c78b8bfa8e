//! What a fighter has learned by fighting.

use super::{ArmSheet, CombatSheet, Grip, MeleeRules, TrainingRules, WeaponClass};
use crate::{anatomy::Limb, derives::*, upkeep::Upkeep};

/// An attribute that fighting trains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trained {
    /// An arm's strength.
    Strength(Limb),
    /// An arm's dexterity.
    Dexterity(Limb),
    /// Agility.
    Agility,
    /// Perception.
    Perception,
}

impl Trained {
    pub(crate) const COUNT: usize = 6;

    #[inline]
    pub(crate) fn index(self) -> usize {
        match self {
            Self::Agility => 0,
            Self::Perception => 1,
            Self::Strength(limb) => 2 + 2 * limb.index(),
            Self::Dexterity(limb) => 3 + 2 * limb.index(),
        }
    }
}

tunable! {
    /// Makes a fighter learn from its strikes, blocks and dodges, and holds what it has learned on
    /// top of its `Arms`, `Attributes` and `Skills`.
    pub struct Training: Component {
        /// Multiplies the growth of attributes. IVAN gives 1.5 to all but the player.
        pub learning_rate: f64 = 1.0, 0.0..=1000.0, "";
    } with {
        gained: [f64; Trained::COUNT],
        class_hits: [u32; 9],
        item_hits: [u32; 2],
    }
}

impl Training {
    /// The points that an attribute has gained over its natural ones.
    #[inline]
    pub fn gained(&self, attribute: Trained) -> f64 {
        Some(self.gained[attribute.index()]).filter(|points| points.is_finite()).unwrap_or(0.0)
    }

    /// Sets the points that an attribute has gained.
    pub fn set_gained(&mut self, attribute: Trained, points: f64) {
        self.gained[attribute.index()] = if points.is_finite() { points } else { 0.0 };
    }

    /// The hits earned with a class of weapons.
    pub fn class_hits(&self, class: WeaponClass) -> u32 {
        self.class_hits[class as usize]
    }

    /// The hits earned with the item that a limb holds.
    pub fn item_hits(&self, limb: Limb) -> u32 {
        self.item_hits[limb.index()]
    }

    /// Sets the hits earned with the item that a limb holds, as when it takes up another.
    pub fn set_item_hits(&mut self, limb: Limb, hits: u32) {
        self.item_hits[limb.index()] = hits;
    }

    pub(crate) fn level(&self, rules: &TrainingRules, attribute: Trained, natural: u32) -> u32 {
        rules.level(f64::from(natural) * rules.points_per_level + self.gained(attribute))
    }
}

impl Upkeep for Training {
    const SHAPES_SHEET: bool = true;

    fn keep_progress(&mut self, live: &Self, _old: Option<&Self>) {
        *self = Self { learning_rate: self.learning_rate, ..live.clone() };
    }
}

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
