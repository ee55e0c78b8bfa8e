//! The wedge on the ground that shows where an enemy's blow will fall. It fills with the wind-up, and
//! is red for a blow or a blast that no guard stops.

use std::f32::consts::FRAC_PI_2;

use bevy::{light::NotShadowCaster, prelude::*};
use bevy_mettle::{action::Definitions, prelude::*, swing::Deed};

use crate::{
    enemies::Enemy,
    moves::{is_winding_up, move_of},
    walker::Stature,
    workshop::*,
};

const YELLOW: Srgba = Srgba::rgb(1.0, 0.85, 0.0);
const RED: Srgba = Srgba::rgb(1.0, 0.05, 0.02);
/// How far the line of a shot is drawn, in metres.
const SHOT_LENGTH: f32 = 13.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (fill, lay).chain());
}

#[derive(Component)]
pub struct Telegraph {
    owner: Entity,
    /// The part that grows from the owner's feet to the rim.
    filling: Entity,
    move_name: &'static str,
}

fn lay(
    definitions: Res<Definitions>,
    enemies: Query<(Entity, &Swinging, &CombatSheet, &Stature), With<Enemy>>,
    laid: Query<&Telegraph>,
    mut shop: Workshop,
    mut commands: Commands,
) {
    for (owner, swing, sheet, stature) in &enemies {
        let move_name = move_of(swing);
        if !is_winding_up(swing) || laid.iter().any(|laid| laid.owner == owner) {
            continue;
        }
        let Some(way) = definitions.move_called(move_name) else { continue };
        let reach = swing.reach() + stature.muzzle(sheet) + way.travel;
        let covered = way.does.iter().find_map(|deed| match *deed {
            Deed::Strike => Some((reach, swing.arc(), way.unblockable)),
            Deed::Missile(_) => Some((SHOT_LENGTH, swing.arc(), false)),
            Deed::Blast(name) => Some((definitions.blast(name)?.radius, 360.0, true)),
            _ => None,
        });
        let Some((reach, arc, is_unblockable)) = covered else { continue };
        let wedge = CircularSector::from_degrees(reach, arc);
        let colour = if is_unblockable { RED } else { YELLOW };
        let flat = at(0.0, 0.04 - stature.half_height, 0.0)
            .with_rotation(Quat::from_rotation_x(-FRAC_PI_2));
        let inner = at(0.0, 0.0, 0.01).with_scale(Vec3::splat(swing.wind_up().max(0.01)));
        let filling = commands
            .spawn((shop.glow(wedge, colour.with_alpha(0.85), inner), NotShadowCaster))
            .id();
        commands
            .spawn((
                shop.glow(wedge, colour.mix(&Srgba::BLACK, 0.6).with_alpha(0.55), flat),
                NotShadowCaster,
            ))
            .insert((Telegraph { owner, filling, move_name }, ChildOf(owner)))
            .add_child(filling);
    }
}

fn fill(
    laid: Query<(Entity, &Telegraph)>,
    swings: Query<&Swinging>,
    mut places: Query<&mut Transform>,
    mut commands: Commands,
) {
    for (entity, telegraph) in &laid {
        let is_its_own =
            |swing: &&Swinging| is_winding_up(swing) && move_of(swing) == telegraph.move_name;
        match swings
            .get(telegraph.owner)
            .ok()
            .filter(is_its_own)
            .zip(places.get_mut(telegraph.filling).ok())
        {
            Some((swing, mut filling)) => filling.scale = Vec3::splat(swing.wind_up().max(0.01)),
            None => commands.entity(entity).try_despawn(),
        }
    }
}
