//! Sending the rules to clients. They go as messages, since a resource that is `Replicated` would be
//! despawned with everything else when a match ends.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::addons::state;

#[derive(Message, Serialize, Deserialize)]
struct Shared<R>(R);

pub(super) fn share<R: state::State + Resource>(app: &mut App) {
    app.add_server_message::<Shared<R>>(Channel::Ordered)
        .add_systems(
            PostUpdate,
            send::<R>.before(ServerSystems::Send).run_if(in_state(ServerState::Running)),
        )
        // After all of `PreUpdate`, where a client's own file may have set its rules.
        .add_systems(
            RunFixedMainLoop,
            hold::<R>
                .in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop)
                .run_if(in_state(ClientState::Connected)),
        );
}

fn send<R: state::State + Resource>(
    resource: Res<R>,
    newcomers: Query<Entity, Added<AuthorizedClient>>,
    mut outgoing: MessageWriter<ToClients<Shared<R>>>,
) {
    let to = |targets| ToClients { targets, message: Shared(resource.clone()) };
    if resource.is_changed() {
        outgoing.write(to(SendTargets::AllExcept(ClientId::Server)));
    } else {
        outgoing.write_batch(newcomers.iter().map(|client| to(SendTargets::Single(client.into()))));
    }
}

fn hold<R: state::State + Resource>(
    mut incoming: MessageReader<Shared<R>>,
    mut resource: ResMut<R>,
    connection: Res<State<ClientState>>,
    mut servers: Local<Option<R>>,
) {
    if connection.is_changed() {
        *servers = None;
    }
    if let Some(Shared(newest)) = incoming.read().last() {
        *servers = Some(newest.clone());
    } else if !resource.is_changed() {
        return;
    }
    if let Some(servers) = &*servers {
        *resource = servers.clone();
    }
}
