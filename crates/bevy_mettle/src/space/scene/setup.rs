//! What every engine needs when it joins an app, and what to tell a game that has none.

use bevy::{
    ecs::{
        schedule::InternedScheduleLabel,
        system::{ScheduleSystem, StaticSystemParam},
    },
    prelude::*,
};

use super::{Engine, Scene, Steps};
use crate::{
    base::{Step, UnitsPerMetre},
    space::nudges::Nudge,
};

/// How a game gets an engine that this build can use.
pub(crate) const HOW_TO_GET_PHYSICS: &str = match (
    cfg!(feature = "rapier3d"),
    cfg!(feature = "avian3d"),
) {
    (true, true) => "add `RapierPhysicsPlugin` or avian's `PhysicsPlugins` to the app",
    (true, false) => {
        "add `RapierPhysicsPlugin` to the app (avian needs bevy_mettle's `avian3d` feature)"
    }
    (false, true) => {
        "add avian's `PhysicsPlugins` to the app (rapier needs bevy_mettle's `rapier3d` feature)"
    }
    (false, false) => "enable bevy_mettle's `rapier3d` or `avian3d` feature",
};

/// The schedules that a physics engine was found to run in.
#[derive(Resource, Default)]
pub(crate) struct PhysicsSchedules(pub Vec<InternedScheduleLabel>);

/// Has distances follow the unit of `E`'s default world, and `shove` give its bodies their nudges.
pub(crate) fn serve<E: Engine, M>(
    app: &mut App,
    schedule: InternedScheduleLabel,
    shove: impl IntoScheduleConfigs<ScheduleSystem, M>,
) {
    // The engine's step writes the same components, but never the unit.
    let follow = follow_unit::<E>.run_if(unit_differs::<E>).ambiguous_with_all();
    // Whenever the engine next steps, the body has its new velocity.
    let shove = shove.run_if(on_message::<Nudge>).ambiguous_with_all();
    app.add_systems(schedule, (follow.in_set(Step::NoticeEdits), shove.in_set(Step::Shove)))
        .add_observer(note_switch::<Insert, E>)
        .add_observer(note_switch::<Remove, E>);
}

/// What serves whichever engine the app has.
pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let begin = Steps::begin_tick.in_set(Step::NoticeEdits).ambiguous_with_all();
    app.init_resource::<PhysicsSchedules>()
        .init_resource::<Steps>()
        .add_observer(note_orphan)
        .add_systems(schedule, begin);
}

/// One who leaves its parent has moved, though its `Transform` says the same.
fn note_orphan(remove: On<Remove, ChildOf>, mut transforms: Query<&mut Transform>) {
    transforms.get_mut(remove.entity).iter_mut().for_each(Mut::set_changed);
}

fn note_switch<Event: EntityEvent, E: Engine>(
    switch: On<Event, E::Switches>,
    schedules: Res<PhysicsSchedules>,
    mut steps: ResMut<Steps>,
) {
    // Only a step forgets them.
    if !schedules.0.is_empty() {
        steps.switched.insert(switch.event_target());
    }
}

fn unit<E: Engine>(engine: &StaticSystemParam<E::Param>) -> Option<UnitsPerMetre> {
    let units = E::scene(engine, Entity::PLACEHOLDER)?.units_per_metre();
    Some(if units.is_normal() && units > 0.0 { UnitsPerMetre(units) } else { default() })
}

fn unit_differs<E: Engine>(engine: StaticSystemParam<E::Param>, scale: Res<UnitsPerMetre>) -> bool {
    unit::<E>(&engine).is_some_and(|unit| unit != *scale)
}

fn follow_unit<E: Engine>(engine: StaticSystemParam<E::Param>, mut scale: ResMut<UnitsPerMetre>) {
    *scale = unit::<E>(&engine).unwrap_or(*scale);
}
