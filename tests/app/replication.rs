//! A bevy_replicon server and its client, in one process.

mod action;
mod greedy;
mod seams;
mod secrets;

use bevy::{prelude::*, state::app::StatesPlugin};
use bevy_mettle::{
    prelude::*,
    replicon::{AskAttack, AskRefused, ControlledBy, MettleRepliconPlugin},
};
use bevy_replicon::{
    prelude::*,
    shared::server_entity_map::ServerEntityMap,
    test_app::{ServerTestAppExt, TestClientEntity},
};

use crate::sim::*;

/// On the server, hides an entity from every client.
#[derive(Component)]
#[component(immutable)]
struct Hidden;

impl VisibilityFilter for Hidden {
    type ClientComponent = Self;
    type Scope = Entity;

    fn is_visible(&self, _: Entity, _: Option<&Self>) -> bool {
        false
    }
}

/// On the server, hides an entity's Health from every client.
#[derive(Component)]
#[component(immutable)]
struct Stoic;

impl VisibilityFilter for Stoic {
    type ClientComponent = Self;
    type Scope = SingleComponent<Health>;

    fn is_visible(&self, _: Entity, _: Option<&Self>) -> bool {
        false
    }
}

fn peer(more: impl FnOnce(&mut App)) -> Sim {
    let mut sim = Sim::built(|app| {
        let replicon = RepliconPlugins.set(ServerPlugin::new(PostUpdate));
        app.add_plugins((StatesPlugin, AssetPlugin::default(), replicon))
            .add_plugins((MettlePlugins::default(), MettleAssetsPlugin, MettleRepliconPlugin))
            .add_visibility_filter::<Hidden>()
            .add_visibility_filter::<Stoic>();
        more(app);
    });
    sim.keep::<AskRefused>();
    sim
}

struct Net {
    server: Sim,
    client: Sim,
    /// The client's fighter and its foe, on the server and on the client.
    on_server: [Entity; 2],
    on_client: [Entity; 2],
}

impl Net {
    fn new() -> Self {
        Self::between(peer(|_| {}), peer(|_| {}))
    }

    fn between(mut server: Sim, mut client: Sim) -> Self {
        server.insert_resource(WorldSeed::new(77));
        server.rules::<PainRules>().healing = 7.0;
        server.connect_client(&mut client);
        let player =
            ControlledBy(ClientId::Client(**client.world().resource::<TestClientEntity>()));
        let hero = server.spawn((
            Replicated,
            Fighter::default(),
            Dice::seeded(1),
            player,
            equipment![Slot::RIGHT_HAND => (Replicated, sword())],
        ));
        let troll = server.spawn((
            Replicated,
            Fighter::default(),
            Pain::default(),
            Guard::new(Decision::Never, Decision::Never),
        ));
        let mut net = Self { server, client, on_server: [hero, troll], on_client: [hero, troll] };
        net.frames(3);
        let world = net.client.world_mut();
        net.on_client = [
            world.query_filtered::<Entity, With<Equipment>>().single(world),
            world.query_filtered::<Entity, With<Pain>>().single(world),
        ]
        .map(Result::unwrap);
        net
    }

    fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.client.update();
            self.server.exchange_with_client(&mut self.client);
            self.server.update();
            self.server.exchange_with_client(&mut self.client);
        }
    }

    /// The client's copy of an entity of the server's.
    fn copy_of(&self, on_server: Entity) -> Entity {
        self.client.world().resource::<ServerEntityMap>().to_client()[&on_server]
    }

    #[track_caller]
    fn assert_same_sheet(&self, on_server: Entity) {
        assert_eq!(self.client.sheet(self.copy_of(on_server)), self.server.sheet(on_server));
    }

    fn answers(&mut self) -> Vec<Refusal> {
        self.client.take::<AskRefused>().iter().map(|refused| refused.reason).collect()
    }
}

#[test]
fn the_server_resolves_and_the_client_sees_it() {
    let mut net = Net::new();
    let [hero, troll] = net.on_client;
    net.client.write(AskAttack::new(hero, troll).with_arm(Limb::RIGHT_ARM));
    net.frames(4);
    let damage = net.server.one::<Struck>().damage as f32;
    assert_eq!(
        (net.client.health(troll), net.client.pain(troll)),
        (37.0 - damage, net.server.pain(net.on_server[1]))
    );
    assert_eq!(net.client.sheet(hero), net.server.sheet(net.on_server[0]));
    assert_eq!(net.client.rules::<PainRules>().healing, 7.0);
    let (heard, seen) = (net.client.one::<SoundCue>(), net.client.one::<VfxCue>());
    assert_eq!(
        (heard.entity, heard.amount, seen.cue),
        (troll, damage, net.server.one::<VfxCue>().cue)
    );

    let weapon = net.server.item(net.on_server[0], Slot::RIGHT_HAND).unwrap();
    net.server.insert(weapon, EquippedBy::new(net.on_server[1], Slot::LEFT_HAND));
    net.frames(3);
    assert!(
        net.client.item(hero, Slot::RIGHT_HAND).is_none()
            && net.client.item(troll, Slot::LEFT_HAND).is_some()
    );
}

#[test]
fn a_client_resolves_nothing_and_has_no_dice() {
    let mut net = Net::new();
    let [hero, troll] = net.on_client;
    net.client.write(Attack::new(hero, troll));
    net.client.write(Harm::new(troll, 10.0));
    net.frames(4);
    assert_eq!((net.client.take::<Struck>(), net.client.health(troll)), (vec![], 37.0));
    assert_eq!(
        (net.client.get::<Dice>(hero), net.client.world().resource::<WorldSeed>()),
        (&Dice::default(), &WorldSeed::default())
    );
    assert!(net.client.world().resource::<Messages<Attack>>().is_empty());
}

#[test]
fn a_client_attacks_only_with_its_own_fighter_and_at_its_pace() {
    let mut net = Net::new();
    let [hero, troll] = net.on_client;
    net.client.write(AskAttack::new(troll, hero));
    net.frames(4);
    assert_eq!((net.answers(), net.server.take::<Struck>()), (vec![Refusal::NotYours], vec![]));

    net.server.insert(net.on_server[1], Health::new(1e6));
    for _ in 0..300 {
        (0..3).for_each(|_| net.client.write(AskAttack::new(hero, troll)));
        net.frames(1);
    }
    let strikes = net.server.take::<Struck>();
    assert_eq!(strikes.len() as u32, 5000_u32.div_ceil(strikes[0].action_points));
    net.frames(2);
    assert_eq!(net.answers(), vec![Refusal::TooSoon; 900 - strikes.len()]);
}
