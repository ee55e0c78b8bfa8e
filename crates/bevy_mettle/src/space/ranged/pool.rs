//! Missiles that wait `Disabled` in a pool. Being moved there is no flight.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};

use super::Missile;
use crate::base::Places;

pub(super) fn build(app: &mut App) {
    app.add_observer(end_path).add_observer(notice_return).add_observer(begin_path);
}

/// Triggered once a missile is enabled, and so has a place again.
#[derive(Event)]
struct Returned(Entity);

fn end_path(add: On<Add, Disabled>, mut missiles: Query<&mut Missile, Allow<Disabled>>) {
    if let Ok(mut missile) = missiles.get_mut(add.entity) {
        missile.place = None;
    }
}

fn notice_return(
    remove: On<Remove, Disabled>,
    missiles: Query<(), (With<Missile>, Allow<Disabled>)>,
    mut commands: Commands,
) {
    if missiles.contains(remove.entity) {
        commands.trigger(Returned(remove.entity));
    }
}

fn begin_path(returned: On<Returned>, mut missiles: Query<&mut Missile>, places: Places) {
    // One that a rollback has enabled has its place.
    if let Some(mut missile) = missiles.get_mut(returned.0).ok().filter(|it| it.place.is_none()) {
        missile.place = places.pose(returned.0).map(|pose| pose.translation());
    }
}
