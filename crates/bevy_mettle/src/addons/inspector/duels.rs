//! The chance of winning a duel, from simulated fights that are spread over frames.

use std::{sync::Arc, time::Duration};

use bevy::{
    ecs::{resource::IsResource, schedule::ScheduleLabel, system::SystemParam},
    platform::time::Instant,
    prelude::*,
};
use mettle_rules::{
    action::Moves,
    definitions::Definitions,
    duel::{Duel, FighterSpec, GroupFight, RuleSet, Side},
    effects::Effects,
    melee::Fighter,
    names::{Name, NameList},
    plumbing::{Aspect, Visitor, visit_creature},
};

use crate::{base::CombatSchedule, combat::Explainer};

const FIGHTS: u32 = 1000;
/// Fewer than these say too little to take the place of an earlier result.
const FEWEST_FIGHTS: u32 = 100;
const TIME_A_FRAME: Duration = Duration::from_millis(2);
/// A fight cannot be split between frames, so absurdly quick fighters get fewer turns.
const MOST_EVENTS: u32 = 10_000;

#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub fights: u32,
    pub wins: u32,
    pub draws: u32,
}

/// What a run is begun anew for. The clocks of effects move every tick, and so are left out.
#[derive(PartialEq)]
struct Inputs {
    rules: RuleSet,
    fighters: [FighterSpec; 2],
    /// Those of each fighter and item: its own, and those in force with their stacks.
    effects: Vec<(NameList, Vec<(Name, u32)>)>,
}

impl Inputs {
    fn of(rules: RuleSet, mut fighters: [FighterSpec; 2]) -> Self {
        let bearers = fighters.iter_mut().flat_map(|FighterSpec { effects, equipment, .. }| {
            equipment.iter_mut().map(|it| &mut it.gear.effects).chain([effects])
        });
        let listed = |all: Effects| (all.own, all.iter().map(|it| (it.name, it.stacks)).collect());
        let effects = bearers.map(|it| listed(it.take().unwrap_or_default())).collect();
        Self { rules, fighters, effects }
    }
}

struct Run {
    pair: [Entity; 2],
    inputs: Inputs,
    duel: Duel,
    tally: Tally,
    /// That of the same pair before their last change.
    earlier: Option<Tally>,
}

impl Run {
    fn new(
        pair: [Entity; 2],
        inputs: Inputs,
        [a, b]: &[FighterSpec; 2],
        earlier: Option<Tally>,
    ) -> Self {
        let (duel, mut events) = (Duel::new(&inputs.rules, a, b).with_turn_limit(1), 1);
        duel.fight_with(0, |_| events += 1);
        let duel =
            duel.with_turn_limit((MOST_EVENTS / events).clamp(1, GroupFight::DEFAULT_TURN_LIMIT));
        Self { pair, inputs, duel, tally: Tally::default(), earlier }
    }

    fn advance(&mut self) {
        let (started, tally) = (Instant::now(), &mut self.tally);
        while tally.fights < FIGHTS {
            let winner = self.duel.fight(tally.fights.into()).winner;
            tally.fights += 1;
            tally.wins += u32::from(winner == Some(Side::A));
            tally.draws += u32::from(winner.is_none());
            if started.elapsed() >= TIME_A_FRAME {
                break;
            }
        }
    }

    fn is_telling(&self) -> bool {
        self.tally.fights >= FEWEST_FIGHTS
    }
}

#[derive(SystemParam)]
pub(super) struct Duels<'w, 's> {
    entities: Query<'w, 's, EntityRef<'static>, (With<Fighter>, Without<IsResource>)>,
    explainer: Explainer<'w, 's>,
    definitions: Res<'w, Definitions>,
    schedule: Res<'w, CombatSchedule>,
    fixed_time: Option<Res<'w, Time<Fixed>>>,
    shared: Local<'s, Arc<Definitions>>,
    run: Local<'s, Option<Run>>,
}

impl Duels<'_, '_> {
    /// Fights some more between two as they stand now. The first makes `only_move`, if there is one.
    pub fn tally(
        &mut self,
        mut rules: RuleSet,
        pair: [Entity; 2],
        only_move: Option<Name>,
    ) -> Option<Tally> {
        if **self.shared != *self.definitions {
            *self.shared = Arc::new(self.definitions.clone());
        }
        let mut fighters = [self.spec(pair[0])?, self.spec(pair[1])?];
        if let Some(name) = only_move {
            fighters[0].moves = Moves::new([name]);
        }
        let fixed = [FixedPreUpdate.intern(), FixedUpdate.intern(), FixedPostUpdate.intern()];
        if let Some(time) = self.fixed_time.as_ref().filter(|_| fixed.contains(&self.schedule.0)) {
            rules.real_time.simulated_tick_rate = time.timestep().as_secs_f64().recip();
        }
        let inputs = Inputs::of(rules, fighters.clone());
        // Fighters in mid-fight change every tick, so a run is never dropped before it tells something.
        let run = match self.run.take().filter(|run| run.pair == pair) {
            Some(run) if run.inputs == inputs || !run.is_telling() => run,
            outdated => Run::new(pair, inputs, &fighters, outdated.map(|run| run.tally)),
        };
        let run = self.run.insert(run);
        run.advance();
        Some(run.earlier.filter(|_| !run.is_telling()).unwrap_or(run.tally))
    }

    fn spec(&mut self, fighter: Entity) -> Option<FighterSpec> {
        let mut spec = FighterSpec::default();
        visit_creature(&mut Copier(self.entities.get(fighter).ok()?, &mut spec));
        self.explainer.dress(fighter, &mut spec);
        spec.definitions = Arc::clone(&self.shared);
        Some(spec)
    }
}

struct Copier<'a>(EntityRef<'a>, &'a mut FighterSpec);

impl Visitor for Copier<'_> {
    fn aspect<A: Aspect>(&mut self) {
        if let Some(aspect) = self.0.get::<A>() {
            aspect.copy_to(self.1);
        }
    }
}
