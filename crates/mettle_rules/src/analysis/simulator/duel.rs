//! A fight of one against one, told by sides.

use super::{Ending, GroupEvent, GroupFight, Side};
use crate::{
    base::Name,
    combat::{AttackCost, EffectEvent, FighterSpec, RuleSet, Strike},
    life::Wounded,
};

/// A [`GroupFight`] of one against one.
///
/// ```
/// use mettle_rules::duel::{Duel, FighterSpec, RuleSet, Side};
/// use mettle_rules::melee::Arms;
///
/// let (mut ogre, human) = (FighterSpec::default(), FighterSpec::default());
/// ogre.arms = Arms::both(200, 30);
/// let duel = Duel::new(&RuleSet::default(), &ogre, &human);
/// assert_eq!(duel.fight(7).winner, Some(Side::A));
/// ```
#[derive(Clone, Debug)]
pub struct Duel(GroupFight);

impl Duel {
    /// The turns after which a fight is a draw, unless [set](Self::with_turn_limit).
    pub const DEFAULT_TURN_LIMIT: u32 = GroupFight::DEFAULT_TURN_LIMIT;

    /// A duel of `a` against `b`. Senseless values are clamped, as in a game.
    pub fn new(rules: &RuleSet, a: &FighterSpec, b: &FighterSpec) -> Self {
        Self(GroupFight::between(rules, &[a], &[b]))
    }

    /// The same duel, drawn once `turns` turns have ended.
    #[must_use]
    pub fn with_turn_limit(self, turns: u32) -> Self {
        Self(self.0.with_turn_limit(turns))
    }

    /// The fight that `seed` names. It is the same on every platform.
    pub fn fight(&self, seed: u64) -> DuelResult {
        self.fight_with(seed, |_| {})
    }

    /// [`fight`](Self::fight), handing each step to `watch`.
    pub fn fight_with(&self, seed: u64, mut watch: impl FnMut(DuelEvent)) -> DuelResult {
        let side = |fighter: usize| [Side::A, Side::B][fighter];
        let result = self.0.fight_with(seed, |event| match event {
            GroupEvent::Attacks { at, attacks, .. } => attacks.iter().for_each(|attack| {
                watch(DuelEvent::Attack {
                    side: side(attack.attacker),
                    at,
                    with_move: attack.with_move,
                    cost: attack.cost(),
                    strikes: attack.strikes(),
                    wounds: attack.wounds(),
                });
            }),
            GroupEvent::Effect { fighter, at, event, .. } => {
                watch(DuelEvent::Effect { side: side(fighter), at, event });
            }
            GroupEvent::Staggered { fighter, at, .. } => {
                watch(DuelEvent::Staggered { side: side(fighter), at });
            }
            GroupEvent::TurnEnded { turn } => watch(DuelEvent::TurnEnded { turn }),
            GroupEvent::Down { .. } => {}
        });
        DuelResult {
            winner: result.winner,
            ending: result.ending,
            action_points: result.action_points,
            health: [result.health[0], result.health[1]],
            pain: [result.pain[0], result.pain[1]],
            stamina: [result.stamina[0], result.stamina[1]],
        }
    }
}

/// One step of a duel.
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
    /// One side lost its poise, was parried or had its guard broken.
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

/// How a duel ended. Each pair is in the order of [`Side::index`].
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
