//! Things that are held and worn.

use super::{constants::ItemRules, damage::DamageType};
use crate::base::{Explain, NameList, Real, Region, Shapes, Validate, Whole, derives::*};

choice! {
    /// A kind of weapon, for skill.
    pub enum WeaponClass {
        /// Anything not made for fighting.
        Other,
        /// Empty hands.
        Unarmed,
        /// Daggers and short swords.
        SmallSwords,
        /// Long swords and two-handers.
        LargeSwords,
        /// Maces, hammers and staves.
        Blunt,
        /// Axes.
        Axes,
        /// Spears and halberds.
        Polearms,
        /// Whips.
        Whips,
        /// Shields, which block well, protect the whole body and do no damage.
        Shields,
    }
}

tunable! {
    /// The physical figures of anything held or worn. The default is an iron long sword's.
    ///
    /// ```
    /// # use mettle_rules::{melee::*, tunable::Tunable};
    /// let runed = Item::default().with(|item| item.enchantment = 2);
    /// assert_eq!(runed.strength_value(&ItemRules::default()), 7);
    /// ```
    pub struct Item: Component {
        /// Its weight. Heavier items need more strength and hit less often.
        pub weight: u32 = 1062, 0..=100_000_000, "g";
        /// The weight of its main material, such as the blade, which raises damage.
        pub main_weight: u32 = 1040, 0..=100_000_000, "g";
        /// Its length. Longer items need more strength, block better and reach farther.
        pub size: u32 = 120, 1..=100_000, "cm";
        /// How round it is. Rounder items block better.
        pub roundness: u32 = 10, 0..=1000, "%";
        /// How well its shape wounds.
        pub form_modifier: u32 = 90, 0..=100_000, "";
        /// How strong its main material is; iron has 100.
        pub material_strength: u32 = 100, 0..=100_000, "";
        /// How sturdy its shape is.
        pub strength_modifier: u32 = 100, 0..=100_000, "";
        /// Added to its damage and strength value. A curse is negative.
        pub enchantment: i32 = 0, -1000..=1000, "";
        /// Its strength value before enchantment, in place of what the material gives.
        pub strength: Option<f64> = None, 0.0..=1e6, "";
        /// Whether a hard block can break it.
        pub breakable: bool = true;
        /// Whether it has broken. Clear this to repair it.
        pub broken: bool = false;
    } with {
        /// The effects that it gives while it is worn; or while it is held, if it is a weapon.
        pub worn: NameList,
    }
}

tunable! {
    /// How an [`Item`] is fought with. An item without it is held one-handed, in the class `Other`.
    ///
    /// ```
    /// # use mettle_rules::{melee::*, tunable::Tunable};
    /// let club = Weapon::new(WeaponClass::Blunt).with(|club| club.damage = Some(8.0));
    /// assert_eq!(Gear::weapon(Item::default(), club).base_damage(&ItemRules::default()), 8.0);
    /// ```
    #[cfg_attr(feature = "bevy", require(Item))]
    pub struct Weapon: Component {
        /// The skill that it uses and trains.
        pub class: WeaponClass = WeaponClass::LargeSwords;
        /// Whether an empty other hand joins the grip.
        pub two_handed: bool = false;
        /// Its base damage before enchantment, in place of what the material gives. A plain human deals this much.
        pub damage: Option<f64> = None, 0.0..=1e6, "Health";
        /// Divides the time of its strikes.
        pub speed: f64 = 1.0, 0.01..=100.0, "";
    } with {
        /// The type of its damage, if that is not "physical".
        pub damage_type: Option<DamageType>,
        /// The effects that start on one whom it wounds.
        pub on_wound: NameList,
    }
}

impl Weapon {
    /// A one-handed weapon of a class.
    pub fn new(class: WeaponClass) -> Self {
        Self { class, ..Self::default() }
    }
}

choice! {
    /// How well clothing or armour lessens Pain, from worst to best.
    pub enum ArmourClass {
        /// Nothing.
        Bare,
        /// Light clothes.
        LightClothes,
        /// Heavy clothes, such as leather.
        HeavyClothes,
        /// Armour class 1.
        Class1,
        /// Armour class 2, such as a helmet.
        Class2,
        /// Armour class 3, such as chain mail.
        Class3,
        /// Armour class 4, such as plate.
        Class4,
        /// Armour class 5.
        Class5,
    }
}

tunable! {
    /// Which of the parts under its slot a piece of armour covers against Pain.
    pub struct Coverage {
        /// The head.
        pub head: bool = true;
        /// The torso.
        pub torso: bool = true;
        /// The groin.
        pub groin: bool = true;
        /// The arms.
        pub arms: bool = true;
        /// The legs.
        pub legs: bool = true;
    }
}

impl Coverage {
    pub(crate) fn includes(&self, region: Region) -> bool {
        match region {
            Region::Head => self.head,
            Region::Torso | Region::Other => self.torso,
            Region::Groin => self.groin,
            Region::Arm => self.arms,
            Region::Leg => self.legs,
        }
    }
}

tunable! {
    /// How an [`Item`] is worn. Damage is stopped by the item's strength value; this adds the rest.
    ///
    /// ```
    /// # use mettle_rules::{melee::Armour, pain::ArmourClass, tunable::Tunable};
    /// let vest = Armour::new(ArmourClass::HeavyClothes).with(|vest| vest.covers.arms = false);
    /// ```
    #[cfg_attr(feature = "bevy", require(Item))]
    pub struct Armour: Component {
        /// How well it lessens Pain.
        pub class: ArmourClass = ArmourClass::Bare;
        /// Narrows what its slot covers, as for a vest.
        pub covers: Coverage = Coverage::default();
        /// As a gauntlet, the share of dexterity that it takes, before flexibility.
        pub stiffness: u32 = 20, 0..=10_000, "%";
        /// Divides the stiffness; iron has 1.
        pub flexibility: u32 = 1, 1..=10_000, "";
    }
}

impl Armour {
    /// Armour of a class that covers all that its slot can.
    pub fn new(class: ArmourClass) -> Self {
        Self { class, ..Self::default() }
    }
}

impl Item {
    /// The figures of an iron shield. Its [`Weapon`] has the class `Shields`.
    pub fn iron_shield() -> Self {
        Self {
            weight: 2800,
            main_weight: 2800,
            size: 60,
            roundness: 95,
            form_modifier: 15,
            ..Self::default()
        }
    }

    pub(super) fn divisor(&self, if_broken: u32) -> u32 {
        if self.broken { if_broken.max(1) } else { 1 }
    }

    /// Its length as it is now, whole or broken, in centimetres.
    pub fn length(&self, rules: &ItemRules) -> u32 {
        self.size / self.divisor(rules.broken_size_divisor)
    }

    /// The arm strength that holding it takes.
    pub fn strength_requirement(&self, rules: &ItemRules) -> u32 {
        self.requirement_terms::<()>(rules).narrow()
    }

    /// Its strength value, which stops damage as armour and in a block, and resists breaking.
    pub fn strength_value(&self, rules: &ItemRules) -> u32 {
        self.strength_terms::<()>(rules).value as u32
    }

    /// What its form and material add to a blow.
    pub fn power(&self, rules: &ItemRules) -> f64 {
        self.power_terms::<()>(rules).value
    }

    /// A figure as it is now, whole or broken.
    fn worn_down<I: Explain>(&self, figure: Whole<I>, if_broken: u32) -> Whole<I> {
        if self.broken { figure / I::whole("broken", if_broken) } else { figure }
    }

    /// `plain` with the enchantment, and at least 0.
    pub(super) fn enchanted<I: Explain>(&self, plain: Real<I>) -> Real<I> {
        let enchanted = plain.if_it_counts(|it| it + I::real("enchantment", self.enchantment));
        enchanted.if_it_counts(|it| it.at_least(0.0))
    }

    pub(crate) fn requirement_terms<I: Explain>(&self, rules: &ItemRules) -> Whole<I> {
        let bulk = I::real("weight", self.weight) * I::real("size", self.length(rules));
        I::real("", rules.requirement_scale).times_square(bulk).floor()
    }

    pub(crate) fn strength_terms<I: Explain>(&self, rules: &ItemRules) -> Real<I> {
        let now = |figure| self.worn_down(figure, rules.broken_strength_divisor);
        let plain = match self.strength {
            Some(stated) => now(I::whole("stated", stated as u32)),
            None => {
                now(I::whole("modifier", self.strength_modifier))
                    * I::whole("material", self.material_strength)
                    / rules.strength_divisor
            }
        };
        self.enchanted(plain.real())
    }

    pub(super) fn power_terms<I: Explain>(&self, rules: &ItemRules) -> Real<I> {
        self.worn_down(I::whole("form", self.form_modifier), rules.broken_form_divisor).real()
            * I::real("material", self.material_strength)
            * I::real("main weight", self.main_weight).sqrt()
    }
}

impl Validate for Item {
    const SHAPES: Shapes = Shapes::TheSheet;
}

impl Validate for Weapon {
    const SHAPES: Shapes = Shapes::TheSheet;
}

impl Validate for Armour {
    const SHAPES: Shapes = Shapes::TheSheet;
}
