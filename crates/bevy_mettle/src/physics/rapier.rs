//! Rapier behind the seam to physics. No other module names its types.

mod embodiment;
mod filter;
mod measure;
mod scene;
mod shove;

use bevy::{ecs::schedule::InternedScheduleLabel, prelude::*};
use bevy_rapier3d::plugin::{
    PhysicsSet, RapierBevyComponentApply, RapierTransformPropagateSet,
    systems::update_character_controls,
};
pub(crate) use scene::Rapier;

use crate::{
    base::MettleSystems,
    space::{FallTracker, PhysicsSchedules, falls::measuring::check_newcomers_with},
};

/// Whether the app has rapier's plugin.
#[cfg(feature = "avian3d")]
pub(crate) fn is_in(world: &World) -> bool {
    world.contains_resource::<bevy_rapier3d::plugin::RapierContextInitialization>()
}

/// Has distances follow rapier's `length_unit`, and dynamic bodies take pushes.
pub(crate) fn build_core(app: &mut App, schedule: InternedScheduleLabel) {
    crate::space::scene::serve::<Rapier, _>(app, schedule, shove::shove);
}

/// Measures falls in whichever schedule rapier runs in.
pub(crate) fn build_falls(app: &mut App) {
    app.init_resource::<measure::TimeOwed>()
        // By then every plugin is built, in whatever order, and even if `App::finish` is never called.
        .add_systems(PreStartup, join_rapiers_schedule);
}

fn join_rapiers_schedule(mut schedules: ResMut<Schedules>, mut found: ResMut<PhysicsSchedules>) {
    let found_before = found.0.len();
    for (_, schedule) in schedules.iter_mut() {
        // A game may name `PhysicsSet`s in any schedule, but this set is only where rapier's systems are.
        if !schedule.graph().system_sets.contains(RapierBevyComponentApply) {
            continue;
        }
        found.0.push(schedule.label());
        let any_tracker = any_with_component::<FallTracker>;
        schedule.add_systems((
            // Without it, rapier loses a game's move of a resting body that has children.
            bevy::transform::systems::mark_dirty_trees
                .after(update_character_controls)
                .before(RapierTransformPropagateSet)
                .in_set(PhysicsSet::SyncBackend),
            measure::before_step
                .run_if(any_tracker)
                .in_set(MettleSystems::PrepareFalls)
                .after(PhysicsSet::SyncBackend)
                .before(PhysicsSet::StepSimulation),
            measure::after_step
                .run_if(any_tracker)
                .in_set(MettleSystems::MeasureFalls)
                .after(PhysicsSet::Writeback)
                .before(TransformSystems::Propagate),
        ));
    }
    if found.0.len() > found_before {
        check_newcomers_with::<embodiment::Bodies>(&mut schedules);
    }
}
