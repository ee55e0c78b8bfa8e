//! One fight, tick by tick, in the order of a game's stages. Ticks in which nothing is due are skipped.

mod blows;
mod ground;
mod shots;
mod stalemate;
mod thoughts;
mod wounds;

use std::{ops::Range, time::Duration};

use blows::{Blasted, Landing};
use ground::Spot;
use shots::Shot;
use smallvec::SmallVec;
use wounds::Hurt;

use super::{
    Ending, GroupAttack, GroupEvent, GroupResult, Side,
    contender::{Contender, Entrant},
};
use crate::{
    base::nanos_in,
    combat::{RuleSet, TurnSpan},
    life::Pain,
};

/// The state of one fight. `all`, `targets` and `standing` have an entry for each fighter.
pub(super) struct Field<'a> {
    rules: &'a RuleSet,
    /// The numbers of each side's fighters.
    sides: &'a [Range<usize>; 2],
    all: Vec<Contender<'a>>,
    targets: Vec<usize>,
    standing: Vec<bool>,
    /// Where each is. It is empty unless someone has tactics.
    spots: Vec<Spot>,
    /// The turns in which anyone was last attacked, and in which the fight last got anywhere.
    last_attack: u32,
    last_progress: u32,
    /// For a side that is beaten, what put its last one down.
    beaten: [Option<Ending>; 2],
    /// The lengths of a tick and of a turn.
    tick: Duration,
    turn: Duration,
    /// How many of each have ended.
    ticks: u64,
    turns: u32,
    turn_clock: Duration,
    moves_begun: u64,
    landings: SmallVec<[Landing; 2]>,
    shots: Vec<Shot>,
    attacks: SmallVec<[GroupAttack; 2]>,
    blasts: Vec<Blasted>,
    /// The wounds of this tick's strikes and blasts.
    hurts: SmallVec<[Hurt; 4]>,
}

impl<'a> Field<'a> {
    pub fn new(
        rules: &'a RuleSet,
        sides: &'a [Range<usize>; 2],
        entrants: impl Iterator<Item = (&'a Entrant, u64)>,
    ) -> Self {
        let all = Vec::from_iter(entrants.map(|(one, seed)| Contender::new(rules, one, seed)));
        let [a, b] = sides.clone();
        let mut field = Self {
            spots: Vec::new(),
            last_attack: 0,
            last_progress: 0,
            rules,
            sides,
            standing: vec![true; all.len()],
            all,
            targets: b.clone().cycle().take(a.len()).chain(a.cycle().take(b.len())).collect(),
            beaten: [None; 2],
            tick: Duration::from_secs_f64(rules.real_time.simulated_tick_rate.recip()),
            turn: rules.real_time.turn(),
            ticks: 0,
            turns: 0,
            turn_clock: Duration::ZERO,
            moves_begun: 0,
            landings: SmallVec::new(),
            shots: Vec::new(),
            attacks: SmallVec::new(),
            blasts: Vec::new(),
            hurts: SmallVec::new(),
        };
        if field.all.iter().any(|one| one.mind.is_some()) {
            field.line_up();
        }
        field
    }

    /// Plays until a side is down, the fight cannot end, or `turn_limit` turns have ended.
    pub fn play(mut self, turn_limit: u32, watch: &mut impl FnMut(GroupEvent)) -> GroupResult {
        self.count_the_fallen(watch);
        let mut stalemate = None;
        while self.beaten == [None; 2] && self.turns < turn_limit && stalemate.is_none() {
            self.skip_idle_ticks();
            self.play_tick(watch);
            self.count_the_fallen(watch);
            stalemate = self.stalemate();
        }
        let (winner, ending) = match self.beaten {
            [None, Some(ending)] => (Some(Side::A), ending),
            [Some(ending), None] => (Some(Side::B), ending),
            [Some(_), Some(_)] => (None, Ending::BothDown),
            [None, None] => (None, stalemate.unwrap_or(Ending::TurnLimit)),
        };
        let pain = |one: &Contender| one.pain.as_ref().map_or(0.0, Pain::level);
        GroupResult {
            winner,
            ending,
            ticks: self.ticks,
            action_points: self.action_points(),
            health: self.all.iter().map(|one| one.health.current()).collect(),
            pain: self.all.iter().map(pain).collect(),
            stamina: self.all.iter().map(|one| one.stamina.current()).collect(),
            standing: self.standing,
        }
    }

    fn skip_idle_ticks(&mut self) {
        let turn_ends_in = nanos_in(self.turn - self.turn_clock);
        let due_in = living(&mut self.all).map(|one| one.due_in()).fold(turn_ends_in, u64::min);
        let idle = (due_in.saturating_sub(1) / nanos_in(self.tick)) as u32;
        if idle > 0 && self.shots.is_empty() {
            let span = TurnSpan::pass(&mut self.turn_clock, self.tick * idle, self.turn);
            living(&mut self.all).for_each(|one| one.skip(idle, self.tick, &span));
            self.walk(self.tick * idle);
            self.ticks += u64::from(idle);
        }
    }

    fn play_tick(&mut self, watch: &mut impl FnMut(GroupEvent)) {
        self.ticks += 1;
        living(&mut self.all).filter(|one| one.outdated).for_each(Contender::refresh);
        self.think(watch);
        self.swing(watch);
        self.strike();
        for one in living(&mut self.all) {
            one.pass_time(1, self.tick);
            one.reshape();
        }
        self.wound(watch);
        if !(self.attacks.is_empty() && self.hurts.is_empty()) {
            self.shake(watch);
            self.afflict(watch);
            self.attacks.clear();
            self.hurts.clear();
        }
        self.walk(self.tick);
        let span = TurnSpan::pass(&mut self.turn_clock, self.tick, self.turn);
        living(&mut self.all).for_each(|one| one.rest(self.tick, &span));
        for _ in 0..span.ended {
            self.turns = self.turns.saturating_add(1);
            watch(GroupEvent::TurnEnded { turn: self.turns });
        }
    }

    fn count_the_fallen(&mut self, watch: &mut impl FnMut(GroupEvent)) {
        for fighter in 0..self.all.len() {
            let Some(cause) = self.all[fighter].down.filter(|_| self.standing[fighter]) else {
                continue;
            };
            self.standing[fighter] = false;
            let (tick, at) = (self.ticks, self.action_points());
            watch(GroupEvent::Down { fighter, tick, at, cause });
            let side = self.side_of(fighter).index();
            if !self.standing[self.sides[side].clone()].contains(&true) {
                self.beaten[side] = Some(cause);
            }
        }
    }

    /// The numbers of those who stand against a fighter.
    fn enemies_of(&self, fighter: usize) -> impl Iterator<Item = usize> {
        self.sides[self.side_of(fighter).other().index()].clone().filter(|&it| self.standing[it])
    }

    fn side_of(&self, fighter: usize) -> Side {
        if self.sides[0].contains(&fighter) { Side::A } else { Side::B }
    }

    /// The time since the fight began, to the nearest action point.
    fn action_points(&self) -> u64 {
        let turns = self.ticks as f64 * self.tick.div_duration_f64(self.turn);
        (turns * f64::from(self.rules.melee.speed.action_points_per_turn) + 0.5) as u64
    }
}

/// Time passes for those who have blacked out too.
fn living<'a, 'b>(all: &'b mut [Contender<'a>]) -> impl Iterator<Item = &'b mut Contender<'a>> {
    all.iter_mut().filter(|one| !one.health.is_dead())
}
