//! The order of a fight between two groups.

use std::ops::Range;

use super::{
    Duel, Ending, GroupAttack, GroupEvent, GroupResult, Side,
    blow::Blow,
    duellist::{Duellist, NEVER},
    entrant::Entrant,
    report::verdict,
};
use crate::{
    base::{Generator, Roll, Tunable},
    combat::{FighterSpec, RuleSet},
};

/// Two groups of fighters, ready to fight any number of times.
///
/// It goes as a [`Duel`] does, except that the attacks of one instant all land, as in a game's tick.
/// The first of each side starts on the first of the other, the second on the second, and so on
/// round. Each keeps its target until that is down, and then takes the next who stands. One who blacks
/// out stays out. The fight is over when a whole side is down.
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
    /// A fight of `a` against `b`; `None` if either is empty. Senseless values are clamped, as in a game.
    pub fn new<'a>(
        rules: &RuleSet,
        a: impl IntoIterator<Item = &'a FighterSpec>,
        b: impl IntoIterator<Item = &'a FighterSpec>,
    ) -> Option<Self> {
        let rules = rules.clone().with(|rules| drop(rules.repair()));
        let mut fighters = Vec::from_iter(a.into_iter().map(|spec| Entrant::new(&rules, spec)));
        let first_of_b = fighters.len();
        fighters.extend(b.into_iter().map(|spec| Entrant::new(&rules, spec)));
        let sides = [0..first_of_b, first_of_b..fighters.len()];
        let turn_limit = Duel::DEFAULT_TURN_LIMIT;
        (!sides.iter().any(Range::is_empty)).then_some(Self { rules, fighters, sides, turn_limit })
    }

    /// The same fight, drawn once `turns` turns have ended.
    #[must_use]
    pub fn with_turn_limit(mut self, turns: u32) -> Self {
        self.turn_limit = turns;
        self
    }

    /// The seeds with which [`Dice::seeded`](crate::dice::Dice::seeded) gives each fighter the rolls
    /// of the fight that `seed` names. The first two are a [`Duel`]'s.
    pub fn dice_seeds(&self, seed: u64) -> Vec<u64> {
        let mut lots = Generator::new(seed);
        self.fighters.iter().map(|_| lots.below(u64::MAX)).collect()
    }

    /// The fight that `seed` names. It is the same on every platform.
    pub fn fight(&self, seed: u64) -> GroupResult {
        self.fight_with(seed, |_| {})
    }

    /// [`fight`](Self::fight), handing each step to `watch`.
    pub fn fight_with(&self, seed: u64, mut watch: impl FnMut(GroupEvent)) -> GroupResult {
        let (mut field, mut turn) = (Field::new(self, seed), 0);
        let turn_length = u64::from(self.rules.melee.speed.action_points_per_turn);
        let mut beaten = field.count_the_fallen(&mut watch);
        while beaten == [None; 2] && turn < self.turn_limit {
            let (lands_at, due_at) = field.next_moments();
            field.go_to(lands_at.min(due_at).min((u64::from(turn) + 1) * turn_length));
            if lands_at == field.now {
                field.attack(&mut watch);
            } else if due_at == field.now {
                field.wake(&mut watch);
            } else {
                field.all.iter_mut().for_each(Duellist::end_turn);
                turn += 1;
                watch(GroupEvent::TurnEnded { turn });
            }
            beaten = field.count_the_fallen(&mut watch);
        }
        let ((winner, ending), all) = (verdict(beaten), &field.all);
        GroupResult {
            winner,
            ending,
            action_points: field.now,
            standing: field.standing,
            health: all.iter().map(|one| one.health.current()).collect(),
            pain: all.iter().map(Duellist::pain_level).collect(),
            stamina: all.iter().map(|one| one.stamina.current()).collect(),
        }
    }

    fn side_of(&self, fighter: usize) -> Side {
        if self.sides[0].contains(&fighter) { Side::A } else { Side::B }
    }

    fn enemies_of(&self, fighter: usize) -> Range<usize> {
        self.sides[self.side_of(fighter).other().index()].clone()
    }
}

/// The state of one fight. Each list has an entry for each fighter.
struct Field<'a> {
    fight: &'a GroupFight,
    all: Vec<Duellist<'a>>,
    dice: Vec<Generator>,
    targets: Vec<usize>,
    standing: Vec<bool>,
    /// In action points.
    now: u64,
    /// Those of the present instant.
    attacks: Vec<GroupAttack>,
}

impl<'a> Field<'a> {
    fn new(fight: &'a GroupFight, seed: u64) -> Self {
        let seeds = fight.dice_seeds(seed);
        let all = fight
            .fighters
            .iter()
            .zip(&seeds)
            .map(|(it, &seed)| Duellist::new(&fight.rules, it, seed));
        let [a, b] = fight.sides.clone();
        Self {
            fight,
            all: all.collect(),
            standing: vec![true; seeds.len()],
            dice: seeds.into_iter().map(Generator::new).collect(),
            targets: b.clone().cycle().take(a.len()).chain(a.cycle().take(b.len())).collect(),
            now: 0,
            attacks: Vec::new(),
        }
    }

    /// When the next attack lands, and when the next timer runs out.
    fn next_moments(&self) -> (u64, u64) {
        let lands = self.all.iter().filter(|one| one.down.is_none()).map(|one| one.lands_at);
        let due = self.all.iter().filter(|one| !one.health.is_dead()).map(|one| one.due_at);
        (lands.min().unwrap_or(NEVER), due.min().unwrap_or(NEVER))
    }

    fn go_to(&mut self, moment: u64) {
        let before = std::mem::replace(&mut self.now, moment);
        if self.fight.rules.melee.stamina.smooth {
            self.all
                .iter_mut()
                .filter(|one| !one.health.is_dead())
                .for_each(|one| one.breathe(before, moment));
        }
    }

    /// As in a game's tick: all strikes, then their harm, and only then new sheets.
    fn attack(&mut self, watch: &mut impl FnMut(GroupEvent)) {
        let at = self.now;
        let due =
            self.all.iter().enumerate().filter(|(_, one)| one.lands_at == at && one.down.is_none());
        let due: smallvec::SmallVec<[_; 8]> =
            due.map(|(number, one)| (number, one.options())).collect();
        self.attacks.clear();
        for &(attacker, options) in &due {
            let (target, mut blow) = (self.pick_target(attacker), Blow::default());
            if let Ok([striking, struck]) = self.all.get_disjoint_mut([attacker, target])
                && blow.roll(striking, struck, &mut self.dice[attacker])
            {
                self.attacks.push(GroupAttack {
                    attacker,
                    target,
                    with_move: options.with_move,
                    blow,
                });
            }
        }
        for GroupAttack { attacker, target, blow, .. } in &mut self.attacks {
            blow.deal(at, (*attacker, self.all[*attacker].definitions), &mut self.all[*target]);
        }
        watch(GroupEvent::Attacks { at, attacks: &self.attacks });
        for &(attacker, options) in &due {
            if let Some(GroupAttack { target, blow, .. }) =
                self.attacks.iter().find(|it| it.attacker == attacker)
                && blow.staggers(at, options, &mut self.all[*target])
            {
                watch(GroupEvent::Staggered { fighter: *target, at });
            }
        }
        for (fighter, one) in self.all.iter_mut().enumerate() {
            one.catch_up(at, |event| watch(GroupEvent::Effect { fighter, at, event }));
        }
        due.iter().for_each(|&(attacker, _)| self.all[attacker].begin_attack(at));
    }

    fn pick_target(&mut self, attacker: usize) -> usize {
        let (enemies, last) = (self.fight.enemies_of(attacker), self.targets[attacker]);
        let next = (last..enemies.end).chain(enemies).find(|&enemy| self.standing[enemy]);
        self.targets[attacker] = next.unwrap_or(last);
        self.targets[attacker]
    }

    fn wake(&mut self, watch: &mut impl FnMut(GroupEvent)) {
        let at = self.now;
        for (fighter, one) in
            self.all.iter_mut().enumerate().filter(|(_, one)| !one.health.is_dead())
        {
            one.wake(at, |event| watch(GroupEvent::Effect { fighter, at, event }));
        }
    }

    /// Tells of those who have just gone down. For a side that is now beaten, it gives its last one's cause.
    fn count_the_fallen(&mut self, watch: &mut impl FnMut(GroupEvent)) -> [Option<Ending>; 2] {
        let mut beaten = [None; 2];
        for (fighter, one) in self.all.iter().enumerate() {
            let Some(cause) = one.down.filter(|_| self.standing[fighter]) else { continue };
            self.standing[fighter] = false;
            watch(GroupEvent::Down { fighter, at: self.now, cause });
            let side = self.fight.side_of(fighter).index();
            if !self.standing[self.fight.sides[side].clone()].contains(&true) {
                beaten[side] = Some(cause);
            }
        }
        beaten
    }
}
