//! One fight, tick by tick, in the order of a game's stages. Ticks in which nothing is due are skipped.

use std::{ops::Range, time::Duration};

use smallvec::SmallVec;

use super::{
    Ending, GroupAttack, GroupEvent, GroupResult, Side,
    contender::{Contender, Entrant},
};
use crate::{
    base::nanos_in,
    combat::{AttackOptions, EffectEvent, RuleSet, Shock, Timeline, TurnSpan, resolve_attack},
    life::Pain,
};

/// A blow that lands in this tick.
struct Landing {
    serial: u64,
    attacker: usize,
    options: AttackOptions,
}

/// The state of one fight. `all`, `targets` and `standing` have an entry for each fighter.
pub(super) struct Field<'a> {
    rules: &'a RuleSet,
    /// The numbers of each side's fighters.
    sides: &'a [Range<usize>; 2],
    all: Vec<Contender<'a>>,
    targets: Vec<usize>,
    standing: Vec<bool>,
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
    attacks: SmallVec<[GroupAttack; 2]>,
}

impl<'a> Field<'a> {
    pub fn new(
        rules: &'a RuleSet,
        sides: &'a [Range<usize>; 2],
        entrants: impl Iterator<Item = (&'a Entrant, u64)>,
    ) -> Self {
        let all = Vec::from_iter(entrants.map(|(one, seed)| Contender::new(rules, one, seed)));
        let [a, b] = sides.clone();
        Self {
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
            attacks: SmallVec::new(),
        }
    }

    /// Plays until a side is down, or `turn_limit` turns have ended.
    pub fn play(mut self, turn_limit: u32, watch: &mut impl FnMut(GroupEvent)) -> GroupResult {
        self.count_the_fallen(watch);
        while self.beaten == [None; 2] && self.turns < turn_limit {
            self.skip_idle_ticks();
            self.play_tick(watch);
            self.count_the_fallen(watch);
        }
        let (winner, ending) = match self.beaten {
            [None, Some(ending)] => (Some(Side::A), ending),
            [Some(ending), None] => (Some(Side::B), ending),
            [Some(_), Some(_)] => (None, Ending::BothDown),
            [None, None] => (None, Ending::TurnLimit),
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
        if idle > 0 {
            let span = TurnSpan::pass(&mut self.turn_clock, self.tick * idle, self.turn);
            living(&mut self.all).for_each(|one| one.skip(idle, self.tick, &span));
            self.ticks += u64::from(idle);
        }
    }

    fn play_tick(&mut self, watch: &mut impl FnMut(GroupEvent)) {
        self.ticks += 1;
        living(&mut self.all).filter(|one| one.outdated).for_each(Contender::refresh);
        self.swing();
        self.strike();
        for one in living(&mut self.all) {
            one.pass_time(1, self.tick);
            one.reshape();
        }
        self.wound(watch);
        if !self.attacks.is_empty() {
            self.shake(watch);
            self.afflict(watch);
            self.attacks.clear();
        }
        let span = TurnSpan::pass(&mut self.turn_clock, self.tick, self.turn);
        living(&mut self.all).for_each(|one| one.rest(self.tick, &span));
        for _ in 0..span.ended {
            self.turns = self.turns.saturating_add(1);
            watch(GroupEvent::TurnEnded { turn: self.turns });
        }
    }

    fn swing(&mut self) {
        for (attacker, one) in self.all.iter_mut().enumerate() {
            if self.standing[attacker] {
                one.swing(self.tick, &mut self.moves_begun, |timeline: &Timeline| {
                    let (serial, options) = (timeline.serial, *timeline.options());
                    self.landings.push(Landing { serial, attacker, options });
                });
            }
        }
        self.landings.sort_by_key(|landing| landing.serial);
    }

    /// Rolls all the blows of this tick, before any of them does harm.
    fn strike(&mut self) {
        for Landing { attacker, options, .. } in &self.landings {
            let enemies = self.sides[self.side_of(*attacker).other().index()].clone();
            let last = self.targets[*attacker];
            let next = (last..enemies.end).chain(enemies).find(|&enemy| self.standing[enemy]);
            let target = next.unwrap_or(last);
            self.targets[*attacker] = target;

            let Ok([one, other]) = self.all.get_disjoint_mut([*attacker, target]) else { continue };
            let mut attack = GroupAttack::new(*attacker, target, options);
            let ((mut striking, dice), (mut struck, _)) = (one.combatant(), other.combatant());
            let (melee, note) = (&self.rules.melee, |strike: &_, cost| attack.add(strike, cost));
            let made = resolve_attack(melee, options, Some(&mut striking), &mut struck, dice, note);
            let outdated = (striking.sheet_outdated, struck.sheet_outdated);
            one.outdated |= outdated.0;
            other.outdated |= outdated.1;
            if made.is_ok() {
                self.attacks.push(attack);
            }
        }
        self.landings.clear();
    }

    /// Deals the harm of strikes, and then that of effects.
    fn wound(&mut self, watch: &mut impl FnMut(GroupEvent)) {
        for attack in &mut self.attacks {
            let target = &mut self.all[attack.target];
            attack.deal(|strike| target.suffer(strike.damage as f32, strike.part));
        }
        if !self.attacks.is_empty() {
            let (tick, at) = (self.ticks, self.action_points());
            watch(GroupEvent::Attacks { tick, at, attacks: &self.attacks });
        }
        self.tell_of_effects(watch);
    }

    fn shake(&mut self, watch: &mut impl FnMut(GroupEvent)) {
        let mut shocks = SmallVec::<[_; 4]>::new();
        for attack in &self.attacks {
            for strike in attack.strikes() {
                shocks.extend(strike.staggers_attacker.then_some((attack.attacker, Shock::Sure)));
                shocks.extend(strike.broke_guard.then_some((attack.target, Shock::Sure)));
            }
        }
        for attack in &self.attacks {
            let weights = attack.wounds().iter().map(|wound| wound.health_lost * attack.impact);
            shocks.extend(weights.map(|weight| (attack.target, Shock::Wound(weight))));
        }
        for (fighter, shock) in shocks {
            if self.all[fighter].shake(shock) {
                let (tick, at) = (self.ticks, self.action_points());
                watch(GroupEvent::Staggered { fighter, tick, at });
            }
        }
    }

    /// Starts the effects of this tick's wounds.
    fn afflict(&mut self, watch: &mut impl FnMut(GroupEvent)) {
        for attack in &self.attacks {
            let attacker = (attack.attacker, self.all[attack.attacker].definitions);
            for (strike, wound) in attack.strikes().iter().zip(attack.wounds()) {
                if !strike.on_wound.is_empty() {
                    self.all[attack.target].catch(strike.on_wound, wound.health_lost, attacker);
                }
            }
        }
        self.tell_of_effects(watch);
    }

    /// Deals the harm that effects have come to, and makes the sheets that this stage has outdated.
    fn tell_of_effects(&mut self, watch: &mut impl FnMut(GroupEvent)) {
        for fighter in 0..self.all.len() {
            for event in std::mem::take(&mut self.all[fighter].events) {
                let (tick, at) = (self.ticks, self.action_points());
                watch(GroupEvent::Effect { fighter, tick, at, event });
                if let EffectEvent::Harms { points, damage_type, .. } = event {
                    self.all[fighter].suffer_effect(points, damage_type);
                }
            }
            self.all[fighter].reshape();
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
