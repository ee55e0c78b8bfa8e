//! What a correction brings, what waits for the next frame, and what a session does not roll back.

use std::{
    collections::VecDeque,
    net::SocketAddr,
    sync::{Arc, Mutex},
};

use bevy::{ecs::entity_disabling::Disabled, platform::collections::HashMap, prelude::*};
use bevy_ggrs::{LocalInputs, LocalPlayers, RollbackFrameCount, ggrs, prelude::*};
use bevy_mettle::{action::*, ggrs::MettleGgrsPlugin, prelude::*};

use super::{Config, Mismatches, session_of};
use crate::{logs, sim::*};

/// The messages of each frame that are on their way to one peer.
type Wire = Arc<Mutex<VecDeque<Vec<ggrs::Message>>>>;

/// A connection within the process. Its address is only a name.
struct Line {
    incoming: Wire,
    outgoing: Wire,
}

fn address() -> SocketAddr {
    ([0; 4], 0).into()
}

impl ggrs::NonBlockingSocket<SocketAddr> for Line {
    fn send_to(&mut self, message: &ggrs::Message, _: &SocketAddr) {
        self.outgoing.lock().unwrap().back_mut().unwrap().push(message.clone());
    }

    fn receive_all_messages(&mut self) -> Vec<(SocketAddr, ggrs::Message)> {
        self.incoming.lock().unwrap()[0].drain(..).map(|message| (address(), message)).collect()
    }
}

/// Whether it was down in the last frame.
#[derive(Resource, Clone, Default)]
struct Button(bool);

/// A peer in whose game player 0 presses a button in ten frames, and so wounds a dummy.
fn peer(player: usize, line: Line) -> Sim {
    let mut sim = Sim::built(|app| {
        app.add_plugins((
            GgrsPlugin::<Config>::default(),
            MettlePlugins::new(GgrsSchedule),
            MettleGgrsPlugin,
        ));
        app.init_resource::<Button>().rollback_resource_with_clone::<Button>();
    });
    let victim = sim.spawn((Rollback, dummy()));
    let press =
        |players: Res<LocalPlayers>, frame: Res<RollbackFrameCount>, mut commands: Commands| {
            let input = u8::from(frame.0 % 10 == 5 && frame.0 < 100);
            commands.insert_resource(LocalInputs::<Config>(HashMap::from_iter(
                players.0.iter().map(|&it| (it, input)),
            )));
        };
    let act = move |inputs: Res<PlayerInputs<Config>>,
                    mut button: ResMut<Button>,
                    mut harms: MessageWriter<Harm>| {
        let was_down = std::mem::replace(&mut button.0, inputs[0].0 == 1);
        harms.write_batch((button.0 && !was_down).then(|| Harm::new(victim, 1.0)));
    };
    sim.add_systems(ReadInputs, press)
        .add_systems(GgrsSchedule, act.before(MettleSystems::Prepare));
    let builder = SessionBuilder::<Config>::new().add_player(PlayerType::Local, player).unwrap();
    let builder = builder.add_player(PlayerType::Remote(address()), 1 - player).unwrap();
    sim.insert_resource(Session::P2P(builder.start_p2p_session(line).unwrap()));
    sim
}

#[test]
fn each_peer_plays_each_wound_once_though_only_corrections_bring_them() {
    let wires = [(); 2].map(|()| Wire::new(Mutex::new(vec![Vec::new(); 3].into())));
    let line = |own: usize| Line { incoming: wires[own].clone(), outgoing: wires[1 - own].clone() };
    let mut peers = [0, 1].map(|player| peer(player, line(player)));
    for _ in 0..180 {
        peers.iter_mut().for_each(|peer| peer.update());
        wires.iter().for_each(|wire| wire.lock().unwrap().rotate_left(1));
    }
    assert_eq!(peers.map(|mut peer| peer.cues()), [[Cue::Wound { critical: false }; 10]; 2]);
}

fn session() -> Sim {
    session_of(4, |app| _ = app.add_plugins(MettleGgrsPlugin))
}

#[test]
fn a_request_from_an_observer_is_met_once() {
    let mut sim = session();
    let [barrel, bystander] = [5.0, 100.0].map(|max| sim.spawn((Rollback, Health::new(max))));
    let shoot = move |frame: Res<RollbackFrameCount>, mut harms: MessageWriter<Harm>| {
        harms.write_batch((frame.0 == 20).then(|| Harm::new(barrel, 9.0)));
    };
    sim.add_systems(GgrsSchedule, shoot.before(MettleSystems::Prepare));
    sim.add_observer(move |_: On<Died>, mut harms: MessageWriter<Harm>| {
        _ = harms.write(Harm::new(bystander, 10.0))
    });
    sim.frames(40);
    assert_eq!((sim.rules::<Mismatches>().0, sim.health(bystander)), (0, 90.0));
}

#[test]
fn a_plain_item_is_rolled_back_with_its_owner() {
    let mut sim = session();
    let hero = sim.spawn((Rollback, swordsman()));
    sim.frames(10);
    assert!(sim.has::<Rollback>(sim.item(hero, Slot::RIGHT_HAND).unwrap()));
}

#[test]
fn pooling_with_disabled_is_warned_of() {
    let mut sim = session();
    let fighter = sim.spawn((Rollback, dummy(), Name::new("waits in the wings")));
    sim.frames(10);
    sim.insert(fighter, Disabled);
    logs::assert_one("waits in the wings", "despawn_rollback");
}

#[test]
fn a_corpse_that_is_despawned_for_rollback_is_no_wall() {
    use bevy_rapier3d::prelude::*;
    let mut sim = session_of(4, |app| {
        _ = app.add_plugins((MettleGgrsPlugin, RapierPhysicsPlugin::<NoUserData>::default()))
    });
    sim.rules::<Definitions>().set_file("hunt", crate::content::hunt().definitions());
    let corpse = sim.spawn((
        Rollback,
        dummy(),
        Collider::cuboid(9.0, 9.0, 0.1),
        Transform::from_xyz(0.0, 0.0, -1.0),
    ));
    let behind = sim.spawn((
        Rollback,
        Health::new(100.0),
        Collider::ball(0.4),
        Transform::from_xyz(0.0, 0.0, -2.0),
    ));
    let act = move |frame: Res<RollbackFrameCount>, mut commands: Commands| match frame.0 {
        10 => commands.entity(corpse).despawn_rollback(),
        11 => _ = commands.write_message(Blast::new("bomb", Vec3::ZERO)),
        _ => {}
    };
    sim.add_systems(GgrsSchedule, act.before(MettleSystems::Prepare));
    sim.frames(30);
    assert_near(sim.health(behind), 76.0, 0.1);
}
