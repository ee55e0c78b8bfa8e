//! A server that resolves and clients that watch, with `bevy_replicon`.
//!
//! Add [`MettleRepliconPlugin`] on both sides. On the server, give fighters and items `Replicated`,
//! and each player's fighter a [`ControlledBy`]. A client then writes [`AskSwing`], [`AskAttack`],
//! [`AskGuard`] and [`AskDose`], and reads outcomes as [`FromServer`].

mod actions;
mod asks;
mod clock;
mod items;
mod news;
mod outcomes;
mod resources;

pub use actions::{AskDose, AskGuard, AskSwing};
pub use asks::{AskAttack, AskRefused, ControlledBy};
use bevy::{ecs::schedule::InternedScheduleLabel, prelude::*};
use bevy_replicon::prelude::*;
pub use outcomes::FromServer;

use super::{
    markers, state,
    state::{Audience, State, StateVisitor, visit},
};
use crate::{
    base::{MettleSystems, Mirror, Mirroring, Step, discard_requests},
    combat::{EquippedBy, PendingAttacks},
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

    let has_authority = || in_state(ClientState::Disconnected);
    let answer = asks::answer_asks
        .run_if(resource_exists::<PendingAttacks>)
        .run_if(on_message::<FromClient<AskAttack>>);
    app.add_mapped_client_message::<AskAttack>(Channel::Ordered)
        .add_mapped_client_message::<AskSwing>(Channel::Ordered)
        .add_mapped_client_message::<AskGuard>(Channel::Ordered)
        .add_mapped_client_message::<AskDose>(Channel::Ordered)
        .add_mapped_server_message::<AskRefused>(Channel::Ordered)
        .add_systems(OnEnter(ClientState::Connected), |mut commands: Commands| {
            commands.init_resource::<Mirroring>()
        })
        .add_systems(OnExit(ClientState::Connected), |mut commands: Commands| {
            commands.remove_resource::<Mirroring>()
        })
        .add_systems(
            PostUpdate,
            actions::pass_on_refusals.before(ServerSystems::Send).run_if(has_authority()),
        )
        .init_resource::<actions::Askers>()
        .configure_sets(schedule, MettleSystems::Resolve.run_if(has_authority()))
        .add_systems(
            schedule,
            (
                actions::hear_clients.in_set(Step::HearClients),
                answer.in_set(Step::AnswerClients),
                discard_requests.after(MettleSystems::Resolve).run_if(not(has_authority())),
            ),
        );
}

struct Register<'a>(&'a mut App);

impl StateVisitor for Register<'_> {
    fn component<C: State>(&mut self, audience: Audience) {
        if audience == Audience::Everyone {
            self.0.replicate::<C>();
        }
    }

    fn resource<R: State + Resource + Default>(&mut self, audience: Audience) {
        if audience == Audience::Everyone {
            resources::share::<R>(self.0);
        }
    }

    fn equipment(&mut self) {
        items::build(self.0.replicate::<EquippedBy>());
    }
}
