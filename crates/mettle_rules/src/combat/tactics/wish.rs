//! What a fighter wants to do, and why.

use std::fmt;

use glam::{Vec2, Vec3};

use crate::{
    base::{Name, derives::*},
    combat::timeline::{Hold, SwingOrder},
};

/// The buttons and the stick of one who fights by itself, until its next thought.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wish {
    /// How it walks, in m/s.
    pub velocity: Vec2,
    /// The way that it turns to, of length 1; `None` to stay as it is.
    pub facing: Option<Vec2>,
    /// Whether its guard is up.
    pub guard: bool,
    /// A move that it asks for now.
    pub ask: Option<Ask>,
    /// Whether it lets go of the move that it holds.
    pub release: bool,
    /// A new way for the move that it is in to shoot.
    pub aim: Option<Vec3>,
    /// What it has just decided on, if anything.
    pub choice: Option<Choice>,
}

/// A request for a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ask {
    /// The move; `None` for a plain attack.
    pub with_move: Option<Name>,
    /// Whether it is charged.
    pub held: bool,
    /// The way that it travels or shoots, of length 1, if that is not ahead.
    pub toward: Option<Vec3>,
}

impl Ask {
    pub(crate) fn order(self) -> SwingOrder {
        let hold = if self.held { Hold::Held } else { Hold::Tapped };
        let mut order = SwingOrder { hold, toward: self.toward, ..SwingOrder::default() };
        order.options.with_move = self.with_move;
        order
    }
}

/// Something that a fighter's `Tactics` have decided on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Choice {
    /// The move; `None` for a plain attack, a parry, a guard or a step.
    pub with_move: Option<Name>,
    /// Why.
    pub why: Why,
}

/// Why a fighter's `Tactics` chose as they did. It displays as a clause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Why {
    /// The move would reach.
    InReach,
    /// The move's `when` holds.
    Condition,
    /// The move harms nobody, and nothing speaks against it.
    Ready,
    /// It had saved an attack, and its foe is recovering or staggered.
    Opening,
    /// It had saved an attack, and no opening came.
    NoOpening,
    /// The move follows its last in a combo.
    Combo,
    /// It raises its guard to parry a blow.
    Parry,
    /// The move is invulnerable, and a blow is coming.
    Evade,
    /// It raises its guard to block a blow.
    Guard,
    /// It walks away from a blow.
    Step,
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::InReach => "it would reach",
            Self::Condition => "its `when` holds",
            Self::Ready => "it is ready",
            Self::Opening => "an opening",
            Self::NoOpening => "no opening came",
            Self::Combo => "a combo",
            Self::Parry => "to parry a blow",
            Self::Evade => "to evade a blow",
            Self::Guard => "to block a blow",
            Self::Step => "to step out of reach",
        })
    }
}
