//! The order of a fight's attacks and turns.

use super::{
    DuelEvent, DuelResult, Side, blow::Blow, duellist::Duellist, entrant::Entrant, report::verdict,
};
use crate::{
    base::{Generator, Roll, Tunable},
    combat::{FighterSpec, RuleSet},
};

/// Two fighters, ready to fight any number of times.
///
/// Each attacks without pause, and an attack lands once its action points have passed. Where both
/// land at once, a coin tossed at the start says whose comes first; effects come after both, and
/// then a turn's end.
/// The fight is over when one blacks out or dies. Nobody moves, takes medicine or casts Quen again.
/// Where the dice pick one of several natural weapons, each attack takes their mean time. A fighter
/// with `moves` picks one at random, and plays out its combo. Nobody parries.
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
pub struct Duel {
    rules: RuleSet,
    fighters: [Entrant; 2],
    turn_limit: u32,
}

impl Duel {
    /// The turns after which a fight is a draw, unless [set](Self::with_turn_limit).
    pub const DEFAULT_TURN_LIMIT: u32 = 1000;

    /// A duel of `a` against `b`. Senseless values are clamped, as in a game.
    pub fn new(rules: &RuleSet, a: &FighterSpec, b: &FighterSpec) -> Self {
        let rules = rules.clone().with(|rules| drop(rules.repair()));
        let fighters = [a, b].map(|spec| Entrant::new(&rules, spec));
        Self { rules, fighters, turn_limit: Self::DEFAULT_TURN_LIMIT }
    }

    /// The same duel, drawn once `turns` turns have ended.
    #[must_use]
    pub fn with_turn_limit(mut self, turns: u32) -> Self {
        self.turn_limit = turns;
        self
    }

    /// The seeds with which [`Dice::seeded`](crate::dice::Dice::seeded) gives A and B the rolls of
    /// the fight that `seed` names.
    pub fn dice_seeds(seed: u64) -> [u64; 2] {
        draw_lots(seed).0
    }

    /// The fight that `seed` names. It is the same on every platform.
    pub fn fight(&self, seed: u64) -> DuelResult {
        self.fight_with(seed, |_| {})
    }

    /// [`fight`](Self::fight), handing each step to `watch`.
    pub fn fight_with(&self, seed: u64, mut watch: impl FnMut(DuelEvent)) -> DuelResult {
        let (seeds, wins_ties) = draw_lots(seed);
        let mut dice = seeds.map(Generator::new);
        let [mut a, mut b] =
            [0, 1].map(|side| Duellist::new(&self.rules, &self.fighters[side], seeds[side]));
        let turn_length = u64::from(self.rules.melee.speed.action_points_per_turn);
        let (mut now, mut turn) = (0, 0);

        while a.down.is_none() && b.down.is_none() && turn < self.turn_limit {
            let a_first = (a.lands_at, wins_ties != Side::A) < (b.lands_at, wins_ties != Side::B);
            let (side, attacker, target) =
                if a_first { (Side::A, &mut a, &mut b) } else { (Side::B, &mut b, &mut a) };
            let turn_ends_at = (u64::from(turn) + 1) * turn_length;
            let due_at = attacker.due_at.min(target.due_at);
            let before =
                std::mem::replace(&mut now, attacker.lands_at.min(due_at).min(turn_ends_at));
            if self.rules.melee.stamina.smooth {
                attacker.breathe(before, now);
                target.breathe(before, now);
            }
            if attacker.lands_at == now {
                Self::attack(side, attacker, target, &mut dice[side.index()], &mut watch);
            } else if due_at == now {
                for (side, one) in [(Side::A, &mut a), (Side::B, &mut b)] {
                    one.wake(now, |event| watch(DuelEvent::Effect { side, at: now, event }));
                }
            } else {
                a.end_turn();
                b.end_turn();
                turn += 1;
                watch(DuelEvent::TurnEnded { turn });
            }
        }

        let (winner, ending) = verdict([a.down, b.down]);
        let both = [&a, &b];
        DuelResult {
            winner,
            ending,
            action_points: now,
            health: both.map(|one| one.health.current()),
            pain: both.map(Duellist::pain_level),
            stamina: both.map(|one| one.stamina.current()),
        }
    }

    #[inline]
    fn attack(
        side: Side,
        attacker: &mut Duellist,
        target: &mut Duellist,
        dice: &mut Generator,
        watch: &mut impl FnMut(DuelEvent),
    ) {
        let (now, options) = (attacker.lands_at, attacker.options());
        let mut blow = Blow::default();
        if blow.roll(attacker, target, dice) {
            blow.deal(now, (side.index(), attacker.definitions), target);
            let (with_move, cost) = (options.with_move, blow.cost);
            let (strikes, wounds) = (blow.strikes(), blow.wounds());
            watch(DuelEvent::Attack { side, at: now, with_move, cost, strikes, wounds });
            if blow.staggers(now, options, target) {
                watch(DuelEvent::Staggered { side: side.other(), at: now });
            }
        }
        attacker.catch_up(now, |event| watch(DuelEvent::Effect { side, at: now, event }));
        target
            .catch_up(now, |event| watch(DuelEvent::Effect { side: side.other(), at: now, event }));
        attacker.begin_attack(now);
    }
}

/// The seeds of both fighters' dice, and who goes first in a tie.
#[inline]
fn draw_lots(seed: u64) -> ([u64; 2], Side) {
    let mut lots = Generator::new(seed);
    let seeds = [lots.below(u64::MAX), lots.below(u64::MAX)];
    (seeds, if lots.below(2) == 0 { Side::A } else { Side::B })
}
