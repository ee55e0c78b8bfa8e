//! Every constant of melee, and the presets.

mod arms;
mod body;
mod creatures;
mod items;
mod learning;
mod strikes;

pub use arms::{Bound, Enchanting, Pooling, SecondWeapon, SpeedRules, UnarmedRules, WieldingRules};
pub use body::{
    BlockCost, BodyRules, BurdenLevel, BurdenRules, BurdenState, DodgeRules, PartRules,
    StaminaRules,
};
pub use creatures::{NaturalRules, Style, StyleRules, WalkingRules, WoundRules};
pub use items::{ArmouryKind, ItemRules};
pub use learning::{SkillRules, TrainingRules};
pub use strikes::{PartChoice, StrikeRules};

use crate::base::derives::*;

tunable! {
    /// Every constant of melee. The default follows IVAN's wiki, except for two weapons at once.
    ///
    /// ```
    /// # use mettle_rules::{melee::MeleeRules, tunable::Tunable};
    /// let no_criticals = MeleeRules::ivan().with(|rules| rules.strike.critical_one_in = 0);
    /// assert!(no_criticals.is_sensible());
    /// ```
    pub struct MeleeRules: Resource {
        /// The rolls of a strike.
        pub strike: StrikeRules = StrikeRules::default();
        /// An arm that holds an item.
        pub wielding: WieldingRules = WieldingRules::default();
        /// An empty hand.
        pub unarmed: UnarmedRules = UnarmedRules::default();
        /// Action points.
        pub speed: SpeedRules = SpeedRules::default();
        /// The dodge value.
        pub dodge: DodgeRules = DodgeRules::default();
        /// Stamina and exhaustion.
        pub stamina: StaminaRules = StaminaRules::default();
        /// Carried weight.
        pub burden: BurdenRules = BurdenRules::default();
        /// Body parts and the armour over them.
        pub body: BodyRules = BodyRules::default();
        /// What an item's figures come to, and breaking.
        pub items: ItemRules = ItemRules::default();
        /// Weapon skills.
        pub skills: SkillRules = SkillRules::default();
        /// The growth of attributes.
        pub training: TrainingRules = TrainingRules::default();
        /// Teeth, claws and kicks.
        pub natural: NaturalRules = NaturalRules::default();
        /// Wounds to single parts.
        pub wounds: WoundRules = WoundRules::default();
        /// The speed of walking on hurt legs.
        pub walking: WalkingRules = WalkingRules::default();
    }
}

choice! {
    /// A named set of [`MeleeRules`].
    pub enum Preset {
        /// [`MeleeRules::default`].
        Default,
        /// [`MeleeRules::wiki`].
        Wiki,
        /// [`MeleeRules::ivan`].
        Ivan,
        /// [`MeleeRules::action`]. A file's `preset` sets the other groups of rules for real time too.
        Action,
    }
}

impl Preset {
    /// The rules that it names.
    pub fn rules(self) -> MeleeRules {
        match self {
            Self::Default => MeleeRules::default(),
            Self::Wiki => MeleeRules::wiki(),
            Self::Ivan => MeleeRules::ivan(),
            Self::Action => MeleeRules::action(),
        }
    }
}

impl MeleeRules {
    /// IVAN's wiki wherever it disagrees with the game, which makes two weapons at once nearly
    /// useless. It still rounds an item's strength requirement down, as the game does.
    pub fn wiki() -> Self {
        let mut rules = Self::default();
        rules.wielding.second_weapon = SecondWeapon::Product;
        rules.wielding.second_weapon_own_weight = 0.5;
        rules.wielding.pooling = Pooling::GripAndTwoWeapons;
        rules
    }

    /// The game itself, version 0.59.
    pub fn ivan() -> Self {
        let mut rules = Self::default();
        rules.wielding.pooled_requirement_divisor = 4;
        rules.wielding.to_hit_strength = Bound::AtMost;
        rules.wielding.block_strength = Bound::AtMost;
        rules.wielding.enchanting = Enchanting::Added;
        rules.unarmed.beside_too_heavy = false;
        rules.skills.specific_head_start = 125;
        rules.skills.specific_per_level = 25;
        rules.skills.hits_per_success = 2000.0;
        rules.strike.fainting_factor = 0.375;
        rules.stamina.block_cost = BlockCost::AsAttack;
        rules.wounds.scale = 1.0;
        rules.wounds.lose_limbs = true;
        rules.wounds.vital_parts_kill = true;
        rules
    }

    /// Melee for real time: fights of seconds, few dodges by the dice, and no best way to be armed.
    /// [`RuleSet::action`](crate::duel::RuleSet::action) sets the other rules to match.
    pub fn action() -> Self {
        let mut rules = Self::default();
        rules.strike.part_choice = PartChoice::ByVolume;
        rules.strike.repeat_block_factor = 1.0;
        (rules.dodge.scale, rules.dodge.least) = (0.008, 0.1);
        rules.stamina.refill_turns = 8.0;
        (rules.stamina.smooth, rules.stamina.guard_break) = (true, true);
        (rules.stamina.attack_scale, rules.stamina.feeble_attack) = (20_200.0, 50_000);
        rules.stamina.block_scale = 150_000;
        // Lighter items are quicker, and a second weapon costs time.
        (rules.speed.armed_scale, rules.speed.unarmed_scale) = (1.45e-14, 9.5e9);
        (rules.speed.slowing_per_kilogram, rules.speed.two_weapons) = (0.35, 1.25);
        (rules.wielding.damage_scale, rules.unarmed.damage_scale) = (1.75e-13, 1.1e-7);
        // A shield helps by its blocks alone, which are fewer and stop more.
        (rules.body.shield_share, rules.items.shield_factor) = (0.0, 1.1);
        (rules.wielding.block_value_divisor, rules.wielding.capability_divisor) = (2e4, 4_000_000);
        rules.wielding.block_strength = Bound::AtMost;
        (rules.strike.armour_fixed_share, rules.strike.armour_rolled_share) = (0.3, 0.3);
        rules.strike.shield_blocks_alone = true;
        rules.items.ordinary_blow = 200;
        rules.items.armoury = ArmouryKind::Action;
        rules.stamina.must_afford = true;
        rules.stamina.usual_block = 15;
        rules.stamina.refill_delay = 0.6;
        rules
    }
}
