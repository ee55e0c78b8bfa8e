//! What a group fight tells of itself. Fighters are numbered from 0: side A's first, and then B's.

use super::{Ending, Side, blow::Blow};
use crate::{
    base::Name,
    combat::{AttackCost, EffectEvent, Strike},
    life::Wounded,
};

/// One attack in a group fight, and its harm.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroupAttack {
    /// The number of the fighter who attacked.
    pub attacker: usize,
    /// The number of its target.
    pub target: usize,
    /// The move that it was made with, if any.
    pub with_move: Option<Name>,
    pub(super) blow: Blow,
}

impl GroupAttack {
    /// What it took.
    pub fn cost(&self) -> AttackCost {
        self.blow.cost
    }

    /// Its one or two strikes.
    pub fn strikes(&self) -> &[Strike] {
        self.blow.strikes()
    }

    /// What each strike did to Health and Pain.
    pub fn wounds(&self) -> &[Wounded] {
        self.blow.wounds()
    }
}

/// One step of a group fight. Each `at` is in action points since the fight began.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum GroupEvent<'a> {
    /// All the attacks of one instant. In a game, they are asked for in this order, in one tick.
    #[non_exhaustive]
    Attacks {
        /// When they landed.
        at: u64,
        /// The attacks, in the order of their attackers.
        attacks: &'a [GroupAttack],
    },
    /// An effect started, ended, harmed or healed.
    #[non_exhaustive]
    Effect {
        /// The number of the fighter who has it.
        fighter: usize,
        /// When.
        at: u64,
        /// What it did.
        event: EffectEvent,
    },
    /// A fighter lost its poise or had its guard broken.
    #[non_exhaustive]
    Staggered {
        /// Its number.
        fighter: usize,
        /// When.
        at: u64,
    },
    /// A fighter is out of the fight for good.
    #[non_exhaustive]
    Down {
        /// Its number.
        fighter: usize,
        /// When.
        at: u64,
        /// Whether it blacked out or died.
        cause: Ending,
    },
    /// The turn ended for all.
    #[non_exhaustive]
    TurnEnded {
        /// How many turns have ended, with this one.
        turn: u32,
    },
}

/// How a group fight ended. Each list is in the order of the fighters' numbers.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroupResult {
    /// The side of which someone still stood; `None` in a draw.
    pub winner: Option<Side>,
    /// What put the last of the losers down, or why it is a draw.
    pub ending: Ending,
    /// How long it took, in action points.
    pub action_points: u64,
    /// Whether each still stood.
    pub standing: Vec<bool>,
    /// The Health left, in points.
    pub health: Vec<f32>,
    /// The Pain, in per cent; 0 for one who feels none.
    pub pain: Vec<f32>,
    /// The stamina left.
    pub stamina: Vec<u32>,
}
