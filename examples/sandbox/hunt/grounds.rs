//! The hunt's gate, its trail, and what stands in each clearing.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;

use super::{BEND, CLEARINGS, GATE, THRESHOLD};
use crate::{camera::Obstruction, hud::Sign, scenery::EARTH, workshop::*};

const BONE: Srgba = Srgba::rgb(0.92, 0.89, 0.8);
const TRAIL_WIDTH: f32 = 2.6;

/// Builds one of the things that ring a clearing. Its −Z is toward the centre.
type Prop = fn(&mut ChildSpawnerCommands, &mut Workshop);

/// Each clearing's floor and prop, in the order of [`CLEARINGS`].
const DRESSING: [(Srgba, Prop); CLEARINGS.len()] = [
    (Srgba::rgb(0.5, 0.44, 0.3), den),
    (Srgba::rgb(0.36, 0.36, 0.27), web),
    (Srgba::rgb(0.55, 0.52, 0.3), stakes),
    (Srgba::rgb(0.24, 0.3, 0.31), grave),
    (Srgba::rgb(0.47, 0.45, 0.42), standing_stone),
    (Srgba::rgb(0.42, 0.4, 0.42), brazier),
];

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, (spawn_trail, spawn_clearings));
}

fn spawn_trail(mut commands: Commands, mut shop: Workshop) {
    let main = [(GATE.with_x(-10.0), BEND), (BEND, THRESHOLD)];
    let paths = CLEARINGS.iter().map(|clearing| (clearing.turning(), clearing.centre));
    for (from, to) in main.into_iter().chain(paths) {
        let strip = Cuboid::new(TRAIL_WIDTH, 0.01, from.distance(to) + TRAIL_WIDTH);
        let place = Transform::from_translation(from.midpoint(to)).looking_at(to, Vec3::Y);
        commands.spawn(shop.floor(strip, EARTH, place));
    }
    commands.spawn((Transform::from_translation(GATE), Visibility::default())).with_children(
        |gate| {
            for side in [-1.0, 1.0] {
                gate.spawn(shop.block(
                    Vec3::new(0.35, 4.6, 0.35),
                    WOOD,
                    Vec3::new(0.0, 2.3, side * 2.2),
                ));
                let tusk =
                    at(0.0, 5.0, side * 0.5).with_rotation(Quat::from_rotation_x(side * 0.6));
                gate.spawn(shop.part(spire(0.13, 0.9, 6), BONE, tusk));
            }
            gate.spawn(shop.part(Cuboid::new(0.4, 0.35, 5.6), WOOD, at(0.0, 4.4, 0.0)));
            gate.spawn(shop.part(ball(0.33), BONE, at(0.15, 4.55, 0.0)));
            gate.spawn((Sign::new("The hunt", 30.0), at(0.0, 3.7, 0.0)));
        },
    );

    // Cover on the way to the archer.
    for offset in [Vec3::new(6.5, 0.0, 2.4), Vec3::new(4.0, 0.0, -2.3)] {
        let place = CLEARINGS[2].centre + offset + Vec3::Y * 0.8;
        commands.spawn(shop.block(Vec3::new(0.9, 1.6, 1.4), WOOD.lighter(0.05), place));
    }
}

fn spawn_clearings(mut commands: Commands, mut shop: Workshop) {
    const PLACES: u32 = 9;
    for (clearing, (colour, prop)) in CLEARINGS.iter().zip(DRESSING) {
        let middle =
            Transform::from_translation(clearing.centre).looking_at(clearing.turning(), Vec3::Y);
        let floor = Cylinder::new(clearing.radius, 0.05).mesh().resolution(28);
        commands.spawn(shop.floor(floor, colour, middle));
        // The side toward the trail is left open.
        for index in 2..PLACES - 1 {
            let turn = middle.rotation * Quat::from_rotation_y(index as f32 * TAU / PLACES as f32);
            let place =
                Transform::from_translation(clearing.centre + turn * Vec3::NEG_Z * clearing.radius)
                    .looking_at(clearing.centre, Vec3::Y);
            commands.spawn((place, Obstruction(1.6))).with_children(|ring| prop(ring, &mut shop));
        }
    }
}

fn den(parent: &mut ChildSpawnerCommands, shop: &mut Workshop) {
    parent.spawn(shop.part(boulder(1.0), STONE.darker(0.12), at(0.0, 0.2, 0.6)));
    parent.spawn(shop.part(boulder(0.5), STONE.darker(0.05), at(1.1, 0.1, 0.1)));
    let lying = Quat::from_rotation_y(0.6) * Quat::from_rotation_z(FRAC_PI_2);
    parent.spawn(shop.part(limb(0.04, 0.5), BONE, at(0.4, 0.06, -1.5).with_rotation(lying)));
}

fn web(parent: &mut ChildSpawnerCommands, shop: &mut Workshop) {
    let silk = Srgba::rgb(0.95, 0.95, 0.95);
    for side in [-1.0, 1.0] {
        let leaning = at(side * 1.25, 1.6, 0.0).with_rotation(Quat::from_rotation_z(-side * 0.1));
        parent.spawn(shop.part(spire(0.17, 3.4, 5), LEATHER, leaning));
    }
    let hub = at(0.0, 1.5, 0.0);
    for spoke in 0..4 {
        let turn = Quat::from_rotation_z(spoke as f32 * TAU / 8.0);
        parent.spawn(shop.part(Cuboid::new(2.5, 0.02, 0.02), silk, hub.with_rotation(turn)));
    }
    for major_radius in [0.35, 0.7, 1.05] {
        let ring = Torus { minor_radius: 0.012, major_radius }.mesh();
        let upright = hub.with_rotation(Quat::from_rotation_x(FRAC_PI_2));
        parent.spawn(shop.part(ring.major_resolution(8).minor_resolution(3), silk, upright));
    }
}

fn stakes(parent: &mut ChildSpawnerCommands, shop: &mut Workshop) {
    for x in [-1.0, 0.0, 1.0] {
        let leaning = at(x, 0.9, 0.0).with_rotation(Quat::from_rotation_x(0.35));
        parent.spawn(shop.part(spire(0.2, 2.2, 5), WOOD, leaning));
    }
    parent.spawn(shop.part(Cuboid::new(2.8, 0.12, 0.12), LEATHER, at(0.0, 0.7, -0.2)));
}

fn grave(parent: &mut ChildSpawnerCommands, shop: &mut Workshop) {
    let stone = STONE.darker(0.1);
    parent.spawn(shop.part(Cuboid::new(0.8, 0.9, 0.2), stone, at(0.0, 0.45, 0.0)));
    let top = at(0.0, 0.9, 0.0).with_rotation(Quat::from_rotation_x(FRAC_PI_2));
    parent.spawn(shop.part(rod(0.4, 0.19), stone, top));
    parent.spawn(shop.part(Cuboid::new(0.8, 0.12, 1.5), LEATHER, at(0.0, 0.03, -0.9)));
    parent.spawn(shop.glow(ball(0.07), Srgba::rgb(0.5, 1.0, 0.9), at(0.6, 0.2, -0.3)));
}

fn standing_stone(parent: &mut ChildSpawnerCommands, shop: &mut Workshop) {
    let tall = at(0.0, 1.0, 1.0).with_scale(Vec3::new(0.9, 2.6, 0.7));
    parent.spawn(shop.part(boulder(1.0), STONE.darker(0.15), tall));
}

fn brazier(parent: &mut ChildSpawnerCommands, shop: &mut Workshop) {
    let stone = STONE.darker(0.2);
    parent.spawn(shop.part(Cuboid::new(1.1, 0.4, 1.1), stone, at(0.0, 0.2, 0.6)));
    parent.spawn(shop.part(rod(0.35, 2.4), stone, at(0.0, 1.5, 0.6)));
    parent.spawn(shop.part(rod(0.55, 0.25), BRASS, at(0.0, 2.8, 0.6)));
    parent.spawn(shop.glow(spire(0.38, 0.9, 5), Srgba::rgb(1.0, 0.5, 0.1), at(0.0, 3.35, 0.6)));
}
