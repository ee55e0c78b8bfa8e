//! Sending each cue and outcome to the clients that see its entity.
//!
//! Replicon sends a message whatever a client sees. So news rides on its entity for one server
//! tick, as a component, whose insertion is reliable and obeys the game's rules of visibility.

use bevy::{
    ecs::{
        entity::{EntityHashMap, EntityMapper},
        entity_disabling::Disabled,
    },
    prelude::*,
};
use bevy_replicon::{
    prelude::*, server::server_tick::ServerTick, shared::server_entity_map::ServerEntityMap,
};
use serde::{Deserialize, Serialize};

use super::outcomes::{self, Collect, Outbox, Outcome};
use crate::base::{Cue, Mirror, SoundCue, VfxCue};

/// A cue, its place and its amount.
type Sent = (Cue, Option<Vec3>, f32);

/// As a message, it is what happens in the open: blasts, and missiles that land on walls.
#[derive(Component, Message, Clone, Default, Serialize, Deserialize)]
#[component(immutable, storage = "SparseSet")]
struct News {
    sounds: Vec<Sent>,
    effects: Vec<Sent>,
    /// Their entities are the server's.
    outcomes: Vec<Outcome>,
}

/// What a client has received in this frame.
#[derive(Resource, Default)]
struct Inbox(Vec<(Entity, News)>);

pub(super) fn build(app: &mut App) {
    let send = send.after(Collect).after(ServerSystems::IncrementTick).before(ServerSystems::Send);
    let deliver = deliver.after(ClientSystems::Receive).run_if(in_state(ClientState::Connected));
    outcomes::build(app);
    app.init_resource::<Outbox>()
        .init_resource::<Inbox>()
        .replicate::<News>()
        .add_server_message::<News>(Channel::Ordered)
        // For cues that a game addresses itself.
        .add_mapped_server_message::<SoundCue>(Channel::Ordered)
        .add_mapped_server_message::<VfxCue>(Channel::Ordered)
        .add_observer(receive)
        .add_systems(PreUpdate, deliver)
        .add_systems(PostUpdate, send.run_if(in_state(ServerState::Running)));
}

fn send(
    (mut sounds, mut effects): (MessageReader<SoundCue>, MessageReader<VfxCue>),
    (mut outbox, tick): (ResMut<Outbox>, Res<ServerTick>),
    replicated: Query<(), (With<Replicated>, Allow<Disabled>)>,
    sent: Query<Entity, (With<News>, Allow<Disabled>)>,
    mut commands: Commands,
    mut waiting: Local<EntityHashMap<News>>,
) {
    let carrier = |entity, in_the_open: bool| match replicated.contains(entity) {
        true => Some(entity),
        false => in_the_open.then_some(Entity::PLACEHOLDER),
    };
    let carrier_of = |entity, cue| match cue {
        Cue::Blast => Some(Entity::PLACEHOLDER),
        _ => carrier(entity, cue == Cue::MissileLanded),
    };
    for cue in sounds.read() {
        if let Some(carrier) = carrier_of(cue.entity, cue.cue) {
            waiting.entry(carrier).or_default().sounds.push((cue.cue, cue.place, cue.amount));
        }
    }
    for cue in effects.read() {
        if let Some(carrier) = carrier_of(cue.entity, cue.cue) {
            waiting.entry(carrier).or_default().effects.push((cue.cue, cue.place, cue.amount));
        }
    }
    for (entity, outcome) in outbox.0.drain(..) {
        if let Some(carrier) = carrier(entity, outcome.is_in_the_open()) {
            waiting.entry(carrier).or_default().outcomes.push(outcome);
        }
    }
    if let Some(message) = waiting.remove(&Entity::PLACEHOLDER) {
        commands.write_message(ToClients {
            targets: SendTargets::AllExcept(ClientId::Server),
            message,
        });
    }
    if tick.is_changed() {
        sent.iter().for_each(|entity| _ = commands.entity(entity).try_remove::<News>());
        waiting.drain().for_each(|(entity, news)| _ = commands.entity(entity).try_insert(news));
    }
}

fn receive(
    insert: On<Insert, News>,
    received: Query<&News, (With<Mirror>, Allow<Disabled>)>,
    mut inbox: ResMut<Inbox>,
) {
    inbox.0.extend(received.get(insert.entity).map(|news| (insert.entity, news.clone())));
}

/// Maps the server's entities, and makes none for one that the client does not see.
struct Seen<'a>(&'a ServerEntityMap);

impl EntityMapper for Seen<'_> {
    fn get_mapped(&mut self, source: Entity) -> Entity {
        self.0.to_client().get(&source).copied().unwrap_or(Entity::PLACEHOLDER)
    }

    fn set_mapped(&mut self, _: Entity, _: Entity) {}
}

fn deliver(
    (mut inbox, mut in_the_open): (ResMut<Inbox>, MessageReader<News>),
    (mut sounds, mut effects): (MessageWriter<SoundCue>, MessageWriter<VfxCue>),
    map: Res<ServerEntityMap>,
    mut commands: Commands,
) {
    let in_the_open = in_the_open.read().map(|news| (Entity::PLACEHOLDER, news.clone()));
    for (entity, news) in inbox.0.drain(..).chain(in_the_open) {
        for (cue, place, amount) in news.sounds {
            sounds.write(SoundCue::new(entity, cue, place, amount));
        }
        for (cue, place, amount) in news.effects {
            effects.write(VfxCue::new(entity, cue, place, amount));
        }
        news.outcomes.into_iter().for_each(|it| it.deliver(&mut Seen(&map), &mut commands));
    }
}
