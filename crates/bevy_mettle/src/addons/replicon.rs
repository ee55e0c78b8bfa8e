//! A server that resolves and clients that watch, with `bevy_replicon`.
//!
//! Add [`MettleRepliconPlugin`] on both sides. On the server, give fighters `Replicated`,
//! and each player's fighter a [`ControlledBy`]. A client then writes [`AskSwing`], [`AskRelease`],
//! [`AskAttack`], [`AskGuard`] and [`AskDose`], and reads outcomes as [`FromServer`].

mod answers;
mod asks;
mod clock;
mod copies;
mod items;
mod news;
mod outcomes;
mod referee;
mod resources;
mod sight;

use std::{
    any::TypeId,
    hash::{BuildHasher, RandomState},
};

use answers::{Ask, Waiting};
pub use asks::{AskAttack, AskDose, AskGuard, AskRefused, AskRelease, AskSwing, ControlledBy};
use bevy::{
    ecs::{entity::MapEntities, schedule::InternedScheduleLabel},
    prelude::*,
};
use bevy_replicon::prelude::*;
use mettle_rules::{definitions::Definitions, dice::WorldSeed};
pub use outcomes::FromServer;
use serde::{Serialize, de::DeserializeOwned};

use super::{
    markers, state,
    state::{Audience, State, StateVisitor, visit},
};
use crate::{
    base::{MettleSystems, Mirror, Mirroring, Step, backlog::Backlog},
    combat::EquippedBy,
};

/// Replicates the plugin's state and rules, but no dice; sends cues and outcomes to clients; and stops a
/// client from resolving anything. Add it after `RepliconPlugins` and `MettlePlugins`.
#[derive(Clone, Copy, Debug, Default)]
pub struct MettleRepliconPlugin;

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let Some(mut protocol) = app.world_mut().get_resource_mut::<ProtocolHasher>() else {
        return error!("MettleRepliconPlugin does nothing: add it after `RepliconPlugins`");
    };
    protocol.add_custom(state::version());
    // This fails only if a client has joined already.
    _ = app.try_register_required_components::<Remote, Mirror>();
    visit(&mut Register(app));
    news::build(app);
    clock::build(app);
    markers::pass_on::<Replicated>(app);

    copies::build(app);
    sight::build(app);
    add_ask::<AskAttack>(app);
    add_ask::<AskSwing>(app);
    add_ask::<AskRelease>(app);
    add_ask::<AskGuard>(app);
    add_ask::<AskDose>(app);

    let has_authority = || in_state(ClientState::Disconnected);
    let discard = |world: &mut World| drop(Backlog::take(world));
    app.add_mapped_server_message::<AskRefused>(Channel::Ordered)
        .add_systems(OnEnter(ServerState::Running), draw_a_seed)
        .add_systems(OnEnter(ClientState::Connected), |mut commands: Commands| {
            commands.init_resource::<Mirroring>()
        })
        .add_systems(OnExit(ClientState::Connected), |mut commands: Commands| {
            commands.remove_resource::<Mirroring>()
        })
        .add_systems(
            PostUpdate,
            answers::pass_on_refusals.before(ServerSystems::Send).run_if(has_authority()),
        )
        .init_resource::<crate::space::blades::Peers>()
        .init_resource::<answers::Askers>()
        .configure_sets(schedule, MettleSystems::Resolve.run_if(has_authority()))
        .add_systems(
            schedule,
            (
                answers::hear_clients.in_set(Step::HearClients),
                answers::answer_clients.in_set(Step::AnswerClients),
                discard
                    .in_set(Step::DiscardRequests)
                    .after(MettleSystems::Resolve)
                    .run_if(not(has_authority())),
            ),
        );
}

fn add_ask<A: Ask + Serialize + DeserializeOwned + MapEntities>(app: &mut App) {
    let receive = answers::receive::<A>.run_if(on_message::<FromClient<A>>).ambiguous_with_all();
    app.add_mapped_client_message::<A>(Channel::Ordered)
        .insert_resource(Waiting::<A>(Vec::new()))
        .add_systems(PreUpdate, receive.after(ServerSystems::Receive));
}

/// With the seed that every game starts with, a client could foresee each roll.
fn draw_a_seed(mut seed: ResMut<WorldSeed>) {
    if seed.is_unset() {
        *seed = WorldSeed::new(RandomState::new().hash_one(()));
    }
}

struct Register<'a>(&'a mut App);

impl StateVisitor for Register<'_> {
    fn component<C: State>(&mut self, audience: Audience) {
        if audience == Audience::Everyone {
            copies::keep_named_by::<C>(self.0.replicate::<C>());
        }
    }

    fn resource<R: State + Resource + Default>(&mut self, audience: Audience) {
        if TypeId::of::<R>() == TypeId::of::<Definitions>() {
            resources::share_definitions(self.0);
        } else if audience == Audience::Everyone {
            resources::share::<R>(self.0);
        }
    }

    fn equipment(&mut self) {
        items::build(self.0.replicate::<EquippedBy>());
    }
}
