//! Missiles, blasts, blades, hazards and tactics on each physics engine, among fighters who stand in pairs.

use std::time::Instant;

use bevy::prelude::*;
use bevy_mettle::{action::*, prelude::*, rules::files::Catalogue};
use mettle_bench::{is_wanted, ticking_app};

const SIZES: [usize; 2] = [100, 1000];
const TICKS: usize = 128;
const CONTENT: &str = r#"(
    version: 1,
    effects: { "burning": (seconds: 1, harm: (per_second: 1)) },
    missiles: { "arrow": (speed: 10, range: 4) },
    blasts: { "nova": (radius: 2.5) },
    moves: {
        "missiles": (seconds: (wind_up: 0.2, recovery: 0.3), effort: 0, does: [Missile("arrow")]),
        "blasts": (like: "missiles", does: [Blast("nova")]),
        "blades": (seconds: (wind_up: 0.2, active: 0.15, recovery: 0.15), effort: 0),
    },
)"#;
const SCENES: [&str; 5] = ["missiles", "blasts", "blades", "hazards", "tactics"];

/// How one engine is added, and gives an entity a dynamic body or a sensor. Nothing has any weight.
struct Engine {
    name: &'static str,
    /// What a fighter turns about.
    pivot: Vec3,
    add: fn(&mut App),
    body: fn(&mut EntityWorldMut),
    sensor: fn(&mut EntityWorldMut),
}

macro_rules! rapier {
    ($name:ident, $pivot:expr) => {{
        use $name::prelude::*;
        Engine {
            name: stringify!($name),
            pivot: $pivot,
            add: |app| {
                app.insert_resource(TimestepMode::Fixed { dt: 1.0 / 64.0, substeps: 1 })
                    .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule())
                    .add_systems(Startup, |mut world: Single<&mut RapierConfiguration>| {
                        world.gravity = default();
                    });
            },
            body: |it| {
                it.insert((RigidBody::Dynamic, Collider::ball(0.4), LockedAxes::ROTATION_LOCKED));
            },
            sensor: |it| _ = it.insert((Collider::ball(1.0), Sensor)),
        }
    }};
}

macro_rules! avian {
    ($name:ident, $pivot:expr, $ball:ident) => {{
        use $name::prelude::*;
        Engine {
            name: stringify!($name),
            pivot: $pivot,
            add: |app| {
                _ = app.add_plugins(PhysicsPlugins::default()).insert_resource(Gravity::ZERO)
            },
            body: |it| {
                it.insert((RigidBody::Dynamic, Collider::$ball(0.4), LockedAxes::ROTATION_LOCKED));
            },
            sensor: |it| _ = it.insert((RigidBody::Static, Collider::$ball(1.0), Sensor)),
        }
    }};
}

/// When this tick's combat began, and how long each tick's took, in milliseconds.
#[derive(Resource)]
struct Stopwatch(Instant, Vec<f64>);

fn field(engine: &Engine, scene: &'static str, count: usize) -> Result<App> {
    let mut app = ticking_app();
    (engine.add)(&mut app);
    let start = |world: &mut World| world.resource_mut::<Stopwatch>().0 = Instant::now();
    let stop = |mut watch: ResMut<Stopwatch>| {
        let milliseconds = watch.0.elapsed().as_secs_f64() * 1e3;
        watch.1.push(milliseconds);
    };
    let pivot = engine.pivot;
    let pose_blades = move |mut blades: Query<(&mut Transform, &ChildOf), With<Blade>>,
                            swings: Query<&Swinging>| {
        for (mut pose, owner) in &mut blades {
            let share = swings.get(owner.parent()).map_or(0.0, |it| it.progress(default()).share);
            pose.rotation = Quat::from_axis_angle(pivot, 2.0 * share - 1.0);
        }
    };
    app.add_plugins((TransformPlugin, MettlePlugins::default().with_preset(Preset::Action)))
        .insert_resource(Catalogue::parse("scenes", CONTENT.as_bytes())?.definitions().clone())
        .insert_resource(Stopwatch(Instant::now(), Vec::new()))
        .add_systems(FixedPreUpdate, pose_blades)
        .add_systems(
            FixedUpdate,
            (
                start.after(MettleSystems::MeasureFalls).before(MettleSystems::Prepare),
                stop.after(MettleSystems::Resolve),
            ),
        );
    if app.world().resource::<Definitions>().move_called(scene).is_some() {
        let ask = move |idle: Query<Entity, (With<Fighter>, Without<Swinging>)>,
                        mut swings: MessageWriter<Swing>| {
            swings.write_batch(idle.iter().map(|it| Swing::new(it).with_move(scene)));
        };
        app.add_systems(FixedPreUpdate, ask);
    }
    app.finish();

    let (columns, across) = ((count / 2).isqrt(), pivot.cross(Vec3::X));
    for index in 0..count {
        let (pair, side) = (index / 2, index % 2);
        let middle = 6.0 * (Vec3::X * (pair % columns) as f32 + across * (pair / columns) as f32);
        let ahead = if side == 0 { Vec3::X } else { Vec3::NEG_X };
        let mut fighter = app.world_mut().spawn((
            (BuiltIn::fighter("swordsman"), Health::new(1e6), Faction(side as u32), Facing(ahead)),
            Transform::from_translation(middle - 0.6 * ahead),
        ));
        (engine.body)(&mut fighter);
        match scene {
            "blades" => _ = fighter.with_child(Blade::new(0.3 * ahead, 1.2 * ahead, 0.04)),
            "tactics" => _ = fighter.insert((Tactics::default(), Moves::new(["light", "roll"]))),
            "hazards" if side == 0 => {
                let fire = (Hazard::new("burning"), Transform::from_translation(middle));
                (engine.sensor)(&mut app.world_mut().spawn(fire));
            }
            _ => {}
        }
    }
    Ok(app)
}

/// The plugin's mean tick and its worst, in milliseconds.
fn measure(mut app: App, count: usize) -> String {
    (0..TICKS + 8).for_each(|_| app.update());
    let world = app.world_mut();
    let harmed = world.query::<&Health>().iter(world).filter(|it| it.fraction() < 1.0).count();
    assert!(harmed > count / 4, "only {harmed} were harmed");
    let ticks = &world.resource::<Stopwatch>().1[4..];
    let mean = ticks.iter().sum::<f64>() / ticks.len() as f64;
    format!("{mean:>10.2}{:>7.2}", ticks.iter().copied().fold(0.0, f64::max))
}

fn main() -> Result {
    let engines = [
        rapier!(bevy_rapier3d, Vec3::Y),
        avian!(avian3d, Vec3::Y, sphere),
        rapier!(bevy_rapier2d, Vec3::Z),
        avian!(avian2d, Vec3::Z, circle),
    ];
    println!("The mean tick and the worst, in milliseconds");
    println!("{:<14}fighters{}", "", SCENES.map(|scene| format!("{scene:>17}")).concat());
    for engine in engines.iter().filter(|engine| is_wanted(engine.name)) {
        for count in SIZES {
            let times = SCENES.into_iter().map(|it| Ok(measure(field(engine, it, count)?, count)));
            println!("{:<14}{count:>8}{}", engine.name, times.collect::<Result<String>>()?);
        }
    }
    Ok(())
}
