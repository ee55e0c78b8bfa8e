//! What arrows and bombs look like, and where the player throws a bomb. The plugin flies both.

use std::f32::consts::FRAC_PI_2;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_mettle::action::*;

use crate::{
    enemies::Enemy,
    moves::BOMB,
    walker::{GRAVITY, Wits},
    workshop::*,
};

/// How far a bomb is thrown with nothing to aim at, and at most, in metres.
const THROW: f32 = 7.0;
const LONGEST_THROW: f32 = 11.0;
/// How far to either side of straight ahead a bomb finds its mark, in radians.
const AIMING: f32 = 0.7;

pub fn plugin(app: &mut App) {
    app.add_observer(give_model).add_observer(explode);
}

#[derive(SystemParam)]
pub struct Lobbing<'w, 's> {
    marks: Query<'w, 's, (&'static Transform, Wits), Or<(With<Enemy>, With<Attackable>)>>,
    definitions: Res<'w, Definitions>,
}

impl Lobbing<'_, '_> {
    /// The way to throw a bomb, so that it comes down on the nearest mark ahead.
    pub fn aim(&self, thrower: &Transform) -> Vec3 {
        let standing = self.marks.iter().filter(|(_, wits)| wits.is_up());
        let way = standing
            .map(|(mark, _)| (mark.translation - thrower.translation).with_y(0.0))
            .filter(|way| way.length() < LONGEST_THROW)
            .filter(|way| way.angle_between(*thrower.forward()) < AIMING)
            .min_by_key(|way| way.length().to_bits())
            .unwrap_or(thrower.forward() * THROW);
        let farthest = (self.definitions.missile(BOMB))
            .map_or(f32::INFINITY, |bomb| bomb.speed * bomb.speed / (GRAVITY * bomb.gravity));
        let pitch = ops::asin((way.length() / farthest).min(1.0)) / 2.0;
        way.normalize_or_zero() + Vec3::Y * ops::tan(pitch)
    }
}

fn give_model(
    add: On<Add, Missile>,
    missiles: Query<&Missile>,
    mut shop: Workshop,
    mut commands: Commands,
) {
    let along = |z| at(0.0, 0.0, z).with_rotation(Quat::from_rotation_x(-FRAC_PI_2));
    let parts = match missiles.get(add.entity).map(|missile| missile.name().text()) {
        Ok(BOMB) => vec![
            shop.part(ball(0.16), Srgba::rgb(0.1, 0.1, 0.12), Transform::default()),
            shop.glow(ball(0.07), Srgba::rgb(1.0, 0.7, 0.2), at(0.0, 0.2, 0.0)),
        ],
        _ => vec![
            shop.part(rod(0.018, 0.9), WOOD, along(0.45)),
            shop.part(spire(0.05, 0.16, 4), STEEL, along(0.0)),
            shop.glow(spire(0.07, 0.25, 3), Srgba::WHITE, along(0.8)),
        ],
    };
    commands.entity(add.entity).insert((Visibility::default(), Children::spawn(parts)));
}

fn explode(landed: On<MissileLanded>, mut blasts: MessageWriter<Blast>) {
    if landed.missile.text() == BOMB {
        blasts.write(Blast::new(BOMB, landed.place + Vec3::Y * 0.2).by(landed.shooter));
    }
}
