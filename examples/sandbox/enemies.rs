//! The enemies. Each fights a player who comes near its post, and goes back when the fight is over.

use bevy::prelude::*;
use bevy_mettle::prelude::*;

use crate::{
    Play,
    cast::Role,
    player::Player,
    walker::{Walker, Wits},
};

/// Distances from its post, in metres.
const CHALLENGE: f32 = 4.0;
const LEASH: f32 = 9.0;
const SPEED: f32 = 3.2;
/// The breath that it takes between swings, in seconds.
const PAUSE: f32 = 0.25;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (stay_down, change_mood, act).chain().in_set(Play::Others));
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Mood {
    #[default]
    Waiting,
    Fighting,
    /// It has won, and lets the player walk away.
    Satisfied,
}

#[derive(Component, Default)]
pub struct Enemy {
    mood: Mood,
    rested: f32,
}

/// By the rules, one whose side has lost wakes as soon as its Pain allows. Here it yields instead.
fn stay_down(
    mut blackouts: MessageReader<BlackedOut>,
    mut enemies: Query<&mut Conditions, With<Enemy>>,
) {
    for blackout in blackouts.read() {
        if let Ok(mut conditions) = enemies.get_mut(blackout.entity) {
            conditions.helpless = true;
        }
    }
}

fn change_mood(
    player: Single<(&Transform, Wits, Has<Dead>), With<Player>>,
    mut enemies: Query<(Entity, &mut Enemy, &Role, Has<Executing>)>,
    mut strikes: MessageReader<Struck>,
) {
    let (place, wits, dead) = player.into_inner();
    let provoked: Vec<_> = strikes.read().map(|struck| struck.target).collect();
    for (entity, mut enemy, role, executing) in &mut enemies {
        let distance = place.translation.distance(role.home.translation);
        let wants_more = executing || (role.name == "executioner" && !dead);
        enemy.mood = match enemy.mood {
            _ if distance > LEASH => Mood::Waiting,
            _ if provoked.contains(&entity) => Mood::Fighting,
            Mood::Waiting if distance < CHALLENGE && wits.can_act() => Mood::Fighting,
            Mood::Fighting if !wits.can_act() && !wants_more => Mood::Satisfied,
            Mood::Satisfied if distance > CHALLENGE + 1.0 && wits.can_act() => Mood::Waiting,
            mood => mood,
        };
    }
}

fn act(
    time: Res<Time>,
    rules: Res<RealTimeRules>,
    player: Single<(&Transform, Wits), With<Player>>,
    mut enemies: Query<(
        (Entity, &mut Enemy, &Role, &mut Walker, &Transform),
        (&CombatSheet, &Body, Wits, Has<Swinging>),
    )>,
    mut swings: MessageWriter<Swing>,
) {
    let (prey, prey_wits) = player.into_inner();
    for ((entity, mut enemy, role, mut walker, place), (sheet, body, wits, swinging)) in
        &mut enemies
    {
        enemy.rested = if swinging { 0.0 } else { enemy.rested + time.delta_secs() };
        if enemy.mood != Mood::Fighting {
            if walker.approach(role.home.translation - place.translation, 0.3, SPEED / 2.0) {
                walker.facing = Some(*role.home.forward());
            }
            continue;
        }
        let reach = rules.reach(body, sheet.arm(Limb::RIGHT_ARM)).clamp(1.0, 1.55) + 0.2;
        let speed = if swinging { SPEED / 3.0 } else { SPEED };
        let way = prey.translation - place.translation;
        let in_reach = walker.approach(way, reach, speed);
        if way.length() < reach - 0.3 {
            walker.wish = -way.with_y(0.0).normalize_or_zero() * speed / 2.0;
        }
        let able =
            wits.can_act() && Swing::new(entity).options.strikes_with(sheet, Limb::RIGHT_ARM);
        if in_reach && able && prey_wits.can_act() && enemy.rested > PAUSE {
            enemy.rested = 0.0;
            swings.write(Swing::new(entity));
        }
    }
}
