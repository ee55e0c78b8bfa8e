//! Counting down the time of effects on a client, so that it need not be sent in every tick.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_replicon::prelude::*;
use mettle_rules::effects::Effects;
use serde::{Deserialize, Serialize};

use super::resources;
use crate::{base::Mirror, combat::TurnClock};

/// The seconds that pass on the server's clock in a real one.
#[derive(Resource, Reflect, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct ServerPace(f32);

pub(super) fn build(app: &mut App) {
    resources::share::<ServerPace>(app.init_resource::<ServerPace>());
    // A paused server has no tick to send it with.
    app.make_message_independent::<resources::Shared<ServerPace>>().add_observer(send_again);
    app.add_systems(Update, note_pace.run_if(in_state(ServerState::Running))).add_systems(
        PreUpdate,
        count_down.before(ClientSystems::Receive).run_if(in_state(ClientState::Connected)),
    );
}

fn note_pace(clock: Res<TurnClock>, time: Res<Time<Virtual>>, mut pace: ResMut<ServerPace>) {
    pace.set_if_neq(ServerPace(if clock.running { time.effective_speed() } else { 0.0 }));
}

/// No time has passed in a pool, which clients do not know of.
fn send_again(remove: On<Remove, Disabled>, mut all: Query<&mut Effects, Allow<Disabled>>) {
    all.get_mut(remove.entity).into_iter().for_each(|mut effects| effects.set_changed());
}

fn count_down(
    time: Res<Time<Real>>,
    pace: Res<ServerPace>,
    mut all: Query<&mut Effects, With<Mirror>>,
) {
    let passed =
        std::time::Duration::try_from_secs_f32(time.delta_secs() * pace.0).unwrap_or_default();
    all.iter_mut().for_each(|mut effects| _ = effects.bypass_change_detection().pass(passed));
}
