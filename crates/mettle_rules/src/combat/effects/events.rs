//! What effects tell of themselves.

use crate::{
    authored::{Actor, DamageType},
    base::{Name, Refusal, derives::*},
};

/// Why an effect ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum EffectEnd {
    /// Its time ran out.
    Expired,
    /// It was removed on request.
    Removed,
    /// The item that gave it was taken off, or it is no longer among the creature's own.
    TakenOff,
    /// It was timed, and its creature died.
    Death,
    /// It had all its stacks, and gave way to the effect that it `becomes`.
    BuiltUp,
}

/// Something that an effect did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EffectEvent {
    /// It started, gained a stack or had its time restarted.
    Started {
        /// Which effect.
        name: Name,
        /// How many have added up now.
        stacks: u32,
        /// Whether it was in force already.
        renewed: bool,
        /// Who applied it.
        source: Option<Actor>,
    },
    /// It ended.
    Ended {
        /// Which effect.
        name: Name,
        /// Why.
        cause: EffectEnd,
    },
    /// Its harm is due. The caller deals that, through resistances but past the shield.
    Harms {
        /// Which effect.
        name: Name,
        /// How much, in points of Health.
        points: f32,
        /// Of which type.
        damage_type: DamageType,
        /// Who gets the credit.
        source: Option<Actor>,
    },
    /// Its healing is due. The caller gives that.
    Heals {
        /// Which effect.
        name: Name,
        /// How much, in points of Health.
        points: f32,
        /// Who gets the credit.
        source: Option<Actor>,
    },
    /// An effect of a wound, of a worn item or of the creature's own did not start.
    Failed {
        /// Which effect.
        name: Name,
        /// Why. `Immune` is no fault; `UnknownEffect` deserves a warning.
        reason: Refusal,
    },
}
