//! What the plugin adds to rapier's step when thousands fight by their tactics, in skirmishes of
//! three against three.

use bevy::prelude::*;
use bevy_mettle::{action::*, prelude::*, rules::duel::RuleSet};
use bevy_rapier3d::prelude::*;
use mettle_bench::{PhysicsTick, physics_app};

const SIZES: [usize; 2] = [2000, 20_000];
const WARM_UP_TICKS: usize = 10;
const TICKS: usize = 512;

fn field(count: usize) -> App {
    let (mut app, rules) = (physics_app(), RuleSet::action());
    app.insert_resource(rules.melee).insert_resource(rules.real_time);
    let world = app.world_mut();
    world.spawn((Collider::cuboid(800.0, 1.0, 800.0), Transform::from_xyz(0.0, -1.0, 0.0)));
    let columns = (count / 6).isqrt();
    for index in 0..count {
        let (group, side, file) = (index / 6, index % 2, index % 6 / 2);
        let middle = Vec3::new((group % columns) as f32, 0.0, (group / columns) as f32) * 12.0;
        let facing = if side == 0 { Vec3::Z } else { Vec3::NEG_Z };
        let place = middle - 2.0 * facing + Vec3::new(1.5 * file as f32, 0.9, 0.0);
        world.spawn((
            (RigidBody::Dynamic, Collider::capsule_y(0.5, 0.4), LockedAxes::ROTATION_LOCKED),
            (Sleeping::disabled(), Transform::from_translation(place).looking_to(facing, Vec3::Y)),
            (Fighter::default(), Health::new(1e6), Faction(side as u32)),
            (Tactics::default(), Moves::new(["light", "heavy", "roll"])),
            equipment![Slot::RIGHT_HAND => Weapon::default()],
        ));
    }
    app
}

/// The mean milliseconds of a tick, for rapier and for the plugin.
fn measure(count: usize) -> [f64; 2] {
    let mut app = field(count);
    (0..WARM_UP_TICKS).for_each(|_| app.update());
    let (mut cursor, mut strikes) = (app.world().resource::<Messages<Struck>>().get_cursor(), 0);
    let ticks = Vec::from_iter((0..TICKS).map(|_| {
        let tick = PhysicsTick::run(&mut app);
        strikes += cursor.read(app.world().resource()).count();
        [tick.rapier / 1e6, (tick.measuring + tick.combat) / 1e6]
    }));
    assert!(strikes > 2 * count, "{strikes}");
    let [rapier, plugin] =
        [0, 1].map(|part| ticks.iter().map(|it| it[part]).sum::<f64>() / TICKS as f64);
    let worst = ticks.iter().map(|it| it[1]).fold(0.0, f64::max);
    println!("{count:>8}{rapier:>12.2}{plugin:>12.2}{worst:>16.2}{strikes:>9}");
    [rapier, plugin]
}

fn main() {
    println!("fighters  rapier, ms  plugin, ms  worst tick, ms  strikes");
    let [[rapier, few], [_, many]] = SIZES.map(measure);
    println!("tactics/rapier at {}: {:.3}", SIZES[0], few / rapier);
    println!("ten times as many: {:.1} times the cost", many / few);
}
