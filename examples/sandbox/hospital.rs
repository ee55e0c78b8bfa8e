//! The hospital's tent, where money buys relief from Pain.

use bevy::prelude::*;
use bevy_mettle::prelude::*;

use crate::{
    Play,
    controls::{Action, Controls, Hand},
    hud::Sign,
    player::Player,
    workshop::*,
};

pub const HOSPITAL: Vec3 = Vec3::new(-14.0, 0.0, 3.0);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(FixedUpdate, visit.in_set(Play::Player));
}

pub fn is_inside(place: Vec3) -> bool {
    place.distance(HOSPITAL) < 3.2
}

fn spawn(mut commands: Commands, mut shop: Workshop) {
    let (linen, green) = (Srgba::rgb(0.93, 0.91, 0.85), Srgba::rgb(0.15, 0.6, 0.35));
    commands.spawn((Transform::from_translation(HOSPITAL), Visibility::default())).with_children(
        |tent| {
            let roof = at(0.0, 4.3, 0.0).with_rotation(Quat::from_rotation_y(45_f32.to_radians()));
            tent.spawn(shop.part(spire(3.7, 1.8, 4), linen, roof));
            tent.spawn(shop.part(Cuboid::new(5.2, 0.3, 5.2), green, at(0.0, 3.3, 0.0)));
            tent.spawn(shop.part(Cuboid::new(5.0, 0.03, 5.0), WOOD, at(0.0, 0.0, 0.0)));
            for (x, z) in [(-2.4, -2.4), (-2.4, 2.4), (2.4, -2.4), (2.4, 2.4)] {
                tent.spawn(shop.part(rod(0.07, 3.3), WOOD, at(x, 1.65, z)));
            }
            tent.spawn(shop.block(Vec3::new(4.8, 3.2, 0.06), linen, Vec3::new(0.0, 1.6, -2.4)));
            for arm in [Vec2::new(1.5, 0.45), Vec2::new(0.45, 1.5)] {
                tent.spawn(shop.part(Cuboid::new(arm.x, arm.y, 0.1), green, at(0.0, 2.0, -2.4)));
            }
            tent.spawn(shop.block(Vec3::new(0.9, 0.5, 2.0), linen, Vec3::new(-1.6, 0.25, -1.0)));
            tent.spawn(shop.part(Cuboid::new(0.94, 0.1, 1.3), green, at(-1.6, 0.5, -0.63)));
            tent.spawn((Sign::new("Hospital", 30.0), at(0.0, 3.9, 2.0)));
        },
    );
}

fn visit(
    controls: Res<Controls>,
    player: Single<(Entity, &Transform), With<Player>>,
    mut visits: MessageWriter<VisitHospital>,
) {
    if controls.pressed.contains(&Action::Take(Hand::Right)) && is_inside(player.1.translation) {
        visits.write(VisitHospital::new(player.0));
    }
}
