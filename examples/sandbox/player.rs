//! What the player's controls do: moving, fighting and Quen.

use bevy::prelude::*;
use bevy_mettle::{action::Attackable, prelude::*, rules::melee::Vigour};

use crate::{
    Play,
    ally::Ally,
    camera::View,
    cast::{Casting, Role},
    controls::{Action, Controls},
    enemies::Enemy,
    hunt,
    kit::Kit,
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
#[require(Guard, Kit)]
pub struct Player {
    /// How far through a roll it is, from 0 to 1.
    pub roll: Option<f32>,
}

fn press(
    controls: Res<Controls>,
    rules: Res<MeleeRules>,
    player: Single<(
        (Entity, &mut Player, &mut Walker, &mut FallTracker),
        (&mut Stamina, Option<&Quen>, Wits),
    )>,
    mut commands: Commands,
) {
    let ((entity, mut player, mut walker, mut tracker), (mut stamina, quen, wits)) =
        player.into_inner();
    let mut exert = |share: f32| {
        let cost = (stamina.max() as f32 * share) as u32;
        stamina.exert(cost, &rules.stamina);
    };
    for &action in controls.pressed.iter().filter(|_| wits.can_act()) {
        match action {
            Action::Strike(name) if player.roll.is_none() => {
                commands.write_message(Swing::new(entity).with_move(name));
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
            _ => {}
        }
    }
    tracker.set_landing(if player.roll.is_some() { Landing::Roll } else { Landing::Plain });
}

fn steer(
    (time, controls, view): (Res<Time>, Res<Controls>, Res<View>),
    player: Single<(&mut Player, &mut Walker, &Transform, Has<Swinging>)>,
    foes: Query<
        (&Transform, Wits),
        (Or<(With<Fighter>, With<Attackable>)>, Without<Player>, Without<Ally>),
    >,
    threats: Query<(&Transform, &Swinging), With<Enemy>>,
) {
    let (mut player, mut walker, place, swinging) = player.into_inner();
    let way = Vec3::new(controls.walk.x, 0.0, -controls.walk.y).clamp_length_max(1.0);
    let way = Quat::from_rotation_y(view.yaw) * way;
    let fighting = player.roll.is_none() && (swinging || controls.guard);

    player.roll =
        player.roll.map(|roll| roll + time.delta_secs() / ROLL_SECONDS).filter(|&roll| roll < 1.0);
    walker.wish = match player.roll {
        Some(_) if walker.grounded => way.normalize_or(*place.forward()) * ROLL_SPEED,
        _ => way * if fighting { RUN_SPEED / 2.5 } else { RUN_SPEED },
    };
    let standing = foes.iter().filter(|(_, wits)| fighting && wits.is_up());
    let offsets = standing.map(|(foe, _)| foe.translation - place.translation);
    let nearest = offsets
        .filter(|offset| offset.length() < NOTICE)
        .min_by_key(|offset| offset.length().to_bits());
    // A guard covers only the front, so it turns to whoever is about to strike.
    let threat = threats
        .iter()
        .filter(|(_, swing)| {
            fighting && !swinging && swing.recovery().is_none_or(|done| done < 0.7)
        })
        .map(|(foe, swing)| (swing.recovery().is_some(), foe.translation - place.translation))
        .min_by_key(|(landed, offset)| (*landed, offset.length().to_bits()));
    walker.facing = threat.map(|(_, offset)| offset).or(nearest);
}

/// A guard always blocks, and a roll always dodges until exhaustion leaves that to the dice.
fn guard(
    controls: Res<Controls>,
    rules: Res<MeleeRules>,
    player: Single<(&Player, &mut Guard, &Stamina, Has<Swinging>)>,
) {
    let (player, mut guard, stamina, swinging) = player.into_inner();
    let fresh = stamina.vigour(&rules.stamina) == Vigour::Fresh;
    let mut next = *guard;
    (next.dodge, next.block) = match player.roll {
        Some(_) if fresh => (Decision::Always, Decision::Never),
        None if controls.guard && !swinging => (Decision::Never, Decision::Always),
        _ => (Decision::Roll, Decision::Roll),
    };
    guard.set_if_neq(next);
}

/// One who is in the hunt starts again where its trail bends.
pub fn respawn(
    controls: Res<Controls>,
    player: Single<(Entity, &Role, &Transform), With<Player>>,
    mut casting: Casting,
) {
    let (entity, role, place) = *player;
    if controls.pressed.contains(&Action::Respawn) {
        let home = role.home.translation;
        let start = if hunt::covers(place.translation) { hunt::BEND.with_y(home.y) } else { home };
        casting.renew(entity, role, role.home.with_translation(start));
    }
}
