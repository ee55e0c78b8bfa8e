//! Keeping a client's items when their owner goes. Only the server says when an item is despawned.

use bevy::{
    ecs::{entity::Entities, entity_disabling::Disabled},
    prelude::*,
};
use bevy_replicon::{prelude::*, shared::server_entity_map::ServerEntityMap};

use crate::{
    base::Mirror,
    combat::{Equipment, EquippedBy},
};

/// The server's entity of an item's owner, who comes back as a new one if it is hidden and shown.
#[derive(Component)]
struct OwnerOnServer(Entity);

pub(super) fn build(app: &mut App) {
    let follow = (note_owners, rejoin_owners).chain().run_if(in_state(ClientState::Connected));
    app.add_observer(spare_items).add_systems(PreUpdate, follow.after(ClientSystems::Receive));
}

/// A client learns of despawns first, and only then that an item was dropped or handed over.
fn spare_items(
    despawn: On<Despawn, Mirror>,
    mut owners: Query<&mut Equipment, Allow<Disabled>>,
    mirrored: Query<(), (With<Mirror>, Allow<Disabled>)>,
    map: Option<Res<ServerEntityMap>>,
) {
    // Replicon holds the map while it applies what the server sent. Any other despawn is the game's.
    if let Some(mut equipment) = owners.get_mut(despawn.entity).ok().filter(|_| map.is_none()) {
        equipment.collection_mut_risky().retain(|&item| !mirrored.contains(item));
    }
}

fn note_owners(
    items: Query<(Entity, &EquippedBy), (With<Mirror>, Changed<EquippedBy>)>,
    map: Res<ServerEntityMap>,
    mut commands: Commands,
) {
    for (item, equipped) in &items {
        match map.to_server().get(&equipped.owner()) {
            Some(&owner) => commands.entity(item).try_insert(OwnerOnServer(owner)),
            None => commands.entity(item).try_remove::<OwnerOnServer>(),
        };
    }
}

fn rejoin_owners(
    items: Query<(Entity, &EquippedBy, &OwnerOnServer)>,
    entities: &Entities,
    map: Res<ServerEntityMap>,
    mut commands: Commands,
) {
    for (item, equipped, on_server) in &items {
        if !entities.contains_spawned(equipped.owner())
            && let Some(&owner) = map.to_client().get(&on_server.0)
        {
            commands.entity(item).try_insert(EquippedBy::new(owner, equipped.slot()));
        }
    }
}
