//! What a duel tells of itself.

use crate::{
    base::Name,
    combat::{AttackCost, EffectEvent, Strike},
    life::{DeathCause, Wounded},
};

/// One of a duel's two fighters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Side {
    /// The one named first.
    A,
    /// The one named second.
    B,
}

impl Side {
    /// Its place in a pair: 0 or 1.
    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }

    /// Its opponent.
    #[inline]
    pub fn other(self) -> Self {
        if self == Self::A { Self::B } else { Self::A }
    }
}

/// One step of a fight. In a game, each is one run of the combat schedule.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum DuelEvent<'a> {
    /// An attack on the other side, and its harm.
    #[non_exhaustive]
    Attack {
        /// Who attacked.
        side: Side,
        /// When it landed, in action points since the fight began.
        at: u64,
        /// The move that it was made with, if any.
        with_move: Option<Name>,
        /// What it took.
        cost: AttackCost,
        /// Its one or two strikes.
        strikes: &'a [Strike],
        /// What each strike did to Health and Pain.
        wounds: &'a [Wounded],
    },
    /// An effect on one side started, ended, harmed or healed.
    #[non_exhaustive]
    Effect {
        /// Who has the effect.
        side: Side,
        /// When, in action points since the fight began.
        at: u64,
        /// What it did.
        event: EffectEvent,
    },
    /// One side lost its poise or had its guard broken.
    #[non_exhaustive]
    Staggered {
        /// Who is staggered.
        side: Side,
        /// When, in action points since the fight began.
        at: u64,
    },
    /// The turn ended for both.
    #[non_exhaustive]
    TurnEnded {
        /// How many turns have ended, with this one.
        turn: u32,
    },
}

/// Why a fight ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The loser blacked out.
    Blackout,
    /// The loser died.
    Death(DeathCause),
    /// A draw: both went down at once, as when their stimulants wear off.
    BothDown,
    /// A draw: both still stood at the turn limit.
    TurnLimit,
}

/// The winner and the ending, given what has put each side down.
#[inline]
pub(super) fn verdict(down: [Option<Ending>; 2]) -> (Option<Side>, Ending) {
    match down {
        [None, Some(ending)] => (Some(Side::A), ending),
        [Some(ending), None] => (Some(Side::B), ending),
        [Some(_), Some(_)] => (None, Ending::BothDown),
        [None, None] => (None, Ending::TurnLimit),
    }
}

/// How a fight ended. Each pair is in the order of [`Side::index`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DuelResult {
    /// Who still stood; `None` in a draw.
    pub winner: Option<Side>,
    /// Why it ended.
    pub ending: Ending,
    /// How long it took, in action points.
    pub action_points: u64,
    /// The Health left, in points.
    pub health: [f32; 2],
    /// The Pain, in per cent; 0 for one who feels none.
    pub pain: [f32; 2],
    /// The stamina left.
    pub stamina: [u32; 2],
}
