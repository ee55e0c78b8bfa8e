//! A client's copies of the server's entities: those that have just gone, and those that it never saw.

use std::collections::VecDeque;

use bevy::{
    ecs::{
        entity::{EntityHashMap, EntityHashSet},
        entity_disabling::Disabled,
        system::SystemParam,
    },
    prelude::*,
};
use bevy_replicon::{prelude::*, shared::server_entity_map::ServerEntityMap};

use crate::{
    addons::state::State,
    base::{Equipment, EquippedBy, Mirror},
};

/// News may come after the despawn of its entity, so this many of those are remembered.
const MOST_GONE: usize = 1024;

#[derive(Resource, Default)]
pub(super) struct Known {
    /// The server's entity of each copy.
    originals: EntityHashMap<Entity>,
    /// The server's entity and its copy, oldest first.
    gone: VecDeque<[Entity; 2]>,
}

/// The entities that the plugin's components name, in this frame and in the last.
#[derive(Resource, Default)]
struct Named([EntityHashSet; 2]);

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Naming;

pub(super) fn build(app: &mut App) {
    // Replicon spawns an empty entity for each one that is named and has not been sent.
    let has_stand_ins = |map: Res<ServerEntityMap>, known: Res<Known>| {
        map.to_server().len() > known.originals.len()
    };
    let is_connected = || in_state(ClientState::Connected);
    app.init_resource::<Known>()
        .init_resource::<Named>()
        .add_observer(note_gone)
        .add_systems(PreUpdate, note_owners.in_set(Naming).ambiguous_with_all())
        .add_systems(OnExit(ClientState::Connected), forget)
        .configure_sets(
            PreUpdate,
            Naming.after(remember).run_if(is_connected().and_then(has_stand_ins)),
        )
        .add_systems(
            PreUpdate,
            (remember.after(ClientSystems::Receive), drop_stand_ins.after(Naming))
                .run_if(is_connected()),
        );
}

fn note_owners(
    items: Query<&EquippedBy, (With<Mirror>, Allow<Disabled>)>,
    mut named: ResMut<Named>,
) {
    named.0[0].extend(items.iter().map(EquippedBy::owner));
}

/// Has the entities that any `C` names kept.
pub(super) fn keep_named_by<C: State>(app: &mut App) {
    let note = |mut all: Query<&mut C, (With<Mirror>, Allow<Disabled>)>,
                mut named: ResMut<Named>| {
        all.iter_mut()
            .for_each(|mut it| C::map_entities(it.bypass_change_detection(), &mut *named));
    };
    app.add_systems(PreUpdate, note.in_set(Naming).ambiguous_with_all());
}

impl EntityMapper for Named {
    fn get_mapped(&mut self, entity: Entity) -> Entity {
        self.0[0].insert(entity);
        entity
    }

    fn set_mapped(&mut self, _: Entity, _: Entity) {}
}

pub(super) fn remember(
    new: Query<Entity, (Added<Mirror>, Allow<Disabled>)>,
    map: Res<ServerEntityMap>,
    mut known: ResMut<Known>,
) {
    known
        .originals
        .extend(new.iter().filter_map(|copy| Some((copy, *map.to_server().get(&copy)?))));
}

fn note_gone(despawn: On<Despawn, Mirror>, known: ResMut<Known>) {
    let Known { originals, gone } = known.into_inner();
    gone.extend(originals.remove(&despawn.entity).map(|original| [original, despawn.entity]));
    gone.drain(..gone.len().saturating_sub(MOST_GONE));
}

/// Despawns an empty entity that nothing names any more.
fn drop_stand_in(mut entity: EntityWorldMut) {
    let has_no_items = entity.get::<Equipment>().map(|items| items.is_empty());
    if entity.archetype().component_count() == usize::from(has_no_items == Some(true)) {
        // Replicon forgets only what is `Remote`.
        entity.insert(Remote);
        entity.despawn();
    }
}

fn drop_stand_ins(
    mut named: ResMut<Named>,
    map: Res<ServerEntityMap>,
    known: Res<Known>,
    mut commands: Commands,
) {
    let [now, before] = &mut named.0;
    now.retain(|it| map.to_server().contains_key(it) && !known.originals.contains_key(it));
    before.difference(now).for_each(|&it| _ = commands.entity(it).queue_silenced(drop_stand_in));
    std::mem::swap(now, before);
    now.clear();
}

fn forget(mut known: ResMut<Known>, mut named: ResMut<Named>, mut commands: Commands) {
    *known = default();
    named.0[1].drain().for_each(|it| _ = commands.entity(it).queue_silenced(drop_stand_in));
}

/// Maps the server's entities to a client's, and makes none for one that the client does not see.
#[derive(SystemParam)]
pub(super) struct Copies<'w> {
    map: Res<'w, ServerEntityMap>,
    known: Res<'w, Known>,
}

impl EntityMapper for Copies<'_> {
    fn get_mapped(&mut self, original: Entity) -> Entity {
        let gone = || self.known.gone.iter().rfind(|it| it[0] == original).map(|it| &it[1]);
        let is_sent = original != Entity::PLACEHOLDER;
        let copy = is_sent.then(|| self.map.to_client().get(&original).or_else(gone)).flatten();
        copy.copied().unwrap_or(Entity::PLACEHOLDER)
    }

    fn set_mapped(&mut self, _: Entity, _: Entity) {}
}
