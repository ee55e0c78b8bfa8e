//! Where a missile's path starts. Being placed, or being moved in a pool, is no flight.

use bevy::{
    ecs::{entity_disabling::Disabled, world::DeferredWorld},
    prelude::*,
};

use super::Missile;
use crate::{
    base::{Frames, Places},
    space::scene::{BeforeStep, PhysicsSchedules, Steps},
};

pub(super) fn build(app: &mut App) {
    app.add_observer(end_path)
        .add_observer(notice_return)
        .add_observer(notice_placing)
        .add_observer(begin_path)
        // By then the physics engine has been found.
        .add_systems(PostStartup, look_before_each_step.ambiguous_with_all());
}

/// Triggered once a missile that has yet to fly has been put in its place.
#[derive(Event)]
struct Placed(Entity);

fn end_path(add: On<Add, Disabled>, mut missiles: Query<&mut Missile, Allow<Disabled>>) {
    if let Ok(mut missile) = missiles.get_mut(add.entity) {
        (missile.place, missile.fresh) = (None, true);
        missile.passed.clear();
    }
}

/// One that was not placed just before it is enabled will be placed just after.
fn notice_return(remove: On<Remove, Disabled>, mut world: DeferredWorld) {
    let Some(mut missile) = world.get_mut::<Missile>(remove.entity) else { return };
    // One that a rollback has enabled has its place.
    missile.fresh |= missile.place.is_none();
    let (pose, now) =
        (world.entity(remove.entity).get_ref::<Transform>(), world.read_change_tick());
    let engine = world.resource::<Frames>().of(remove.entity).dimensions;
    if pose.is_some_and(|pose| world.resource::<Steps>().of(engine).have_missed(&pose, now)) {
        world.commands().trigger(Placed(remove.entity));
    }
}

fn notice_placing(
    insert: On<Insert, (Transform, ChildOf)>,
    missiles: Query<(), With<Missile>>,
    mut commands: Commands,
) {
    if missiles.contains(insert.entity) {
        commands.trigger(Placed(insert.entity));
    }
}

fn begin_path(placed: On<Placed>, mut missiles: Query<&mut Missile>, places: Places) {
    if let Some(mut missile) = missiles.get_mut(placed.0).ok().filter(|it| it.fresh) {
        missile.place = places.pose(placed.0).map(|pose| pose.translation());
    }
}

fn look_before_each_step(found: Res<PhysicsSchedules>, mut schedules: ResMut<Schedules>) {
    for &schedule in &found.0 {
        let look = begin_flights.run_if(any_with_component::<Missile>).in_set(BeforeStep);
        schedules.add_systems(schedule, look.ambiguous_with_all());
    }
}

fn begin_flights(mut missiles: Query<(Entity, &mut Missile)>, places: Places) {
    for (entity, mut missile) in
        missiles.iter_mut().filter(|(_, it)| it.fresh || it.place.is_none())
    {
        let missile = missile.bypass_change_detection();
        missile.place = missile.place.or_else(|| Some(places.pose(entity)?.translation()));
        missile.fresh = false;
    }
}
