//! A body plan as a designer writes it.

use std::{collections::BTreeMap, fmt::Write, ops::RangeInclusive};

use crate::{
    authored::{constants::Style, damage::DamageType},
    base::{NameList, Slot, derives::*},
};

choice! {
    /// What a part is for.
    pub enum Role {
        /// Nothing but the natural weapons on it, as with a tail.
        Other,
        /// Life. It is never disabled, and a rule lets its ruin kill.
        Vital,
        /// Holding and blocking. The first two arms of a plan are its right and left hands.
        Arm,
        /// Dodging and walking.
        Leg,
        /// Flight. With no usable wing, a winged creature walks.
        Wing,
    }
}

tunable! {
    /// One part of a [`BodyPlan`], or several that are alike.
    pub struct PartPlan {
        /// Its share of the body's volume, against the sum of all parts' shares.
        pub share: f64 = 1.0, 0.001..=1e6, "shares";
        /// How tough it is, which with endurance gives its own resistance. A human's torso has 250.
        pub toughness: u32 = 100, 0..=100_000, "";
        /// What it multiplies Pain by, in place of the rules' factor for a head, a torso or a limb.
        pub pain: Option<f64> = None, 0.0..=10.0, "";
        /// What it is for.
        pub role: Role = Role::Other;
        /// How many there are, each with that share. Several are named "leg 1", "leg 2" and so on.
        pub count: u32 = 1, 1..=BodyPlan::MOST_PARTS, "";
    } with {
        /// What it is called.
        pub name: String,
        /// The slots whose items cover it.
        pub slots: Vec<Slot>,
    }
}

impl PartPlan {
    /// One part with `share` shares of the volume, which nothing covers.
    pub fn new(name: impl Into<String>, role: Role, share: f64) -> Self {
        Self { name: name.into(), role, share, ..Self::default() }
    }

    /// The same, `count` times over.
    #[must_use]
    pub fn times(self, count: u32) -> Self {
        Self { count, ..self }
    }

    /// The name of each of them.
    pub(crate) fn names(&self) -> impl Iterator<Item = String> {
        self.numbers().map(|number| self.name_of(number, &mut String::new()).to_owned())
    }

    pub(super) fn numbers(&self) -> RangeInclusive<u32> {
        1..=self.count.min(BodyPlan::MOST_PARTS)
    }

    /// The name of the one with this `number`, which is written in `buffer` if there are several.
    pub(super) fn name_of<'a>(&'a self, number: u32, buffer: &'a mut String) -> &'a str {
        if self.count == 1 {
            return &self.name;
        }
        buffer.clone_from(&self.name);
        // Writing to a string cannot fail.
        _ = write!(buffer, " {number}");
        buffer
    }
}

tunable! {
    /// Teeth, claws or hooves.
    pub struct NaturalWeapon {
        /// How it strikes, which decides its formulas and its skill.
        pub style: Style = Style::Bite;
        /// How hard it is, which scales its damage. A wolf's bite has 600; at 0 it never strikes.
        pub base: u32 = 300, 0..=1_000_000, "";
        /// Whether it strikes only in an attack that names it.
        pub when_asked: bool = false;
        /// Divides the time of its strikes.
        pub speed: f64 = 1.0, 0.01..=100.0, "";
    } with {
        /// The part that it is on, and is lost with. Of several alike, one that is usable is enough.
        pub part: Option<String>,
        /// The type of its damage, if that is not "physical".
        pub damage_type: Option<DamageType>,
        /// The effects that start on one whom it wounds.
        pub on_wound: NameList,
    }
}

impl NaturalWeapon {
    /// A weapon of a style and a base strength, on no one part.
    pub fn new(style: Style, base: u32) -> Self {
        Self { style, base, ..Self::default() }
    }

    /// The same on the part called `part`.
    #[must_use]
    pub fn on(self, part: impl Into<String>) -> Self {
        Self { part: Some(part.into()), ..self }
    }
}

/// The parts and natural weapons of a kind of creature. A `Body` names its plan.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct BodyPlan {
    /// Its parts. Of two that are equally weak, a strike tries the earlier first.
    pub parts: Vec<PartPlan>,
    /// Its natural weapons, by name.
    pub weapons: BTreeMap<String, NaturalWeapon>,
}

impl BodyPlan {
    /// The name of the default plan, whose figures are rules. It cannot be defined anew.
    pub const HUMANOID: &str = "humanoid";
    /// The most parts that a plan can have, each of a `count` counted.
    pub const MOST_PARTS: u32 = 32;

    /// The same with one more part.
    #[must_use]
    pub fn with_part(mut self, part: PartPlan) -> Self {
        self.parts.push(part);
        self
    }

    /// The same with a natural weapon, in place of any of that name.
    #[must_use]
    pub fn with_weapon(mut self, name: impl Into<String>, weapon: NaturalWeapon) -> Self {
        self.weapons.insert(name.into(), weapon);
        self
    }
}
