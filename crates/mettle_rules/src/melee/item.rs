//! Things that are held and worn.

use super::ItemRules;
use crate::{anatomy::BodyPart, derives::*, pain::ArmourClass, upkeep::Upkeep};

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
    pub struct Item: Component {
        /// W. Heavier items need more strength and hit less often.
        pub weight: u32 = 1062, 0..=100_000_000, "g";
        /// The weight of its main material, such as the blade, which raises damage.
        pub main_weight: u32 = 1040, 0..=100_000_000, "g";
        /// Z, its length. Longer items need more strength, block better and reach farther.
        pub size: u32 = 120, 1..=100_000, "cm";
        /// ρ. Rounder items block better.
        pub roundness: u32 = 10, 0..=1000, "%";
        /// How well its shape wounds.
        pub form_modifier: u32 = 90, 0..=100_000, "";
        /// How strong its main material is; iron has 100.
        pub material_strength: u32 = 100, 0..=100_000, "";
        /// How sturdy its shape is.
        pub strength_modifier: u32 = 100, 0..=100_000, "";
        /// e, added to its damage and strength value. A curse is negative.
        pub enchantment: i32 = 0, -1000..=1000, "";
        /// Its strength value before enchantment, in place of what the material gives.
        pub strength: Option<f64> = None, 0.0..=1e6, "";
        /// Whether a hard block can break it.
        pub breakable: bool = true;
        /// Whether it has broken. Clear this to repair it.
        pub broken: bool = false;
    }
}

tunable! {
    /// How an [`Item`] is fought with. An item without it is held one-handed, in the class `Other`.
    #[cfg_attr(feature = "bevy", require(Item))]
    pub struct Weapon: Component {
        /// The skill that it uses and trains.
        pub class: WeaponClass = WeaponClass::LargeSwords;
        /// Whether an empty other hand joins the grip.
        pub two_handed: bool = false;
        /// Its base damage before enchantment, in place of what the material gives. A plain human deals this much.
        pub damage: Option<f64> = None, 0.0..=1e6, "Health";
    }
}

impl Weapon {
    /// A one-handed weapon of a class.
    pub fn new(class: WeaponClass) -> Self {
        Self { class, ..Self::default() }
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
    pub(crate) fn includes(&self, part: BodyPart) -> bool {
        match part {
            BodyPart::HEAD => self.head,
            BodyPart::TORSO => self.torso,
            BodyPart::GROIN => self.groin,
            BodyPart::RIGHT_ARM | BodyPart::LEFT_ARM => self.arms,
            BodyPart::RIGHT_LEG | BodyPart::LEFT_LEG => self.legs,
        }
    }
}

tunable! {
    /// How an [`Item`] is worn. Damage is stopped by the item's strength value; this adds the rest.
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

/// A whole item as plain data.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gear {
    /// Its physical figures.
    pub item: Item,
    /// How it is fought with, if it is made for that.
    pub weapon: Option<Weapon>,
    /// How it is worn, if it is made for that.
    pub armour: Option<Armour>,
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

    fn divisor(&self, if_broken: u32) -> u32 {
        if self.broken { if_broken.max(1) } else { 1 }
    }

    /// Its length as it is now, whole or broken, in centimetres.
    pub fn length(&self, rules: &ItemRules) -> u32 {
        self.size / self.divisor(rules.broken_size_divisor)
    }

    /// Q, the strength that holding it takes.
    pub fn strength_requirement(&self, rules: &ItemRules) -> u32 {
        let bulk = f64::from(self.weight) * f64::from(self.length(rules));
        (rules.requirement_scale * bulk * bulk) as u32
    }

    /// σ, which stops damage as armour and in a block, and resists breaking.
    pub fn strength_value(&self, rules: &ItemRules) -> u32 {
        let divisor = self.divisor(rules.broken_strength_divisor);
        let plain = match self.strength {
            Some(stated) => stated as u32 / divisor,
            None => {
                let product =
                    u64::from(self.strength_modifier / divisor) * u64::from(self.material_strength);
                u32::try_from(product / u64::from(rules.strength_divisor.max(1)))
                    .unwrap_or(u32::MAX)
            }
        };
        plain.saturating_add_signed(self.enchantment)
    }

    /// Π, what its form and material add to a blow.
    pub fn power(&self, rules: &ItemRules) -> f64 {
        f64::from(self.form_modifier / self.divisor(rules.broken_form_divisor))
            * f64::from(self.material_strength)
            * libm::sqrt(f64::from(self.main_weight))
    }
}

impl Gear {
    /// An item that is fought with.
    pub fn weapon(item: Item, weapon: Weapon) -> Self {
        Self { item, weapon: Some(weapon), armour: None }
    }

    /// An item that is worn.
    pub fn armour(item: Item, armour: Armour) -> Self {
        Self { item, weapon: None, armour: Some(armour) }
    }

    /// The skill that it uses when held.
    pub fn class(&self) -> WeaponClass {
        self.weapon.as_ref().map_or(WeaponClass::Other, |weapon| weapon.class)
    }

    /// Whether it is a shield.
    pub fn is_shield(&self) -> bool {
        self.class() == WeaponClass::Shields
    }

    /// B, in points of Health.
    pub fn base_damage(&self, rules: &ItemRules) -> f64 {
        let plain = match self.weapon.as_ref().and_then(|weapon| weapon.damage) {
            Some(stated) => {
                stated / libm::sqrt(f64::from(self.item.divisor(rules.broken_form_divisor)))
            }
            None => libm::sqrt(rules.power_scale * self.item.power(rules)),
        };
        (plain + f64::from(self.item.enchantment)).max(0.0)
    }

    /// How well its shape blocks.
    pub fn block_modifier(&self, rules: &ItemRules) -> f64 {
        let shield = if self.is_shield() { rules.shield_factor } else { 1.0 };
        rules.block_scale
            * f64::from(self.item.length(rules))
            * f64::from(self.item.roundness)
            * shield
    }
}

impl Upkeep for Item {
    const SHAPES_SHEET: bool = true;
}

impl Upkeep for Weapon {
    const SHAPES_SHEET: bool = true;
}

impl Upkeep for Armour {
    const SHAPES_SHEET: bool = true;
}
