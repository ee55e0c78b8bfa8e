//! The constants of what an arm can do.

use crate::base::derives::*;

choice! {
    /// The form of the divisor of to-hit when the other hand holds a weapon too.
    pub enum SecondWeapon {
        /// The other weapon's weight is added to the base, as in the game.
        Sum,
        /// The other weapon's weight multiplies the base, as the wiki has it.
        Product,
    }
}

choice! {
    /// Who pools both arms' strength, and trains both arms on a block.
    pub enum Pooling {
        /// A two-handed grip, as in the game.
        Grip,
        /// A grip, and two weapons too, as the wiki can be read.
        GripAndTwoWeapons,
    }
}

choice! {
    /// How hit strength is bounded by the pivot.
    pub enum Bound {
        /// It counts as at least the pivot, so strength to spare helps. The wiki's.
        AtLeast,
        /// It counts as at most the pivot, so a lack of strength hurts. The game's.
        AtMost,
    }
}

choice! {
    /// Where enchantment enters handling.
    pub enum Enchanting {
        /// Beside the weight, in the divisor. The wiki's.
        InDivisor,
        /// Added to the quotient. The game's.
        Added,
    }
}

tunable! {
    /// An arm that holds an item.
    pub struct WieldingRules {
        /// Scales to-hit.
        pub to_hit_scale: f64 = 2e-11, 1e-14..=1e-8, "";
        /// Scales strength under the root in damage. Four times this doubles damage.
        pub damage_scale: f64 = 1e-13, 1e-16..=1e-9, "";
        /// Scales perception under the root in to-hit, armed or not.
        pub perception_scale: f64 = 2.5, 0.0..=1000.0, "";
        /// The numerator of handling.
        pub handling_scale: f64 = 10_000.0, 0.0..=1e6, "";
        /// Added to the item's weight in the divisor of handling.
        pub handling_weight: f64 = 1000.0, 1.0..=1e6, "g";
        /// The share of enchantment that enters handling.
        pub enchantment_share: f64 = 0.5, 0.0..=100.0, "";
        /// Where enchantment enters handling.
        pub enchanting: Enchanting = Enchanting::InDivisor;
        /// The hit strength at which an item is handled at full speed.
        pub strength_pivot: u32 = 10, 1..=1000, "";
        /// How hit strength is bounded in to-hit.
        pub to_hit_strength: Bound = Bound::AtLeast;
        /// How hit strength is bounded in block capability.
        pub block_strength: Bound = Bound::AtLeast;
        /// Who pools both arms' strength.
        pub pooling: Pooling = Pooling::Grip;
        /// Divides the strength requirement when strength is pooled.
        pub pooled_requirement_divisor: u32 = 2, 1..=100, "";
        /// The form of the penalty for a second weapon.
        pub second_weapon: SecondWeapon = SecondWeapon::Sum;
        /// The base of that penalty.
        pub second_weapon_base: f64 = 500.0, 0.0..=1e6, "";
        /// The offset in its divisor.
        pub second_weapon_offset: f64 = 1000.0, 1.0..=1e6, "g";
        /// What the arm's own item's weight is multiplied by in its divisor.
        pub second_weapon_own_weight: f64 = 2.0, 0.0..=100.0, "";
        /// Divides the block value.
        pub block_value_divisor: f64 = 10_000.0, 1.0..=1e8, "";
        /// Divides block capability.
        pub capability_divisor: u32 = 10_000_000, 1000..=1_000_000_000, "";
        /// Divides the strength and dexterity of an arm that is present but unusable.
        pub unusable_divisor: u32 = 3, 1..=1000, "";
    }
}

tunable! {
    /// An empty hand.
    pub struct UnarmedRules {
        /// Divides to-hit.
        pub to_hit_divisor: f64 = 5e6, 1e3..=1e9, "";
        /// The handling of a bare fist.
        pub handling: f64 = 10.0, 0.0..=1000.0, "";
        /// The share of a gauntlet's enchantment that is added to it.
        pub enchantment_share: f64 = 0.5, 0.0..=100.0, "";
        /// Scales strength under the root in damage.
        pub damage_scale: f64 = 1e-7, 1e-10..=1e-3, "";
        /// Whether a hand punches while the other holds an item too heavy to use.
        pub beside_too_heavy: bool = true;
    }
}

tunable! {
    /// Action points.
    pub struct SpeedRules {
        /// Scales the speed of a strike with an item.
        pub armed_scale: f64 = 1e-14, 1e-17..=1e-11, "";
        /// Scales the time of a punch.
        pub unarmed_scale: f64 = 1e10, 1e7..=1e13, "";
        /// From this dexterity up, quickness is the high base plus dexterity.
        pub quick_from: u32 = 10, 0..=1000, "";
        /// Quickness at no dexterity, on the upper line.
        pub high_base: f64 = 90.0, 1.0..=10_000.0, "";
        /// The quickness that a point of dexterity adds, on the upper line.
        pub high_slope: f64 = 1.0, 0.0..=100.0, "";
        /// Quickness at no dexterity, on the lower line.
        pub low_base: f64 = 50.0, 1.0..=10_000.0, "";
        /// The quickness that a point of dexterity adds, on the lower line.
        pub low_slope: f64 = 5.0, 0.0..=100.0, "";
        /// The share that each kilogram of an item adds to the time of a strike with it.
        pub slowing_per_kilogram: f64 = 0.0, 0.0..=100.0, "";
        /// Multiplies the time of an attack by one who holds two weapons.
        pub two_weapons: f64 = 1.0, 0.01..=100.0, "";
        /// The least that an attack takes.
        pub least_action_points: u32 = 100, 1..=100_000, "AP";
        /// The length of a turn.
        pub action_points_per_turn: u32 = 1000, 1..=100_000, "AP";
    }
}

impl SpeedRules {
    /// The quickness that a dexterity gives, which divides the time of a strike.
    pub fn quickness(&self, dexterity: u32) -> f64 {
        if dexterity >= self.quick_from {
            self.high_base + self.high_slope * f64::from(dexterity)
        } else {
            self.low_base + self.low_slope * f64::from(dexterity)
        }
    }

    /// How many turns `action_points` take.
    pub fn turns(&self, action_points: u32) -> f64 {
        f64::from(action_points) / f64::from(self.action_points_per_turn.max(1))
    }
}
