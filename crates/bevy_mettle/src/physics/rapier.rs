//! Rapier behind the seam to physics. No other module names its types.

mod embodiment;
mod engine;
mod filter;
mod measure;
mod scene;
mod shove;

use bevy::{
    ecs::{entity_disabling::Disabled, schedule::InternedScheduleLabel},
    prelude::*,
};
use bevy_rapier3d::plugin::{
    PhysicsSet, RapierBevyComponentApply, RapierTransformPropagateSet,
    systems::update_character_controls,
};
pub(crate) use engine::Rapier;

use crate::{
    base::MettleSystems,
    space::{BeforeStep, FallTracker, PhysicsSchedules, falls::measuring::check_newcomers_with},
};

/// Whether the app has rapier's plugin.
#[cfg(feature = "avian3d")]
pub(crate) fn is_in(world: &World) -> bool {
    world.contains_resource::<bevy_rapier3d::plugin::RapierContextInitialization>()
}

/// Has distances follow rapier's `length_unit`, and dynamic bodies take pushes.
pub(crate) fn build_core(app: &mut App, schedule: InternedScheduleLabel) {
    crate::space::scene::serve::<Rapier, _>(app, schedule, shove::shove);
    app.init_resource::<measure::TimeOwed>()
        // By then every plugin is built, in whatever order, and even if `App::finish` is never called.
        .add_systems(PreStartup, join_rapiers_schedule.in_set(FindSchedules));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct FindSchedules;

/// Measures falls in whichever schedule rapier runs in.
pub(crate) fn build_falls(app: &mut App) {
    app.add_systems(PreStartup, measure_falls.after(FindSchedules).ambiguous_with_all());
}

/// Rapier would never hear of a move that was made while the entity was `Disabled`.
fn notice_return(remove: On<Remove, Disabled>, mut commands: Commands) {
    commands.entity(remove.entity).queue_silenced(|mut entity: EntityWorldMut| {
        entity.get_mut::<Transform>().iter_mut().for_each(Mut::set_changed);
    });
}

/// A game may name `PhysicsSet`s in any schedule, but this set is only where rapier's systems are.
fn rapiers(schedules: &mut Schedules) -> impl Iterator<Item = &mut Schedule> {
    let all = schedules.iter_mut().map(|(_, schedule)| schedule);
    all.filter(|schedule| schedule.graph().system_sets.contains(RapierBevyComponentApply))
}

fn join_rapiers_schedule(
    mut schedules: ResMut<Schedules>,
    mut found: ResMut<PhysicsSchedules>,
    mut commands: Commands,
) {
    for schedule in rapiers(&mut schedules) {
        commands.add_observer(notice_return);
        found.0.push(schedule.label());
        schedule.configure_sets(BeforeStep.before(PhysicsSet::SyncBackend)).add_systems((
            // Without it, rapier loses a game's move of a resting body that has children.
            bevy::transform::systems::mark_dirty_trees
                .after(update_character_controls)
                .before(RapierTransformPropagateSet)
                .in_set(PhysicsSet::SyncBackend),
            measure::note_time_owed.in_set(BeforeStep).ambiguous_with_all(),
            measure::note_step
                .in_set(MettleSystems::MeasureFalls)
                .after(PhysicsSet::Writeback)
                .ambiguous_with_all(),
        ));
    }
}

fn measure_falls(mut schedules: ResMut<Schedules>) {
    let (any_tracker, mut found) = (any_with_component::<FallTracker>, false);
    for schedule in rapiers(&mut schedules) {
        found = true;
        schedule.add_systems((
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
    if found {
        check_newcomers_with::<embodiment::Bodies>(&mut schedules);
    }
}
