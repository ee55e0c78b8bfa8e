//! A stagger that the game asks for.

use bevy::{
    ecs::{entity::MapEntities, schedule::InternedScheduleLabel},
    prelude::*,
};
use mettle_rules::{health::Health, plumbing::Shock, refusal::Refusal};

use crate::{
    base::{AddRequest, Refusals, Request, Step, Taken, gather, gathered, taggable},
    life::{Credit, Reactions, Shaken, StaggerCause},
};

pub(super) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let systems = (gather::<ForceStagger>(), force.run_if(gathered::<ForceStagger>));
    app.add_request::<ForceStagger>()
        .add_systems(schedule, systems.chain_ignore_deferred().in_set(Step::TakeStaggers));
}

/// Asks that a creature be staggered for a time, whatever its poise, its immunity and its move.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::action::*;
/// fn drop_the_chandelier(boss: Entity, staggers: &mut MessageWriter<ForceStagger>) {
///     staggers.write(ForceStagger::new(boss, 3.0));
/// }
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq, MapEntities)]
#[non_exhaustive]
pub struct ForceStagger {
    /// Who is staggered. It needs `Health`.
    #[entities]
    pub target: Entity,
    /// For how long, in seconds. A longer stagger that it is in goes on.
    pub seconds: f32,
    /// Who gets the credit.
    #[entities]
    pub source: Option<Entity>,
    /// The caller's tag.
    pub tag: u64,
}

taggable!(ForceStagger);

impl ForceStagger {
    /// A stagger of so many `seconds`.
    pub fn new(target: Entity, seconds: f32) -> Self {
        Self { target, seconds, source: None, tag: 0 }
    }

    /// The same, credited to `source`.
    #[must_use]
    pub fn by(self, source: Entity) -> Self {
        Self { source: Some(source), ..self }
    }
}

fn force(
    mut requests: ResMut<Taken<ForceStagger>>,
    lives: Query<&Health>,
    mut reactions: ResMut<Reactions>,
    mut refusals: Refusals,
) {
    for ForceStagger { target, seconds, source, tag } in requests.drain(..) {
        let mut refuse = |why| refusals.refuse(Request::ForceStagger, source, target, why, tag);
        match lives.get(target) {
            Err(_) => refuse(Refusal::NoHealth),
            Ok(health) if health.is_dead() => refuse(Refusal::TargetDead),
            Ok(_) if !(seconds > 0.0 && seconds.is_finite()) => refuse(Refusal::SenselessValue),
            Ok(_) => reactions.shocks.push(Shaken {
                entity: target,
                cause: StaggerCause::Forced,
                shock: Shock::For(seconds),
                credit: Credit::to(source, tag),
            }),
        }
    }
}
