//! Conditions on a fighter and its foe, for a move's `bonus` and its `when`.

use std::fmt;

use super::Phase;
use crate::base::{FieldInfo, Name, Repair, derives::*, mended};

/// Something that holds of a fighter, or does not. It displays as a file writes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Reflect),
    reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize),
    type_path = "bevy_mettle"
)]
#[non_exhaustive]
pub enum When {
    /// It has less than so many per cent of its Health.
    HealthBelow(f32),
    /// It has less than so many per cent of its stamina.
    StaminaBelow(f32),
    /// It has more than so many per cent of Pain.
    PainAbove(f32),
    /// This effect is on it.
    Has(Name),
    /// Its Quen has something left.
    Shielded,
    /// It is staggered.
    Staggered,
    /// Its guard is up.
    Guarding,
    /// It is in this phase of a move.
    In(Phase),
    /// It is within so many metres of its foe.
    Within(f32),
    /// It is in the arc at its foe's back.
    Behind,
    /// This holds of its foe.
    Foe(Box<When>),
    /// This does not hold.
    Not(Box<When>),
}

impl When {
    pub(crate) const PER_CENT: FieldInfo = field_info!(per_cent, "", 0.0..=1000.0, "%");
    pub(crate) const METRES: FieldInfo = field_info!(metres, "", 0.0..=1e6, "m");

    pub(super) fn repair(&mut self) -> Vec<Repair> {
        match self {
            Self::HealthBelow(share) | Self::StaminaBelow(share) | Self::PainAbove(share) => {
                mended(share, &Self::PER_CENT)
            }
            Self::Within(metres) => mended(metres, &Self::METRES),
            Self::Foe(inner) | Self::Not(inner) => inner.repair(),
            _ => Vec::new(),
        }
    }
}

impl fmt::Display for When {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::HealthBelow(share) => write!(f, "HealthBelow({share})"),
            Self::StaminaBelow(share) => write!(f, "StaminaBelow({share})"),
            Self::PainAbove(share) => write!(f, "PainAbove({share})"),
            Self::Within(metres) => write!(f, "Within({metres})"),
            Self::Has(name) => write!(f, "Has({:?})", name.text()),
            Self::Foe(inner) => write!(f, "Foe({inner})"),
            Self::Not(inner) => write!(f, "Not({inner})"),
            plain => write!(f, "{plain:?}"),
        }
    }
}

tunable! {
    /// More damage for a backstab or a riposte.
    pub struct Bonus {
        /// Multiplies the damage.
        pub damage: f32 = 1.0, 0.0..=1000.0, "";
    } with {
        /// All that must hold of the attacker as it strikes. Its target is its foe.
        pub when: Vec<When>,
    }
}

impl Bonus {
    /// A factor on `damage` that counts `when` all of those hold.
    pub fn new(when: impl Into<Vec<When>>, damage: f32) -> Self {
        Self { when: when.into(), damage }
    }
}
