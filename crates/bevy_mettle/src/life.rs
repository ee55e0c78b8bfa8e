//! The one pipeline for all harm: the game's edits, resistances, Quen, more edits, Health, Pain,
//! wounds to parts, and death.

mod affect;
mod apply;
mod creature;
mod outcomes;
mod reactions;
mod reports;
mod request;
mod resistances;
mod restore;
mod settle;
mod tiers;
mod vitals;

use bevy::{ecs::schedule::InternedScheduleLabel, prelude::*};

pub(crate) use self::{affect::*, reports::*, resistances::*, vitals::*};
pub use self::{creature::*, outcomes::*, reactions::*, request::*, restore::*, tiers::*};
use crate::base::{
    AddRequest, Edits, MettleSystems, Step, gather, gathered, take, vouched, waiting,
};

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let any_pending = |pending: Res<PendingHarm>| !pending.is_empty();
    let any_edit = |edits: Res<Edits>| !edits.vitals.is_empty();
    app.init_resource::<PendingHarm>()
        .init_resource::<Reactions>()
        .add_request::<Harm>()
        .add_request::<Heal>()
        .add_request::<Revive>()
        .add_message::<Harmed>()
        .add_message::<Died>()
        .add_message::<LimbChanged>()
        .add_message::<EffectStarted>()
        .add_message::<EffectEnded>()
        .add_message::<Healed>()
        .add_message::<Revived>()
        .add_message::<PainStageChanged>()
        .add_message::<BlackedOut>()
        .add_message::<Woke>()
        .add_message::<Treated>()
        .add_systems(
            schedule,
            (
                settle::settle_edits.run_if(any_edit).in_set(Step::SettleEdits),
                take::<Harm, PendingHarm>.run_if(waiting::<Harm>).in_set(Step::TakeHarm),
                apply::meet_shields.run_if(any_pending).in_set(MettleSystems::Shield),
                vouched(apply::deal_wounds).run_if(any_pending).in_set(Step::DealWounds),
                (
                    gather::<Revive>(),
                    gather::<Heal>(),
                    restore::revive_and_heal.run_if(gathered::<Revive>.or_else(gathered::<Heal>)),
                )
                    .chain_ignore_deferred()
                    .in_set(Step::Restore),
            ),
        );
}
