//! The skills that a fighter starts with.

use super::{constants::Style, item::WeaponClass};
use crate::base::{Shapes, Validate, derives::*};

tunable! {
    /// A fighter's skill levels, before training.
    ///
    /// ```
    /// # use mettle_rules::{melee::*, tunable::Tunable};
    /// let fencer = Skills::default().with(|skills| skills.small_swords = 8);
    /// assert_eq!(fencer.level(WeaponClass::SmallSwords), 8);
    /// ```
    pub struct Skills: Component {
        /// With empty hands.
        pub unarmed: u32 = 0, 0..=20, "level";
        /// With daggers and short swords.
        pub small_swords: u32 = 0, 0..=20, "level";
        /// With long swords and two-handers.
        pub large_swords: u32 = 0, 0..=20, "level";
        /// With maces, hammers and staves.
        pub blunt: u32 = 0, 0..=20, "level";
        /// With axes.
        pub axes: u32 = 0, 0..=20, "level";
        /// With spears and halberds.
        pub polearms: u32 = 0, 0..=20, "level";
        /// With whips.
        pub whips: u32 = 0, 0..=20, "level";
        /// With shields.
        pub shields: u32 = 0, 0..=20, "level";
        /// With anything else.
        pub other: u32 = 0, 0..=20, "level";
        /// The specific skill that it starts with on any item.
        pub specific: u32 = 0, 0..=20, "level";
        /// With bites and stings.
        pub bite: u32 = 0, 0..=20, "level";
        /// With claws.
        pub claw: u32 = 0, 0..=20, "level";
        /// With kicks.
        pub kick: u32 = 0, 0..=20, "level";
    }
}

impl Skills {
    pub(crate) fn style_level(&self, style: Style) -> u32 {
        match style {
            Style::Bite => self.bite,
            Style::Claw => self.claw,
            Style::Kick => self.kick,
        }
    }

    /// The level in one class.
    pub fn level(&self, class: WeaponClass) -> u32 {
        match class {
            WeaponClass::Unarmed => self.unarmed,
            WeaponClass::SmallSwords => self.small_swords,
            WeaponClass::LargeSwords => self.large_swords,
            WeaponClass::Blunt => self.blunt,
            WeaponClass::Axes => self.axes,
            WeaponClass::Polearms => self.polearms,
            WeaponClass::Whips => self.whips,
            WeaponClass::Shields => self.shields,
            WeaponClass::Other => self.other,
        }
    }
}

impl Validate for Skills {
    const SHAPES: Shapes = Shapes::TheSheet;
}
