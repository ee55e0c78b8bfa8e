//! Pools, pauses, batches and loads: what is derived is right whenever it is used.

use bevy::{
    ecs::{entity::EntityHashMap, entity_disabling::Disabled},
    prelude::*,
};
use bevy_mettle::prelude::*;
use bevy_rapier3d::prelude::*;

use crate::{logs, sim::*};

/// The sheet and the Health of a swordsman to whom `change` happened, in a pool or out of one.
fn after(pooled: bool, change: fn(&mut Sim, Entity)) -> (CombatSheet, Health, bool) {
    let mut sim = Sim::new();
    let hero = sim.spawn(swordsman());
    sim.ask(Harm::new(hero, 10.0));
    if pooled {
        sim.insert(hero, Disabled);
    }
    sim.frames(2);
    change(&mut sim, hero);
    sim.frames(3);
    sim.remove::<Disabled>(hero);
    sim.update();
    (sim.sheet(hero).clone(), sim.get::<Health>(hero).clone(), sim.has::<Dead>(hero))
}

#[test]
fn what_happens_in_a_pool_counts_once_the_creature_is_back() {
    let changes: [fn(&mut Sim, Entity); 6] = [
        |sim, hero| sim.write(Heal::new(hero, 5.0)),
        |sim, hero| _ = sim.spawn((shield(), EquippedBy::new(hero, Slot::LEFT_HAND))),
        |sim, hero| sim.insert(hero, Health::new(f32::NAN)),
        |sim, hero| sim.edit::<Arms>(hero).right.strength = 30,
        |sim, hero| *sim.edit::<Health>(hero) = Health::default().with_current(0.0),
        |sim, _| _ = sim.insert_resource(MeleeRules::ivan()),
    ];
    for change in changes {
        assert_ne!(after(false, change), after(false, |_, _| {}));
        assert_eq!(after(true, change), after(false, change));
    }
}

#[test]
fn one_who_is_spawned_disabled_can_fight_once_enabled() {
    let assets = (AssetPlugin::default(), MettlePlugins::default(), MettleAssetsPlugin);
    let mut sim = Sim::with(assets);
    let armoury = sim.rules::<Assets<MettleFile>>().add(MettleFile::default());
    let troll = sim.spawn(dummy());
    let pool = [
        sim.spawn((swordsman(), Disabled)),
        sim.spawn((FighterFrom::new(armoury, "knight"), Disabled)),
    ];
    sim.frames(5);
    for fighter in pool {
        sim.remove::<Disabled>(fighter);
        sim.ask(Attack::new(fighter, troll));
        assert_eq!(sim.one::<Struck>().weapon, sim.item(fighter, Slot::RIGHT_HAND));
    }
}

#[test]
fn a_sword_keeps_its_skill_in_a_backpack() {
    let mut sim = Sim::new();
    let (hero, troll) = (sim.spawn((swordsman(), Training::default())), sim.spawn(dummy()));
    (0..20).for_each(|_| sim.ask(Attack::new(hero, troll).forced()));
    let hits = |sim: &Sim| sim.get::<Training>(hero).item_hits(Limb::RIGHT_ARM);
    let (learned, first) = (hits(&sim), sim.item(hero, Slot::RIGHT_HAND).unwrap());
    sim.remove::<EquippedBy>(first);
    sim.insert(first, Disabled);
    sim.frames(2);
    sim.spawn((sword(), EquippedBy::new(hero, Slot::RIGHT_HAND)));
    sim.frames(2);
    assert!(learned > 0 && hits(&sim) == 0);
    sim.remove::<Disabled>(first);
    sim.insert(first, EquippedBy::new(hero, Slot::RIGHT_HAND));
    sim.frames(2);
    assert_eq!(hits(&sim), learned);
}

#[test]
fn an_attack_in_the_tick_of_a_spawn_meets_real_sheets() {
    let spawn_and_attack = |mut commands: Commands, mut attacks: MessageWriter<Attack>| {
        let [one, other] = [(); 2].map(|()| commands.spawn(swordsman()).id());
        attacks.write(Attack::new(one, other));
    };
    // Wherever Bevy may put a system that has no order.
    let places: [fn(ScheduleConfigs) -> ScheduleConfigs; 4] = [
        |system| system,
        |system| system.before(MettleSystems::Prepare),
        |system| system.after(MettleSystems::Prepare).before(MettleSystems::Resolve),
        |system| system.after(MettleSystems::Resolve),
    ];
    type ScheduleConfigs = bevy::ecs::schedule::ScheduleConfigs<bevy::ecs::system::ScheduleSystem>;
    for place in places {
        let mut sim = Sim::new();
        sim.add_systems(FixedUpdate, place(spawn_and_attack.run_if(run_once)));
        sim.frames(2);
        let struck = sim.one::<Struck>();
        assert!(struck.weapon.is_some() && struck.dodge_value > 3.0, "{struck:?}");
    }
}

#[test]
fn the_odds_are_right_for_a_fresh_fighter_and_in_a_pause() {
    let damage =
        |sim: &mut Sim, hero, troll| sim.odds(Attack::new(hero, troll)).unwrap().expected_damage;
    let mut sim = Sim::new();
    let (hero, troll) = (sim.spawn(swordsman()), sim.spawn(dummy()));
    let fresh = damage(&mut sim, hero, troll);
    sim.frames(2);
    assert_eq!(damage(&mut sim, hero, troll), fresh);

    sim.set_paused(true);
    sim.frames(2);
    let better = sword().with(|sword| sword.damage = Some(20.0));
    sim.spawn((better, EquippedBy::new(hero, Slot::RIGHT_HAND)));
    sim.edit::<Arms>(hero).right.strength = 30;
    sim.update();
    let paused = damage(&mut sim, hero, troll);
    sim.set_paused(false);
    sim.frames(2);
    assert!(paused > 5.0 * fresh && damage(&mut sim, hero, troll) == paused);
}

#[test]
fn a_batch_can_swap_hands_and_its_later_item_takes_a_slot() {
    let mut sim = Sim::new();
    let hero = sim.spawn(Fighter::default());
    let [right, left] = [Slot::RIGHT_HAND, Slot::LEFT_HAND].map(|slot| EquippedBy::new(hero, slot));
    let held = |sim: &Sim| [right, left].map(|hand| sim.item(hero, hand.slot()));
    let [one, other] = [right, left].map(|hand| sim.spawn((sword(), hand)));
    sim.world_mut().insert_batch([(one, left), (other, right)]);
    sim.update();
    assert_eq!(held(&sim), [Some(other), Some(one)]);

    let pair: Vec<_> = sim.world_mut().spawn_batch(vec![(sword(), right); 2]).collect();
    sim.update();
    assert_eq!((held(&sim), sim.get::<Equipment>(hero).len()), ([Some(pair[1]), Some(one)], 2));
}

#[test]
fn the_mark_of_death_follows_health_whatever_the_game_does_to_it() {
    let mut sim = Sim::new();
    let [corpse, living] = [(); 2].map(|()| sim.spawn(Health::default()));
    sim.ask(Harm::new(corpse, 100.0));
    sim.frames(2);
    sim.remove::<Dead>(corpse);
    sim.insert(living, Dead);
    sim.frames(2);
    assert_eq!((sim.has::<Dead>(corpse), sim.has::<Dead>(living)), (true, false));
    assert_eq!(sim.one::<Died>().entity, corpse);
}

#[test]
fn loading_into_a_running_game_undoes_what_was_added_since() {
    let mut sim = Sim::new();
    let hero = sim.spawn((Pain::default(), Inventory::default()));
    let (standings, text) = (sim.rules::<Standings>().clone(), sim.save(&[hero], &[]));
    sim.rules::<Standings>().set(Faction(1), Faction(0), -90);
    sim.insert(hero, Inventory::default().with_valuable(Valuable::new("ring", 9, 9)));
    sim.ask(Treat::new(hero, Medicine::analgesic()));
    sim.load(&text, &mut EntityHashMap::from_iter([(hero, hero)]));
    assert_eq!(*sim.rules::<Standings>(), standings);
    assert_eq!((sim.get::<Pain>(hero), sim.get::<Inventory>(hero)), (&default(), &default()));
}

#[test]
fn distances_are_in_metres_whatever_the_worlds_unit() {
    let rapier = RapierPhysicsPlugin::<NoUserData>::default().with_length_unit(100.0);
    let mut sim = Sim::with((rapier, MettlePlugins::default()));
    let at = |x| Transform::from_xyz(x, 0.0, 0.0);
    let kit = Inventory::default().with_doses(Medicine::painkiller(), 1);
    let medic = sim.spawn((Fighter::default(), Faction(0), kit, at(100.0)));
    let hero = sim.spawn((Pain::default(), Faction(0), at(0.0)));
    sim.spawn((Fighter::default(), Faction(1), at(1000.0)));
    sim.ask(Harm::pain(hero, 105.0));
    sim.turns(1);
    assert_eq!((sim.one::<WasDefeated>().entity, sim.one::<Rescued>().medic), (hero, medic));
}

#[test]
fn a_senseless_hover_is_clamped_with_a_warning() {
    for (name, radius) in [("vast feeler", 3e38), ("feeler of no size", f32::NAN)] {
        let mut lab = crate::falls::Lab::new(crate::falls::Kind::Dynamic);
        lab.floor(0.0);
        let (body, mut hover) = (lab.body([0.0, 3.0, 0.0]), Hover::new(0.9));
        hover.radius = radius;
        lab.insert(body, (Name::new(name), hover));
        lab.run(1.5);
        assert!((0.0..=100.0).contains(&lab.get::<Hover>(body).radius));
        logs::assert_one(name, "radius");
    }
}

#[test]
fn harm_reports_what_was_really_lost() {
    let mut sim = Sim::new();
    let giant = sim.spawn(Health::new(1e6));
    (0..640).for_each(|_| sim.write(Harm::new(giant, 1.0 / 64.0)));
    sim.update();
    let reported: f32 = sim.take::<Harmed>().iter().map(|harmed| harmed.health_lost).sum();
    assert_eq!(reported, 1e6 - sim.health(giant));
}

#[test]
fn a_silent_heal_has_no_cue() {
    let mut sim = Sim::new();
    let troll = sim.spawn(Health::default());
    sim.ask(Harm::new(troll, 10.0).silent());
    sim.ask(Heal::new(troll, 3.0).silent());
    assert_eq!((sim.one::<Healed>().points, sim.cues()), (3.0, vec![]));
}
