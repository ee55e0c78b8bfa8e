//! Sending the rules to clients. They go as messages, since a resource that is `Replicated` would be
//! despawned with everything else when a match ends.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use mettle_rules::definitions::Definitions;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::addons::state;

#[derive(Message, Serialize, Deserialize)]
pub(super) struct Shared<Change>(Change);

/// A client's own resource and its server's, while that is in force.
#[derive(Resource)]
struct Held<R>(Option<[R; 2]>);

/// Sends all of a resource whenever it changes.
pub(super) fn share<R: state::State + Resource + Default>(app: &mut App) {
    share_by::<R, R>(app, |new, _| new.clone(), R::clone_from, |_, _| {});
}

/// Sends only the definitions that change. What a client defines meanwhile is there when it leaves.
pub(super) fn share_definitions(app: &mut App) {
    share_by(app, Definitions::changes_since, Definitions::take_over, Definitions::take_over);
}

fn share_by<
    R: state::State + Resource + Default,
    Change: Serialize + DeserializeOwned + Send + Sync + 'static,
>(
    app: &mut App,
    since: fn(&R, &R) -> Change,
    take_over: fn(&mut R, &Change),
    keep_edit: fn(&mut R, &Change),
) {
    let send = move |resource: Res<R>,
                     newcomers: Query<Entity, Added<AuthorizedClient>>,
                     mut outgoing: MessageWriter<ToClients<Shared<Change>>>,
                     mut sent: Local<R>| {
        let mut send = |targets, old: &R| {
            outgoing.write(ToClients { targets, message: Shared(since(&resource, old)) })
        };
        if resource.is_changed() {
            send(
                SendTargets::AllExcept(ClientId::Server),
                &std::mem::replace(&mut sent, resource.clone()),
            );
        }
        newcomers
            .iter()
            .for_each(|client| _ = send(SendTargets::Single(client.into()), &R::default()));
    };
    let hold = move |mut incoming: MessageReader<Shared<Change>>,
                     mut resource: ResMut<R>,
                     mut held: ResMut<Held<R>>| {
        let is_due = resource.is_changed() || !incoming.is_empty();
        if let Some([own, servers]) = held.0.as_mut().filter(|_| resource.is_changed()) {
            keep_edit(own, &since(&resource, servers));
        }
        for Shared(change) in incoming.read() {
            take_over(
                &mut held.0.get_or_insert_with(|| [resource.clone(), R::default()])[1],
                change,
            );
        }
        if let Some([_, servers]) = held.0.as_ref().filter(|_| is_due) {
            *resource = servers.clone();
        }
    };
    let leave = |mut resource: ResMut<R>, mut held: ResMut<Held<R>>| {
        held.0.take().into_iter().for_each(|[own, _]| *resource = own);
    };
    app.insert_resource(Held::<R>(None))
        .add_server_message::<Shared<Change>>(Channel::Ordered)
        .add_systems(
            PostUpdate,
            send.before(ServerSystems::Send).run_if(in_state(ServerState::Running)),
        )
        .add_systems(OnExit(ClientState::Connected), leave)
        // After all of `PreUpdate`, where the game may have set its own rules.
        .add_systems(
            RunFixedMainLoop,
            hold.in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop)
                .run_if(in_state(ClientState::Connected)),
        );
}
