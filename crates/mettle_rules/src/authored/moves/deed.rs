//! What a move does.

use std::fmt;

use crate::base::{FieldInfo, Name, Repair, derives::*, mended};

/// One thing that happens as a move becomes active. It displays as a file writes it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect), type_path = "bevy_mettle")]
#[non_exhaustive]
pub enum Deed {
    /// It strikes what is in its arc. While it stays active, it strikes each newcomer once.
    Strike,
    /// It casts a whole shield, in place of any that the fighter has.
    Quen {
        /// What the shield can take, in points of Health.
        capacity: f32,
        /// How long the shield lasts. Without this it lasts until it breaks.
        seconds: Option<f32>,
    },
    /// The fighter takes a dose of this medicine from its inventory.
    Dose(Name),
    /// This effect starts on the fighter.
    Effect(Name),
    /// The plugin spawns and flies a missile of this kind.
    Missile(Name),
    /// A blast of this kind goes off at the fighter, who is spared.
    Blast(Name),
}

impl Deed {
    pub(crate) const CAPACITY: FieldInfo = field_info!(capacity, "", 0.0..=1e9, "Health");
    pub(crate) const SECONDS: FieldInfo = field_info!(seconds, "", 0.001..=1e9, "s");

    pub(super) fn repair(&mut self) -> Vec<Repair> {
        let Self::Quen { capacity, seconds } = self else { return Vec::new() };
        let of_seconds = seconds.as_mut().map(|seconds| mended(seconds, &Self::SECONDS));
        [mended(capacity, &Self::CAPACITY), of_seconds.unwrap_or_default()].concat()
    }
}

impl fmt::Display for Deed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Strike => write!(f, "Strike"),
            Self::Quen { capacity, seconds: None } => write!(f, "Quen(capacity: {capacity})"),
            Self::Quen { capacity, seconds: Some(seconds) } => {
                write!(f, "Quen(capacity: {capacity}, seconds: {seconds})")
            }
            Self::Dose(name) => write!(f, "Dose({:?})", name.text()),
            Self::Effect(name) => write!(f, "Effect({:?})", name.text()),
            Self::Missile(name) => write!(f, "Missile({:?})", name.text()),
            Self::Blast(name) => write!(f, "Blast({:?})", name.text()),
        }
    }
}
