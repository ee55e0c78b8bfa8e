//! What a fight tells of itself. Fighters are numbered from 0: side A's first, and then B's.

use crate::{
    base::Name,
    combat::{AttackCost, AttackOptions, Choice, EffectEvent, Outcome, Strike},
    life::{DeathCause, Wounded},
};

/// One of a fight's two sides.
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
    pub fn index(self) -> usize {
        self as usize
    }

    /// Its opponent.
    pub fn other(self) -> Self {
        if self == Self::A { Self::B } else { Self::A }
    }
}

/// Why a fight ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The loser blacked out.
    Blackout,
    /// The loser died.
    Death(DeathCause),
    /// A draw: both sides went down in one tick.
    BothDown,
    /// A draw: both still stood at the turn limit.
    TurnLimit,
    /// A draw: nothing that either side has can wound the other.
    NoHarm,
    /// A draw: for long, neither side has got near enough to attack.
    OutOfReach,
}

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
    /// What its move multiplies the loss of poise by.
    pub(super) impact: f32,
    cost: AttackCost,
    strikes: [Strike; 2],
    wounds: [Wounded; 2],
    count: usize,
}

impl GroupAttack {
    pub(super) fn new(attacker: usize, target: usize, options: &AttackOptions) -> Self {
        let (cost, strikes, wounds) = Default::default();
        let &AttackOptions { with_move, impact, .. } = options;
        Self { attacker, target, with_move, impact, cost, strikes, wounds, count: 0 }
    }

    pub(super) fn add(&mut self, strike: &Strike, cost: AttackCost) {
        self.cost = cost;
        self.strikes[self.count] = *strike;
        self.count += 1;
    }

    /// Notes the wound that each strike which hit has dealt.
    pub(super) fn deal(&mut self, mut suffer: impl FnMut(&Strike) -> Wounded) {
        for (wound, strike) in self.wounds.iter_mut().zip(&self.strikes[..self.count]) {
            if strike.outcome == Outcome::Hit {
                *wound = suffer(strike);
            }
        }
    }

    /// What it took.
    pub fn cost(&self) -> AttackCost {
        self.cost
    }

    /// Its one or two strikes.
    pub fn strikes(&self) -> &[Strike] {
        &self.strikes[..self.count]
    }

    /// What each strike did to Health and Pain.
    pub fn wounds(&self) -> &[Wounded] {
        &self.wounds[..self.count]
    }
}

/// One step of a group fight. Each `tick` counts a game's combat ticks from 1, and each `at` is the
/// end of that tick in action points since the fight began.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum GroupEvent<'a> {
    /// All the attacks of one tick.
    #[non_exhaustive]
    Attacks {
        /// In which tick.
        tick: u64,
        /// When they landed.
        at: u64,
        /// The attacks, in the order in which they were rolled.
        attacks: &'a [GroupAttack],
    },
    /// A fighter's tactics decided on a move, or on an answer to a blow.
    #[non_exhaustive]
    Chose {
        /// Its number.
        fighter: usize,
        /// In which tick.
        tick: u64,
        /// When.
        at: u64,
        /// What, and why.
        choice: Choice,
    },
    /// A move that does not strike became active, such as a roll, a drink or a shot.
    #[non_exhaustive]
    Moved {
        /// The number of the fighter who made it.
        fighter: usize,
        /// In which tick.
        tick: u64,
        /// When.
        at: u64,
        /// Which move.
        with_move: Name,
    },
    /// A move's blast met a fighter.
    #[non_exhaustive]
    Blasted {
        /// The number of the fighter who set it off.
        attacker: usize,
        /// The number of the one whom it met.
        target: usize,
        /// In which tick.
        tick: u64,
        /// When.
        at: u64,
        /// Its kind.
        blast: Name,
        /// What it did to Health and Pain.
        wound: Wounded,
    },
    /// An effect started, ended, harmed or healed.
    #[non_exhaustive]
    Effect {
        /// The number of the fighter who has it.
        fighter: usize,
        /// In which tick.
        tick: u64,
        /// When.
        at: u64,
        /// What it did.
        event: EffectEvent,
    },
    /// A fighter lost its poise, was parried or had its guard broken.
    #[non_exhaustive]
    Staggered {
        /// Its number.
        fighter: usize,
        /// In which tick.
        tick: u64,
        /// When.
        at: u64,
    },
    /// A fighter is out of the fight for good.
    #[non_exhaustive]
    Down {
        /// Its number.
        fighter: usize,
        /// In which tick.
        tick: u64,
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
    /// How many ticks it took.
    pub ticks: u64,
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
