//! What the player's controls do: moving, fighting, Quen and medicine.

use bevy::prelude::*;
use bevy_mettle::{prelude::*, rules::melee::Vigour};

use crate::{
    Play,
    ally::Ally,
    camera::View,
    cast::{Casting, Role},
    controls::{Action, Controls},
    walker::{Walker, Wits},
};

/// In m/s.
const RUN_SPEED: f32 = 5.0;
const ROLL_SPEED: f32 = 7.5;
const JUMP_SPEED: f32 = 5.0;
const ROLL_SECONDS: f32 = 0.55;
/// The shares of all stamina that a roll and a cast take.
const ROLL_EFFORT: f32 = 0.12;
const QUEN_EFFORT: f32 = 0.25;
/// The player turns to fight the nearest foe within this many metres.
const NOTICE: f32 = 3.5;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (press, steer, guard, respawn).chain().in_set(Play::Player));
}

#[derive(Component, Default)]
#[require(Guard)]
pub struct Player {
    /// How far through a roll it is, from 0 to 1.
    pub roll: Option<f32>,
    /// An attack asked for during a recovery follows it.
    attack_waits: bool,
}

fn press(
    controls: Res<Controls>,
    rules: Res<MeleeRules>,
    player: Single<(
        (Entity, &mut Player, &mut Walker, &mut FallTracker),
        (&mut Stamina, Option<&Quen>, Option<&Swinging>, Wits),
    )>,
    mut commands: Commands,
) {
    let ((entity, mut player, mut walker, mut tracker), (mut stamina, quen, swing, wits)) =
        player.into_inner();
    let mut exert = |share: f32| {
        let cost = (stamina.max() as f32 * share) as u32;
        stamina.exert(cost, &rules.stamina);
    };
    for &action in controls.pressed.iter().filter(|_| wits.can_act()) {
        match action {
            Action::Attack => {
                player.attack_waits = swing.is_none_or(|swing| swing.recovery().is_some())
            }
            Action::Jump if walker.grounded => walker.leap(JUMP_SPEED),
            Action::Roll if player.roll.is_none() => {
                player.roll = Some(0.0);
                exert(ROLL_EFFORT);
                commands.write_message(SwingSignal::Cancel(entity));
            }
            Action::CastQuen => {
                exert(QUEN_EFFORT);
                commands.entity(entity).insert(Quen::new(quen.map_or(20.0, Quen::capacity)));
            }
            Action::Dose(medicine) => _ = commands.write_message(UseDose::new(entity, medicine)),
            _ => {}
        }
    }
    if swing.is_none() && player.roll.is_none() && std::mem::take(&mut player.attack_waits) {
        commands.write_message(Swing::new(entity));
    }
    tracker.set_landing(if player.roll.is_some() { Landing::Roll } else { Landing::Plain });
}

fn steer(
    (time, controls, view): (Res<Time>, Res<Controls>, Res<View>),
    player: Single<(&mut Player, &mut Walker, &Transform, Has<Swinging>)>,
    foes: Query<(&Transform, Wits), (With<Fighter>, Without<Player>, Without<Ally>)>,
) {
    let (mut player, mut walker, place, swinging) = player.into_inner();
    let way = Vec3::new(controls.walk.x, 0.0, -controls.walk.y).normalize_or_zero();
    let way = Quat::from_rotation_y(view.yaw) * way;
    let fighting = player.roll.is_none() && (swinging || controls.guard);

    player.roll =
        player.roll.map(|roll| roll + time.delta_secs() / ROLL_SECONDS).filter(|&roll| roll < 1.0);
    walker.wish = match player.roll {
        Some(_) if walker.grounded => way.normalize_or(*place.forward()) * ROLL_SPEED,
        _ => way * if fighting { RUN_SPEED / 2.5 } else { RUN_SPEED },
    };
    let standing = foes.iter().filter(|(_, wits)| fighting && wits.can_act());
    let offsets = standing.map(|(foe, _)| foe.translation - place.translation);
    walker.facing = offsets
        .filter(|offset| offset.length() < NOTICE)
        .min_by_key(|offset| offset.length().to_bits());
}

/// A roll always dodges and a guard always blocks, until exhaustion leaves both to the dice.
fn guard(
    controls: Res<Controls>,
    rules: Res<MeleeRules>,
    player: Single<(&Player, &mut Guard, &Stamina, Has<Swinging>)>,
) {
    let (player, mut guard, stamina, swinging) = player.into_inner();
    guard.set_if_neq(match player.roll {
        _ if stamina.vigour(&rules.stamina) != Vigour::Fresh => Guard::default(),
        Some(_) => Guard::new(Decision::Always, Decision::Never),
        None if controls.guard && !swinging => Guard::new(Decision::Never, Decision::Always),
        None => Guard::default(),
    });
}

pub fn respawn(
    controls: Res<Controls>,
    player: Single<(Entity, &Role), With<Player>>,
    mut casting: Casting,
) {
    if controls.pressed.contains(&Action::Respawn) {
        casting.renew(player.0, player.1);
    }
}
