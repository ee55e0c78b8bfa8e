//! A client holds what the server holds, sees only what it may, and survives a clean-up.

use bevy::prelude::*;
use bevy_mettle::{prelude::*, replicon::AskAttack, rules::files::Catalogue};
use bevy_rapier3d::prelude::*;
use bevy_replicon::prelude::*;

use super::{Hidden, Net, peer};
use crate::logs;

#[test]
fn an_item_outlives_an_owner_who_let_go_of_it_in_the_tick_of_its_despawn() {
    for handed_over in [false, true] {
        let mut net = Net::new();
        let [hero, troll] = net.on_server;
        let weapon = net.server.item(hero, Slot::RIGHT_HAND).unwrap();
        match handed_over {
            true => net.server.insert(weapon, EquippedBy::new(troll, Slot::RIGHT_HAND)),
            false => net.server.remove::<EquippedBy>(weapon),
        }
        net.server.despawn(hero);
        net.frames(3);
        assert!(net.client.has::<Weapon>(net.copy_of(weapon)));
        net.assert_same_sheet(troll);
    }
}

#[test]
fn an_owner_who_is_hidden_and_shown_again_has_its_items() {
    let mut net = Net::new();
    let [hero, _] = net.on_server;
    net.server.insert(hero, Hidden);
    net.frames(3);
    assert!(!net.client.exists(net.on_client[0]));
    net.server.remove::<Hidden>(hero);
    net.frames(3);
    net.assert_same_sheet(hero);
}

#[test]
fn both_sides_survive_the_end_of_a_match() {
    let mut net = Net::new();
    net.server
        .all::<With<Replicated>>()
        .into_iter()
        .for_each(|it| _ = net.server.world_mut().try_despawn(it));
    net.frames(3);
    let next = net.server.spawn((Replicated, Fighter::default(), Arms::both(20, 20)));
    net.frames(3);
    net.assert_same_sheet(next);

    net.client
        .all::<With<Remote>>()
        .into_iter()
        .for_each(|it| _ = net.client.world_mut().try_despawn(it));
    net.client.frames(3);
    assert_eq!(net.client.rules::<PainRules>().healing, 7.0);
}

#[test]
fn a_fighter_from_a_file_arrives_with_its_items_and_the_servers_rules_hold() {
    let mut net = Net::new();
    let armoury = net.server.rules::<Assets<MettleFile>>().add(MettleFile::default());
    let knight = net.server.spawn((Replicated, FighterFrom::new(armoury, "knight")));
    let own = Catalogue::parse("own.mettle.ron", b"(version: 1, rules: (preset: Ivan))").unwrap();
    let own = net.client.rules::<Assets<MettleFile>>().add(MettleFile(own));
    net.client.insert_resource(RulesFrom(own));
    net.frames(4);
    net.assert_same_sheet(knight);
    assert_eq!(net.client.rules::<PainRules>().healing, 7.0);
}

#[test]
fn the_cues_of_a_hidden_fighter_are_not_sent() {
    let mut net = Net::new();
    let [hero, troll] = net.on_server;
    net.server.insert(troll, (Hidden, Transform::from_xyz(1.0, 2.0, 3.0)));
    net.frames(3);
    _ = net.client.cues();
    [troll, hero].into_iter().for_each(|one| net.server.write(Harm::new(one, 1.0)));
    net.frames(3);
    assert_eq!(net.client.one::<SoundCue>().entity, net.on_client[0]);
    assert_eq!(logs::about("SoundCue"), [""; 0]);
}

#[test]
fn a_client_sees_training_as_it_comes() {
    let mut net = Net::new();
    let [hero, troll] = net.on_server;
    net.server.insert(hero, Training::default());
    net.frames(3);
    net.server.write(Attack::new(hero, troll));
    net.frames(3);
    assert_ne!(net.server.get::<Training>(hero), &Training::default());
    assert_eq!(net.client.get::<Training>(net.on_client[0]), net.server.get::<Training>(hero));
}

#[test]
fn a_client_needs_no_physics() {
    let server = peer(|app| _ = app.add_plugins(RapierPhysicsPlugin::<NoUserData>::default()));
    let mut net = Net::between(server, peer(|_| {}));
    let body = (RigidBody::Dynamic, Collider::ball(0.5), Transform::default());
    let faller = net.server.spawn((Replicated, FallTracker::default(), body));
    net.frames(2);
    net.client.insert(net.copy_of(faller), Name::new("watched from afar"));
    net.frames(90);
    assert!(net.client.get::<FallTracker>(net.copy_of(faller)).height() > 5.0);
    assert_eq!(logs::about("watched from afar"), [""; 0]);
}

#[test]
fn swings_and_asked_attacks_share_one_pace() {
    let mut net = Net::new();
    let ask = AskAttack::new(net.on_client[0], net.on_client[1]);
    net.server.write(Swing::new(net.on_server[0]));
    net.client.write(ask);
    net.frames(100);
    assert_eq!(
        (net.answers(), net.server.refusals()),
        (vec![Refusal::TooSoon], vec![Refusal::TooSoon])
    );
    net.client.write(ask);
    net.frames(3);
    net.server.write(Swing::new(net.on_server[0]));
    net.frames(3);
    assert_eq!((net.answers(), net.server.refusals()), (vec![], vec![Refusal::TooSoon]));
}
