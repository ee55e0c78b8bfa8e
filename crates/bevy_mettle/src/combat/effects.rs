//! Potions, rings, oils, poison, regeneration, curses and stuns, as one concept.
//!
//! An [`Effect`] is defined by name, in a file or in `Definitions`. It starts from [`ModifyEffects`],
//! a medicine, a worn item, a creature's own [`Effects`], or a wound.

mod age;
mod follow;

use bevy::{
    ecs::{entity::MapEntities, entity_disabling::Disabled, schedule::InternedScheduleLabel},
    prelude::*,
};
pub use mettle_rules::effects::{Effect, EffectEnd, EffectStatus, Effects};
use mettle_rules::{
    effects::Actor, health::Health, melee::Item, names::Name, pain::Pain, refusal::Refusal,
};

use super::turn::Passing;
pub use crate::life::{EffectEnded, EffectStarted};
use crate::{
    base::{AddRequest, Edits, Request, Step, taggable, take, vouched, waiting},
    life::{Caught, Credit, Manner, Reactions, Vitals},
};

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let any_edit = |edits: Res<Edits>| !(edits.effects.is_empty() && edits.vitals.is_empty());
    let any_ages = |effects: Query<(), With<Effects>>, passing: Passing| {
        !effects.is_empty() && passing.is_any()
    };
    let any_due = |due: Res<age::DueEffects>| !due.is_empty();
    let any_change = |asked: Res<AskedEffects>, reactions: Res<Reactions>| {
        !asked.is_empty() || !reactions.caught.is_empty()
    };
    app.init_resource::<age::DueEffects>();
    app.init_resource::<AskedEffects>().add_request::<ModifyEffects>().add_systems(
        schedule,
        (
            follow::follow_effects.run_if(any_edit).in_set(Step::FollowEffects),
            (age::age_effects.run_if(any_ages), vouched(age::carry_out).run_if(any_due))
                .chain_ignore_deferred()
                .in_set(Step::AgeEffects),
            take::<ModifyEffects, AskedEffects>
                .run_if(waiting::<ModifyEffects>)
                .in_set(Step::Restore),
            vouched(afflict).run_if(any_change).in_set(Step::Afflict),
        ),
    );
}

/// Asks that an effect start or end, on a creature or on an item. [`EffectStarted`] and
/// [`EffectEnded`] say what came of it.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::action::*;
/// fn poison(witch: Entity, hero: Entity, changes: &mut MessageWriter<ModifyEffects>) {
///     changes.write(ModifyEffects::add(hero, "venom").by(witch));
/// }
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq, MapEntities)]
pub struct ModifyEffects {
    #[entities]
    target: Entity,
    effect: Name,
    change: Change,
    #[entities]
    source: Option<Entity>,
    tag: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Change {
    Add,
    Remove,
}

taggable!(ModifyEffects);

impl ModifyEffects {
    /// Starts the effect of this name, or adds a stack to it and restarts its time.
    pub fn add(target: Entity, effect: impl Into<Name>) -> Self {
        Self { target, effect: effect.into(), change: Change::Add, source: None, tag: 0 }
    }

    /// Ends the effect of this name, with all its stacks.
    pub fn remove(target: Entity, effect: impl Into<Name>) -> Self {
        Self { change: Change::Remove, ..Self::add(target, effect) }
    }

    /// The same, with `source` credited for the effect's harm.
    #[must_use]
    pub fn by(self, source: Entity) -> Self {
        Self { source: Some(source), ..self }
    }
}

/// This tick's requests. It is empty between ticks.
#[derive(Resource, Default, Deref, DerefMut)]
struct AskedEffects(Vec<ModifyEffects>);

/// Carries out one request at once, as the panel needs in a pause.
#[cfg(feature = "inspector")]
pub(crate) fn modify_now(world: &mut World, request: ModifyEffects) {
    world.resource_mut::<AskedEffects>().push(request);
    // It fails only without the core plugin.
    _ = world.run_system_cached(afflict);
}

type CanBear = (Or<(With<Health>, With<Pain>, With<Item>, With<Effects>)>, Allow<Disabled>);

fn afflict(
    (mut reactions, mut asked): (ResMut<Reactions>, ResMut<AskedEffects>),
    bearers: Query<(), CanBear>,
    mut vitals: Vitals,
) {
    for Caught { entity, on_wound, health_lost, credit } in reactions.caught.drain(..) {
        let source = credit.source.map(Actor::from);
        vitals.bear(entity, Manner::Aloud, credit, |bearer, _| {
            bearer.catch(on_wound, health_lost, source);
        });
    }
    for ModifyEffects { target, effect, change, source, tag } in asked.drain(..) {
        let result = bearers.contains(target).then(|| {
            vitals.bear(target, Manner::Aloud, Credit::to(source, tag), |bearer, _| match change {
                Change::Add => bearer.apply(effect, source.map(Actor::from)),
                Change::Remove => bearer.remove(effect),
            })
        });
        if let Err(reason) = result.flatten().unwrap_or(Err(Refusal::NoHealth)) {
            vitals.reports.refusals.refuse(Request::ModifyEffects, source, target, reason, tag);
        }
    }
}
