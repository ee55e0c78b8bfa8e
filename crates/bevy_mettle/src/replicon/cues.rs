//! Sending each cue to the clients that see its entity.
//!
//! Replicon sends a message whatever a client sees. So cues ride on their entity for one server
//! tick, as a component, whose insertion is reliable and obeys the game's rules of visibility.

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bevy_replicon::{prelude::*, server::server_tick::ServerTick};
use serde::{Deserialize, Serialize};

use crate::{
    cues::{Cue, SoundCue, VfxCue},
    mirror::Mirror,
};

/// A cue, its place and its amount.
type Sent = (Cue, Option<Vec3>, f32);

#[derive(Component, Default, Serialize, Deserialize)]
#[component(immutable, storage = "SparseSet")]
struct SentCues {
    sounds: Vec<Sent>,
    effects: Vec<Sent>,
}

pub(super) fn build(app: &mut App) {
    let send = send.after(ServerSystems::IncrementTick).before(ServerSystems::Send);
    app.replicate::<SentCues>()
        // For cues that a game addresses itself.
        .add_mapped_server_message::<SoundCue>(Channel::Ordered)
        .add_mapped_server_message::<VfxCue>(Channel::Ordered)
        .add_observer(receive)
        .add_systems(PostUpdate, send.run_if(in_state(ServerState::Running)));
}

fn send(
    (mut sounds, mut effects): (MessageReader<SoundCue>, MessageReader<VfxCue>),
    tick: Res<ServerTick>,
    replicated: Query<(), With<Replicated>>,
    sent: Query<Entity, With<SentCues>>,
    mut commands: Commands,
    mut waiting: Local<EntityHashMap<SentCues>>,
) {
    for cue in sounds.read().filter(|cue| replicated.contains(cue.entity)) {
        waiting.entry(cue.entity).or_default().sounds.push((cue.cue, cue.place, cue.amount));
    }
    for cue in effects.read().filter(|cue| replicated.contains(cue.entity)) {
        waiting.entry(cue.entity).or_default().effects.push((cue.cue, cue.place, cue.amount));
    }
    if tick.is_changed() {
        sent.iter().for_each(|entity| _ = commands.entity(entity).try_remove::<SentCues>());
        waiting.drain().for_each(|(entity, cues)| _ = commands.entity(entity).try_insert(cues));
    }
}

fn receive(
    insert: On<Insert, SentCues>,
    received: Query<&SentCues, With<Mirror>>,
    (mut sounds, mut effects): (MessageWriter<SoundCue>, MessageWriter<VfxCue>),
) {
    let entity = insert.entity;
    let Ok(cues) = received.get(entity) else { return };
    sounds.write_batch(
        cues.sounds.iter().map(|&(cue, place, amount)| SoundCue::new(entity, cue, place, amount)),
    );
    effects.write_batch(
        cues.effects.iter().map(|&(cue, place, amount)| VfxCue::new(entity, cue, place, amount)),
    );
}
