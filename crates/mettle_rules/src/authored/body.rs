//! A fighter's arms, attributes, body and burden.

use std::{borrow::Cow, collections::BTreeMap};

use super::{
    constants::BurdenState,
    plan::{BodyPlan, NaturalWeapon},
};
use crate::base::{Limb, Repair, Shapes, Tunable, Validate, derives::*, titled};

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
        /// Raises damage, and lets the arm use heavier items.
        pub strength: u32 = 10, 1..=1000, "";
        /// Raises the chance to hit, and the speed of strikes.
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
    ///
    /// ```
    /// # use mettle_rules::melee::*;
    /// let mut arms = Arms::both(15, 12);
    /// arms.left.state = LimbState::Missing;
    /// ```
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
    ///
    /// ```
    /// # use mettle_rules::{melee::Attributes, tunable::Tunable};
    /// let nimble = Attributes::all(12).with(|attributes| attributes.agility = 20);
    /// ```
    pub struct Attributes: Component {
        /// Raises the chance to hit.
        pub perception: u32 = 10, 1..=1000, "";
        /// Raises the chance to dodge.
        pub agility: u32 = 10, 1..=1000, "";
        /// Raises stamina and the body's own resistance.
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
    /// A fighter's size and shape.
    ///
    /// ```
    /// # use mettle_rules::{melee::Body, tunable::Tunable};
    /// let giant = Body::default().with(|body| (body.size, body.volume) = (300, 400_000));
    /// let boar = Body::of_plan("quadruped").with(|body| (body.size, body.hide) = (90, 2));
    /// ```
    pub struct Body: Component {
        /// Its height. The larger dodge less and reach farther.
        pub size: u32 = 175, 1..=100_000, "cm";
        /// The volume of the whole body, which its parts share. Only a humanoid needs as much as 8000.
        pub volume: u32 = 80_000, 8000..=1_000_000_000, "cm³", or 1..=1_000_000_000, if Body::is_beast;
        /// The hardness of its fists, which raises the damage of a punch.
        pub unarmed_strength: u32 = 150, 0..=100_000, "";
        /// Whether it is in flight, which helps it dodge.
        pub flying: bool = false;
        /// Whether it has a head to be struck on.
        pub head: bool = true;
        /// Whether it has a groin to be struck on.
        pub groin: bool = true;
        /// The right leg, or the first of its plan.
        pub right_leg: LimbState = LimbState::Usable;
        /// The left leg, or the second of its plan.
        pub left_leg: LimbState = LimbState::Usable;
        /// Fur, scales or a shell, which adds to the resistance of every part.
        pub hide: u32 = 0, 0..=1_000_000, "";
    } with {
        /// The name of its body plan: a built-in one, or one in the game's `Definitions`.
        pub plan: Cow<'static, str> = BodyPlan::HUMANOID.into(),
        /// Its own natural weapons, by name. They add to its plan's, and replace those of the same name.
        pub weapons: BTreeMap<String, NaturalWeapon>,
    }
}

impl Body {
    /// A body of a human's size, on the plan called `plan`.
    pub fn of_plan(plan: impl Into<Cow<'static, str>>) -> Self {
        Self { plan: plan.into(), ..Self::default() }
    }

    /// The same with a natural weapon of its own, in place of any of that name.
    #[must_use]
    pub fn with_weapon(mut self, name: impl Into<String>, weapon: NaturalWeapon) -> Self {
        self.weapons.insert(name.into(), weapon);
        self
    }

    /// Whether its plan is any other than the humanoid's.
    pub(crate) fn is_beast(&self) -> bool {
        self.plan != BodyPlan::HUMANOID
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

impl Validate for Arms {
    const SHAPES: Shapes = Shapes::TheSheet;
}

impl Validate for Attributes {
    const SHAPES: Shapes = Shapes::TheSheet;
}

impl Validate for Body {
    const SHAPES: Shapes = Shapes::TheSheet;

    fn rest_is_sound(&self) -> bool {
        self.weapons.values().all(NaturalWeapon::is_sensible)
    }

    fn mend_rest(&mut self) -> Vec<Repair> {
        titled("NaturalWeapon", self.weapons.values_mut().flat_map(Tunable::repair).collect())
    }
}

impl Validate for Burden {
    const SHAPES: Shapes = Shapes::TheSheet;
}
