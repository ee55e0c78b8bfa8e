//! What a designer sets about a fighter.

use super::WeaponClass;
use crate::{
    anatomy::{Limb, PerLimb},
    derives::*,
    upkeep::Upkeep,
};

/// One who can attack and be attacked. It brings a plain human's arms, attributes, body, skills,
/// burden, stamina and Health; give any of them to have it otherwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Component, Reflect),
    reflect(Component, Clone, Default, Serialize, Deserialize),
    type_path = "bevy_mettle",
    require(Arms, Attributes, Body, Skills, Burden, super::Stamina, super::Conditions),
    require(super::CombatSheet, crate::health::Health, crate::dice::Dice)
)]
#[serde(default)]
pub struct Fighter {
    pub(crate) blocks: u32,
    /// Items that broke since the sheet was made, so that none breaks twice.
    #[serde(skip)]
    #[cfg_attr(feature = "bevy", reflect(ignore))]
    pub(crate) just_broke: PerLimb<bool>,
}

impl Fighter {
    /// A fighter that has blocked `blocks` times since its last turn ended.
    pub fn having_blocked(blocks: u32) -> Self {
        Self { blocks, ..Self::default() }
    }

    /// n: how often it has blocked since its last turn ended.
    pub fn blocks(&self) -> u32 {
        self.blocks
    }
}

choice! {
    /// Whether an arm or a leg can be used.
    pub enum LimbState {
        /// It can.
        Usable,
        /// It is there and can be wounded, but is of little use.
        Unusable,
        /// It is not there.
        Missing,
    }
}

tunable! {
    /// One arm.
    pub struct Arm {
        /// S: raises damage, and lets the arm use heavier items.
        pub strength: u32 = 10, 1..=1000, "";
        /// X: raises to-hit and speed.
        pub dexterity: u32 = 10, 1..=1000, "";
        /// Whether it can be used.
        pub state: LimbState = LimbState::Usable;
    }
}

impl Arm {
    /// A usable arm. A plain human's has 10 and 10.
    pub fn new(strength: u32, dexterity: u32) -> Self {
        Self { strength, dexterity, ..Self::default() }
    }
}

tunable! {
    /// Both arms, before training, gauntlets and injury.
    pub struct Arms: Component {
        /// The right arm, which blocks first.
        pub right: Arm = Arm::default();
        /// The left arm.
        pub left: Arm = Arm::default();
    }
}

impl Arms {
    /// Two usable arms that are alike.
    pub fn both(strength: u32, dexterity: u32) -> Self {
        Self { right: Arm::new(strength, dexterity), left: Arm::new(strength, dexterity) }
    }

    pub(crate) fn of(&self, limb: Limb) -> &Arm {
        if limb == Limb::RIGHT_ARM { &self.right } else { &self.left }
    }
}

tunable! {
    /// A fighter's attributes other than its arms', before training.
    pub struct Attributes: Component {
        /// P: raises to-hit.
        pub perception: u32 = 10, 1..=1000, "";
        /// A: raises the dodge value.
        pub agility: u32 = 10, 1..=1000, "";
        /// N: raises stamina and the body's own resistance.
        pub endurance: u32 = 10, 1..=1000, "";
        /// Raises the weight that can be carried.
        pub leg_strength: u32 = 10, 1..=1000, "";
        /// How dangerous it is. Fighting a greater threat than oneself teaches more.
        pub threat: f64 = 1.0, 0.001..=1e6, "";
    }
}

impl Attributes {
    /// Perception, agility, endurance and leg strength all at `level`. A plain human's are 10.
    pub fn all(level: u32) -> Self {
        Self {
            perception: level,
            agility: level,
            endurance: level,
            leg_strength: level,
            ..Self::default()
        }
    }
}

tunable! {
    /// A fighter's build.
    pub struct Body: Component {
        /// Its height. The larger dodge less and reach farther.
        pub size: u32 = 175, 1..=100_000, "cm";
        /// M, which its parts share.
        pub volume: u32 = 80_000, 8000..=1_000_000_000, "cm³";
        /// b: the hardness of its fists.
        pub unarmed_strength: u32 = 150, 0..=100_000, "";
        /// Whether it is in flight, which helps it dodge.
        pub flying: bool = false;
        /// Whether it has a head to be struck on.
        pub head: bool = true;
        /// Whether it has a groin to be struck on.
        pub groin: bool = true;
        /// The right leg.
        pub right_leg: LimbState = LimbState::Usable;
        /// The left leg.
        pub left_leg: LimbState = LimbState::Usable;
    }
}

tunable! {
    /// A fighter's skill levels, before training.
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
    }
}

impl Skills {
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

choice! {
    /// How a fighter's load weighs on it, from lightest to heaviest.
    pub enum BurdenState {
        /// Not at all.
        Unburdened,
        /// It hits, dodges and recovers less.
        Burdened,
        /// Less still.
        Stressed,
        /// It cannot attack.
        Overloaded,
    }
}

tunable! {
    /// What a fighter carries.
    pub struct Burden: Component {
        /// Weight that the game knows of, on top of equipment and `Inventory`.
        pub extra: u32 = 0, 0..=1_000_000_000, "g";
    } with {
        #[serde(skip)]
        pub(crate) state: BurdenState,
    }
}

impl Burden {
    /// A burden of `grams` on top of equipment and `Inventory`.
    pub fn new(grams: u32) -> Self {
        Self { extra: grams, ..Self::default() }
    }

    /// What the whole load came to when the sheet was last refreshed.
    pub fn state(&self) -> BurdenState {
        self.state
    }
}

impl Upkeep for Arms {
    const SHAPES_SHEET: bool = true;
}

impl Upkeep for Attributes {
    const SHAPES_SHEET: bool = true;
}

impl Upkeep for Body {
    const SHAPES_SHEET: bool = true;
}

impl Upkeep for Skills {
    const SHAPES_SHEET: bool = true;
}

impl Upkeep for Burden {
    const SHAPES_SHEET: bool = true;
}
