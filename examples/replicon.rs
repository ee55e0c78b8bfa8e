//! A bevy_replicon server resolves the attacks that its client asks for. Both are in this process;
//! a game adds a transport, such as bevy_replicon_renet, in place of `ServerTestAppExt`.

use bevy::{prelude::*, state::app::StatesPlugin, time::TimeUpdateStrategy};
use bevy_mettle::{
    prelude::*,
    replicon::{AskAttack, AskRefused, ControlledBy, MettleRepliconPlugin},
};
use bevy_replicon::{prelude::*, test_app::ServerTestAppExt};

fn main() {
    let [mut server, mut client] = [(); 2].map(|()| {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, StatesPlugin, RepliconPlugins))
            .add_plugins((MettlePlugins::default(), MettleRepliconPlugin))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
            .finish();
        app
    });
    server.add_observer(spawn_fighters).connect_client(&mut client);
    client.add_systems(Update, (ask_for_attacks, show));

    for _ in 0..300 {
        client.update();
        server.exchange_with_client(&mut client);
        server.update();
        server.exchange_with_client(&mut client);
    }

    client.update();
    let [on_server, on_client] = [&mut server, &mut client].map(|app| {
        let world = app.world_mut();
        world.query_filtered::<&Health, With<Pain>>().single(world).map(Health::current).ok()
    });
    assert!(on_server.is_some_and(|health| health < 90.0), "the client's attacks have landed");
    assert_eq!(on_client, on_server);
}

/// Gives each client a swordsman, and a troll to fight.
fn spawn_fighters(client: On<Add, ConnectedClient>, mut commands: Commands) {
    commands.spawn((
        Replicated,
        Fighter::default(),
        ControlledBy(ClientId::Client(client.entity)),
        equipment![Slot::RIGHT_HAND => Weapon::default()],
    ));
    let stands_still = Guard::new(Decision::Never, Decision::Never);
    commands.spawn((
        Replicated,
        Fighter::default(),
        stands_still,
        Health::new(90.0),
        Pain::default(),
    ));
}

/// Asks more often than the action points allow, as an eager player would.
fn ask_for_attacks(
    hero: Single<Entity, With<Equipment>>,
    troll: Single<Entity, With<Pain>>,
    mut asks: MessageWriter<AskAttack>,
    mut frame: Local<u32>,
) {
    if frame.is_multiple_of(40) {
        asks.write(AskAttack::new(*hero, *troll));
    }
    *frame += 1;
}

fn show(
    troll: Single<&Health, With<Pain>>,
    mut cues: MessageReader<VfxCue>,
    mut refusals: MessageReader<AskRefused>,
) {
    for cue in cues.read() {
        println!("{:?}. The troll has {} Health.", cue.cue, troll.current());
    }
    for refused in refusals.read() {
        println!("Refused: {}.", refused.reason);
    }
}
