//! Guards going up, moves cooling down, poise wearing down, and the stagger that follows.

mod forced;

use std::time::Duration;

use bevy::{
    ecs::{entity::EntityIndexMap, entity_disabling::Disabled, schedule::InternedScheduleLabel},
    prelude::*,
};
pub use forced::ForceStagger;
use mettle_rules::{
    action::{Cooldowns, Poise, Stagger},
    health::Health,
    melee::{Decision, Guard},
    plumbing::{GuardTimer, Shock},
    real_time::RealTimeRules,
};
use serde::{Deserialize, Serialize};

use super::{swinging::Swinging, turn::Passing};
use crate::{
    base::{
        Announce, Cue, Cues, Mirror, Step,
        derives::{apply, outcome, saved_marker},
    },
    life::{Credit, Dead, Reactions, Shaken, StaggerCause},
};

type Reeling = Or<(With<Stagger>, With<Staggered>)>;

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let any_timer =
        any_match_filter::<Or<(With<GuardTimer>, With<Poise>, With<Cooldowns>, Reeling)>>;
    forced::build(app, schedule);
    app.add_message::<WasStaggered>().add_observer(steady_the_pooled_dead).add_systems(
        schedule,
        (
            raise_guards.run_if(any_with_component::<GuardTimer>).in_set(Step::RaiseGuards),
            pass_time.run_if(any_timer).in_set(Step::PassTime),
            shake
                .run_if(|reactions: Res<Reactions>| !reactions.shocks.is_empty())
                .in_set(Step::Shake),
        ),
    );
}

/// Marks a creature that is staggered, and so cannot attack, block or dodge. The plugin keeps it in
/// step with the creature's [`Stagger`], which has the time left.
#[apply(saved_marker!)]
pub struct Staggered;

/// Written and triggered when a creature becomes [`Staggered`].
#[apply(outcome!)]
pub struct WasStaggered {
    /// Who.
    #[entities]
    pub entity: Entity,
    /// Why.
    pub cause: StaggerCause,
    /// Who wounded it, parried it or broke its guard.
    #[entities]
    pub source: Option<Entity>,
    /// The tag of the request that led to it.
    pub tag: u64,
}

/// What a fighter's `Guard::block` was before a network client, or its tactics, raised it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[reflect(Component, Default)]
#[type_path = "bevy_mettle"]
pub(crate) struct LoweredGuard(pub Decision);

pub(crate) fn set_guard(mut fighter: EntityWorldMut, raised: bool) {
    let mut guard = fighter.get::<Guard>().copied().unwrap_or_default();
    if raised == (guard.block == Decision::Always) {
        return;
    }
    let before = fighter.take::<LoweredGuard>().unwrap_or_default();
    if raised {
        fighter.insert(LoweredGuard(guard.block));
    }
    guard.block = if raised { Decision::Always } else { before.0 };
    // In place, since an insert would count as the game's, and override the fighter's file.
    if !fighter.contains::<Guard>() {
        let added = (fighter.id(), std::any::TypeId::of::<Guard>());
        fighter.resource_mut::<crate::base::Edits>().loaded.insert(added);
    }
    *fighter.entry::<Guard>().or_default().get_mut() = guard;
}

type Guards<'w, 's> = Query<'w, 's, (Entity, Option<&'static Guard>, &'static mut GuardTimer)>;

fn follow_guards(guards: &mut Guards, rules: &RealTimeRules, time: impl Fn(Entity) -> Duration) {
    guards.iter_mut().for_each(|(entity, guard, mut timer)| {
        let mut next = *timer;
        next.follow(guard, time(entity), rules);
        timer.set_if_neq(next);
    });
}

fn raise_guards(mut guards: Guards, rules: Res<RealTimeRules>) {
    follow_guards(&mut guards, &rules, |_| Duration::ZERO);
}

fn pass_time(
    passing: Passing,
    mut guards: Guards,
    mut poises: Query<(Entity, &mut Poise), Without<Mirror>>,
    mut cooldowns: Query<(Entity, &mut Cooldowns), Without<Mirror>>,
    mut reeling: Query<(Entity, Option<&mut Stagger>, Has<Staggered>), (Reeling, Without<Mirror>)>,
    mut commands: Commands,
) {
    if passing.is_any() {
        follow_guards(&mut guards, &passing.rules, |entity| passing.of(entity));
        for (entity, mut poise) in poises.iter_mut().filter(|(_, poise)| !poise.is_full()) {
            poise.pass(passing.of(entity), &passing.rules);
        }
        for (entity, mut cooldowns) in cooldowns.iter_mut().filter(|(_, it)| !it.is_empty()) {
            cooldowns.pass(passing.of(entity));
        }
    }
    for (entity, mut stagger, marked) in &mut reeling {
        if let Some(stagger) = stagger.as_mut().filter(|it| passing.is_any() && !it.is_over()) {
            stagger.pass(passing.of(entity));
        }
        match (stagger.is_some_and(|stagger| stagger.is_staggered()), marked) {
            (true, false) => _ = commands.entity(entity).try_insert(Staggered),
            (false, true) => _ = commands.entity(entity).try_remove::<Staggered>(),
            _ => {}
        }
    }
}

/// No time passes in a pool, so one who died while it reeled would still reel when it is next used.
fn steady_the_pooled_dead(
    add: On<Add, Disabled>,
    mut dead: Query<Option<&mut Poise>, (With<Dead>, Allow<Disabled>)>,
    mut commands: Commands,
) {
    let Ok(poise) = dead.get_mut(add.entity) else { return };
    if let Some(mut poise) = poise {
        *poise = Poise::new(poise.max());
    }
    commands.entity(add.entity).try_remove::<(Stagger, Staggered, Cooldowns)>();
}

fn shake(
    mut reactions: ResMut<Reactions>,
    rules: Res<RealTimeRules>,
    mut creatures: Query<(&Health, Option<&mut Poise>, Option<&Stagger>)>,
    swings: Query<&Swinging>,
    mut cues: Cues,
    mut commands: Commands,
    mut begun: Local<EntityIndexMap<Stagger>>,
) {
    begun.clear();
    for Shaken { entity, cause, shock, credit } in reactions.shocks.drain(..) {
        let living = creatures.get_mut(entity).ok().filter(|(health, ..)| !health.is_dead());
        let Some((_, poise, stagger)) = living else { continue };
        let is_unstoppable = || swings.get(entity).is_ok_and(|swing| swing.0.is_unstoppable());
        if matches!(shock, Shock::Wound(_)) && is_unstoppable() {
            continue;
        }
        let mut stagger = begun.get(&entity).or(stagger).copied().unwrap_or_default();
        if stagger.take(shock, poise.map(Mut::into_inner), &rules) {
            let Credit { source, tag, .. } = credit;
            begun.insert(entity, stagger);
            commands.entity(entity).try_insert((stagger, Staggered));
            commands.announce(WasStaggered { entity, cause, source, tag });
            cues.on(entity, Cue::Stagger);
        }
    }
}
