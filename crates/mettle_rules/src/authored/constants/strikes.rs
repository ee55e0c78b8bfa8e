//! The constants of a strike's rolls.

use crate::base::derives::*;

choice! {
    /// How a strike that names no part finds one.
    pub enum PartChoice {
        /// It tries each from the weakest up. In an even fight nearly all go to the torso. The game's.
        Weakest,
        /// Each part is as likely as its share of the volume.
        ByVolume,
    }
}

tunable! {
    /// The rolls of a strike.
    pub struct StrikeRules {
        /// Success is the difference of two dice with this many sides. It moves accuracy and damage by that many per cent.
        pub success_sides: u32 = 26, 1..=100, "";
        /// One strike in this many is critical; at 0, none is.
        pub critical_one_in: u32 = 20, 0..=10_000, "";
        /// The share of its damage that a critical adds, rounded down.
        pub critical_share: f64 = 0.5, 0.0..=100.0, "";
        /// What a critical adds on top of that.
        pub critical_bonus: u32 = 1, 0..=10_000, "Health";
        /// What a critical deals when armour would absorb it.
        pub critical_least: u32 = 1, 0..=10_000, "Health";
        /// One strike in this many goes without the extra damage.
        pub no_extra_one_in: u32 = 3, 1..=10_000, "";
        /// The extra damage of all other strikes.
        pub extra_damage: u32 = 1, 0..=10_000, "Health";
        /// The defender's share of the die in a dodge or a block. Higher favours the defender.
        pub defence_sides: u32 = 100, 1..=100_000, "";
        /// Multiplies to-hit, or the dodge value, of a fighter whom the other cannot see.
        pub unseen_factor: f64 = 2.0, 0.01..=100.0, "";
        /// Multiplies the to-hit of a confused attacker.
        pub confused_factor: f64 = 0.75, 0.0..=10.0, "";
        /// Multiplies to-hit and the dodge value when exhausted.
        pub exhausted_factor: f64 = 0.75, 0.01..=10.0, "";
        /// Multiplies to-hit and the dodge value when fainting.
        pub fainting_factor: f64 = 0.5, 0.01..=10.0, "";
        /// Each block in a turn multiplies the block value by this. Below 1, a guard wears down.
        pub repeat_block_factor: f64 = 2.0, 0.1..=10.0, "";
        /// The most blocks in a turn that count for that.
        pub most_counted_blocks: u32 = 16, 0..=64, "";
        /// Whether a weapon leaves all blocking to a shield in the other hand.
        pub shield_blocks_alone: bool = false;
        /// How a strike finds its part.
        pub part_choice: PartChoice = PartChoice::Weakest;
        /// Scales the chance of finding a weak part.
        pub aim_scale: f64 = 10.0, 0.0..=10_000.0, "";
        /// The least chance of each part in its turn.
        pub least_part_chance: u32 = 1, 0..=100, "%";
        /// The greatest chance of each part in its turn.
        pub most_part_chance: u32 = 95, 0..=100, "%";
        /// The share of resistance that armour always stops, rounded down.
        pub armour_fixed_share: f64 = 0.5, 0.0..=10.0, "";
        /// The greatest share of resistance that armour stops on top of that, by a roll.
        pub armour_rolled_share: f64 = 0.5, 0.0..=10.0, "";
        /// The low end of the displayed damage range, as a share of damage. No roll uses it.
        pub shown_low: f64 = 0.75, 0.0..=1.0, "";
        /// The high end of the displayed damage range, as a share of damage, before adding 1.
        pub shown_high: f64 = 1.25, 1.0..=10.0, "";
    }
}
