//! The constants of items.

use crate::base::derives::*;

choice! {
    /// Which figures the built-in items and fighters have.
    pub enum ArmouryKind {
        /// Those of IVAN, a roguelike in which some weapons are simply better.
        Ivan,
        /// Those that are balanced for the `Action` preset.
        Action,
    }
}

tunable! {
    /// What an item's figures come to, and breaking.
    pub struct ItemRules {
        /// Which figures the built-in items and fighters have, and all that is `like` them.
        pub armoury: ArmouryKind = ArmouryKind::Ivan;
        /// Scales the square of weight times size, for the strength requirement.
        pub requirement_scale: f64 = 1.25e-10, 0.0..=1e-7, "";
        /// Divides strength modifier times material strength, for the strength value.
        pub strength_divisor: u32 = 2000, 1..=1_000_000, "";
        /// Scales power under the root in base damage.
        pub power_scale: f64 = 5e-5, 0.0..=0.1, "";
        /// Scales size times roundness, for the block modifier.
        pub block_scale: f64 = 2.0, 0.0..=1000.0, "";
        /// Multiplies a shield's block modifier.
        pub shield_factor: f64 = 2.0, 0.0..=1000.0, "";
        /// Divides stiffness over flexibility, for the share of dexterity that a gauntlet takes.
        pub stiffness_divisor: u32 = 100, 1..=100_000, "";
        /// An item can break when it takes more than this many times its strength value.
        pub break_above: f64 = 4.0, 0.01..=1000.0, "";
        /// No item breaks when it takes this much or less.
        pub ordinary_blow: u32 = 0, 0..=1_000_000, "Health";
        /// The chance of breaking that ever harder blows approach.
        pub most_break_chance: f64 = 0.75, 0.0..=1.0, "";
        /// Divides a broken item's size.
        pub broken_size_divisor: u32 = 2, 1..=100, "";
        /// Divides a broken item's strength modifier.
        pub broken_strength_divisor: u32 = 2, 1..=100, "";
        /// Divides a broken item's form modifier.
        pub broken_form_divisor: u32 = 4, 1..=100, "";
    }
}

impl ItemRules {
    /// The chance that a breakable item of this strength value breaks when it takes `damage`.
    pub fn break_chance(&self, strength_value: u32, damage: u32) -> f64 {
        let limit = self.break_above * f64::from(strength_value.max(1));
        let limit = limit.max(self.ordinary_blow.into());
        if f64::from(damage) <= limit {
            return 0.0;
        }
        let per_cent_of_limit = ((100.0 * f64::from(damage) / limit) as u64).max(100);
        self.most_break_chance * (1.0 - 100.0 / per_cent_of_limit as f64)
    }
}
