//! All that takes a fighter's time, by name: a blow, a roll, a cast, a drink, a shot.

mod built_in;
mod deed;
mod when;

use std::ops::Deref;

pub(crate) use built_in::BUILT_IN_MOVES;
pub use deed::Deed;
pub use when::{Bonus, When};

use super::damage::DamageType;
use crate::base::{
    BodyPart, Knobs, Limb, Name, NameList, Repair, Tunable, Validate, derives::*, titled,
};

choice! {
    /// A stretch of a move's time.
    pub enum Phase {
        /// Before it does anything. A move that is held to charge it is still in this phase.
        WindUp,
        /// What it does happens as this begins. It may have no length.
        Active,
        /// After it has done it.
        Recovery,
    }
}

choice! {
    /// How a body meets the ground.
    pub enum Landing {
        /// With no preparation.
        Plain,
        /// In a roll, which has its own heights.
        Roll,
    }
}

tunable! {
    /// A move's own times, which effects' `speed` scales.
    #[derive(Copy)]
    pub struct MoveSeconds {
        /// The length of its wind-up, in place of what its weapon gives.
        pub wind_up: Option<f64> = None, 0.0..=3600.0, "s";
        /// How long it goes on striking, travelling or being invulnerable.
        pub active: f64 = 0.0, 0.0..=3600.0, "s";
        /// The length of its recovery, in place of what its weapon gives.
        pub recovery: Option<f64> = None, 0.0..=3600.0, "s";
    }
}

impl MoveSeconds {
    /// All three times, in seconds.
    pub fn new(wind_up: f64, active: f64, recovery: f64) -> Self {
        Self { wind_up: Some(wind_up), active, recovery: Some(recovery) }
    }

    /// The sum of those that are stated.
    pub(crate) fn stated(&self) -> f64 {
        self.wind_up.unwrap_or(0.0) + self.active + self.recovery.unwrap_or(0.0)
    }
}

tunable! {
    /// What holding a move at the end of its wind-up gains.
    #[derive(Copy)]
    pub struct Charge {
        /// The longest that it can be held.
        pub seconds: f32 = 0.0, 0.0..=3600.0, "s";
        /// Multiplies its damage once it has been held that long. Until then the factor grows evenly.
        pub damage: f32 = 1.0, 0.0..=1000.0, "";
    }
}

tunable! {
    /// Something that a fighter does over time. Its factors multiply what the weapon gives.
    ///
    /// ```
    /// # use mettle_rules::{action::*, definitions::Definitions};
    /// let mut drink = Move::default();
    /// drink.seconds = MoveSeconds::new(0.8, 0.0, 0.5);
    /// drink.does = vec![Deed::Dose("flask".into())];
    /// assert!(Definitions::default().define_move("drink", drink).is_ok());
    /// ```
    pub struct Move {
        /// Multiplies the time before it lands.
        pub wind_up: f32 = 1.0, 0.01..=100.0, "";
        /// Multiplies the time after it lands.
        pub recovery: f32 = 1.0, 0.01..=100.0, "";
        /// Multiplies its damage, and that of its missiles and blasts.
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
        /// Its own times, in place of what its weapon and the factors give.
        pub seconds: MoveSeconds = MoveSeconds::default();
        /// The share of all stamina that it costs, in place of what its weapon does.
        pub effort: Option<f64> = None, 0.0..=100.0, "%";
        /// The time from its start until the same fighter can make it again.
        pub cooldown: f32 = 0.0, 0.0..=1e6, "s";
        /// It can start once this share of the last move's recovery has passed.
        pub cancel_from: Option<f64> = None, 0.0..=1.0, "";
        /// What holding it gains.
        pub charge: Charge = Charge::default();
        /// How far it carries the fighter while it is active. A negative length goes backward.
        pub travel: f32 = 0.0, -1000.0..=1000.0, "m";
        /// How a fall that ends during it is landed.
        pub landing: Landing = Landing::Plain;
        /// How often `Tactics` pick it, beside the other moves that they could make.
        pub weight: f32 = 1.0, 0.0..=1e6, "";
    } with {
        /// The one arm that strikes. With neither this nor a `weapon`, it is made as a plain attack is.
        pub arm: Option<Limb>,
        /// The natural weapon that strikes.
        pub weapon: Option<Name>,
        /// The part that it strikes, in place of one that the dice pick.
        pub part: Option<BodyPart>,
        /// The type of its damage, in place of its weapon's.
        pub damage_type: Option<DamageType>,
        /// The effects that start on one whom it wounds.
        pub on_wound: NameList,
        /// The move that follows if this one is asked for again during its recovery.
        pub then: Option<Name>,
        /// What happens as it becomes active, in order. By default it strikes.
        pub does: Vec<Deed> = vec![Deed::Strike],
        /// The phases in which strikes and missiles are dodged, and blasts, pushes and hazards pass.
        pub invulnerable: Vec<Phase>,
        /// The phases in which wounds take no poise, and pushes pass.
        pub unstoppable: Vec<Phase>,
        /// Factors on the damage of its strikes, each of which counts when its conditions hold.
        pub bonus: Vec<Bonus>,
        /// All that must hold for `Tactics` to pick it. This never binds a player.
        pub when: Vec<When>,
    }
}

impl Move {
    /// Whether it strikes with a weapon.
    pub fn strikes(&self) -> bool {
        self.does.contains(&Deed::Strike)
    }

    /// Whether it can harm another.
    #[doc(hidden)]
    pub fn harms(&self) -> bool {
        self.does
            .iter()
            .any(|deed| matches!(deed, Deed::Strike | Deed::Missile(_) | Deed::Blast(_)))
    }

    /// Whether it does nothing but get out of harm's way, as a roll does.
    pub(crate) fn only_evades(&self) -> bool {
        self.does.is_empty() && !self.invulnerable.is_empty()
    }

    /// The seconds of its three phases, with a weapon whose plain attack takes a second and lands
    /// after `share` of that.
    #[doc(hidden)]
    pub fn lengths(&self, share: f32) -> [f32; 3] {
        let (wind_up, recovery) = self.weapon_phases(share);
        let own = |seconds: Option<f64>| seconds.unwrap_or(0.0) as f32;
        let MoveSeconds { active, .. } = self.seconds;
        [wind_up + own(self.seconds.wind_up), active as f32, recovery + own(self.seconds.recovery)]
    }

    /// The wind-up and the recovery that its weapon times, as shares of the time of a plain attack
    /// that lands after `share` of it.
    pub(crate) fn weapon_phases(&self, share: f32) -> (f32, f32) {
        (
            self.seconds.wind_up.map_or(share * self.wind_up, |_| 0.0),
            self.seconds.recovery.map_or((1.0 - share) * self.recovery, |_| 0.0),
        )
    }
}

impl Validate for Move {
    fn mend_rest(&mut self) -> Vec<Repair> {
        let mut repairs = Vec::from_iter(self.does.iter_mut().flat_map(Deed::repair));
        repairs.extend(self.when.iter_mut().flat_map(When::repair));
        for bonus in &mut self.bonus {
            repairs.extend(titled("bonus", bonus.repair()));
            repairs.extend(bonus.when.iter_mut().flat_map(When::repair));
        }
        repairs
    }
}

/// The moves that a fighter knows. Its `Tactics` pick among them, and so does a simulated fight.
/// With none, it makes plain attacks. They never limit what the game asks for.
///
/// ```
/// # use mettle_rules::action::Moves;
/// assert_eq!(Moves::new(["light", "heavy"]).iter().count(), 2);
/// ```
#[apply(saved_whole!)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Moves(pub NameList);

impl Moves {
    /// Whether a fighter with these knows the move called `name`. Everyone knows the built-in blows.
    pub fn knows(self, name: Name) -> bool {
        let blows = BUILT_IN_MOVES.iter().filter(|(_, way)| way.strikes());
        self.0.iter().chain(blows.map(|(text, _)| Name::hashed(text))).any(|own| own == name)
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
