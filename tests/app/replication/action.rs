//! A client in an action game.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_mettle::{
    action::*,
    prelude::*,
    replicon::{AskAttack, AskDose, AskGuard, AskRelease, AskSwing, ControlledBy, FromServer},
    rules::names::NameList,
};
use bevy_replicon::prelude::*;

use super::{Hidden, Net, peer};
use crate::{content, sim::*};

fn hunt() -> Net {
    let mut net = Net::new();
    let hunt = content::hunt();
    net.server.rules::<Definitions>().set_file("hunt", hunt.definitions());
    net.server.insert_resource(hunt.rules().real_time.clone());
    net.frames(2);
    net
}

#[test]
fn a_client_swings_guards_and_drinks_with_its_own_fighter_only() {
    let mut net = hunt();
    let ([hero, troll], on_server) = (net.on_client, net.on_server[0]);
    let potion = Medicine::named("thunderbolt").with(|it| it.effects = NameList::new(["might"]));
    let lowered = Guard::new(Decision::Roll, Decision::Never);
    net.server.insert(on_server, (Inventory::default().with_doses(potion, 1), lowered));
    net.server.insert(on_server, Moves::new(["slash"]));
    net.client.write(AskDose::new(hero, "thunderbolt"));
    net.frames(63);
    net.client.write(AskSwing::new(hero).with_move("slash"));
    net.client.write(AskGuard::new(hero, true));
    net.frames(3);
    assert_eq!(net.client.get::<Swinging>(hero).with_move(), Some("slash".into()));
    assert_eq!(net.client.get::<Guard>(hero).block, Decision::Always);
    assert_eq!(net.client.sheet(hero).arm(Limb::RIGHT_ARM).strength, 16);
    assert_eq!(net.answers(), []);

    net.client.write(AskGuard::new(hero, false));
    net.client.write(AskGuard::new(troll, true));
    net.client.write(AskSwing::new(hero).with_move("no such move"));
    net.client.write(AskDose::new(hero, "thunderbolt"));
    net.frames(3);
    assert_eq!(*net.client.get::<Guard>(hero), lowered);
    assert_eq!(net.answers(), [Refusal::NotYours, Refusal::UnknownMove, Refusal::NoDose]);
}

#[test]
fn an_attack_from_out_of_reach_is_refused() {
    for (distance, answers) in [(2.5, vec![]), (3.0, vec![Refusal::OutOfReach])] {
        let mut net = hunt();
        net.server.insert(net.on_server[0], Transform::default());
        net.server.insert(net.on_server[1], Transform::from_xyz(0.0, 0.0, -distance));
        net.client.write(AskAttack::new(net.on_client[0], net.on_client[1]));
        net.frames(3);
        assert_eq!(net.answers(), answers);
    }
}

#[test]
fn a_client_is_told_of_what_happens_to_those_that_it_sees() {
    let mut net = hunt();
    net.client.keep::<FromServer<Harmed>>();
    net.client.keep::<FromServer<Blasted>>();
    let assassin = net.server.spawn((Replicated, dummy(), Hidden));
    net.server.write(Harm::new(net.on_server[0], 3.0).by(assassin).of_type("fire"));
    net.server.write(Harm::new(assassin, 4.0).by(net.on_server[0]));
    net.server.write(Blast::new("bomb", Vec3::X).by(net.on_server[1]));
    net.frames(3);
    let harmed = net.client.one::<FromServer<Harmed>>();
    assert_eq!((harmed.target, harmed.source), (net.on_client[0], Some(Entity::PLACEHOLDER)));
    assert_eq!((harmed.health_lost, harmed.damage_type.name()), (3.0, "fire"));
    assert_eq!(net.client.one::<FromServer<Blasted>>().source, Some(net.on_client[1]));
    assert_eq!(net.client.cues(), [Cue::Blast, Cue::Wound { critical: false }]);
    assert!(net.client.take::<Harmed>().is_empty());
}

#[test]
fn a_client_has_the_plans_the_wounds_and_the_time_left() {
    let mut net = hunt();
    let scorpion = (Fighter::default(), Body::of_plan("scorpion"), Wounds::default());
    let scorpion = net.server.spawn((Replicated, scorpion));
    net.server.insert_resource(TurnClock::default());
    net.server.write(Harm::new(scorpion, 9.0).on(BodyPart::named("leg 3")));
    net.server.write(ModifyEffects::add(scorpion, "might"));
    for paused in [false, true, false] {
        net.server.set_paused(paused);
        net.frames(90);
        let left = |sim: &Sim, entity| {
            sim.get::<Effects>(entity).get("might").unwrap().seconds_left.unwrap()
        };
        assert_near(left(&net.client, net.copy_of(scorpion)), left(&net.server, scorpion), 0.05);
    }
    assert!(net.server.sheet(scorpion).walk_factor < 1.0);
    net.assert_same_sheet(scorpion);
}

#[test]
fn a_client_can_read_a_name_that_only_the_server_has_met() {
    let mut net = hunt();
    net.client.keep::<FromServer<Harmed>>();
    net.server.ask(Harm::new(net.on_server[0], 3.0).of_type("hoarfrost"));
    // Both peers share this process's names, so the name is changed on its way.
    let sent = Vec::from_iter(net.server.rules::<ServerMessages>().drain_sent());
    for (_, channel, bytes) in sent {
        let mut bytes = bytes.to_vec();
        if let Some(start) = bytes.windows(9).position(|it| it == b"hoarfrost") {
            bytes[start] = b'r';
        }
        net.client.rules::<ClientMessages>().insert_received(channel, bytes);
    }
    net.frames(2);
    assert_eq!(net.client.one::<FromServer<Harmed>>().damage_type.name(), "roarfrost");
}

#[test]
fn a_client_hears_of_one_who_is_pooled_as_it_dies_and_keeps_time_for_one_who_returns() {
    let mut net = hunt();
    let [hero, troll] = net.on_server;
    net.client.keep::<FromServer<Died>>();
    net.server.insert_resource(TurnClock::default());
    net.server.add_observer(|died: On<Died>, mut commands: Commands| {
        commands.entity(died.entity).insert(Disabled);
    });
    net.server.write(ModifyEffects::add(hero, "might"));
    net.server.write(Harm::new(troll, 99.0));
    net.frames(3);
    assert_eq!(net.client.one::<FromServer<Died>>().entity, net.on_client[1]);

    net.server.insert(hero, Disabled);
    net.frames(20);
    net.server.remove::<Disabled>(hero);
    net.frames(3);
    let left = |sim: &Sim, it| sim.get::<Effects>(it).get("might").unwrap().seconds_left.unwrap();
    assert_near(left(&net.client, net.on_client[0]), left(&net.server, hero), 0.05);
}

#[test]
fn a_client_charges_shoots_and_casts_only_what_its_fighter_knows() {
    let mut net = Net::new();
    let (hero, on_server, file) =
        (net.on_client[0], net.on_server[0], content::parse(content::PLAYER));
    net.server.rules::<Definitions>().set_file("player", file.definitions());
    net.client.write(AskSwing::new(hero).with_move("quen"));
    net.frames(3);
    assert_eq!(net.answers(), [Refusal::UnknownMove]);

    net.server.insert(on_server, (file.fighter("player").unwrap().moves, Transform::default()));
    net.client.write(AskSwing::new(hero).with_move("overhead").held());
    while net.client.world().get::<Swinging>(hero).is_none_or(|swing| swing.charge() < 0.5) {
        net.frames(1);
    }
    net.client.write(AskRelease::new(hero));
    net.frames(10);
    assert_near(net.client.get::<Swinging>(hero).charge(), 0.52, 0.03);
    net.frames(120);

    net.client.write(AskSwing::new(hero).with_move("shoot").toward(Vec3::X));
    net.frames(70);
    let arrow = net.client.all::<With<Missile>>()[0];
    assert!(net.client.get::<Transform>(arrow).translation.x > 5.0);
    net.client.write(AskSwing::new(hero).with_move("quen"));
    net.frames(120);
    assert_eq!(net.client.all::<With<Missile>>(), []);
    assert!(
        net.client.has::<Quen>(hero)
            && net.client.get::<Cooldowns>(hero).seconds_left("quen") > 0.0
    );
}

#[test]
fn tactics_play_a_fighter_on_the_server_while_no_client_does() {
    let with_physics = || peer(|app| crate::engine::add_fixed(app, 60.0, 1));
    let mut net = Net::between(with_physics(), with_physics());
    let [hero, troll] = net.on_server;
    for (fighter, side, z) in [(hero, 0, 0.5), (troll, 1, -0.5)] {
        net.server
            .insert(fighter, (Tactics::default(), Faction(side), crate::hunting::standing(0.0, z)));
    }
    let attackers = |net: &mut Net| {
        net.frames(150);
        assert_eq!(net.client.take::<Swung>(), []);
        Vec::from_iter(net.server.take::<Swung>().iter().map(|it| it.attacker))
    };
    assert!(matches!(&attackers(&mut net)[..], all @ [_, ..] if !all.contains(&hero)));
    net.server.remove::<ControlledBy>(hero);
    assert!(attackers(&mut net).contains(&hero));
}
