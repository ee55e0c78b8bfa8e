//! Harm from afar: missiles and blasts.

mod blast;
mod bystanders;
mod cover;
mod flight;
mod launch;
mod missile;
mod placing;
mod way_out;

use bevy::{ecs::schedule::InternedScheduleLabel, prelude::*};
pub(crate) use blast::Witness;
pub use blast::{Blast, Blasted};
pub use missile::{Missile, MissileLanded};

use super::{hazards, scene::Engine};
use crate::{
    base::{AddRequest, Step, gather, gathered},
    combat::{PendingAttacks, Struck},
};

/// Follows each [`Missile`], sets off each [`Blast`], and keeps the effect of each
/// [`Hazard`](crate::action::Hazard).
#[derive(Clone, Copy, Debug, Default)]
pub struct RangedPlugin;

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    placing::build(app);
    launch::build(app, schedule);
    app.init_resource::<missile::Arrivals>()
        .init_resource::<blast::Detonations>()
        .add_request::<Blast>()
        .add_message::<Blasted>()
        .add_message::<Witness>()
        .add_message::<MissileLanded>()
        .add_message::<Struck>()
        .add_observer(missile::loose)
        .add_systems(
            schedule,
            (
                missile::land.run_if(any_with_component::<Missile>).in_set(Step::LandMissiles),
                (gather::<Blast>(), blast::take_blasts.run_if(gathered::<Blast>))
                    .chain_ignore_deferred()
                    .in_set(Step::TakeBlasts),
                blast::deal_blasts.run_if(blast::any_goes_off).in_set(Step::DealBlasts),
            ),
        );
}

/// Has missiles, blasts and hazards find their targets in the worlds of `E`.
pub(crate) fn serve<E: Engine>(app: &mut App, schedule: InternedScheduleLabel) {
    let follow = flight::follow::<E>
        .run_if(any_with_component::<Missile>)
        .run_if(resource_exists::<PendingAttacks>);
    let find = cover::find::<E>.run_if(blast::any_goes_off);
    // Only one engine answers.
    let follow = follow.in_set(Step::FollowMissiles).ambiguous_with(Step::FollowMissiles);
    let find = find.in_set(Step::FindBlasted).ambiguous_with(Step::FindBlasted);
    app.add_systems(schedule, (follow, find));
    hazards::serve::<E>(app, schedule);
}
