//! What every engine needs when it joins an app, and what to tell a game that has none.

use bevy::{
    ecs::{schedule::InternedScheduleLabel, system::ScheduleSystem},
    prelude::*,
};

use super::{Engine, Steps, frames};
use crate::{base::Step, space::nudges::Nudge};

/// How a game gets an engine that this build can use.
pub(crate) const HOW_TO_GET_PHYSICS: &str = "add `RapierPhysicsPlugin` or avian's `PhysicsPlugins` to \
    the app, and enable bevy_mettle's feature for it: `rapier3d`, `avian3d`, `rapier2d` or `avian2d`";

/// The schedules that a physics engine was found to run in.
#[derive(Resource, Default)]
pub(crate) struct PhysicsSchedules(pub Vec<InternedScheduleLabel>);

/// Has distances follow the unit of `E`'s default world, and `shove` give its bodies their nudges.
pub(crate) fn serve<E: Engine, M>(
    app: &mut App,
    schedule: InternedScheduleLabel,
    shove: impl IntoScheduleConfigs<ScheduleSystem, M>,
) {
    frames::serve::<E>(app, schedule);
    // Whenever the engine next steps, the body has its new velocity.
    let shove = shove.run_if(on_message::<Nudge>).ambiguous_with_all();
    app.add_systems(schedule, shove.in_set(Step::Shove))
        .add_observer(note_switch::<Insert, E>)
        .add_observer(note_switch::<Remove, E>);
}

/// What serves whichever engine the app has.
pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    frames::build(app, schedule);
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
    mut steps: ResMut<Steps>,
) {
    let steps = steps.of_mut(E::DIMENSIONS);
    // Only a step forgets them.
    if steps.is_running {
        steps.switched.insert(switch.event_target());
    }
}
