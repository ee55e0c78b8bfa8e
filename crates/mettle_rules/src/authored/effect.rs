//! An effect as a designer writes it.

use std::{collections::BTreeMap, sync::LazyLock};

use super::{
    damage::{DamageType, Resistances},
    modifier::Modifier,
};
use crate::base::{Name, NameList, Repair, Shared, Validate, derives::*};

/// The effects that every game has.
pub(crate) static BUILT_IN_EFFECTS: LazyLock<BTreeMap<&str, Shared<Effect>>> =
    LazyLock::new(|| {
        let harm = Harming { per_second: 0.3, damage_type: "poison".into() };
        [(Name::new("venom").text(), Shared::new(Effect { harm, ..Effect::lasting(50.0) }))].into()
    });

tunable! {
    /// What a potion, a ring, an oil, a poison or a stun does while it lasts. It never writes to an
    /// authored value.
    ///
    /// ```
    /// # use mettle_rules::{definitions::Definitions, effects::Effect, tunable::Tunable};
    /// let might = Effect::lasting(30.0).with(|might| might.add.strength = 6.0);
    /// assert!(Definitions::default().define_effect("might", might).is_ok());
    /// ```
    pub struct Effect {
        /// How long it lasts. Without this it lasts until it is removed, or while it is worn.
        pub seconds: Option<f64> = None, 0.001..=1e9, "s";
        /// How many can add up. Its sums, factors, harm and healing count for each.
        pub stacks: u32 = 1, 1..=Effect::MOST_STACKS, "";
        /// What it adds. All sums come before all factors.
        pub add: Sums = Sums::default();
        /// What it multiplies.
        pub multiply: Factors = Factors::default();
        /// The harm that it does, which neither armour nor Quen stops.
        pub harm: Harming = Harming::default();
        /// The Health that it restores.
        pub heal: Healing = Healing::default();
        /// How it changes the bearing of Pain.
        pub pain: Modifier = Modifier::default();
        /// The conditions that it brings.
        pub conditions: Imposed = Imposed::default();
    } with {
        /// The resistances that it gives.
        pub resistances: Resistances,
        /// The type that it gives to the strikes of its creature, or of its item.
        pub damage_type: Option<DamageType>,
        /// The effects that the wounds dealt by its creature, or by its item, start.
        pub on_wound: NameList,
        /// The effect that starts in its place once it has all its stacks.
        pub becomes: Option<Name>,
    }
}

impl Effect {
    pub(crate) const MOST_STACKS: u32 = 1000;

    /// An effect of so many seconds, which does nothing until a field is set.
    pub fn lasting(seconds: f64) -> Self {
        Self { seconds: Some(seconds), ..Self::default() }
    }

    /// Whether it harms or heals over time.
    pub(crate) fn beats(&self) -> bool {
        self.harm.per_second > 0.0 || self.heal.per_second > 0.0
    }

    /// Whether it makes helpless for a time.
    pub(crate) fn stuns(&self) -> bool {
        self.conditions.helpless && self.seconds.is_some()
    }

    pub(crate) fn shapes_sheet(&self) -> bool {
        self.add != Sums::default()
            || self.multiply != Factors::default()
            || !self.resistances.is_none()
            || self.damage_type.is_some()
            || !self.on_wound.is_empty()
    }
}

impl Validate for Effect {
    fn rest_is_sound(&self) -> bool {
        self.resistances.rest_is_sound()
    }

    fn mend_rest(&mut self) -> Vec<Repair> {
        self.resistances.mend_rest()
    }
}

tunable! {
    /// What an [`Effect`] adds. A negative number takes away.
    pub struct Sums {
        /// Added to both arms' strength.
        pub strength: f64 = 0.0, -1e6..=1e6, "";
        /// Added to both arms' dexterity.
        pub dexterity: f64 = 0.0, -1e6..=1e6, "";
        /// Added to perception.
        pub perception: f64 = 0.0, -1e6..=1e6, "";
        /// Added to agility.
        pub agility: f64 = 0.0, -1e6..=1e6, "";
        /// Added to endurance.
        pub endurance: f64 = 0.0, -1e6..=1e6, "";
        /// Added to leg strength.
        pub leg_strength: f64 = 0.0, -1e6..=1e6, "";
        /// Added to maximum Health.
        pub max_health: f64 = 0.0, -1e6..=1e6, "Health";
        /// Added to the damage of each strike.
        pub damage: f64 = 0.0, -1e6..=1e6, "Health";
        /// Added to the speed of strikes and of walking, which is otherwise 1.
        pub speed: f64 = 0.0, -1e6..=1e6, "";
        /// Added to the to-hit value of each strike.
        pub to_hit: f64 = 0.0, -1e6..=1e6, "";
        /// Added to the dodge value.
        pub dodge: f64 = 0.0, -1e6..=1e6, "";
    }
}

tunable! {
    /// What an [`Effect`] multiplies.
    pub struct Factors {
        /// Multiplies both arms' strength.
        pub strength: f64 = 1.0, 0.0..=1000.0, "";
        /// Multiplies both arms' dexterity.
        pub dexterity: f64 = 1.0, 0.0..=1000.0, "";
        /// Multiplies perception.
        pub perception: f64 = 1.0, 0.0..=1000.0, "";
        /// Multiplies agility.
        pub agility: f64 = 1.0, 0.0..=1000.0, "";
        /// Multiplies endurance.
        pub endurance: f64 = 1.0, 0.0..=1000.0, "";
        /// Multiplies leg strength.
        pub leg_strength: f64 = 1.0, 0.0..=1000.0, "";
        /// Multiplies maximum Health.
        pub max_health: f64 = 1.0, 0.0..=1000.0, "";
        /// Multiplies the damage of each strike.
        pub damage: f64 = 1.0, 0.0..=1000.0, "";
        /// Multiplies the speed of strikes and of walking.
        pub speed: f64 = 1.0, 0.0..=1000.0, "";
        /// Multiplies the to-hit value of each strike.
        pub to_hit: f64 = 1.0, 0.0..=1000.0, "";
        /// Multiplies the dodge value.
        pub dodge: f64 = 1.0, 0.0..=1000.0, "";
    }
}

/// One of the values that effects change, as the way to an effect's sum and factor for it.
#[derive(Clone, Copy)]
pub(crate) struct Stat(pub fn(&Effect) -> (f64, f64));

macro_rules! stats {
    ($($constant:ident $field:ident),+) => {
        impl Stat {
            $(pub const $constant: Self = Self(|it| (it.add.$field, it.multiply.$field));)+
        }
    };
}
stats!(STRENGTH strength, DEXTERITY dexterity, PERCEPTION perception, AGILITY agility);
stats!(ENDURANCE endurance, LEG_STRENGTH leg_strength, MAX_HEALTH max_health);
stats!(DAMAGE damage, SPEED speed, TO_HIT to_hit, DODGE dodge);

tunable! {
    /// The harm of an [`Effect`].
    pub struct Harming {
        /// How much it harms. That is dealt once a turn, and for the last part of one.
        pub per_second: f64 = 0.0, 0.0..=1e6, "Health a second";
    } with {
        /// Its type. One who is immune to that does not catch the effect.
        pub damage_type: DamageType,
    }
}

tunable! {
    /// The healing of an [`Effect`].
    pub struct Healing {
        /// How much it heals. That is given once a turn, and for the last part of one.
        pub per_second: f64 = 0.0, 0.0..=1e6, "Health a second";
    }
}

tunable! {
    /// The conditions that an [`Effect`] brings.
    pub struct Imposed {
        /// Its creature strikes less accurately.
        pub confused: bool = false;
        /// Its creature cannot attack, dodge, block or use anything.
        pub helpless: bool = false;
    }
}
