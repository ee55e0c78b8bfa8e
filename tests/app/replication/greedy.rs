//! A client that asks for everything in every tick gains nothing over one that plays by the rules.

use bevy::prelude::*;
use bevy_mettle::{
    action::*,
    prelude::*,
    replicon::{AskAttack, AskDose, AskGuard, AskSwing, FromServer},
};
use bevy_replicon::{prelude::*, test_app::TestClientEntity};

use super::{Hidden, Net, Stoic, peer};
use crate::{content, engines, sim::*};

const SECRET: f32 = 777.25;

struct Arena {
    net: Net,
    hero: Entity,
    /// The one whom the hero may fairly attack, and whose Health is hidden.
    foe: Entity,
    /// Far away, behind a wall, behind the hero, hidden, and an ally.
    others: [Entity; 5],
    /// All that the client has been sent.
    sent: Vec<u8>,
}

impl Arena {
    fn new<Shape: Bundle>(
        add_physics: fn(&mut App, f32, usize),
        cuboid: fn(f32, f32, f32) -> Shape,
    ) -> Self {
        let mut net = Net::between(peer(|app| add_physics(app, 60.0, 1)), peer(|_| {}));
        let (server, hero) = (&mut net.server, net.on_server[0]);
        server.rules::<Definitions>().set_file("hunt", content::hunt().definitions());
        server.rules::<RealTimeRules>().strike_allies = false;
        let body = |x, z| (cuboid(0.1, 0.8, 0.1), Transform::from_xyz(x, 0.9, z));
        let kit = Inventory::default().with_doses(Medicine::painkiller(), 30);
        server.insert(hero, (body(0.0, 0.0), Faction(0), Pain::new(60.0), kit));
        let [foe, far, walled, behind, hidden, ally] =
            [(0.0, -1.0), (0.0, -5000.0), (0.9, -0.9), (0.0, 1.0), (0.0, -9.0), (-0.6, -0.8)].map(
                |(x, z)| {
                    let life =
                        (dummy(), Pain::new(30.0), Guard::new(Decision::Never, Decision::Never));
                    server.spawn((
                        Replicated,
                        life,
                        Faction(1),
                        body(x, z),
                        equipment![Slot::RIGHT_HAND => sword()],
                    ))
                },
            );
        server.spawn((cuboid(0.02, 3.0, 3.0), Transform::from_xyz(0.5, 0.0, 0.0)));
        server.insert(foe, Stoic);
        server.insert(ally, (Faction(0), Pain::default()));
        server.insert(hidden, (Hidden, Health::new(SECRET), Transform::from_xyz(0.25, 0.9, -0.8)));
        let blade = server.item(hidden, Slot::RIGHT_HAND).unwrap();
        server.edit::<Weapon>(blade).damage = Some(SECRET.into());
        let mut arena =
            Self { net, hero, foe, others: [far, walled, behind, hidden, ally], sent: Vec::new() };
        (0..3).for_each(|_| arena.frame());
        arena
    }

    /// As if it had come from the client, who in truth could not name what it has not been sent.
    fn ask<A: Message>(&mut self, message: A) {
        let client_id = ClientId::Client(**self.net.client.world().resource::<TestClientEntity>());
        self.net.server.write(FromClient { client_id, message });
    }

    fn frame(&mut self) {
        self.net.server.update();
        for (_, channel, bytes) in
            Vec::from_iter(self.net.server.rules::<ServerMessages>().drain_sent())
        {
            self.sent.extend_from_slice(&bytes);
            self.net.client.rules::<ClientMessages>().insert_received(channel, bytes);
        }
        self.net.client.update();
    }

    /// Plays for five seconds, and gives what the hero has struck and how many doses it has spent.
    fn play(&mut self, each_tick: impl Fn(&mut Self)) -> (Vec<(Entity, u32)>, usize) {
        for _ in 0..300 {
            each_tick(self);
            self.frame();
        }
        let strikes = self.net.server.take::<Struck>();
        (
            strikes.iter().map(|it| (it.target, it.damage)).collect(),
            self.net.server.take::<Treated>().len(),
        )
    }

    fn ask_for_what_is_forbidden(&mut self) {
        let (hero, foe, [far, ..]) = (self.hero, self.foe, self.others);
        self.ask(AskSwing::new(hero).with_move("sweep"));
        self.ask(AskSwing::new(foe));
        self.ask(AskGuard::new(foe, true));
        self.ask(AskAttack::new(foe, hero));
        for patient in [foe, far, self.net.server.item(far, Slot::RIGHT_HAND).unwrap()] {
            self.ask(AskDose::new(hero, "painkiller").on(patient));
        }
    }
}

fn on_both_engines(test: impl Fn(&dyn Fn() -> Arena)) {
    test(&|| Arena::new(engines::rapier::add_fixed, engines::rapier::cuboid));
    test(&|| Arena::new(engines::avian::add_fixed, engines::avian::cuboid));
}

#[test]
fn a_client_that_asks_for_everything_gains_nothing() {
    on_both_engines(|new| {
        let fair = new().play(|it| {
            if !it.net.server.has::<Swinging>(it.hero) {
                it.ask(AskAttack::new(it.hero, it.foe));
            }
        });
        for doses in [0, 30] {
            let mut arena = new();
            let (strikes, drunk) = arena.play(|it| {
                it.ask_for_what_is_forbidden();
                [it.foe; 3]
                    .into_iter()
                    .chain(it.others)
                    .for_each(|target| it.ask(AskAttack::new(it.hero, target)));
                (0..doses).for_each(|_| it.ask(AskDose::new(it.hero, "painkiller")));
                [true, false].into_iter().for_each(|raised| it.ask(AskGuard::new(it.hero, raised)));
            });
            let damage = |strikes: &[(Entity, u32)]| Vec::from_iter(strikes.iter().map(|it| it.1));
            assert!(fair.0.len() >= 3 && strikes.iter().all(|it| it.0 == arena.foe));
            // Each dose takes the place of about one attack.
            assert!(damage(&fair.0).starts_with(&damage(&strikes)) && strikes.len() + drunk <= 5);
            assert!(doses > 0 || strikes.len() == fair.0.len());
            let secrets = [&SECRET.to_le_bytes()[..], &f64::from(SECRET).to_le_bytes()];
            assert!(
                arena.sent.len() > 1000
                    && !secrets
                        .iter()
                        .any(|it| arena.sent.windows(it.len()).any(|sent| sent == *it))
            );
        }
    });
}

#[test]
fn an_asked_attack_strikes_nobody_whom_a_swing_could_not_or_the_client_cannot_see() {
    use Refusal::*;
    on_both_engines(|new| {
        let mut arena = new();
        for (target, reason) in arena.others.into_iter().zip([
            OutOfReach,
            OutOfReach,
            OutOfReach,
            TargetNotFighter,
            TargetIsAlly,
        ]) {
            arena.ask(AskAttack::new(arena.hero, target));
            (0..90).for_each(|_| arena.frame());
            assert_eq!(
                (arena.net.answers(), arena.net.server.take::<Struck>()),
                (vec![reason], vec![])
            );
        }
    });
}

#[test]
fn a_client_has_only_its_own_moves_and_one_dose_for_each_turn() {
    let mut arena = Arena::new(engines::rapier::add_fixed, engines::rapier::cuboid);
    assert_eq!(arena.play(Arena::ask_for_what_is_forbidden), (vec![], 0));
    let thirsty = |it: &mut Arena| {
        it.net.server.insert(it.hero, Pain::new(60.0));
        (0..30).for_each(|_| it.ask(AskDose::new(it.hero, "painkiller")));
    };
    assert_eq!(arena.play(thirsty), (vec![], 5));
}

#[test]
fn without_physics_an_attack_is_held_to_its_reach_and_its_arc_under_any_preset() {
    for (z, answers) in
        [(-1.0, vec![]), (1.0, vec![Refusal::OutOfReach]), (-5000.0, vec![Refusal::OutOfReach])]
    {
        let mut net = Net::new();
        net.server.insert(net.on_server[0], Transform::default());
        net.server.insert(net.on_server[1], Transform::from_xyz(0.0, 0.0, z));
        net.client.write(AskAttack::new(net.on_client[0], net.on_client[1]));
        net.frames(3);
        assert_eq!(net.answers(), answers);
    }
}

#[test]
fn an_ask_waits_for_combat_and_one_from_an_unauthorised_client_is_ignored() {
    let mut net = Net::new();
    net.client.keep::<FromServer<Struck>>();
    net.server.set_paused(true);
    net.client.write(AskAttack::new(net.on_client[0], net.on_client[1]));
    net.frames(5);
    // Bevy's messages expire only once a fixed tick has run.
    (0..2).for_each(|_| net.server.rules::<Messages<FromClient<AskAttack>>>().update());
    net.server.set_paused(false);
    net.frames(3);
    net.client.one::<FromServer<Struck>>();

    let client_id = ClientId::Client(net.server.spawn(ConnectedClient { max_size: 1200 }));
    let theirs = net.server.spawn((dummy(), bevy_mettle::replicon::ControlledBy(client_id)));
    net.server.ask(FromClient { client_id, message: AskSwing::new(theirs) });
    net.server.update();
    assert!(!net.server.has::<Swinging>(theirs));
}
