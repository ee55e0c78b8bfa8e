//! Named ways to attack.

use std::{collections::BTreeMap, ops::Deref, sync::LazyLock};

use super::damage::DamageType;
use crate::base::{Knobs, Limb, Name, NameList, Validate, derives::*};

/// The moves that every game has.
pub(crate) static BUILT_IN_MOVES: LazyLock<BTreeMap<&str, Move>> = LazyLock::new(|| {
    let timed = |wind_up, recovery| Move { wind_up, recovery, ..Move::default() };
    let narrow = |arc, other| Move { arc: Some(arc), targets: 1, ..other };
    let kick = Move { weapon: Some(Name::KICK), unblockable: true, ..timed(0.4, 0.5) };
    [
        ("light", Move { damage: 0.8, stamina: 0.7, impact: 0.75, ..timed(0.7, 0.8) }),
        ("heavy", Move { damage: 1.7, stamina: 1.6, impact: 1.5, ..timed(1.8, 1.3) }),
        ("thrust", narrow(30.0, Move { reach: 1.25, ..timed(0.9, 1.1) })),
        ("kick", narrow(60.0, Move { reach: 1.25, impact: 4.0, push: 4.0, ..kick })),
    ]
    .map(|(name, it)| (Name::new(name).text(), it))
    .into()
});

tunable! {
    /// A named way to attack. Its factors multiply what the weapon gives.
    ///
    /// ```
    /// # use mettle_rules::{action::Move, definitions::Definitions, tunable::Tunable};
    /// let slash = Move::default().with(|slash| (slash.wind_up, slash.then) = (0.5, Some("heavy".into())));
    /// assert!(Definitions::default().define_move("slash", slash).is_ok());
    /// ```
    pub struct Move {
        /// Multiplies the time before it lands.
        pub wind_up: f32 = 1.0, 0.01..=100.0, "";
        /// Multiplies the time after it lands.
        pub recovery: f32 = 1.0, 0.01..=100.0, "";
        /// Multiplies its damage.
        pub damage: f32 = 1.0, 0.0..=1000.0, "";
        /// Multiplies its cost in stamina.
        pub stamina: f32 = 1.0, 0.0..=1000.0, "";
        /// Multiplies its reach.
        pub reach: f32 = 1.0, 0.0..=100.0, "";
        /// The width of the arc that it covers, in place of the rules'.
        pub arc: Option<f64> = None, 0.0..=360.0, "°";
        /// How many it strikes at most, nearest first.
        pub targets: u32 = 1000, 1..=1000, "";
        /// Multiplies what its wounds take off poise.
        pub impact: f32 = 1.0, 0.0..=1000.0, "";
        /// The speed that it gives to one whose body it reaches.
        pub push: f32 = 0.0, 0.0..=1000.0, "m/s";
        /// Whether it cannot be blocked or parried.
        pub unblockable: bool = false;
    } with {
        /// The one arm that strikes. With neither this nor a `weapon`, it is made as a plain attack is.
        pub arm: Option<Limb>,
        /// The natural weapon that strikes.
        pub weapon: Option<Name>,
        /// The type of its damage, in place of its weapon's.
        pub damage_type: Option<DamageType>,
        /// The effects that start on one whom it wounds.
        pub on_wound: NameList,
        /// The move that follows if this one is asked for again during its recovery.
        pub then: Option<Name>,
    }
}

impl Move {
    /// Its wind-up and its recovery, as shares of the time of a plain attack that lands after `share` of it.
    pub(crate) fn phases(&self, share: f32) -> (f32, f32) {
        (share * self.wind_up, (1.0 - share) * self.recovery)
    }
}

impl Validate for Move {}

/// The moves that a fighter knows. A simulated fight picks among them, and so does the panel's chance
/// of winning. With none, it makes plain attacks. They never limit what the game asks for.
///
/// ```
/// # use mettle_rules::action::Moves;
/// assert_eq!(Moves::new(["light", "heavy"]).iter().count(), 2);
/// ```
#[apply(saved_whole!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moves(pub NameList);

impl Moves {
    /// Whether a fighter with these knows the move called `name`. Everyone knows the built-in ones.
    pub fn knows(self, name: Name) -> bool {
        self.0
            .iter()
            .chain(BUILT_IN_MOVES.keys().map(|text| Name::hashed(text)))
            .any(|own| own == name)
    }

    /// The moves of these names.
    pub fn new<T: Into<Name>>(names: impl IntoIterator<Item = T>) -> Self {
        Self(NameList::new(names))
    }
}

impl Deref for Moves {
    type Target = NameList;

    fn deref(&self) -> &NameList {
        &self.0
    }
}

impl Knobs for Moves {}
impl Validate for Moves {}
