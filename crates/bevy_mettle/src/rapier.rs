//! Rapier behind the seam to physics. No other module names its types.

mod embodiment;
mod hull;
mod measure;
mod scene;
mod shove;

use bevy::{ecs::schedule::InternedScheduleLabel, prelude::*};
use bevy_rapier3d::{
    plugin::{
        PhysicsSet, RapierBevyComponentApply, RapierTransformPropagateSet,
        systems::update_character_controls,
    },
    prelude::{DefaultRapierContext, RapierContextSimulation},
};
pub(crate) use scene::Rapier;

use crate::{
    falls::{
        FallTracker,
        measuring::{any_newcomer, check_newcomers},
    },
    places::UnitsPerMetre,
    pushes::Pushed,
    schedule::{MettleSystems, Step},
    space::PhysicsSchedules,
};

type DefaultWorld<'w, 's> =
    Query<'w, 's, &'static RapierContextSimulation, With<DefaultRapierContext>>;

fn units_per_metre(worlds: &DefaultWorld) -> UnitsPerMetre {
    let units = worlds.single().map(|world| world.integration_parameters.length_unit);
    units.ok().filter(|units| units.is_normal() && *units > 0.0).map_or_else(default, UnitsPerMetre)
}

/// Has distances follow rapier's `length_unit`, and dynamic bodies take pushes.
pub(crate) fn build_core(app: &mut App, schedule: InternedScheduleLabel) {
    let differs =
        |worlds: DefaultWorld, scale: Res<UnitsPerMetre>| units_per_metre(&worlds) != *scale;
    let follow =
        |worlds: DefaultWorld, mut scale: ResMut<UnitsPerMetre>| *scale = units_per_metre(&worlds);
    // Rapier's step writes the same component, but never the unit.
    let follow = follow.run_if(differs).ambiguous_with_all();
    // Whenever rapier next steps, the body has its new velocity.
    let shove = shove::shove.run_if(on_message::<Pushed>).ambiguous_with_all();
    app.add_systems(schedule, (follow.in_set(Step::NoticeEdits), shove.in_set(Step::Shove)));
}

/// Measures falls in whichever schedule rapier runs in.
pub(crate) fn build_falls(app: &mut App) {
    app.init_resource::<measure::TimeOwed>()
        // By then every plugin is built, in whatever order, and even if `App::finish` is never called.
        .add_systems(PreStartup, join_rapiers_schedule)
        .add_systems(
            Last,
            check_newcomers::<embodiment::Bodies>
                .run_if(any_newcomer)
                .run_if(|schedules: Res<PhysicsSchedules>| !schedules.0.is_empty()),
        );
}

fn join_rapiers_schedule(mut schedules: ResMut<Schedules>, mut found: ResMut<PhysicsSchedules>) {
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
}
