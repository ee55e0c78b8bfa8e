//! What a fighter has learned by fighting.

use super::{
    constants::{Style, TrainingRules},
    item::WeaponClass,
};
use crate::base::{Limb, Shapes, Validate, derives::*};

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
    /// Leg strength, which a humanoid's kicks train.
    LegStrength,
}

impl Trained {
    pub(crate) const ALL: [Self; 7] = [
        Self::Agility,
        Self::Perception,
        Self::Strength(Limb::RIGHT_ARM),
        Self::Dexterity(Limb::RIGHT_ARM),
        Self::Strength(Limb::LEFT_ARM),
        Self::Dexterity(Limb::LEFT_ARM),
        Self::LegStrength,
    ];

    /// Its place in [`ALL`](Self::ALL).
    pub(crate) fn index(self) -> usize {
        match self {
            Self::Agility => 0,
            Self::Perception => 1,
            Self::Strength(limb) => 2 + 2 * limb.index(),
            Self::Dexterity(limb) => 3 + 2 * limb.index(),
            Self::LegStrength => 6,
        }
    }
}

tunable! {
    /// Makes a fighter learn from its strikes, blocks and dodges, and holds what it has learned on
    /// top of its `Arms`, `Attributes` and `Skills`.
    ///
    /// ```
    /// # use mettle_rules::{melee::Training, tunable::Tunable};
    /// let quick_study = Training::default().with(|training| training.learning_rate = 1.5);
    /// ```
    pub struct Training: Component {
        /// Multiplies the growth of attributes. IVAN gives 1.5 to all but the player.
        pub learning_rate: f64 = 1.0, 0.0..=1000.0, "";
    } with {
        // Saved arrays never grow, so what came later has fields of its own.
        gained: [f64; 6],
        pub(crate) class_hits: [u32; 9],
        pub(crate) item_hits: [u32; 2],
        gained_by_legs: f64,
        pub(crate) style_hits: [u32; 3],
    }
}

impl Training {
    /// The points that an attribute has gained over its natural ones.
    pub fn gained(&self, attribute: Trained) -> f64 {
        let points = *self.gained.get(attribute.index()).unwrap_or(&self.gained_by_legs);
        if points.is_finite() { points } else { 0.0 }
    }

    /// Sets the points that an attribute has gained.
    pub fn set_gained(&mut self, attribute: Trained, points: f64) {
        *self.gained_mut(attribute) = if points.is_finite() { points } else { 0.0 };
    }

    /// The hits earned with a class of weapons.
    pub fn class_hits(&self, class: WeaponClass) -> u32 {
        self.class_hits[class as usize]
    }

    /// The hits earned with natural weapons of a style.
    pub fn style_hits(&self, style: Style) -> u32 {
        self.style_hits[style as usize]
    }

    /// The hits earned with the item that a limb holds.
    pub fn item_hits(&self, limb: Limb) -> u32 {
        self.item_hits[limb.index()]
    }

    /// Sets the hits earned with the item that a limb holds, as when it takes up another.
    pub fn set_item_hits(&mut self, limb: Limb, hits: u32) {
        self.item_hits[limb.index()] = hits;
    }

    fn gained_mut(&mut self, attribute: Trained) -> &mut f64 {
        self.gained.get_mut(attribute.index()).unwrap_or(&mut self.gained_by_legs)
    }

    /// Takes a lesson, and says whether it changed the level. `natural` is in points.
    #[inline]
    pub(crate) fn take_lesson(
        &mut self,
        rules: &TrainingRules,
        attribute: Trained,
        natural: f64,
        value: f64,
        speed: f64,
    ) -> bool {
        let before = natural + self.gained(attribute);
        let after = rules.train(before, natural, value, speed);
        *self.gained_mut(attribute) = after - natural;
        rules.level(after) != rules.level(before)
    }

    pub(crate) fn level(&self, rules: &TrainingRules, attribute: Trained, natural: u32) -> u32 {
        // The bounds of training do not touch the legs of one who has never kicked.
        if attribute == Trained::LegStrength && self.gained_by_legs == 0.0 {
            return natural;
        }
        rules.level(f64::from(natural) * rules.points_per_level + self.gained(attribute))
    }
}

impl Validate for Training {
    const SHAPES: Shapes = Shapes::TheSheetAtTimes;

    fn keep_progress(&mut self, live: &Self, _old: Option<&Self>) {
        *self = Self { learning_rate: self.learning_rate, ..live.clone() };
    }
}
