//! Three million ticks in which fighters and items come and go at random. It fails if memory grows.

use bevy::prelude::*;
use bevy_mettle::{
    prelude::*,
    rules::dice::{Generator, Roll},
};
use bevy_rapier3d::prelude::*;
use mettle_bench::{bytes_held, spawn_fighter, ticking_app};

mettle_bench::count_allocations!();

const TICKS: usize = 3_000_000;
const READINGS: usize = 10;
const PLACES: usize = 16;

fn newcomer(world: &mut World, place: usize, dice: &mut Generator) -> Entity {
    let fighter = spawn_fighter(world, 40.0);
    world.entity_mut(fighter).insert((
        (RigidBody::Dynamic, Collider::capsule_y(0.5, 0.4), LockedAxes::ROTATION_LOCKED),
        Transform::from_xyz(0.0, 1.0 + dice.below(9) as f32, 1.2 * place as f32),
        (FallTracker::default(), Quen::new(10.0).lasting(5)),
        (Faction(dice.below(3) as u32), Looter::new(50), WantedDead::default()),
        Inventory::new(100, 0).with_doses(Medicine::painkiller(), 2),
    ));
    fighter
}

fn stir(world: &mut World, fighters: &mut [Entity], dice: &mut Generator) {
    let [place, other] = [(); 2].map(|()| dice.below(PLACES as u64) as usize);
    let (one, other) = (fighters[place], fighters[other]);
    world.write_message(Attack::new(one, other));
    let item = world.get::<Equipment>(one).and_then(|equipment| equipment.iter().next());
    match (dice.below(40), item) {
        (0, _) => {
            world.despawn(one);
            fighters[place] = newcomer(world, place, dice);
        }
        (1..3, Some(item)) => _ = world.despawn(item),
        (3, Some(item)) => {
            _ = world.entity_mut(item).insert(EquippedBy::new(other, Slot::LEFT_HAND))
        }
        (4..7, _) => _ = world.spawn((Weapon::default(), EquippedBy::new(one, Slot::RIGHT_HAND))),
        (7, _) => _ = world.write_message(UseDose::new(one, "painkiller")),
        (8, _) => _ = world.write_message(Treat::new(one, Medicine::analgesic())),
        (9, _) => _ = world.write_message(Revive::new(one, 1.0)),
        (10..14, _) => _ = world.write_message(Swing::new(one)),
        _ => {}
    }
}

fn clear_dropped(items: Query<Entity, (With<Item>, Without<EquippedBy>)>, mut commands: Commands) {
    items.iter().for_each(|item| commands.entity(item).despawn());
}

/// bevy_rapier3d 0.36 keeps one of these for ever for each body that is spawned.
fn expire_mass_messages(mut messages: ResMut<Messages<MassModifiedEvent>>) {
    messages.update();
}

fn main() {
    let mut app = ticking_app();
    app.insert_resource(TimestepMode::Fixed { dt: 1.0 / 64.0, substeps: 1 })
        .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule())
        .add_plugins((TransformPlugin, MettlePlugins::default()))
        .add_systems(Update, (clear_dropped, expire_mass_messages));
    let (world, mut dice) = (app.world_mut(), Generator::new(1));
    world.spawn((Collider::cuboid(99.0, 1.0, 99.0), Transform::from_xyz(0.0, -1.0, 0.0)));
    let mut fighters: Vec<_> = (0..PLACES).map(|place| newcomer(world, place, &mut dice)).collect();

    let held = [(); READINGS].map(|()| {
        for _ in 0..TICKS / READINGS {
            stir(app.world_mut(), &mut fighters, &mut dice);
            app.update();
        }
        bytes_held() / 1024
    });
    println!("KiB held after each {} ticks: {held:?}", TICKS / READINGS);
    // By half way, nearly every archetype and buffer has been needed once.
    assert!(held[READINGS - 1] <= held[READINGS / 2 - 1] * 102 / 100, "memory grew");
}
