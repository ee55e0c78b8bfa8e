//! What a client is told, what it keeps, and what it has again when it leaves.

use bevy::prelude::*;
use bevy_mettle::{action::*, prelude::*, replicon::FromServer};
use bevy_replicon::{
    prelude::*, shared::server_entity_map::ServerEntityMap, test_app::ServerTestAppExt,
};

use super::{Hidden, Net, Stoic, peer};
use crate::{content::hunt, sim::*};

#[test]
fn those_who_saw_a_barrel_are_told_of_its_end() {
    let mut net = Net::new();
    net.client.keep::<FromServer<Harmed>>();
    net.client.keep::<FromServer<Died>>();
    net.server.add_observer(|died: On<Died>, mut commands: Commands| {
        commands.entity(died.entity).despawn()
    });
    let [seen, unseen] =
        [(); 2].map(|()| net.server.spawn((Replicated, Attackable, Health::new(5.0))));
    net.server.insert(unseen, Hidden);
    net.frames(3);
    let copy = net.copy_of(seen);
    [seen, unseen].into_iter().for_each(|barrel| net.server.write(Harm::new(barrel, 9.0)));
    net.frames(3);
    assert_eq!(
        (
            net.client.one::<FromServer<Harmed>>().target,
            net.client.one::<FromServer<Died>>().entity
        ),
        (copy, copy)
    );
    assert!(net.client.cues().contains(&Cue::Death) && !net.client.exists(copy));
}

#[test]
fn the_items_of_one_who_is_hidden_are_hidden_until_they_are_dropped() {
    let mut net = Net::new();
    let before = net.client.all::<With<Item>>().len();
    let knight = net.server.spawn((Replicated, Hidden, BuiltIn::fighter("knight")));
    net.frames(3);
    assert_eq!(net.client.all::<With<Item>>().len(), before);
    let sword = net.server.item(knight, Slot::RIGHT_HAND).unwrap();
    net.server.remove::<EquippedBy>(sword);
    net.frames(3);
    assert_eq!(net.client.all::<With<Item>>().len(), before + 1);
    net.server.insert(knight, Stoic);
    net.server.remove::<Hidden>(knight);
    net.frames(3);
    assert_eq!(net.client.get::<Equipment>(net.copy_of(knight)).len(), 7);
}

#[test]
fn a_blast_among_the_hidden_is_not_told() {
    let mut net = Net::new();
    net.client.keep::<FromServer<Blasted>>();
    net.server.rules::<Definitions>().set_file("hunt", hunt().definitions());
    let victim = net.server.spawn((Replicated, Hidden, dummy(), Transform::default()));
    for told in [0, 1] {
        net.server.write(Blast::new("bomb", Vec3::X));
        net.frames(3);
        assert_eq!(net.client.take::<FromServer<Blasted>>().len(), told);
        assert_eq!(net.client.cues().contains(&Cue::Blast), told == 1);
        net.server.remove::<Hidden>(victim);
    }
}

#[test]
fn no_figure_gives_hidden_health_away() {
    let mut net = Net::new();
    net.client.keep::<FromServer<Harmed>>();
    let boss = net.server.spawn((
        Replicated,
        Stoic,
        Fighter::default(),
        Health::new(900.0),
        Pain::default(),
    ));
    for (harm, lost) in [(Harm::new(boss, 9.0), 9.0), (Harm::fall(boss, 8.0), 0.0)] {
        net.server.write(harm);
        net.frames(3);
        let told = net.client.one::<FromServer<Harmed>>();
        assert_eq!((told.health_lost, told.fraction, told.pain_gained), (lost, 0.0, 0.0));
    }
    assert!(net.client.take::<SoundCue>().iter().all(|cue| cue.amount <= 9.0));
}

#[test]
fn those_who_come_and_go_unseen_leave_nothing_on_a_client() {
    let mut net = Net::new();
    let entities = |net: &Net| net.client.world().resource::<ServerEntityMap>().to_client().len();
    let (before, spawned) = (entities(&net), net.client.world().entities().count_spawned());
    for _ in 0..20 {
        let witch = net.server.spawn((Replicated, Hidden, swordsman()));
        let trap = net.server.spawn(());
        net.server.write(ModifyEffects::add(net.on_server[0], "burning").by(witch));
        net.server.insert(net.on_server[1], CannotSee(vec![trap]));
        net.frames(2);
        [witch, trap].into_iter().for_each(|gone| net.server.despawn(gone));
    }
    net.server.write(ModifyEffects::remove(net.on_server[0], "burning"));
    net.server.remove::<CannotSee>(net.on_server[1]);
    net.frames(4);
    assert_eq!((entities(&net), net.client.world().entities().count_spawned()), (before, spawned));
}

#[test]
fn a_plain_item_is_replicated_with_its_owner() {
    let mut net = Net::new();
    let guard = net.server.spawn((Replicated, swordsman()));
    net.frames(3);
    net.assert_same_sheet(guard);
}

#[test]
fn a_client_that_leaves_has_its_own_rules_and_resolves_nothing_of_the_servers() {
    let mut client = peer(|_| {});
    client.rules::<PainRules>().healing = 2.0;
    client.rules::<Definitions>().set_file("hunt", hunt().definitions());
    client.insert_resource(TurnClock::default());
    let mut net = Net::between(peer(|_| {}), client);
    let doom = Effect::lasting(9.0).with(|it| it.harm.per_second = 99.0);
    net.server.rules::<Definitions>().define_effect("doom", doom).unwrap();
    net.server.write(ModifyEffects::add(net.on_server[1], "doom"));
    net.frames(3);
    assert!(net.client.rules::<Definitions>().move_called("slash").is_none());
    net.server.disconnect_client(&mut net.client);
    net.client.frames(150);
    assert_eq!((net.client.take::<Died>(), net.client.health(net.on_client[1])), (vec![], 37.0));
    assert_eq!(net.client.rules::<PainRules>().healing, 2.0);
    let definitions = net.client.rules::<Definitions>();
    assert!(definitions.move_called("slash").is_some() && definitions.effect("doom").is_none());
}

#[test]
fn a_server_draws_a_seed_and_a_game_alone_does_not() {
    let seeds = [(); 2].map(|()| {
        let (mut server, mut client) = (peer(|_| {}), peer(|_| {}));
        server.frames(2);
        assert_eq!(*server.rules::<WorldSeed>(), WorldSeed::default());
        server.connect_client(&mut client);
        server.rules::<WorldSeed>().clone()
    });
    assert_ne!(seeds[0], seeds[1]);
}

#[test]
fn one_more_definition_is_sent_alone() {
    let mut net = Net::new();
    let define = |net: &mut Net, number: u32| {
        net.server
            .rules::<Definitions>()
            .define_effect(&format!("effect {number}"), Effect::lasting(1.0))
            .unwrap();
    };
    (0..100).for_each(|number| define(&mut net, number));
    net.frames(3);
    define(&mut net, 100);
    net.server.update();
    let sent: usize =
        net.server.rules::<ServerMessages>().iter_sent().map(|(.., bytes)| bytes.len()).sum();
    net.frames(3);
    assert!(sent < 1000, "{sent} bytes");
    assert_eq!(*net.client.rules::<Definitions>(), *net.server.rules::<Definitions>());
}
