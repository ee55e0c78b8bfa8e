//! The one pipeline: edits, Quen, Health, death, healing and reviving.

use bevy::prelude::*;
use bevy_mettle::prelude::*;

use crate::{
    falls::{Kind, Lab},
    sim::*,
};

#[test]
fn two_lethal_hits_and_a_lethal_fall_are_one_death() {
    let mut lab = Lab::new(Kind::Dynamic);
    lab.rules::<QuenRules>().overflow = true;
    lab.floor(0.0);
    let victim = lab.body([0.0, 20.0, 0.0]);
    lab.insert(victim, (Fighter::default(), Quen::new(20.0), Pain::default()));
    let [second, first] = [(); 2].map(|()| lab.spawn(Fighter::default()));
    let pounce =
        move |bodies: Query<&FallTracker>,
              mut attacks: ResMut<PendingAttacks>,
              mut fell: Local<bool>| {
            let airborne = bodies.get(victim).unwrap().is_airborne();
            if std::mem::replace(&mut *fell, airborne) && !airborne {
                attacks.extend([first, second].map(|attacker| {
                    Attack::new(attacker, victim).with_values(10.0, 500.0).forced()
                }));
            }
        };
    lab.add_systems(FixedUpdate, pounce.in_set(MettleSystems::EditAttacks));
    lab.run(3.0);
    assert_eq!((lab.take::<Struck>().len(), lab.take::<Landed>().len()), (2, 1));
    let died = lab.one::<Died>();
    assert_eq!((died.killer, died.cause), (Some(first), DeathCause::Wound));
    assert_eq!(lab.one::<Harmed>().shield_hit.map(|hit| hit.amount), Some(20.0));
    assert_eq!(lab.cues().iter().filter(|cue| matches!(cue, Cue::ShieldHit { .. })).count(), 1);
}

#[test]
fn the_shield_stops_the_whole_hit_that_breaks_it_unless_set_otherwise() {
    for (overflow, left) in [(false, 50.0), (true, 35.0)] {
        let mut sim = Sim::new();
        sim.rules::<QuenRules>().overflow = overflow;
        let hero = sim.spawn((Health::new(50.0), Quen::new(20.0), Pain::default()));
        sim.ask(Harm::new(hero, 5.0));
        assert_eq!(
            (sim.health(hero), sim.pain(hero), sim.cues()),
            (50.0, 0.0, vec![Cue::ShieldHit { broke: false }])
        );
        sim.ask(Harm::new(hero, 30.0));
        assert_eq!((sim.health(hero), sim.cues()[0]), (left, Cue::ShieldHit { broke: true }));
    }
}

#[test]
fn a_shield_fades_and_is_replaced_by_casting_again() {
    let mut sim = Sim::new();
    let hero = sim.spawn((Health::default(), Quen::new(20.0).lasting(3)));
    sim.turns(2);
    sim.ask(Harm::new(hero, 5.0).silent());
    sim.insert(hero, Quen::new(10.0).lasting(2));
    sim.turns(1);
    assert_eq!(sim.get::<Quen>(hero).remaining(), 10.0);
    sim.turns(2);
    assert_eq!((sim.get::<Quen>(hero).remaining(), sim.cues()), (0.0, vec![Cue::ShieldFaded]));
}

#[test]
fn harm_can_bypass_the_shield_pain_and_cues() {
    let mut sim = Sim::new();
    let hero = sim.spawn((Health::new(50.0), Quen::new(20.0), Pain::default()));
    sim.ask(Harm::new(hero, 5.0).unshielded().painless().silent());
    assert_eq!(
        (sim.health(hero), sim.get::<Quen>(hero).remaining(), sim.pain(hero), sim.cues()),
        (45.0, 20.0, 0.0, vec![])
    );
}

#[test]
fn a_fall_is_a_height_at_the_first_edit_and_a_fraction_at_the_second() {
    let mut sim = Sim::new();
    let hero = sim.spawn(Health::new(100.0));
    let feather = |mut harm: ResMut<PendingHarm>| {
        if let Some(Amount::Fall { height, .. }) = harm.first_mut().map(|harm| &mut harm.amount) {
            *height -= 10.0;
        }
    };
    let tough = |mut harm: ResMut<PendingHarm>| harm.iter_mut().for_each(|harm| harm.scale(0.5));
    sim.add_systems(
        FixedUpdate,
        (feather.in_set(MettleSystems::EditHarm), tough.in_set(MettleSystems::EditWounds)),
    );
    sim.ask(Harm::fall(hero, 18.4));
    assert_near(sim.health(hero), 100.0 - 66.67 / 2.0, 0.01);
}

#[test]
fn what_can_apply_does_when_entities_vanish() {
    let mut sim = Sim::new();
    let (hero, troll, gone) = (
        sim.spawn(swordsman()),
        sim.spawn((swordsman(), Pain::default())),
        sim.spawn(Health::default()),
    );
    sim.add_observer(|died: On<Died>, mut commands: Commands| {
        commands.entity(died.entity).despawn()
    });
    sim.add_systems(
        FixedUpdate,
        (move |mut commands: Commands| commands.entity(hero).try_despawn())
            .in_set(MettleSystems::EditHarm),
    );
    sim.write(Harm::new(gone, 1.0));
    sim.despawn(gone);
    sim.write(Attack::new(hero, troll).forced().unblockable());
    sim.write(Harm::new(troll, 100.0));
    sim.write(Heal::new(troll, 1.0));
    sim.turns(2);
    let sources: Vec<_> = sim.take::<Harmed>().iter().map(|harmed| harmed.source).collect();
    assert_eq!(sources, [Some(hero), None]);
    assert_eq!((sim.one::<Died>().entity, sim.refusals()), (troll, vec![Refusal::NoHealth; 2]));
    assert_eq!(sim.world_mut().query::<&Item>().iter(sim.world()).count(), 0);
}

#[test]
fn the_living_heal_and_the_dead_revive() {
    let mut sim = Sim::new();
    let hero = sim.spawn((Health::new(40.0).with_current(30.0), Pain::default()));
    sim.write(Revive::new(hero, 1.0));
    sim.ask(Heal::new(hero, 25.0));
    assert_eq!((sim.one::<Healed>().points, sim.refusals()), (10.0, vec![Refusal::TargetAlive]));

    sim.write(Harm::new(hero, 99.0));
    sim.write(Harm::new(hero, 99.0));
    sim.ask(Heal::new(hero, 5.0));
    assert_eq!((sim.one::<Died>().entity, sim.refusals()), (hero, vec![Refusal::TargetDead; 2]));
    assert!(sim.has::<Dead>(hero));

    sim.ask(Revive::new(hero, 0.5));
    sim.frames(2);
    assert_eq!(
        (sim.one::<Revived>().entity, sim.health(hero), sim.pain(hero), sim.has::<Dead>(hero)),
        (hero, 20.0, 0.0, false)
    );
    sim.ask(Harm::new(hero, 99.0));
    assert_eq!(sim.one::<Died>().entity, hero);
}

#[test]
fn of_many_scattered_harms_the_sound_ones_apply_in_their_order() {
    let mut sim = Sim::new();
    let all = Vec::from_iter((0..2000).map(|_| sim.spawn(Health::new(1000.0))));
    let all = Vec::from_iter(all.into_iter().step_by(40));
    sim.despawn(all[7]);
    let target_of = |tag: u64| all[tag as usize * 37 % 50];
    for tag in 0..200 {
        let points = if tag % 9 == 0 { f32::NAN } else { 1.0 };
        sim.write(Harm::new(target_of(tag), points).tagged(tag));
    }
    sim.frames(1);
    let sound = Vec::from_iter((0..200).filter(|&tag| tag % 9 != 0 && target_of(tag) != all[7]));
    assert_eq!(Vec::from_iter(sim.take::<Harmed>().iter().map(|harmed| harmed.tag)), sound);
    assert_eq!(sim.refusals().len(), 200 - sound.len());
}
