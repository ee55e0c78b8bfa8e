//! Turns, by the clock or by hand. A turn resets the block count, restores stamina, heals Pain,
//! and ages modifiers and Quen.

mod steady;

use std::time::Duration;

use bevy::{
    ecs::{
        entity::{EntityHashMap, MapEntities},
        query::QueryData,
        schedule::InternedScheduleLabel,
    },
    prelude::*,
};
use mettle_rules::{
    effects::Effects,
    melee::{Fighter, MeleeRules, Stamina},
    pain::{Fatigue, Nutrition, Pain, PainRules},
    plumbing::{Resting, TurnSpan, end_turn},
    quen::Quen,
    real_time::RealTimeRules,
};
use serde::{Deserialize, Serialize};
pub(crate) use steady::Passing;

use crate::{
    base::{AddRequest, Brief, Cue, MettleSystems, Mirror, Requests, Step},
    life::{Credit, Life, Reports},
};

/// Ends turns, by the [`TurnClock`] and on [`EndTurn`].
#[derive(Clone, Copy, Debug, Default)]
pub struct TurnPlugin;

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let at_the_end = (
        steady::breathe.run_if(|rules: Res<MeleeRules>| rules.stamina.smooth),
        steady::fade_shields.run_if(any_with_component::<Quen>),
        end_turns.run_if(|due: Res<DueTurns>| due.any_ends()),
    );
    app.init_resource::<DueTurns>().add_request::<EndTurn>().add_systems(
        schedule,
        (count_turns.in_set(Step::CountTime), at_the_end.chain().in_set(MettleSystems::EndTurn)),
    );
}

/// Ends everyone's turn each `RealTimeRules::turn_seconds` of game time.
#[derive(Resource, Reflect, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Resource, Default, Serialize, Deserialize)]
#[type_path = "bevy_mettle"]
#[serde(default)]
pub struct TurnClock {
    /// Whether the clock runs.
    pub running: bool,
    elapsed: Duration,
}

impl Default for TurnClock {
    fn default() -> Self {
        Self { running: true, elapsed: Duration::ZERO }
    }
}

impl TurnClock {
    /// A clock that does not run, for a game that writes [`EndTurn`] itself.
    pub fn stopped() -> Self {
        Self { running: false, ..Self::default() }
    }

    /// The game time since the clock last ended a turn.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

/// Asks that a turn end, after this tick's attacks and harm.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::prelude::*;
/// fn wait(mut turns: MessageWriter<EndTurn>) {
///     turns.write(EndTurn::for_all());
/// }
///
/// App::new().add_plugins(MettlePlugins::default()).insert_resource(TurnClock::stopped());
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, MapEntities)]
pub struct EndTurn(#[entities] Option<Entity>);

impl EndTurn {
    /// Ends every creature's turn.
    pub fn for_all() -> Self {
        Self(None)
    }

    /// Ends one creature's turn.
    pub fn of(entity: Entity) -> Self {
        Self(Some(entity))
    }
}

/// The turns that end in this tick. It is made anew in each.
#[derive(Resource, Default)]
pub(crate) struct DueTurns {
    /// What the clock has advanced over.
    by_clock: TurnSpan,
    /// The share of a turn that the clock advanced.
    clock_progress: f32,
    by_hand: Vec<EndTurn>,
    /// How many of those are for everyone.
    for_all: usize,
    /// How many are for each single creature.
    for_one: EntityHashMap<usize>,
}

impl DueTurns {
    fn by_hand_for(&self, entity: Entity) -> usize {
        self.for_all + self.for_one.get(&entity).unwrap_or(&0)
    }

    pub fn any_ends(&self) -> bool {
        self.by_clock.ended > 0 || !self.by_hand.is_empty()
    }

    pub fn ends_for(&self, entity: Entity) -> bool {
        self.by_clock.ended > 0 || self.by_hand_for(entity) > 0
    }

    /// How many turns pass for `entity` in this tick, in fractions where the clock runs.
    pub fn progress_of(&self, entity: Entity) -> f32 {
        self.clock_progress + self.by_hand_for(entity) as f32
    }
}

fn count_turns(
    time: Option<Res<Time>>,
    rules: Res<RealTimeRules>,
    mut clock: ResMut<TurnClock>,
    mut requests: Requests<EndTurn>,
    mut due: ResMut<DueTurns>,
    _: Brief,
) {
    due.by_hand.clear();
    due.for_one.clear();
    due.for_all = 0;
    for turn in requests.drain() {
        due.by_hand.push(turn);
        match turn.0 {
            Some(entity) => *due.for_one.entry(entity).or_default() += 1,
            None => due.for_all += 1,
        }
    }
    let time = time.filter(|_| clock.running).map(|time| time.delta());
    due.clock_progress = time.map_or(0.0, |time| time.div_duration_f32(rules.turn()));
    due.by_clock =
        time.map_or_else(default, |time| TurnSpan::pass(&mut clock.elapsed, time, rules.turn()));
}

#[derive(QueryData)]
#[query_data(mutable)]
struct Creature {
    entity: Entity,
    life: Life,
    fighter: Option<&'static mut Fighter>,
    stamina: Option<&'static mut Stamina>,
    nutrition: Option<&'static mut Nutrition>,
    fatigue: Option<&'static mut Fatigue>,
    quen: Option<&'static mut Quen>,
    effects: Option<&'static mut Effects>,
}

fn end_turns(
    due: Res<DueTurns>,
    melee: Res<MeleeRules>,
    pain_rules: Res<PainRules>,
    mut creatures: Query<
        Creature,
        (Or<(With<Fighter>, With<Pain>, With<Quen>, With<Fatigue>)>, Without<Mirror>),
    >,
    mut reports: Reports,
) {
    let mut end = |mut creature: CreatureItem| {
        // Only what the turn will change is handed over, since that marks it as changed.
        let in_pain = creature.life.pain.as_ref().is_some_and(|pain| pain.level() > 0.0);
        let mut resting = Resting::default();
        resting.asleep = creature.life.asleep;
        resting.fighter = lend(&mut creature.fighter, |fighter| fighter.blocks() > 0);
        resting.stamina = lend(&mut creature.stamina, |stamina| stamina.current() < stamina.max());
        resting.nutrition = lend(&mut creature.nutrition, |_| in_pain);
        resting.fatigue = lend(&mut creature.fatigue, |_| in_pain || creature.life.asleep);
        resting.quen = lend(&mut creature.quen, |quen| quen.turns_left().is_some());
        resting.effects =
            lend(&mut creature.effects, |effects| effects.modifiers().next().is_some());
        lend(&mut creature.life.pain, |_| resting.effects.is_some());

        let effects =
            creature.life.operate(|victim| end_turn(&melee, &pain_rules, victim, resting));
        if effects.shield_faded {
            reports.cues.on(creature.entity, Cue::ShieldFaded);
        }
        reports.settled(creature.entity, effects.settled, Credit::default());
    };
    let by_clock = std::iter::repeat_n(EndTurn::for_all(), due.by_clock.ended as usize);
    for EndTurn(whose) in due.by_hand.iter().copied().chain(by_clock) {
        match whose {
            Some(entity) => creatures.get_mut(entity).into_iter().for_each(&mut end),
            None => creatures.iter_mut().for_each(&mut end),
        }
    }
}

fn lend<'a, T>(
    component: &'a mut Option<Mut<T>>,
    will_change: impl FnOnce(&T) -> bool,
) -> Option<&'a mut T> {
    component.as_mut().filter(|component| will_change(component)).map(|component| &mut **component)
}
