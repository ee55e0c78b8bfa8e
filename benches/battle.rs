//! What the plugin adds to rapier's step when thousands of pairs swing at each other without pause.

use bevy::prelude::*;
use bevy_mettle::prelude::*;
use bevy_rapier3d::prelude::*;
use mettle_bench::{PhysicsTick, RUNS, is_wanted, median, physics_app};

const SIZES: [usize; 2] = [2000, 20_000];
const WARM_UP_TICKS: usize = 10;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Nobody goes down.
    Battle,
    /// They have default Health, and so black out and die.
    Rout,
}

impl Kind {
    fn name(self) -> &'static str {
        if self == Self::Battle { "battle" } else { "rout" }
    }

    /// In the rout, enough to put most of them down within its ticks.
    fn strength(self) -> u32 {
        if self == Self::Battle { 10 } else { 30 }
    }

    fn ticks(self) -> usize {
        if self == Self::Battle { 256 } else { 640 }
    }
}

fn swing_without_pause(
    fighters: Query<(Entity, &Pain), (Without<Swinging>, Without<Dead>)>,
    mut swings: MessageWriter<Swing>,
) {
    let awake = fighters.iter().filter(|(_, pain)| !pain.is_blacked_out());
    swings.write_batch(awake.map(|(fighter, _)| Swing::new(fighter)));
}

fn field(kind: Kind, count: usize) -> App {
    let mut app = physics_app();
    app.add_systems(FixedPreUpdate, swing_without_pause);
    let world = app.world_mut();
    world.spawn((Collider::cuboid(500.0, 1.0, 500.0), Transform::from_xyz(0.0, -1.0, 0.0)));
    let columns = (count / 2).isqrt();
    for index in 0..count {
        let (pair, side) = (index / 2, index % 2);
        let middle = Vec3::new((pair % columns) as f32, 0.0, (pair / columns) as f32) * 4.0;
        let facing = if side == 0 { Vec3::Z } else { Vec3::NEG_Z };
        let health = if kind == Kind::Battle { Health::new(1e6) } else { Health::default() };
        world.spawn((
            (RigidBody::Dynamic, Collider::capsule_y(0.5, 0.4), LockedAxes::ROTATION_LOCKED),
            Sleeping::disabled(),
            Transform::from_translation(middle - 0.6 * facing + 0.9 * Vec3::Y)
                .looking_to(facing, Vec3::Y),
            (
                Fighter::default(),
                Arms::both(kind.strength(), 10),
                health,
                Pain::default(),
                FallTracker::default(),
            ),
            Faction(side as u32),
            equipment![Slot::RIGHT_HAND => Weapon::default()],
        ));
    }
    app
}

/// The plugin's mean tick and its worst, each over rapier's mean step.
fn measure(kind: Kind, count: usize) -> [f64; 2] {
    let mut app = field(kind, count);
    (0..WARM_UP_TICKS).for_each(|_| app.update());
    let mut cursor = app.world().resource::<Messages<Struck>>().get_cursor();
    let mut strikes = 0;
    let ticks: Vec<_> = (0..kind.ticks())
        .map(|_| {
            let tick = PhysicsTick::run(&mut app);
            strikes += cursor.read(app.world().resource()).count();
            tick
        })
        .collect();
    let world = app.world_mut();
    let down = (world.query::<(&Health, &Pain)>().iter(world))
        .filter(|(health, pain)| health.is_dead() || pain.is_blacked_out())
        .count();
    assert!(strikes > 2 * count && (down > count / 10) == (kind == Kind::Rout), "{strikes} {down}");

    let plugin = |tick: &PhysicsTick| tick.measuring + tick.combat;
    let mean_ms =
        |of: fn(&PhysicsTick) -> f64| ticks.iter().map(of).sum::<f64>() / ticks.len() as f64 / 1e6;
    let (rapier, falls, whole) =
        (mean_ms(|tick| tick.rapier), mean_ms(|tick| tick.measuring), mean_ms(plugin));
    let worst = ticks.iter().map(plugin).fold(0.0, f64::max) / 1e6;
    println!(
        "{:<7}{count:>8}{rapier:>12.2}{whole:>12.2}{falls:>11.2}{worst:>16.2}{strikes:>9}{down:>7}",
        kind.name()
    );
    [whole / rapier, worst / rapier]
}

fn main() {
    println!("       fighters  rapier, ms  plugin, ms  falls, ms  worst tick, ms  strikes   down");
    let mut worst = [0.0_f64; RUNS];
    for kind in [Kind::Battle, Kind::Rout].into_iter().filter(|kind| is_wanted(kind.name())) {
        measure(kind, SIZES[0]);
        let mut means = worst.each_mut().map(|worst| {
            let [mean, own_worst] = measure(kind, SIZES[1]);
            *worst = worst.max(own_worst);
            mean
        });
        println!("{}/rapier at {}: {:.3}", kind.name(), SIZES[1], median(&mut means));
    }
    println!("worst/rapier at {}: {:.3}", SIZES[1], median(&mut worst));
}
