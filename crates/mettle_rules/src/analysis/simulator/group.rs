//! A fight between two groups, ready to be played with any seed.

use std::{iter::repeat_with, ops::Range};

use super::{GroupEvent, GroupResult, contender::Entrant, field::Field};
use crate::{
    base::{Generator, Roll, Tunable},
    combat::{FighterSpec, RuleSet},
};

/// Two groups of fighters, ready to fight any number of times.
///
/// A fighter with `tactics` is played by them, as in a game, on open and level ground. It knows
/// where its foes are from the start.
///
/// Any other goes as one does in a game that writes `Swing` for it in every tick, blow for blow. It
/// picks among its `moves` at random, plays out each combo, and charges fully. It is always in reach
/// and in front of its target, and strikes no other. The first of a side starts on the first of the
/// other, the second on the second, and so on round. Each then takes the next who stands.
///
/// One who blacks out stays out. The fight is over when a whole side is down, or when it cannot end.
///
/// ```
/// use mettle_rules::duel::{FighterSpec, GroupFight, RuleSet, Side};
///
/// let human = FighterSpec::default();
/// let fight = GroupFight::new(&RuleSet::action(), [&human; 3], [&human]).unwrap();
/// assert_eq!(fight.fight(7).winner, Some(Side::A));
/// ```
#[derive(Clone, Debug)]
pub struct GroupFight {
    rules: RuleSet,
    fighters: Vec<Entrant>,
    /// The numbers of each side's fighters.
    sides: [Range<usize>; 2],
    turn_limit: u32,
}

impl GroupFight {
    /// The turns after which a fight is a draw, unless [set](Self::with_turn_limit).
    pub const DEFAULT_TURN_LIMIT: u32 = 1000;

    /// A fight of `a` against `b`; `None` if either is empty. Senseless values are clamped, as in a game.
    pub fn new<'a>(
        rules: &RuleSet,
        a: impl IntoIterator<Item = &'a FighterSpec>,
        b: impl IntoIterator<Item = &'a FighterSpec>,
    ) -> Option<Self> {
        let (a, b) = (Vec::from_iter(a), Vec::from_iter(b));
        (!a.is_empty() && !b.is_empty()).then(|| Self::between(rules, &a, &b))
    }

    pub(super) fn between(rules: &RuleSet, a: &[&FighterSpec], b: &[&FighterSpec]) -> Self {
        let rules = rules.clone().with(|rules| drop(rules.repair()));
        let fighters = Vec::from_iter(a.iter().chain(b).map(|spec| Entrant::new(&rules, spec)));
        let sides = [0..a.len(), a.len()..fighters.len()];
        Self { rules, fighters, sides, turn_limit: Self::DEFAULT_TURN_LIMIT }
    }

    /// The same fight, drawn once `turns` turns have ended.
    #[must_use]
    pub fn with_turn_limit(mut self, turns: u32) -> Self {
        self.turn_limit = turns;
        self
    }

    /// The seeds with which [`Dice::seeded`](crate::dice::Dice::seeded) gives each fighter the rolls
    /// of the fight that `seed` names.
    pub fn dice_seeds(&self, seed: u64) -> Vec<u64> {
        dice_seeds(seed).take(self.fighters.len()).collect()
    }

    /// The fight that `seed` names. It is the same on every platform.
    pub fn fight(&self, seed: u64) -> GroupResult {
        self.fight_with(seed, |_| {})
    }

    /// [`fight`](Self::fight), handing each step to `watch`.
    pub fn fight_with(&self, seed: u64, mut watch: impl FnMut(GroupEvent)) -> GroupResult {
        let entrants = self.fighters.iter().zip(dice_seeds(seed));
        Field::new(&self.rules, &self.sides, entrants).play(self.turn_limit, &mut watch)
    }
}

/// The seed of each fighter's dice, in the order of their numbers.
fn dice_seeds(seed: u64) -> impl Iterator<Item = u64> {
    let mut lots = Generator::new(seed);
    repeat_with(move || lots.below(u64::MAX))
}
