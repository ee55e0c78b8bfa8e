//! The sun, the meadow, the arena and the trees around them.

use std::f32::consts::TAU;

use bevy::{
    light::{CascadeShadowConfigBuilder, NotShadowCaster},
    prelude::*,
};
use bevy_rapier3d::prelude::Collider;

use crate::workshop::*;

pub const SKY: Color = Color::srgb(0.62, 0.78, 0.93);
pub const ARENA: Vec3 = Vec3::new(-6.0, 0.0, -14.0);
const ARENA_RADIUS: f32 = 12.5;
const MEADOW_RADIUS: f32 = 42.0;

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(SKY))
        .insert_resource(GlobalAmbientLight {
            color: Color::srgb(0.8, 0.88, 1.0),
            brightness: 650.0,
            ..default()
        })
        .add_systems(Startup, (spawn_land, spawn_arena, spawn_trees));
}

fn spawn_land(mut commands: Commands, mut shop: Workshop) {
    commands.spawn((
        DirectionalLight {
            color: Color::srgb(1.0, 0.95, 0.85),
            illuminance: 7500.0,
            shadow_maps_enabled: true,
            ..default()
        },
        CascadeShadowConfigBuilder {
            num_cascades: 2,
            first_cascade_far_bound: 16.0,
            maximum_distance: 70.0,
            ..default()
        }
        .build(),
        at(-5.0, 8.0, 5.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    let grass = Srgba::rgb(0.36, 0.53, 0.26);
    let meadow = Plane3d::new(Vec3::Y, Vec2::splat(400.0));
    commands.spawn((shop.part(meadow, grass, Transform::default()), NotShadowCaster));
    commands.spawn((Collider::cuboid(60.0, 1.0, 60.0), at(0.0, -1.0, 0.0)));

    let yard = Cuboid::new(17.0, 0.01, 14.0);
    commands.spawn(shop.part(yard, Srgba::rgb(0.56, 0.49, 0.37), at(-2.0, 0.0, 5.0)));
}

fn spawn_arena(mut commands: Commands, mut shop: Workshop) {
    let sand = Cylinder::new(ARENA_RADIUS, 0.03).mesh().resolution(56);
    commands.spawn(shop.part(sand, Srgba::rgb(0.8, 0.7, 0.5), Transform::from_translation(ARENA)));

    // The wall leaves a gate toward the yard.
    const SEGMENTS: u32 = 28;
    for segment in 2..SEGMENTS - 1 {
        let turn = Quat::from_rotation_y(segment as f32 * TAU / SEGMENTS as f32);
        let place = Transform::from_translation(ARENA + turn * Vec3::Z * ARENA_RADIUS);
        commands.spawn((place.with_rotation(turn), Visibility::default())).with_children(|wall| {
            wall.spawn(shop.block(Vec3::new(2.8, 0.9, 0.5), STONE, Vec3::Y * 0.45));
            if segment % 2 == 0 {
                wall.spawn(shop.block(
                    Vec3::new(0.7, 1.5, 0.7),
                    STONE.darker(0.08),
                    Vec3::Y * 0.75,
                ));
                wall.spawn(shop.part(rod(0.04, 2.4), WOOD, at(0.0, 2.7, 0.0)));
                let banner = Cuboid::new(0.7, 1.1, 0.03);
                wall.spawn(shop.part(banner, Srgba::rgb(0.7, 0.15, 0.15), at(0.0, 3.2, -0.06)));
            }
        });
    }
}

fn spawn_trees(mut commands: Commands, mut shop: Workshop) {
    let trunk = shop.part(rod(0.3, 2.0), WOOD, at(0.0, 1.0, 0.0));
    let needles = Srgba::rgb(0.16, 0.36, 0.22);
    let lower = shop.part(spire(2.2, 4.0, 7), needles, at(0.0, 3.6, 0.0));
    let upper = shop.part(spire(1.6, 3.2, 7), needles.lighter(0.03), at(0.0, 5.6, 0.0));
    for index in 0..60 {
        let (turn, scatter) =
            (Quat::from_rotation_y(index as f32 * 2.4), (index as f32 * 0.37).fract());
        let place = Transform::from_translation(turn * Vec3::Z * (MEADOW_RADIUS + 14.0 * scatter));
        commands.spawn((
            place.with_scale(Vec3::splat(1.0 + (index as f32 * 0.71).fract())),
            Visibility::default(),
            children![trunk.clone(), lower.clone(), upper.clone()],
        ));
    }

    // Unseen walls among the trees keep the player in the meadow.
    for side in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        let place = Transform::from_translation(side * MEADOW_RADIUS).looking_to(side, Vec3::Y);
        commands.spawn((Collider::cuboid(MEADOW_RADIUS, 100.0, 0.5), place));
    }
}
