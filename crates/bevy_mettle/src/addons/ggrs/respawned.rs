//! Repairing references to entities that a rollback has brought back.

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bevy_ggrs::{GgrsComponentSnapshots, RollbackId};

use crate::addons::state::State;

/// The new entity of each one that a rollback has brought back. `RollbackEntityMap` forgets these
/// when the same frame is loaded twice.
#[derive(Resource, Default)]
pub(super) struct Respawned(pub EntityHashMap<Entity>);

pub(super) fn find_respawned(
    snapshots: Res<GgrsComponentSnapshots<Entity>>,
    entities: Query<(Entity, &RollbackId)>,
    mut respawned: ResMut<Respawned>,
) {
    let pairs = entities.iter().filter_map(|(now, id)| Some((*snapshots.get().get(id)?, now)));
    respawned.0 = pairs.filter(|(then, now)| then != now).collect();
}

pub(super) fn map_entities<C: State>(
    mut components: Query<&mut C, With<RollbackId>>,
    mut respawned: ResMut<Respawned>,
) {
    if !respawned.0.is_empty() {
        components
            .iter_mut()
            .for_each(|mut component| C::map_entities(&mut component, &mut respawned.0));
    }
}
