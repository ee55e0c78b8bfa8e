//! What items look like, and putting each in its owner's hand or on the ground.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use bevy_mettle::{action::Blade, prelude::*};

use crate::{
    figure::{GRIP_ANGLE, Rig},
    pickups::Lying,
    player::Player,
    workshop::*,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (give_models, sharpen, place_items).chain());
}

/// An item that has its model, with the length in metres that a weapon's was built for.
#[derive(Component)]
#[require(Transform, Visibility)]
struct Modelled(Option<f32>);

/// A weapon's shapes run along +Y from its grip.
fn weapon(shop: &mut Workshop, name: &str, length: f32) -> Vec<Part> {
    let haft = shop.part(rod(0.022, length), WOOD, at(0.0, 0.36 * length, 0.0));
    let end = 0.86 * length;
    if name.contains("axe") {
        let bit = at(0.0, end - 0.14, -0.14).with_rotation(Quat::from_rotation_z(FRAC_PI_2));
        return vec![
            haft,
            shop.part(rod(0.19, 0.025), STEEL, bit.with_scale(Vec3::new(1.0, 1.0, 0.75))),
        ];
    }
    if name.contains("club") {
        let head = shop.bone(0.1, WOOD, Vec3::Y * 0.5 * length, Vec3::Y * end);
        return vec![shop.bone(0.045, WOOD, Vec3::NEG_Y * 0.1, Vec3::Y * end), head];
    }
    if name.contains("mace") {
        let flanges = at(0.0, end, 0.0)
            .with_rotation(Quat::from_rotation_arc(Vec3::ONE.normalize(), Vec3::Y));
        return vec![
            haft,
            shop.part(ball(0.09), STEEL, flanges),
            shop.part(Cuboid::from_length(0.145), STEEL, flanges),
        ];
    }
    let (blade, width) = (0.72 * length, 0.045 + 0.025 * length);
    let point = at(0.0, 0.16 + blade, 0.0).with_scale(Vec3::new(0.3, 1.0, 1.0));
    vec![
        shop.part(rod(0.02, 0.22), LEATHER, Transform::default()),
        shop.part(ball(0.032), BRASS, at(0.0, -0.12, 0.0)),
        shop.part(Cuboid::new(0.035, 0.03, 3.2 * width), BRASS, at(0.0, 0.1, 0.0)),
        shop.part(Cuboid::new(0.018, blade, width), STEEL, at(0.0, 0.1 + blade / 2.0, 0.0)),
        shop.part(spire(width / 2.0, 0.12, 4), STEEL, point),
    ]
}

fn shield(shop: &mut Workshop) -> Vec<Part> {
    let face = Transform::from_rotation(Quat::from_rotation_x(-GRIP_ANGLE));
    vec![
        shop.part(Cylinder::new(0.32, 0.04), WOOD, face * at(0.0, -0.08, 0.0)),
        shop.part(Torus::new(0.29, 0.35), STEEL, face * at(0.0, -0.08, 0.0)),
        shop.part(ball(0.08), STEEL, face * at(0.0, -0.09, 0.0)),
    ]
}

fn bow(shop: &mut Workshop) -> Vec<Part> {
    // Upright when the arm points forward.
    let point =
        |up: f32, ahead: f32| Quat::from_rotation_x(-GRIP_ANGLE) * Vec3::new(0.0, -ahead, -up);
    let stave = [point(0.65, -0.24), point(0.3, 0.0), point(-0.3, 0.0), point(-0.65, -0.24)];
    let mut parts =
        Vec::from_iter(stave.windows(2).map(|ends| shop.bone(0.025, WOOD, ends[0], ends[1])));
    parts.push(shop.bone(0.007, Srgba::WHITE, stave[0], stave[3]));
    parts
}

fn give_models(
    items: Query<(Entity, &Name, &Item, Has<Armour>), Without<Modelled>>,
    mut shop: Workshop,
    mut commands: Commands,
) {
    for (entity, name, item, worn) in &items {
        let length = item.size as f32 / 100.0;
        let (parts, length) = if name.contains("shield") {
            (shield(&mut shop), None)
        } else if name.contains("bow") {
            (bow(&mut shop), None)
        } else if name.contains("helmet") {
            let brim = shop.part(rod(0.2, 0.025), STEEL, at(0.0, 0.06, 0.0));
            (vec![shop.part(ball(0.155), STEEL, at(0.0, 0.06, 0.01)), brim], None)
        } else if worn {
            let place = at(0.0, 0.2, 0.0).with_scale(Vec3::new(1.0, 1.0, 0.72));
            (vec![shop.part(rod(0.232, 0.26), WOOD.darker(0.04), place)], None)
        } else {
            (weapon(&mut shop, name, length), Some(length))
        };
        commands.entity(entity).try_insert((Modelled(length), Children::spawn(parts)));
    }
}

/// The player's weapons strike what they pass through. Everyone else's moves go by their arcs.
fn sharpen(
    player: Single<&Equipment, With<Player>>,
    blunt: Query<(Entity, &Modelled), Without<Blade>>,
    mut commands: Commands,
) {
    for (item, model) in blunt.iter_many(player.iter()) {
        if let Some(length) = model.0 {
            let blade = Blade::new(Vec3::NEG_Y * 0.2, Vec3::Y * (0.72 * length + 0.22), 0.07);
            commands.entity(item).try_insert(blade);
        }
    }
}

fn place_items(
    (time, rules): (Res<Time>, Res<MeleeRules>),
    mut items: Query<(
        (Entity, &Item, &Modelled, &mut Transform),
        (Option<&EquippedBy>, Option<&Lying>, Option<&ChildOf>),
    )>,
    rigs: Query<&Rig>,
    mut commands: Commands,
) {
    for ((entity, item, model, mut transform), (equipped, lying, parent)) in &mut items {
        let socket = equipped.and_then(|equipped| {
            let rig = rigs.get(equipped.owner()).ok()?;
            Some(match equipped.slot() {
                Slot::RIGHT_HAND => rig.sides[0].hand,
                Slot::LEFT_HAND => rig.sides[1].hand,
                Slot::HELMET => rig.head,
                _ => rig.torso,
            })
        });
        match socket {
            _ if socket == parent.map(ChildOf::parent) => {}
            Some(socket) => _ = commands.entity(entity).try_insert(ChildOf(socket)),
            None => _ = commands.entity(entity).try_remove::<ChildOf>(),
        }
        *transform = lying.map_or_else(Transform::default, |lying| {
            let spin = Quat::from_rotation_y(time.elapsed_secs());
            Transform::from_translation(lying.0 + Vec3::Y * 0.6).with_rotation(spin)
        });
        // So a weapon follows an edit to its size, and is a stump once it has broken.
        if let Some(built_for) = model.0 {
            transform.scale.y = item.length(&rules.items) as f32 / 100.0 / built_for;
        }
    }
}
