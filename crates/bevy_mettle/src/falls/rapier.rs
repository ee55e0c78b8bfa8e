//! Filling in each step's `FallSample` from rapier's world.

mod body;
mod controller;
mod cushion;
mod hover;
mod measure;
mod readings;
mod record;
mod setup;
mod world;

use bevy::prelude::*;
use bevy_rapier3d::plugin::{
    PhysicsSet, RapierBevyComponentApply, RapierTransformPropagateSet,
    systems::update_character_controls,
};

use crate::schedule::MettleSystems;

/// What the measuring remembers of a body from one step to the next. It is never saved: without it,
/// the first step after a load only cannot notice a teleport.
#[derive(Component, Clone, Copy, Default)]
pub(crate) struct Probe {
    /// Where the last step left it.
    position: Option<Vec3>,
    /// Its position and velocity just before this step.
    before: Option<(Vec3, Vec3)>,
    /// The seconds since its controller last moved.
    waited: f32,
    /// It lies still, and is passed over until its transform or its tracker changes.
    resting: bool,
}

pub(super) fn build(app: &mut App) {
    app.init_resource::<world::TimeOwed>()
        .init_resource::<setup::Newcomers>()
        .add_observer(setup::welcome)
        // By then every plugin is built, in whatever order, and even if `App::finish` is never called.
        .add_systems(PreStartup, join_rapiers_schedule)
        .add_systems(Last, setup::warn_of_useless_trackers);
}

fn join_rapiers_schedule(
    mut schedules: ResMut<Schedules>,
    mut newcomers: ResMut<setup::Newcomers>,
) {
    for (_, schedule) in schedules.iter_mut() {
        // A game may name `PhysicsSet`s in any schedule, but this set is only where rapier's systems are.
        if !schedule.graph().system_sets.contains(RapierBevyComponentApply) {
            continue;
        }
        newcomers.rapier_runs = true;
        schedule.add_systems((
            // Without it, rapier loses a game's move of a resting body that has children.
            bevy::transform::systems::mark_dirty_trees
                .after(update_character_controls)
                .before(RapierTransformPropagateSet)
                .in_set(PhysicsSet::SyncBackend),
            readings::before_step
                .in_set(MettleSystems::PrepareFalls)
                .after(PhysicsSet::SyncBackend)
                .before(PhysicsSet::StepSimulation),
            measure::after_step
                .in_set(MettleSystems::MeasureFalls)
                .after(PhysicsSet::Writeback)
                .before(TransformSystems::Propagate),
        ));
    }
}
