//! A server that resolves and clients that watch, with `bevy_replicon`.
//!
//! Add [`MettleRepliconPlugin`] on both sides. On the server, give fighters and items `Replicated`,
//! and each player's fighter a [`ControlledBy`]. A client then writes [`AskAttack`].

mod asks;
mod cues;
mod items;
mod resources;

pub use asks::{AskAttack, AskRefused, ControlledBy};
use bevy::{ecs::schedule::InternedScheduleLabel, prelude::*};
use bevy_replicon::prelude::*;

use crate::{
    markers,
    melee::{EquippedBy, PendingAttacks},
    mirror::Mirror,
    requests::discard_requests,
    schedule::{MettleSystems, Step},
    state::{self, Audience, State, StateVisitor, visit},
};

/// Replicates the plugin's state and rules, but no dice; sends the cues to clients; and stops a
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
    cues::build(app);
    markers::pass_on::<Replicated>(app);

    let has_authority = || in_state(ClientState::Disconnected);
    let answer = asks::answer_asks
        .run_if(resource_exists::<PendingAttacks>)
        .run_if(on_message::<FromClient<AskAttack>>);
    app.add_mapped_client_message::<AskAttack>(Channel::Ordered)
        .add_mapped_server_message::<AskRefused>(Channel::Ordered)
        .configure_sets(schedule, MettleSystems::Resolve.run_if(has_authority()))
        .add_systems(
            schedule,
            (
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
