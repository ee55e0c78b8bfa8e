//! Avian behind the seam to physics. No other module names its types.

mod embodiment;
mod measure;
mod placing;
mod scene;
mod shove;

use bevy::{
    ecs::schedule::{InternedScheduleLabel, ScheduleLabel},
    prelude::*,
};
use scene::AvianServes;
pub(crate) use scene::Backend;

use self::bevy_avian::{
    collider_tree::ColliderTrees,
    dynamics::rigid_body::mass_properties::MassPropertySystems,
    prelude::{CustomPositionIntegration, PhysicsSchedule, PhysicsStepSystems, PhysicsSystems},
};
use self::dimension::*;
use super::{bevy_avian, dimension};
use crate::{
    base::{MettleSystems, Step},
    space::{
        BeforeStep, FallTracker, Missile, PhysicsSchedules, Steps,
        falls::measuring::check_newcomers_with,
    },
};

/// Has distances follow `PhysicsLengthUnit`, and dynamic bodies take pushes. An app that also has
/// the rapier of the same dimensions is left to that.
pub(crate) fn build_core(app: &mut App, schedule: InternedScheduleLabel) {
    // By then every plugin is built, in whatever order.
    let choose = move |world: &mut World| match world.contains_resource::<ColliderTrees>() {
        true if has_rapier(world) => warn!(
            "the app has both rapier and avian, so combat sees only rapier's bodies: to use avian, \
             remove `RapierPhysicsPlugin` or disable bevy_mettle's feature for rapier"
        ),
        true => serve(world, schedule),
        false => {}
    };
    app.add_systems(PreStartup, choose.in_set(ChooseEngine).ambiguous_with_all());
    // That system takes the whole world, and touches nothing of avian's.
    #[cfg(feature = "replicon")]
    app.configure_sets(
        schedule,
        bevy_avian::prelude::SpatialQuerySystems.ambiguous_with(Step::DiscardRequests),
    );
    crate::space::scene::serve::<Backend, _>(
        app,
        schedule,
        shove::shove.run_if(resource_exists::<AvianServes>),
    );
}

/// A game may name `PhysicsSystems` in any schedule, but this set is only where avian's systems are.
fn avians(schedules: &mut Schedules) -> impl Iterator<Item = &mut Schedule> {
    let own = MassPropertySystems::UpdateColliderMassProperties;
    let all = schedules.iter_mut().map(|(_, schedule)| schedule);
    all.filter(move |schedule| schedule.graph().system_sets.contains(own))
}

fn serve(world: &mut World, combat: InternedScheduleLabel) {
    world.insert_resource(AvianServes);
    world.resource_mut::<Steps>().of_mut(DIMENSIONS).is_running = true;
    world.add_observer(placing::notice_return);
    let follow = || placing::follow_positions.into_configs().ambiguous_with_all();
    let mut schedules = world.resource_mut::<Schedules>();
    schedules.add_systems(combat, follow().in_set(Step::NoticeEdits));
    let found = Vec::from_iter(avians(&mut schedules).map(|schedule| {
        let note = placing::note_step.after(PhysicsSystems::Writeback).ambiguous_with_all();
        schedule
            .configure_sets(BeforeStep.before(PhysicsSystems::Prepare))
            .add_systems(follow().run_if(any_with_component::<Missile>).before(BeforeStep))
            .add_systems(note.in_set(MettleSystems::MeasureFalls).before(PhysicsSystems::Last));
        schedule.label()
    }));
    world.resource_mut::<PhysicsSchedules>().0.extend(found);
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct ChooseEngine;

/// Measures falls in whichever schedule avian runs in.
pub(crate) fn build_falls(app: &mut App) {
    let join = join_avians_schedules.run_if(resource_exists::<AvianServes>);
    app.add_systems(PreStartup, join.after(ChooseEngine).ambiguous_with_all());
}

fn join_avians_schedules(mut schedules: ResMut<Schedules>) {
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
    let fixed = [FixedPreUpdate.intern(), FixedUpdate.intern(), FixedPostUpdate.intern()];
    if avians(&mut schedules).any(|schedule| fixed.contains(&schedule.label())) {
        let between = measure::between_steps.run_if(any_tracker).ambiguous_with_all();
        schedules.add_systems(First, between);
    }
    for schedule in avians(&mut schedules) {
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
