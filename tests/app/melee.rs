//! Attacks in, strikes or refusals out.

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use bevy_mettle::prelude::*;

use crate::sim::*;

fn strike(sim: &mut Sim, attack: Attack) -> Struck {
    sim.ask(attack.with_arm(Limb::RIGHT_ARM));
    sim.one()
}

#[test]
fn a_hit_is_reported_with_its_numbers_and_its_tag() {
    let mut sim = Sim::new();
    let (hero, troll) = (sim.spawn(swordsman()), sim.spawn((Fighter::default(), Pain::default())));
    let struck = strike(
        &mut sim,
        Attack::new(hero, troll).forced().on(BodyPart::HEAD).at(Vec3::Y).tagged(7),
    );
    let arm = *sim.sheet(hero).arm(Limb::RIGHT_ARM);
    assert_eq!((struck.outcome, struck.part, struck.tag), (Outcome::Hit, Some(BodyPart::HEAD), 7));
    assert_eq!(
        (struck.to_hit, struck.action_points, struck.weapon),
        (arm.to_hit as f32, arm.action_points, sim.item(hero, Slot::RIGHT_HAND))
    );
    let harmed = sim.one::<Harmed>();
    assert_eq!((harmed.source, harmed.kind, harmed.tag), (Some(hero), HarmKind::Melee, 7));
    assert_eq!(sim.health(troll), 37.0 - struck.damage as f32);
    assert_same(sim.pain(troll), 150.0 * 1.5 * struck.damage as f32 / 37.0);
    assert_eq!(sim.take::<SoundCue>()[0].place, Some(Vec3::Y));
    assert!(sim.get::<Stamina>(hero).fraction() < 1.0);
}

#[test]
fn conditions_scale_to_hit_and_dodge() {
    let mut sim = Sim::new();
    let [hero, other, troll] =
        [(); 3].map(|()| sim.spawn((dummy(), Pain::default().with(|pain| pain.sensitivity = 0.0))));
    let plain = strike(&mut sim, Attack::new(hero, troll));

    sim.insert(troll, CannotSee(vec![hero]));
    assert_same(strike(&mut sim, Attack::new(hero, troll)).to_hit, 2.0 * plain.to_hit);
    assert_same(strike(&mut sim, Attack::new(other, troll)).to_hit, plain.to_hit);
    assert_same(strike(&mut sim, Attack::new(troll, hero)).dodge_value, 2.0 * plain.dodge_value);

    sim.edit::<Conditions>(other).confused = true;
    assert_same(strike(&mut sim, Attack::new(other, troll)).to_hit, 0.75 * plain.to_hit);
    let rules = sim.rules::<MeleeRules>().strike.clone();
    for (left, factor) in [(0.2, rules.exhausted_factor), (0.1, rules.fainting_factor)] {
        let mut stamina = Stamina::default();
        stamina.spend((100_000.0 * (1.0 - left)) as u32);
        sim.insert(hero, stamina);
        assert_same(
            strike(&mut sim, Attack::new(hero, other)).to_hit,
            factor as f32 * plain.to_hit,
        );
    }
}

#[test]
fn the_busy_do_not_block_and_a_turn_resets_the_block_count() {
    let mut sim = Sim::new();
    let hero = sim.spawn(swordsman());
    let guard = sim.spawn((dummy(), equipment![Slot::LEFT_HAND => shield()]));
    let blocks = |sim: &mut Sim| {
        (0..40).for_each(|_| sim.write(Attack::new(hero, guard).forced()));
        sim.update();
        sim.take::<Struck>().iter().filter(|struck| struck.blocked() > 0).count()
    };
    assert!(blocks(&mut sim) > 0 && sim.get::<Fighter>(guard).blocks() > 0);
    sim.turns(1);
    assert_eq!(sim.get::<Fighter>(guard).blocks(), 0);
    sim.edit::<Conditions>(guard).busy = true;
    assert_eq!(blocks(&mut sim), 0);
}

#[test]
fn two_weapons_strike_twice_for_one_cost() {
    let mut sim = Sim::new();
    let hero = sim.spawn((
        Fighter::default(),
        Arms::both(15, 15),
        equipment![Slot::RIGHT_HAND => sword(), Slot::LEFT_HAND => sword()],
    ));
    let troll = sim.spawn(dummy());
    sim.ask(Attack::new(hero, troll));
    let strikes = sim.take::<Struck>();
    assert_eq!(strikes.iter().map(|struck| struck.first).collect::<Vec<_>>(), [true, false]);
    assert_ne!(strikes[0].weapon, strikes[1].weapon);
    let stamina = sim.get::<Stamina>(hero);
    assert_eq!(stamina.max() - stamina.current(), sim.sheet(hero).attack_stamina);
}

#[test]
fn an_attack_that_cannot_be_made_says_why_and_changes_nothing() {
    let mut sim = Sim::new();
    let [hero, troll, gone] = [(); 3].map(|()| sim.spawn(swordsman()));
    let dead = sim.spawn((Fighter::default(), Health::new(10.0).with_current(0.0)));
    let bound =
        sim.spawn((Fighter::default(), Conditions::default().with(|it| it.helpless = true)));
    let senseless = sim.spawn((Fighter::default(), Pain::new(120.0)));
    let laden = sim.spawn((Fighter::default(), Burden::new(1_000_000)));
    let armless = sim.spawn((
        Fighter::default(),
        Arms::default().with(|arms| {
            (arms.left.state, arms.right.state) = (LimbState::Missing, LimbState::Missing)
        }),
    ));
    let rock = sim.spawn(Health::default());
    sim.update();
    sim.despawn(gone);
    let state = |sim: &Sim| {
        [hero, troll]
            .map(|one| (*sim.get::<Stamina>(one), sim.get::<Dice>(one).clone(), sim.health(one)))
    };
    let before = state(&sim);
    for (attack, reason) in [
        (Attack::new(hero, hero), Refusal::SelfAttack),
        (Attack::new(hero, dead), Refusal::TargetDead),
        (Attack::new(dead, troll), Refusal::ActorDead),
        (Attack::new(bound, troll), Refusal::ActorHelpless),
        (Attack::new(senseless, troll), Refusal::ActorHelpless),
        (Attack::new(laden, troll), Refusal::Overloaded),
        (Attack::new(armless, troll), Refusal::NoArmAble),
        (Attack::new(hero, rock), Refusal::TargetNotFighter),
        (Attack::new(hero, gone), Refusal::TargetNotFighter),
        (Attack::new(rock, troll), Refusal::AttackerNotFighter),
        (Attack::new(gone, troll), Refusal::AttackerNotFighter),
        (Attack::new(hero, troll).scaled(f32::NAN), Refusal::SenselessValue),
    ] {
        sim.ask(attack);
        assert_eq!(sim.refusals(), [reason]);
        let odds =
            sim.world_mut().run_system_once(move |odds: Odds| odds.of(&attack).err()).unwrap();
        assert_eq!(odds, Some(reason));
    }
    assert_eq!((state(&sim), sim.take::<Struck>()), (before, vec![]));

    sim.ask(Attack::new(rock, troll).with_values(10.0, 8.0).forced().unblockable());
    assert!(sim.one::<Struck>().damage > 0);
}

#[test]
fn no_attack_is_lost_or_doubled_at_any_frame_rate() {
    #[derive(Resource, Default)]
    struct Counts {
        written: u32,
        read: usize,
    }
    for frame_rate in [240.0, 15.0] {
        let mut sim = Sim::new();
        sim.frame_rate(frame_rate);
        let (hero, troll) = (sim.spawn(swordsman()), sim.spawn(dummy()));
        let game = move |mut attacks: MessageWriter<Attack>,
                         mut strikes: MessageReader<Struck>,
                         mut counts: ResMut<Counts>| {
            counts.read += strikes.read().count();
            if counts.written < 100 {
                counts.written += 1;
                attacks.write(Attack::new(hero, troll).with_arm(Limb::RIGHT_ARM));
            }
        };
        sim.init_resource::<Counts>().add_systems(Update, game);
        sim.frames(120);
        assert_eq!(sim.rules::<Counts>().read, 100);
    }
}

#[test]
fn two_fighters_can_kill_each_other() {
    let mut sim = Sim::new();
    let [a, b] = [(); 2].map(|()| sim.spawn(Fighter::default()));
    sim.write(Attack::new(a, b).with_values(10.0, 500.0).forced());
    sim.ask(Attack::new(b, a).with_values(10.0, 500.0).forced());
    let deaths: Vec<_> = sim.take::<Died>().iter().map(|died| (died.entity, died.killer)).collect();
    assert_eq!(deaths, [(b, Some(a)), (a, Some(b))]);
}

#[test]
fn the_same_seed_gives_the_same_fight() {
    let fight = |seed, clutter| {
        let mut sim = Sim::new();
        sim.insert_resource(WorldSeed::new(seed));
        (0..clutter).for_each(|_| _ = sim.spawn(Fighter::default()));
        let [a, b] = [(); 2].map(|()| sim.spawn((swordsman(), Health::new(1000.0))));
        for _ in 0..40 {
            sim.write(Attack::new(a, b));
            sim.ask(Attack::new(b, a));
        }
        sim.take::<Struck>().iter().map(|struck| struck.strike).collect::<Vec<_>>()
    };
    assert_eq!(fight(1, 0), fight(1, 5));
    assert_ne!(fight(1, 0), fight(2, 0));
}

#[test]
fn the_odds_follow_the_fighters_as_they_stand() {
    let mut sim = Sim::new();
    let (hero, troll) = (sim.spawn(swordsman()), sim.spawn((Fighter::default(), Pain::default())));
    sim.update();
    let odds = |sim: &mut Sim| {
        sim.world_mut()
            .run_system_once(move |odds: Odds| odds.between(hero, troll))
            .unwrap()
            .unwrap()
    };
    let plain = odds(&mut sim);
    assert!(plain.strikes[0].dodged > 0.2 && plain.expected_pain > 0.0);
    sim.insert(troll, (Guard::new(Decision::Never, Decision::Roll), Quen::new(1000.0)));
    let shielded = odds(&mut sim);
    assert_eq!((shielded.strikes[0].dodged, shielded.expected_pain), (0.0, 0.0));
}
