//! What the player has on the belt: medicines, the potion, the oil and bombs.

use bevy::prelude::*;
use bevy_mettle::{action::*, prelude::*};

use crate::{
    Play,
    controls::{Action, Controls},
    enemies::Enemy,
    missiles,
    player::{self, Player},
    walker::Wits,
    workshop::Workshop,
};

pub const OIL: &str = "silver oil";
const BOMB_WAIT_SECONDS: f32 = 5.0;
/// How far a bomb is thrown with nothing to aim at, and at most, in metres.
const THROW: f32 = 7.0;
const LONGEST_THROW: f32 = 11.0;
/// How far to either side of straight ahead a bomb finds its mark, in radians.
const AIMING: f32 = 0.7;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, use_kit.in_set(Play::Player).before(player::respawn));
}

#[derive(Component, Default)]
pub struct Kit {
    /// The seconds until another bomb is ready.
    pub bomb_in: f32,
}

fn use_kit(
    (time, controls): (Res<Time>, Res<Controls>),
    player: Single<(Entity, &mut Kit, &Transform, Option<&Equipment>, Wits), With<Player>>,
    items: Query<&EquippedBy>,
    marks: Query<(&Transform, Wits), Or<(With<Enemy>, With<Attackable>)>>,
    mut shop: Workshop,
    mut commands: Commands,
) {
    let (entity, mut kit, place, equipment, wits) = player.into_inner();
    kit.bomb_in = (kit.bomb_in - time.delta_secs()).max(0.0);
    if controls.pressed.contains(&Action::Respawn) {
        *kit = default();
    }
    for &action in controls.pressed.iter().filter(|_| wits.can_act()) {
        match action {
            Action::Dose(medicine) => _ = commands.write_message(UseDose::new(entity, medicine)),
            Action::Oil => {
                let [right, left] = [Slot::RIGHT_HAND, Slot::LEFT_HAND]
                    .map(|slot| equipment?.in_slot(slot, &items));
                let oiled = right.or(left).unwrap_or(entity);
                commands.write_message(ModifyEffects::add(oiled, OIL).by(entity));
            }
            Action::Bomb if kit.bomb_in == 0.0 => {
                kit.bomb_in = BOMB_WAIT_SECONDS;
                let standing = marks.iter().filter(|(_, wits)| wits.is_up());
                let ways =
                    standing.map(|(mark, _)| (mark.translation - place.translation).with_y(0.0));
                let way = ways
                    .filter(|way| way.length() < LONGEST_THROW)
                    .filter(|way| way.angle_between(*place.forward()) < AIMING)
                    .min_by_key(|way| way.length().to_bits())
                    .unwrap_or(place.forward() * THROW);
                let (hand, mark) = (place.translation + Vec3::Y * 0.8, place.translation + way);
                commands.spawn(missiles::bomb(&mut shop, entity, hand, mark - Vec3::Y * 0.6));
            }
            _ => {}
        }
    }
}
