//! Sending each cue and outcome to the clients that see its entity.

use bevy::{
    ecs::entity::{EntityHashSet, MapEntities},
    platform::collections::HashMap,
    prelude::*,
};
use bevy_replicon::{prelude::*, server::server_tick::ServerTick};
use serde::{Deserialize, Serialize};

use super::{
    copies::Copies,
    outcomes::{self, Collect, Outbox, Outcome},
    sight::{Looking, Sight, View},
};
use crate::{
    base::{Cue, SoundCue, VfxCue},
    space::Witness,
};

/// One frame's, for one client. Its entities are the server's.
#[derive(Message, Clone, Default, Serialize, Deserialize, MapEntities)]
struct News {
    #[entities]
    sounds: Vec<SoundCue>,
    #[entities]
    effects: Vec<VfxCue>,
    #[entities]
    outcomes: Vec<Outcome>,
}

/// The replicated entities that have been despawned since the last server tick. Clients still have them.
#[derive(Resource, Default)]
struct Despawned(EntityHashSet);

pub(super) fn build(app: &mut App) {
    let send = send
        .after(Collect)
        .after(Looking)
        .after(ServerSystems::IncrementTick)
        .before(ServerSystems::Send);
    let deliver = deliver.after(ClientSystems::Receive).run_if(in_state(ClientState::Connected));
    outcomes::build(app);
    app.init_resource::<Outbox>()
        .init_resource::<Despawned>()
        .add_message::<Witness>()
        .add_server_message::<News>(Channel::Ordered)
        // For cues that a game addresses itself.
        .add_mapped_server_message::<SoundCue>(Channel::Ordered)
        .add_mapped_server_message::<VfxCue>(Channel::Ordered)
        .add_observer(note_despawn)
        .add_systems(PreUpdate, deliver.before(super::copies::remember))
        .add_systems(PostUpdate, send.run_if(in_state(ServerState::Running)));
}

fn note_despawn(
    despawn: On<Despawn, Replicated>,
    server: Res<State<ServerState>>,
    mut all: ResMut<Despawned>,
) {
    all.0.extend((*server == ServerState::Running).then_some(despawn.entity));
}

/// Keeps the entities that pass a test, and makes the others the placeholder.
struct Only<F>(F);

impl<F: Fn(Entity) -> bool> EntityMapper for Only<F> {
    fn get_mapped(&mut self, entity: Entity) -> Entity {
        if self.0(entity) { entity } else { Entity::PLACEHOLDER }
    }

    fn set_mapped(&mut self, _: Entity, _: Entity) {}
}

fn send(
    (mut sounds, mut effects): (MessageReader<SoundCue>, MessageReader<VfxCue>),
    (mut outbox, mut met): (ResMut<Outbox>, MessageReader<Witness>),
    (sight, mut despawned, tick): (Sight, ResMut<Despawned>, Res<ServerTick>),
    mut outgoing: MessageWriter<ToClients<News>>,
) {
    let (sounds, effects) = (Vec::from_iter(sounds.read()), Vec::from_iter(effects.read()));
    let is_replicated = |entity| sight.replicated.contains(entity) || despawned.0.contains(&entity);
    // What happens at a place, and to no one entity, is told to those who see anyone who had a part in it.
    let (mut parties, key) =
        (HashMap::<_, Vec<Entity>>::new(), |place: Vec3| place.to_array().map(f32::to_bits));
    let causes = outbox.0.iter().filter_map(|(_, outcome)| outcome.in_the_open());
    let causes = causes.flat_map(|(place, causes)| causes.map(|entity| (place, entity)));
    for (place, entity) in met.read().map(|it| (it.place, it.entity)).chain(causes) {
        parties.entry(key(place)).or_default().extend(is_replicated(entity).then_some(entity));
    }
    for (client, visibility) in &sight.clients {
        let view = |entity| {
            if is_replicated(entity) { sight.view(visibility, entity) } else { View::Hidden }
        };
        let view_at = |entity, place: Option<Vec3>| match place.filter(|_| !is_replicated(entity)) {
            Some(place) => match parties.get(&key(place)).filter(|all| !all.is_empty()) {
                Some(all) => all.iter().map(|&it| view(it)).max().unwrap_or(View::Hidden),
                None => View::Clear,
            },
            None => view(entity),
        };
        let amount = |entity, cue, place, amount: f32| {
            let seen = match cue {
                Cue::Blast => view_at(Entity::PLACEHOLDER, place),
                Cue::MissileLanded => view_at(entity, place),
                _ => view(entity),
            };
            let is_health =
                matches!(cue, Cue::Wound { .. } | Cue::Heal | Cue::Burning | Cue::Poisoned);
            (seen != View::Hidden).then_some(if is_health && seen == View::Veiled {
                0.0
            } else {
                amount
            })
        };
        let told = |(entity, outcome): &(Entity, Outcome)| match view_at(
            *entity,
            outcome.in_the_open().map(|it| it.0),
        ) {
            View::Hidden => None,
            View::Veiled => Some(outcome.clone().without_health()),
            View::Clear => Some(outcome.clone()),
        };
        let mut message = News {
            sounds: sounds
                .iter()
                .filter_map(|&&it| {
                    Some(SoundCue { amount: amount(it.entity, it.cue, it.place, it.amount)?, ..it })
                })
                .collect(),
            effects: effects
                .iter()
                .filter_map(|&&it| {
                    Some(VfxCue { amount: amount(it.entity, it.cue, it.place, it.amount)?, ..it })
                })
                .collect(),
            outcomes: outbox.0.iter().filter_map(told).collect(),
        };
        if !(message.sounds.is_empty() && message.effects.is_empty() && message.outcomes.is_empty())
        {
            message.map_entities(&mut Only(|entity| view(entity) != View::Hidden));
            outgoing.write(ToClients { targets: SendTargets::Single(client.into()), message });
        }
    }
    outbox.0.clear();
    if tick.is_changed() {
        despawned.0.clear();
    }
}

fn deliver(mut incoming: MessageReader<News>, mut copies: Copies, mut commands: Commands) {
    for mut news in incoming.read().cloned() {
        news.map_entities(&mut copies);
        news.sounds.into_iter().for_each(|cue| _ = commands.write_message(cue));
        news.effects.into_iter().for_each(|cue| _ = commands.write_message(cue));
        news.outcomes.into_iter().for_each(|outcome| outcome.deliver(&mut commands));
    }
}
