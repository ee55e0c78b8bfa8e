//! Having each fighter think when that is due, and pressing its buttons.

use bevy::{
    ecs::{entity::EntityHashMap, entity_disabling::Disabled},
    prelude::*,
};
use mettle_rules::{
    aftermath::Faction,
    dice::{Dice, Roll, WorldSeed},
    melee::Fighter,
    plumbing::{Ask, Mind, Wish},
    tactics::TacticsRules,
};

use super::{
    ChosenFoe, Played, Tactics, Thoughts,
    census::{Census, Living},
    view::{Senses, View},
};
use crate::{
    base::{Frame, Mirror, Places, RealTimeCopy, Warnings},
    combat::{LoweredGuard, Swing, SwingSignal, set_guard},
    life::Dead,
    space::scene::{Engine, HOW_TO_GET_PHYSICS, Lookout, PhysicsSchedules},
};

/// What is made anew in each tick.
#[derive(Resource, Default)]
pub(super) struct Agenda {
    /// Those who think, in order, each after its rank.
    due: Vec<(u64, Entity)>,
    /// Each foe with one who has a turn to attack it, and that one's rank.
    turns: Vec<(Entity, u64, Entity)>,
}

pub(super) fn any_is_due(agenda: Res<Agenda>) -> bool {
    !agenda.due.is_empty()
}

pub(super) fn wake(
    mut thinkers: Query<(Entity, &mut Thoughts, Has<Dead>), Without<Mirror>>,
    played: Query<(Has<Fighter>, Has<Faction>, Has<ChosenFoe>), Played>,
    unready: Query<Entity, (Played, Without<Thoughts>)>,
    (time, rules): (Option<Res<Time>>, Res<RealTimeCopy>),
    (mut agenda, mut seed): (ResMut<Agenda>, ResMut<WorldSeed>),
    (places, physics, warnings): (Places, Res<PhysicsSchedules>, Warnings),
    mut commands: Commands,
) {
    let (time, mut newcomers) = (time.map(|time| time.delta()).unwrap_or_default(), Vec::new());
    agenda.due.clear();
    agenda.turns.clear();
    unready.iter().for_each(|entity| _ = commands.entity(entity).try_insert(Thoughts::default()));
    thinkers.iter_mut().for_each(|(entity, thoughts, is_dead)| {
        let thoughts = thoughts.into_inner();
        if is_dead || !played.contains(entity) {
            return rest(entity, thoughts, &mut commands);
        }
        let Some(mind) = &mut thoughts.mind else { return newcomers.push(entity) };
        mind.pass(time);
        thoughts.grudge = (thoughts.grudge - time.as_secs_f32()).max(0.0);
        agenda.due.extend((mind.due_in() == 0).then_some((thoughts.rank, entity)));
        let foe = thoughts.foe.filter(|_| mind.has_turn());
        agenda.turns.extend(foe.map(|foe| (foe, thoughts.rank, entity)));
    });

    // Their seeds follow their places, which owe nothing to the order of a query.
    newcomers.sort_by_cached_key(|&it| {
        places.of(it).map(|place| places.frame(it).for_rules(place).to_array().map(f32::to_bits))
    });
    for entity in newcomers {
        let (Ok((_, mut thoughts, _)), Ok(parts)) = (thinkers.get_mut(entity), played.get(entity))
        else {
            continue;
        };
        if let Some(lack) = lack(parts, places.pose(entity).is_some(), &physics) {
            warnings.once(entity, "tactics", format_args!("its Tactics {lack}"));
        }
        thoughts.rank = Dice::default().rolling(&mut seed).below(u64::MAX);
        thoughts.mind = Some(Mind::new(thoughts.rank, offset(thoughts.rank, &rules.tactics)));
        agenda.due.push((thoughts.rank, entity));
    }
    agenda.due.sort_unstable();
    agenda.turns.sort_unstable();
}

/// So that a crowd's thoughts are spread over the ticks.
fn offset(rank: u64, rules: &TacticsRules) -> f32 {
    f32::from(rank as u8) / 256.0 * rules.thought_seconds
}

fn lack(
    (is_fighter, has_side, has_foe): (bool, bool, bool),
    has_place: bool,
    physics: &PhysicsSchedules,
) -> Option<String> {
    match () {
        () if !is_fighter => Some("do nothing: add a `Fighter`".into()),
        () if physics.0.is_empty() => Some(format!("do nothing: {HOW_TO_GET_PHYSICS}")),
        () if !has_place => Some("do nothing: add a `Transform`".into()),
        () if !(has_side || has_foe) => {
            Some("know no enemy: add a `Faction` or a `ChosenFoe`".into())
        }
        () => None,
    }
}

/// For the dead, and for one whom a person has taken over.
fn rest(entity: Entity, thoughts: &mut Thoughts, commands: &mut Commands) {
    thoughts.take_foe(None);
    (thoughts.gait, thoughts.rival) = default();
    guard(entity, thoughts, false, commands);
}

/// One who comes out of a pool has no foe from its last life.
pub(super) fn forget_in_a_pool(
    add: On<Add, Disabled>,
    mut thinkers: Query<&mut Thoughts, (With<Tactics>, Allow<Disabled>)>,
    mut commands: Commands,
) {
    if let Ok(mut thoughts) = thinkers.get_mut(add.entity) {
        rest(add.entity, &mut thoughts, &mut commands);
    }
}

fn guard(entity: Entity, thoughts: &mut Thoughts, raised: bool, commands: &mut Commands) {
    if std::mem::replace(&mut thoughts.has_raised_guard, raised) != raised {
        commands.entity(entity).queue_silenced(move |fighter: EntityWorldMut| {
            // A guard that was up by the game's own say stays up.
            if raised || fighter.contains::<LoweredGuard>() {
                set_guard(fighter, raised);
            }
        });
    }
}

/// Buffers that are made anew in each tick.
#[derive(Default)]
pub(super) struct Scratch {
    census: Census,
    /// How many have a turn at each foe.
    turns: EntityHashMap<u32>,
    attackers: Vec<Entity>,
}

pub(super) fn think<E: Engine>(
    (mut lookout, senses): (Lookout<E>, Senses),
    mut minds: ParamSet<(Living, Query<&mut Thoughts>)>,
    mut agenda: ResMut<Agenda>,
    (mut swings, mut signals): (Option<MessageWriter<Swing>>, Option<MessageWriter<SwingSignal>>),
    (warnings, mut commands): (Warnings, Commands),
    mut scratch: Local<Scratch>,
) {
    if agenda.due.iter().all(|&(_, entity)| lookout.scene(entity).is_none()) {
        return;
    }
    let Some((swings, signals)) = swings.as_mut().zip(signals.as_mut()) else {
        return warnings.of_app("`Tactics` do nothing: add `SwingPlugin`");
    };
    let (Scratch { census, turns, attackers }, agenda) = (&mut *scratch, &mut *agenda);
    lookout.look();
    census.take(&minds.p0(), lookout.frame(), &senses.factions.rules.tactics);
    turns.clear();
    agenda.turns.iter().for_each(|&(foe, ..)| *turns.entry(foe).or_default() += 1);

    let mut all = minds.p1();
    for &(_, entity) in &agenda.due {
        let (Some(scene), Ok(thoughts)) = (lookout.scene(entity), all.get_mut(entity)) else {
            continue;
        };
        let Some(view) = View::new(&senses, census, &scene, entity) else { continue };
        let thoughts = thoughts.into_inner();
        let turn_at =
            |it: &Thoughts| it.foe.filter(|_| it.mind.as_ref().is_some_and(Mind::has_turn));
        if let Some(count) = turn_at(thoughts).and_then(|foe| turns.get_mut(&foe)) {
            *count = count.saturating_sub(1);
        }
        thoughts.take_foe(view.foe(thoughts));
        if thoughts.rival.take().is_some_and(|rival| thoughts.foe == Some(rival)) {
            thoughts.grudge = senses.factions.rules.tactics.grudge_seconds;
        }
        thoughts.radius = Some(view.radius());
        thoughts.is_dynamic = view.is_dynamic();
        if thoughts.is_dynamic && view.has_fallen_over() && thoughts.foe.is_some() {
            warnings.once(
                entity,
                "upright",
                "it has fallen over: add `LockedAxes::ROTATION_LOCKED`",
            );
        }

        let first = agenda.turns.partition_point(|&(foe, ..)| foe < entity);
        attackers.clear();
        attackers
            .extend(agenda.turns[first..].iter().take_while(|it| it.0 == entity).map(|it| it.2));
        let rivals = thoughts.foe.and_then(|foe| turns.get(&foe)).copied().unwrap_or(0);
        let Some(mind) = &mut thoughts.mind else { continue };
        let wish = view.wish(mind, thoughts.foe, rivals, attackers);
        if let Some(foe) = turn_at(thoughts) {
            *turns.entry(foe).or_default() += 1;
        }
        thoughts.gait.follow(&wish);
        guard(entity, thoughts, wish.guard, &mut commands);
        press((entity, view.frame), &wish, swings, signals);
    }
}

fn press(
    (fighter, frame): (Entity, Frame),
    wish: &Wish,
    swings: &mut MessageWriter<Swing>,
    signals: &mut MessageWriter<SwingSignal>,
) {
    if let Some(Ask { with_move, held, toward }) = wish.ask {
        let toward = toward.map(|way| frame.for_world(way));
        let mut swing = Swing { held, toward, ..Swing::new(fighter) };
        swing.options.with_move = with_move;
        swings.write(swing);
    }
    let aim = wish.aim.map(|toward| SwingSignal::Aim(fighter, frame.for_world(toward)));
    signals
        .write_batch(aim.into_iter().chain(wish.release.then_some(SwingSignal::Release(fighter))));
}
