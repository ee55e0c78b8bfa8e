//! Barrels, which fire breaks at once and a blade slowly.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_mettle::{action::*, fx::Blood, prelude::*};
use bevy_rapier3d::prelude::Collider;

use crate::{Play, player::Player, walker::GRAVITY, workshop::*};

pub const BARRELS: Vec3 = Vec3::new(-29.0, 0.0, 13.5);
const STANDS: [Vec2; 4] =
    [Vec2::new(0.5, -0.4), Vec2::new(-0.5, -0.5), Vec2::new(0.4, 0.6), Vec2::new(-0.6, 0.5)];
const HEIGHT: f32 = 1.1;
const RADIUS: f32 = 0.42;
const STAVES: u32 = 7;
const STAVE_SECONDS: f32 = 4.0;
/// Once all are broken, they are put back when the player is this many metres off.
const OUT_OF_SIGHT: f32 = 14.0;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (put_back, scatter).in_set(Play::Others));
}

#[derive(Component)]
struct Barrel;

/// A piece of a broken barrel.
#[derive(Component)]
struct Stave {
    /// In m/s.
    velocity: Vec3,
    age: f32,
}

fn put_back(
    barrels: Query<(), With<Barrel>>,
    player: Single<&Transform, With<Player>>,
    mut shop: Workshop,
    mut commands: Commands,
) {
    if !barrels.is_empty() || player.translation.distance(BARRELS) < OUT_OF_SIGHT {
        return;
    }
    for stand in STANDS {
        let place =
            Transform::from_translation(BARRELS + Vec3::new(stand.x, HEIGHT / 2.0, stand.y));
        let resistances = Resistances::default().with("fire", 2.0).otherwise(0.5);
        let hoops = [-0.33, 0.33]
            .map(|y| shop.part(rod(RADIUS + 0.015, 0.08), STONE.darker(0.25), at(0.0, y, 0.0)));
        commands
            .spawn((
                (Barrel, Name::new("barrel"), Attackable, Health::new(15.0), resistances),
                shop.part(rod(RADIUS, HEIGHT), WOOD.lighter(0.04), place),
                (Collider::cylinder(HEIGHT / 2.0, RADIUS), Blood(WOOD.into())),
                Children::spawn(Vec::from(hoops)),
            ))
            .observe(burst);
    }
}

fn burst(died: On<Died>, places: Query<&Transform>, mut shop: Workshop, mut commands: Commands) {
    let Ok(&place) = places.get(died.entity) else { return };
    commands.entity(died.entity).try_despawn();
    let stave = shop.part(Cuboid::new(0.2, 0.06, 0.8 * HEIGHT), WOOD.lighter(0.04), place);
    for index in 0..STAVES {
        let turn = Quat::from_rotation_y(index as f32 * TAU / STAVES as f32 + place.translation.x);
        let velocity = turn * Vec3::new(0.0, 4.0 + (index % 3) as f32, 2.5);
        let tumbled = place.with_rotation(turn * Quat::from_rotation_x(0.3));
        commands.spawn((stave.clone(), Stave { velocity, age: 0.0 })).insert(tumbled);
    }
}

fn scatter(
    time: Res<Time>,
    mut staves: Query<(Entity, &mut Stave, &mut Transform)>,
    mut commands: Commands,
) {
    for (entity, mut stave, mut place) in &mut staves {
        stave.age += time.delta_secs();
        if stave.age > STAVE_SECONDS {
            commands.entity(entity).try_despawn();
        } else if place.translation.y > 0.0 {
            stave.velocity.y -= GRAVITY * time.delta_secs();
            place.translation += stave.velocity * time.delta_secs();
        }
    }
}
