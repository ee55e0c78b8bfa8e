//! How a tick's cost grows with a crowd: each scene at one size, and at ten times that.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use bevy_mettle::{action::*, prelude::*};
use bevy_rapier3d::prelude::*;
use mettle_bench::{PhysicsTick, bytes_held, median, physics_app, ticking_app, time};

mettle_bench::count_allocations!();

/// Each scene is built and timed this often.
const RUNS: usize = 9;
const TICKS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
enum Sides {
    ByTransforms,
    InFights,
    WithExecutions,
}

fn game() -> App {
    let mut app = ticking_app();
    app.add_plugins(MettlePlugins::default()).insert_resource(TurnClock::stopped());
    app.world_mut().resource_mut::<PainRules>().healing = 0.0;
    app.world_mut().resource_mut::<AftermathRules>().execution_turns = 1000;
    app.update();
    app
}

fn creature(app: &mut App, side: usize, is_down: bool) -> EntityWorldMut<'_> {
    let pain = Pain::new(if is_down { 120.0 } else { 0.0 });
    app.world_mut().spawn((Fighter::default(), pain, Faction(side as u32)))
}

/// The time of the ticks after the first few, with `each` before each.
fn steady(mut app: App, each: impl Fn(&mut World)) -> f64 {
    (0..3).for_each(|_| app.update());
    let world = app.world_mut();
    assert!(world.query::<&Defeated>().iter(world).len() > 0);
    let tick = |_| {
        each(app.world_mut());
        time(|| app.update())
    };
    (0..TICKS).map(tick).sum::<f64>() / TICKS as f64
}

fn duels(count: usize, sides: Sides) -> f64 {
    let mut app = game();
    for pair in 0..count / 2 {
        let middle = Vec3::new((pair % 40) as f32, 0.0, (pair / 40) as f32) * 50.0;
        let members = [0, 1].map(|side| {
            let mut one = creature(&mut app, side, side == 0);
            if sides == Sides::WithExecutions {
                one.insert(WantedDead::default());
            }
            if sides != Sides::InFights {
                one.insert(Transform::from_translation(middle + Vec3::X * side as f32));
            }
            one.id()
        });
        if sides == Sides::InFights {
            app.world_mut().spawn(Fight::new(members));
        }
    }
    steady(app, |_| {})
}

fn one_fight(count: usize, executions: bool) -> f64 {
    let mut app = game();
    let members: Vec<_> = (0..count)
        .map(|index| {
            let mut one = creature(&mut app, index % 2, index % 4 == 0);
            let kit = Inventory::default().with_doses(Medicine::analgesic(), 1);
            if executions {
                one.insert(WantedDead::default());
            }
            one.insert(kit).id()
        })
        .collect();
    app.world_mut().spawn(Fight::new(members.clone()));
    let turns = if executions { Vec::new() } else { members };
    steady(app, |world| _ = world.write_message_batch(turns.iter().map(|&one| EndTurn::of(one))))
}

fn looting(count: usize) -> f64 {
    let mut app = game();
    let members: Vec<_> = (0..count)
        .map(|index| {
            creature(&mut app, index % 2, false)
                .insert((Looter::new(5), Inventory::new(20, 0)))
                .id()
        })
        .collect();
    app.world_mut().spawn(Fight::new(members.clone()));
    app.update();
    app.world_mut()
        .write_message_batch(members.iter().step_by(2).map(|&one| Harm::pain(one, 120.0)));
    let nanoseconds = time(|| app.update());
    assert!(app.world().resource::<Messages<Looted>>().len() >= count);
    nanoseconds
}

/// The plugin's time while bodies fall a metre in stacks, with a cushion at an offset from each.
fn falls(count: usize, stack: usize, cushions: Option<Vec3>) -> f64 {
    let mut app = physics_app();
    let world = app.world_mut();
    world.spawn((Collider::cuboid(500.0, 1.0, 500.0), Transform::from_xyz(0.0, -1.0, 0.0)));
    let columns = (count / stack).isqrt();
    for index in 0..count {
        let (spot, level) = (index / stack, (index % stack) as f32);
        let place =
            Vec3::new(4.0 * (spot % columns) as f32, 1.5 + level, 4.0 * (spot / columns) as f32);
        let body =
            (RigidBody::Dynamic, Collider::cuboid(0.5, 0.5, 0.5), LockedAxes::ROTATION_LOCKED);
        world.spawn((body, FallTracker::default(), Transform::from_translation(place)));
        if let Some(offset) = cushions {
            let place = Transform::from_translation(place + offset);
            world.spawn((Collider::ball(0.5), Sensor, Cushion::default(), place));
        }
    }
    (0..3).for_each(|_| app.update());
    let ticks = (0..2 * TICKS).map(|_| PhysicsTick::run(&mut app));
    ticks.map(|tick| tick.measuring + tick.combat).sum::<f64>() / (2 * TICKS) as f64
}

fn modifiers(count: usize) -> f64 {
    let mut app = game();
    let hero = creature(&mut app, 0, false).id();
    app.update();
    let charms = (0..count).map(|index| Modifier::permanent(format!("charm {index}")));
    app.world_mut().write_message_batch(charms.map(|charm| ModifyPain::add(hero, charm)));
    time(|| app.update())
}

/// The combat tick of one blast on one target, in a level of `walls` and of `things` with Health and no collider.
fn one_blast(walls: usize, things: usize) -> f64 {
    let mut app = physics_app();
    let world = app.world_mut();
    world.resource_mut::<Definitions>().define_blast("bomb", BlastKind::default()).unwrap();
    let level = world.spawn((RigidBody::Fixed, Transform::default())).id();
    let at = |index: usize, z| Transform::from_xyz(10.0 * index as f32, 0.0, z);
    for index in 0..walls {
        world.spawn((ChildOf(level), Collider::cuboid(1.0, 2.0, 0.1), at(index, 2.0)));
    }
    for index in 0..things {
        world.spawn((ChildOf(level), Health::new(1e6), at(index, 1.0)));
    }
    (0..3).for_each(|_| app.update());
    let ticks = (0..TICKS).map(|_| {
        app.world_mut().write_message(Blast::new("bomb", Vec3::ZERO));
        PhysicsTick::run(&mut app).combat
    });
    let mean = ticks.sum::<f64>() / TICKS as f64;
    assert!(!app.world().resource::<Messages<Harmed>>().is_empty());
    mean
}

/// The combat tick in which 100 swings land, among fighters whose only colliders are hitboxes.
fn hitboxes(count: usize) -> f64 {
    let mut app = physics_app();
    let world = app.world_mut();
    let level = world.spawn((RigidBody::Fixed, Transform::default())).id();
    let all = Vec::from_iter((0..count).map(|index| {
        let place = Transform::from_xyz(10.0 * (index / 2) as f32, 1.0, -0.8 * (index % 2) as f32);
        let hitbox = (Collider::ball(0.3), Sensor, Hitbox::default(), Transform::default());
        world.spawn((ChildOf(level), Fighter::default(), place, children![hitbox])).id()
    }));
    let swings = || all.iter().step_by(2).take(100).copied();
    world.write_message_batch(swings().map(|it| Swing::new(it).timed_by_game()));
    (0..3).for_each(|_| app.update());
    app.world_mut().write_message_batch(swings().map(SwingSignal::Land));
    let tick = PhysicsTick::run(&mut app).combat;
    assert!(app.world().resource::<Messages<Struck>>().len() >= 100);
    tick
}

/// The tick after an effect that nobody has is defined.
fn unused_definition(count: usize) -> f64 {
    let mut app = game();
    (0..count).for_each(|_| _ = creature(&mut app, 0, false));
    (0..3).for_each(|_| app.update());
    app.world_mut()
        .resource_mut::<Definitions>()
        .define_effect("unused", Effect::lasting(1.0))
        .unwrap();
    time(|| app.update())
}

/// What rollback does with the definitions in each frame: it copies them, and compares the copy.
fn snapshot_of_definitions(count: usize) -> f64 {
    let mut all = Definitions::default();
    (0..count)
        .for_each(|index| all.define_effect(&index.to_string(), Effect::lasting(1.0)).unwrap());
    time(|| (0..1000).for_each(|_| assert!(std::hint::black_box(all.clone()) == all)))
}

/// The bytes that stay for each fighter who comes and goes while combat does not run.
fn bytes_left_behind() -> f64 {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct Never;

    let mut app = ticking_app();
    app.add_plugins(MettlePlugins::new(Never));
    let mut come_and_go = |count: usize| {
        for _ in 0..count {
            let fighter = creature(&mut app, 0, false).id();
            app.update();
            app.world_mut().despawn(fighter);
        }
        bytes_held() as f64
    };
    let (before, after) = (come_and_go(2000), come_and_go(20_000));
    (after - before) / 20_000.0
}

fn main() {
    let scenes: [(&str, usize, fn(usize) -> f64); 15] = [
        ("duels, half down, by transforms", 300, |count| duels(count, Sides::ByTransforms)),
        ("duels, half down, in Fights", 300, |count| duels(count, Sides::InFights)),
        ("duels, half down, with executions", 300, |count| duels(count, Sides::WithExecutions)),
        ("one Fight, with executions", 100, |count| one_fight(count, true)),
        ("one Fight, with a turn for each", 100, |count| one_fight(count, false)),
        ("looters and as many fallen", 100, looting),
        ("fallers and distant cushions", 300, |count| falls(count, 1, Some(Vec3::NEG_X * 400.0))),
        ("fallers among as many cushions", 300, |count| falls(count, 1, Some(vec3(2.0, 0.0, 2.0)))),
        ("landing in stacks of three", 1000, |count| falls(count, 3, None)),
        ("modifiers for one creature", 1000, modifiers),
        ("one blast, in a level of walls", 200, |count| one_blast(count, count / 10)),
        ("one blast, among the living", 500, |count| one_blast(0, count)),
        ("100 swings, among hitboxes", 200, hitboxes),
        ("an unused effect, among fighters", 200, unused_definition),
        ("1000 snapshots, of definitions", 200, snapshot_of_definitions),
    ];
    println!("{:<36}  count  tick, µs  at ten times, µs  times", "");
    for (name, count, scene) in scenes {
        let runs = [(); RUNS].map(|()| [count, 10 * count].map(scene));
        let [small, large] = [0, 1].map(|size| median(&mut runs.map(|run| run[size])) / 1000.0);
        println!("{name:<36}{count:>7}{small:>10.0}{large:>18.0}{:>7.1}", large / small);
    }
    println!(
        "Bytes that stay for each fighter while combat does not run: {:.1}",
        bytes_left_behind()
    );
}
