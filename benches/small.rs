//! What the plugin adds to a tick of a small game, on Bevy's multi-threaded executor: rapier and two
//! idle fighters, with the plugin and without it.

use bevy::prelude::*;
use bevy_mettle::prelude::*;
use bevy_rapier3d::prelude::*;
use mettle_bench::{median, spawn_fighter, threaded_app, time};

/// The two games take turns, so that a slow spell of the machine falls on both.
const ROUNDS: usize = 40;
const TICKS_A_ROUND: usize = 200;

fn game(with_the_plugin: bool) -> App {
    let mut app = threaded_app();
    app.insert_resource(TimestepMode::Fixed { dt: 1.0 / 64.0, substeps: 1 })
        .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule())
        .add_plugins(TransformPlugin);
    if with_the_plugin {
        app.add_plugins(MettlePlugins::default());
    }
    let world = app.world_mut();
    world.spawn((Collider::cuboid(9.0, 1.0, 9.0), Transform::from_xyz(0.0, -1.0, 0.0)));
    for x in [0.0, 3.0] {
        let fighter = spawn_fighter(world, 100.0);
        world.entity_mut(fighter).insert((
            (RigidBody::Dynamic, Collider::capsule_y(0.5, 0.4), LockedAxes::ROTATION_LOCKED),
            (Transform::from_xyz(x, 0.9, 0.0), FallTracker::default(), Faction(x as u32)),
        ));
    }
    app
}

fn main() {
    let mut games = [false, true].map(|with_the_plugin| (game(with_the_plugin), Vec::new()));
    for _ in 0..ROUNDS {
        for (app, samples) in &mut games {
            samples.extend((0..TICKS_A_ROUND).map(|_| time(|| app.update()) / 1000.0));
        }
    }
    let [without, with] = games.map(|(_, mut samples)| median(&mut samples));
    println!(
        "A frame with two idle fighters: {without:.0} µs, and {with:.0} µs with the plugin, \
         which adds {:.0} µs",
        with - without
    );
}
