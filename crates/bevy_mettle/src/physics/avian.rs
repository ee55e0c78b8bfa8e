//! Avian behind the seam to physics. No other module names its types.

mod embodiment;
mod measure;
mod scene;
mod shove;

use avian3d::{
    collider_tree::ColliderTrees,
    dynamics::rigid_body::mass_properties::MassPropertySystems,
    prelude::{CustomPositionIntegration, PhysicsSchedule, PhysicsStepSystems, PhysicsSystems},
};
use bevy::{ecs::schedule::InternedScheduleLabel, prelude::*};
pub(crate) use scene::Avian;
use scene::AvianServes;

use crate::{
    base::MettleSystems,
    space::{FallTracker, PhysicsSchedules, falls::measuring::check_newcomers_with},
};

/// Has distances follow `PhysicsLengthUnit`, and dynamic bodies take pushes. An app that `has_rapier`
/// is left to that.
pub(crate) fn build_core(
    app: &mut App,
    schedule: InternedScheduleLabel,
    has_rapier: fn(&World) -> bool,
) {
    // By then every plugin is built, in whatever order.
    let choose = move |world: &mut World| match world.contains_resource::<ColliderTrees>() {
        true if has_rapier(world) => warn!(
            "the app has both rapier and avian, so combat sees only rapier's bodies: to use avian, \
             remove `RapierPhysicsPlugin` or disable bevy_mettle's `rapier3d` feature"
        ),
        true => world.insert_resource(AvianServes),
        false => {}
    };
    app.add_systems(PreStartup, choose.in_set(ChooseEngine).ambiguous_with_all());
    // That system takes the whole world, and touches nothing of avian's.
    #[cfg(feature = "replicon")]
    app.configure_sets(
        schedule,
        avian3d::prelude::SpatialQuerySystems.ambiguous_with(crate::base::discard_requests),
    );
    crate::space::scene::serve::<Avian, _>(
        app,
        schedule,
        shove::shove.run_if(resource_exists::<AvianServes>),
    );
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct ChooseEngine;

/// Measures falls in whichever schedule avian runs in.
pub(crate) fn build_falls(app: &mut App) {
    let join = join_avians_schedules.run_if(resource_exists::<AvianServes>);
    app.add_systems(PreStartup, join.after(ChooseEngine).ambiguous_with_all());
}

fn join_avians_schedules(mut schedules: ResMut<Schedules>, mut found: ResMut<PhysicsSchedules>) {
    let any_tracker = any_with_component::<FallTracker>;
    // Inside the step, since a game that hears of a collision may despawn the ground, and its contacts.
    let around_the_solver = (
        measure::before_solver
            .after(PhysicsStepSystems::NarrowPhase)
            .before(PhysicsStepSystems::Solver),
        measure::after_solver
            .after(PhysicsStepSystems::Solver)
            .before(PhysicsStepSystems::Sleeping),
    );
    schedules.add_systems(
        PhysicsSchedule,
        around_the_solver.distributive_run_if(any_tracker).ambiguous_with_all(),
    );
    for (_, schedule) in schedules.iter_mut() {
        // A game may name `PhysicsSystems` in any schedule, but this set is only where avian's systems are.
        if !schedule.graph().system_sets.contains(MassPropertySystems::UpdateColliderMassProperties)
        {
            continue;
        }
        found.0.push(schedule.label());
        schedule.add_systems((
            // Before the step, a lift is still where it was when the game moved its rider.
            measure::characters::<With<CustomPositionIntegration>>
                .run_if(any_tracker)
                .in_set(MettleSystems::PrepareFalls)
                .after(PhysicsSystems::Prepare)
                .before(PhysicsSystems::StepSimulation),
            measure::characters::<Without<CustomPositionIntegration>>
                .run_if(any_tracker)
                .in_set(MettleSystems::MeasureFalls)
                .after(PhysicsSystems::Writeback)
                .before(PhysicsSystems::Last),
        ));
    }
    check_newcomers_with::<embodiment::Bodies>(&mut schedules);
}
