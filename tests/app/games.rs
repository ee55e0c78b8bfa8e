//! Three games that must be able to use the plugin without a fork.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use bevy_mettle::{falls::FallPlugin, melee::MeleePlugin, prelude::*};

use crate::{
    falls::{Kind, Lab},
    sim::*,
};

#[test]
fn an_action_rpg_decides_its_own_hits() {
    const FIRE: HarmKind = HarmKind::Custom(0);
    const FINISHER: u64 = 1;
    fn combos(mut attacks: ResMut<PendingAttacks>) {
        for attack in attacks.iter_mut().filter(|attack| attack.tag == FINISHER) {
            *attack = attack
                .scaled(10.0)
                .on(BodyPart::HEAD)
                .at(Vec3::Y)
                .of_kind(FIRE)
                .forced()
                .unblockable();
        }
    }
    fn resist_fire(mut harm: ResMut<PendingHarm>) {
        harm.iter_mut().filter(|harm| harm.kind == FIRE).for_each(|harm| harm.scale(0.5));
    }
    let mut sim = Sim::new();
    sim.add_systems(
        FixedUpdate,
        (combos.in_set(MettleSystems::EditAttacks), resist_fire.in_set(MettleSystems::EditHarm)),
    );
    // What the game decides must beat a critical, so every strike is one.
    sim.rules::<MeleeRules>().strike.critical_one_in = 1;
    let hero = sim.spawn(swordsman());
    let boss = sim.spawn((dummy(), Arms::both(40, 10), equipment![Slot::LEFT_HAND => shield()]));

    for (dodge, block, outcome) in [
        (Decision::Always, Decision::Roll, Outcome::Dodged),
        (Decision::Never, Decision::Always, Outcome::Blocked),
        (Decision::Roll, Decision::Roll, Outcome::Hit),
    ] {
        sim.insert(boss, Guard::new(dodge, block));
        (0..10).for_each(|_| sim.ask(Attack::new(hero, boss)));
        assert!(
            sim.take::<Struck>().iter().all(|struck| struck.critical && struck.outcome == outcome)
        );
        sim.insert(boss, Guard::default());
        let mut attack = Attack::new(hero, boss);
        (attack.options.dodge, attack.options.block) = (dodge, block);
        sim.ask(attack);
        assert_eq!(sim.one::<Struck>().outcome, outcome);
    }

    sim.insert(boss, Guard::new(Decision::Always, Decision::Always));
    _ = (sim.take::<Harmed>(), sim.cues());
    sim.ask(Attack::new(hero, boss).tagged(FINISHER));
    let (struck, harmed) = (sim.one::<Struck>(), sim.one::<Harmed>());
    assert!(struck.rolled > 30);
    assert_eq!(
        (harmed.kind, harmed.part, harmed.health_lost),
        (FIRE, Some(BodyPart::HEAD), struck.damage as f32 / 2.0)
    );
    assert_eq!(sim.one::<VfxCue>().place, Some(Vec3::Y));
}

#[test]
fn a_roguelike_runs_combat_by_hand_many_times_a_frame() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct Act;

    let mut app = App::new();
    app.add_plugins(MettlePlugins::new(Act).build().disable::<FallPlugin>())
        .insert_resource(TurnClock::stopped());
    let world = app.world_mut();
    let fighters = [30, 10].map(|dexterity| {
        world
            .spawn((
                swordsman(),
                Arms::both(12, dexterity),
                Health::new(150.0),
                Pain::default().with(|pain| pain.sensitivity = 3.0),
            ))
            .id()
    });
    let (mut clocks, mut acts) = ([0; 2], [0; 2]);
    let mut strikes = world.resource::<Messages<Struck>>().get_cursor();
    while fighters.iter().all(|&fighter| !world.get::<Pain>(fighter).unwrap().is_blacked_out()) {
        let actor = usize::from(clocks[1] < clocks[0]);
        world.write_message(Attack::new(fighters[actor], fighters[1 - actor]));
        world.write_message(EndTurn::of(fighters[actor]));
        world.run_schedule(Act);
        let struck = strikes.read(world.resource()).find(|struck| struck.first).unwrap();
        clocks[actor] += struck.action_points;
        acts[actor] += 1;
    }
    assert!(acts[0] > acts[1] && acts[1] > 5, "the nimble one acts more often: {acts:?}");
    assert_eq!(world.resource::<Messages<BlackedOut>>().len(), 1);
}

#[test]
fn a_platformer_keeps_its_own_health() {
    #[derive(Component)]
    struct Hearts(f32);

    fn lose_hearts(mut harms: MessageReader<Harmed>, mut players: Query<&mut Hearts>) {
        for harmed in harms.read() {
            let mut hearts = players.get_mut(harmed.target).unwrap();
            hearts.0 = if harmed.lethal { 0.0 } else { hearts.0 - 6.0 * harmed.fraction };
        }
    }
    let mut lab = Lab::new(Kind::Controller);
    lab.add_systems(Update, lose_hearts);
    lab.floor(0.0);
    let player = lab.body([0.0, 8.4, 0.0]);
    lab.insert(player, (Hearts(6.0), Quen::new(10.0).with_remaining(1.0)));
    lab.run(2.0);
    assert_near(lab.get::<Hearts>(player).0, 4.0, 0.15);
    assert_eq!(lab.get::<Quen>(player).remaining(), 0.0);

    // With other physics, and no melee.
    let mut sim = Sim::with(
        MettlePlugins::default().build().disable::<MeleePlugin>().disable::<FallPlugin>(),
    );
    sim.add_systems(Update, lose_hearts);
    let player = sim.spawn((Hearts(6.0), Quen::new(10.0)));
    sim.ask(Harm::fall(player, 8.4));
    assert_eq!(sim.get::<Hearts>(player).0, 6.0);
    sim.ask(Harm::fall(player, 9.2));
    assert_eq!(sim.get::<Hearts>(player).0, 0.0);
}
