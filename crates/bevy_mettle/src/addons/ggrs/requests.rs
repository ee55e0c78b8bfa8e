//! Rolling back the requests that wait for the next frame, such as an observer of `Died` writes.

use bevy::prelude::*;
use bevy_ggrs::{AdvanceWorld, AdvanceWorldSystems, LoadWorld, LoadWorldSystems, RollbackApp};

use super::respawned::Respawned;
use crate::base::backlog::Backlog;

pub(super) fn build(app: &mut App) {
    let release =
        |world: &mut World| std::mem::take(&mut *world.resource_mut::<Backlog>()).put_back(world);
    let hold = |world: &mut World| *world.resource_mut() = Backlog::take(world);
    let map = |mut backlog: ResMut<Backlog>, mut respawned: ResMut<Respawned>| {
        backlog.map(&mut respawned.0)
    };
    app.init_resource::<Backlog>()
        .rollback_resource_with_clone::<Backlog>()
        .add_systems(LoadWorld, map.in_set(LoadWorldSystems::Mapping))
        .add_systems(
            AdvanceWorld,
            (release.in_set(AdvanceWorldSystems::First), hold.in_set(AdvanceWorldSystems::Last))
                .ambiguous_with_all(),
        );
}
