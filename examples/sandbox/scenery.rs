//! The sun, the meadow, the arena and the trees around them.

use std::f32::consts::TAU;

use bevy::{light::CascadeShadowConfigBuilder, prelude::*};
use bevy_rapier3d::prelude::Collider;

use crate::{camera::Obstruction, workshop::*};

pub const SKY: Color = Color::srgb(0.62, 0.78, 0.93);
pub const ARENA: Vec3 = Vec3::new(-6.0, 0.0, -14.0);
pub const ARENA_RADIUS: f32 = 12.5;
pub const EARTH: Srgba = Srgba::rgb(0.56, 0.49, 0.37);
const MEADOW: Vec3 = Vec3::new(-11.0, 0.0, -6.0);
/// From its middle to its edges.
const MEADOW_EXTENT: Vec3 = Vec3::new(47.0, 0.0, 36.0);
/// WebGL 2 has only one cascade of shadows, which must be short to stay sharp.
const SHADOWS: (usize, f32) = if cfg!(target_family = "wasm") { (1, 35.0) } else { (2, 70.0) };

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
            num_cascades: SHADOWS.0,
            first_cascade_far_bound: 16.0,
            maximum_distance: SHADOWS.1,
            ..default()
        }
        .build(),
        at(-5.0, 8.0, 5.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    let grass = Srgba::rgb(0.36, 0.53, 0.26);
    // The depth of a vast triangle is too coarse to keep it under the floors, so the meadow is made
    // of small ones, and lies a little low.
    let meadow = Plane3d::new(Vec3::Y, Vec2::splat(240.0)).mesh().subdivisions(23);
    commands.spawn(shop.floor(meadow, grass, at(0.0, -0.03, 0.0)));
    commands.spawn((Collider::cuboid(64.0, 1.0, 64.0), at(0.0, -1.0, 0.0)));

    let yard = Cuboid::new(17.0, 0.01, 14.0);
    commands.spawn(shop.floor(yard, EARTH, at(-2.0, 0.0, 5.0)));
}

fn spawn_arena(mut commands: Commands, mut shop: Workshop) {
    let sand = Cylinder::new(ARENA_RADIUS, 0.05).mesh().resolution(56);
    commands.spawn(shop.floor(sand, Srgba::rgb(0.8, 0.7, 0.5), Transform::from_translation(ARENA)));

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
                let (banner, red) = (Cuboid::new(0.7, 1.1, 0.03), Srgba::rgb(0.7, 0.15, 0.15));
                wall.spawn((
                    Obstruction(2.2),
                    children![
                        shop.part(rod(0.04, 2.4), WOOD, at(0.0, 2.7, 0.0)),
                        shop.part(banner, red, at(0.0, 3.2, -0.06)),
                    ],
                ));
            }
        });
    }
}

fn spawn_trees(mut commands: Commands, mut shop: Workshop) {
    let trunk = shop.part(rod(0.3, 2.0), WOOD, at(0.0, 1.0, 0.0));
    let needles = Srgba::rgb(0.16, 0.36, 0.22);
    let lower = shop.part(spire(2.2, 4.0, 7), needles, at(0.0, 3.6, 0.0));
    let upper = shop.part(spire(1.6, 3.2, 7), needles.lighter(0.03), at(0.0, 5.6, 0.0));
    for index in 0..90 {
        let (turn, scatter) =
            (Quat::from_rotation_y(index as f32 * 2.4), (index as f32 * 0.37).fract());
        let outward = turn * Vec3::Z;
        let edge = MEADOW + outward / outward.abs().max_element() * MEADOW_EXTENT;
        let place = Transform::from_translation(edge + outward * (1.0 + 12.0 * scatter));
        commands.spawn((
            place.with_scale(Vec3::splat(1.0 + (index as f32 * 0.71).fract())),
            Visibility::default(),
            children![trunk.clone(), lower.clone(), upper.clone()],
        ));
    }

    // Unseen walls among the trees keep the player in the meadow.
    for side in [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z] {
        let place =
            Transform::from_translation(MEADOW + side * MEADOW_EXTENT).looking_to(side, Vec3::Y);
        commands.spawn((Collider::cuboid(MEADOW_EXTENT.max_element(), 100.0, 0.5), place));
    }
}
