//! Rapier behind the seam to physics. No other module names its types.

mod embodiment;
mod engine;
mod filter;
mod measure;
mod mirror;
mod scene;
mod shove;

use bevy::{
    ecs::{entity_disabling::Disabled, schedule::InternedScheduleLabel},
    prelude::*,
};
pub(crate) use engine::Backend;

use self::bevy_rapier::plugin::{
    PhysicsSet, RapierBevyComponentApply, RapierTransformPropagateSet,
    systems::{apply_collider_user_changes, apply_scale, update_character_controls},
};
use self::dimension::*;
use super::{bevy_rapier, dimension};
use crate::{
    base::{Dimensions, MettleSystems},
    space::{
        BeforeStep, FallTracker, PhysicsSchedules, Steps, falls::measuring::check_newcomers_with,
    },
};

/// Has distances follow rapier's `length_unit`, and dynamic bodies take pushes.
pub(crate) fn build_core(app: &mut App, schedule: InternedScheduleLabel) {
    crate::space::scene::serve::<Backend, _>(app, schedule, shove::shove);
    app.init_resource::<measure::TimeOwed>()
        // By then every plugin is built, in whatever order, and even if `App::finish` is never called.
        .add_systems(PreStartup, join_rapiers_schedule.in_set(FindSchedules).ambiguous_with_all());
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
    (mut found, mut steps): (ResMut<PhysicsSchedules>, ResMut<Steps>),
    mut commands: Commands,
) {
    for schedule in rapiers(&mut schedules) {
        commands.add_observer(notice_return);
        found.0.push(schedule.label());
        steps.of_mut(DIMENSIONS).is_running = true;
        if DIMENSIONS == Dimensions::Two {
            let mend = mirror::mend_all.after(apply_scale).in_set(PhysicsSet::SyncBackend);
            schedule.add_systems(mend.before(apply_collider_user_changes).ambiguous_with_all());
        }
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
