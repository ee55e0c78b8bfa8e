//! What the player's controls do: walking, guarding, and asking for moves.

use bevy::prelude::*;
use bevy_mettle::{action::*, prelude::*, swing::Phase};

use crate::{
    Play,
    ally::Ally,
    camera::View,
    cast::{Casting, Role},
    controls::{Action, Controls},
    enemies::Enemy,
    hunt,
    missiles::Lobbing,
    moves::{BOMB, ROLL, move_of},
    walker::{Walker, Wits},
};

/// In m/s.
const RUN_SPEED: f32 = 5.0;
const JUMP_SPEED: f32 = 5.0;
/// The player turns to fight the nearest foe within this many metres.
const NOTICE: f32 = 3.5;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (press, steer, guard, respawn).chain().in_set(Play::Player));
}

#[derive(Component, Default)]
#[require(Guard, Manual)]
pub struct Player;

/// How far through a roll a fighter is, from 0 to 1.
pub fn roll_of(swing: Option<&Swinging>) -> Option<f32> {
    let now = swing.filter(|swing| move_of(swing) == ROLL)?.progress(default());
    (now.phase == Phase::Active).then_some(now.share)
}

/// The way that the player wants to go, of at most length 1.
fn way_of(controls: &Controls, view: &View) -> Vec3 {
    let way = Vec3::new(controls.walk.x, 0.0, -controls.walk.y).clamp_length_max(1.0);
    Quat::from_rotation_y(view.yaw) * way
}

/// What cannot be done now is asked for all the same, so that the plugin says why not.
fn press(
    (controls, view): (Res<Controls>, Res<View>),
    player: Single<(Entity, &Transform, &mut Walker, Wits), With<Player>>,
    lobbing: Lobbing,
    mut swings: MessageWriter<Swing>,
) {
    let (entity, place, mut walker, wits) = player.into_inner();
    for &action in &controls.pressed {
        match action {
            Action::Move(name) => {
                let way = if name == BOMB { lobbing.aim(place) } else { way_of(&controls, &view) };
                swings.write(Swing::new(entity).with_move(name).toward(way));
            }
            Action::Jump if walker.grounded && wits.can_act() => walker.leap(JUMP_SPEED),
            _ => {}
        }
    }
}

fn steer(
    (controls, view): (Res<Controls>, Res<View>),
    player: Single<(&mut Walker, &Transform, Option<&Swinging>), With<Player>>,
    foes: Query<
        (&Transform, Wits),
        (Or<(With<Fighter>, With<Attackable>)>, Without<Player>, Without<Ally>),
    >,
    threats: Query<(&Transform, &Swinging), With<Enemy>>,
) {
    let (mut walker, place, swing) = player.into_inner();
    if let Some(roll) = swing.filter(|_| roll_of(swing).is_some()) {
        walker.wish = Vec3::ZERO;
        walker.facing = Some(roll.velocity());
        return;
    }
    let swinging = swing.is_some_and(|swing| move_of(swing) != ROLL);
    let fighting = swinging || controls.guard;
    walker.wish = way_of(&controls, &view) * if fighting { RUN_SPEED / 2.5 } else { RUN_SPEED };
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

/// A raised guard always blocks, and never dodges.
fn guard(controls: Res<Controls>, mut guard: Single<&mut Guard, (With<Player>, With<Manual>)>) {
    let mut next = **guard;
    next.dodge = if controls.guard { Decision::Never } else { Decision::Roll };
    next.block = if controls.guard { Decision::Always } else { Decision::Roll };
    guard.set_if_neq(next);
}

/// The boss starts again too, and so do the living enemies on whose ground he was.
pub fn respawn(
    controls: Res<Controls>,
    player: Single<(Entity, &Role, &Transform), With<Player>>,
    enemies: Query<(Entity, &Role, &Enemy, &Tactics, Has<Dead>)>,
    mut casting: Casting,
) {
    if !controls.pressed.contains(&Action::Respawn) {
        return;
    }
    let (entity, role, place) = *player;
    let home = role.home.translation;
    let start = hunt::start_for(place.translation).map_or(home, |start| start.with_y(home.y));
    casting.renew(entity, role, role.home.with_translation(start));
    for (entity, role, enemy, tactics, is_dead) in &enemies {
        if role.name == hunt::BOSS || (!is_dead && enemy.guards(place.translation, tactics)) {
            casting.renew(entity, role, role.home);
        }
    }
}
