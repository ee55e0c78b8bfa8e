//! What measuring 10,000 bodies adds to rapier's step. Clocks around the plugin's two systems time
//! them apart from the step itself.

use bevy::prelude::*;
use bevy_mettle::prelude::*;
use bevy_rapier3d::prelude::*;
use mettle_bench::{PhysicsTick, median, physics_app};

mettle_bench::count_allocations!();

const BODIES: usize = 10_000;
/// The highest body lands within this many ticks.
const FALLING_TICKS: usize = 100;

fn start_height(index: usize) -> f32 {
    2.0 + (index * 37 % 100) as f32 / 10.0
}

fn measure_drop(app: &mut App, name: &str) {
    (0..3).for_each(|_| app.update());
    let mut cursor = app.world().resource::<Messages<Landed>>().get_cursor();
    let mut landings = 0;
    let falling = [(); FALLING_TICKS].map(|()| {
        let tick = PhysicsTick::run(app);
        landings += cursor.read(app.world().resource()).count();
        tick
    });
    assert_eq!(landings, BODIES);
    let total = |of: fn(&PhysicsTick) -> f64| falling.iter().map(of).sum::<f64>();
    println!(
        "{BODIES} bodies, {name}: {:.0} ns each, {:.1}% of rapier's step, {} allocations",
        total(|tick| tick.measuring) / (FALLING_TICKS * BODIES) as f64,
        100.0 * total(|tick| tick.measuring) / total(|tick| tick.rapier),
        total(|tick| tick.measuring_allocations as f64),
    );
}

fn main() {
    let mut app = physics_app();
    let world = app.world_mut();
    world.spawn((Collider::cuboid(400.0, 1.0, 400.0), Transform::from_xyz(0.0, -1.0, 0.0)));
    for index in 0..BODIES {
        let [x, z] = [index % 100, index / 100].map(|place| 3.0 * place as f32);
        world.spawn((
            (RigidBody::Dynamic, Collider::capsule_y(0.5, 0.4), LockedAxes::ROTATION_LOCKED),
            Transform::from_xyz(x, start_height(index), z),
            FallTracker::default(),
        ));
    }
    measure_drop(&mut app, "first drop");
    // By now the buffers of rapier and of the plugin have grown.
    let world = app.world_mut();
    let mut places = world.query_filtered::<&mut Transform, With<FallTracker>>();
    for (index, mut place) in places.iter_mut(world).enumerate() {
        place.translation.y = start_height(index);
    }
    measure_drop(&mut app, "second drop");

    (0..300).for_each(|_| app.update());
    let resting = [(); 200].map(|()| PhysicsTick::run(&mut app));
    println!(
        "{BODIES} bodies at rest: {:.1} ns each, {} allocations",
        median(&mut resting.each_ref().map(|tick| tick.measuring)) / BODIES as f64,
        resting.iter().map(|tick| tick.measuring_allocations).sum::<usize>(),
    );
}
