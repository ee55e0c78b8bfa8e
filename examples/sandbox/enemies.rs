//! Where the enemies stand guard. Their `Tactics` do the fighting. This only keeps each to its own
//! ground, and walks it back there.

use bevy::prelude::*;
use bevy_mettle::{action::*, prelude::*};

use crate::{
    Play,
    ally::Ally,
    cast::Role,
    player::Player,
    walker::{Walker, Wits},
};

/// How far from its post it follows the player, beyond the distance at which it notices him, in metres.
const LEASH: f32 = 6.0;
/// In m/s.
const STROLL: f32 = 1.8;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (stay_down, look_away, stroll).chain().in_set(Play::Others));
}

#[derive(Component)]
#[require(CannotSee)]
pub struct Enemy {
    /// What it guards.
    post: Vec3,
    /// Whether it has beaten the player, and lets him walk away.
    has_won: bool,
}

impl Enemy {
    pub fn new(post: Vec3) -> Self {
        Self { post, has_won: false }
    }

    /// Whether a place is on its ground.
    pub fn guards(&self, place: Vec3, tactics: &Tactics) -> bool {
        place.distance(self.post) < tactics.notice + LEASH
    }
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

/// `Tactics` take no foe who is in `CannotSee`, unless that one harms them.
fn look_away(
    player: Single<(Entity, &Transform, Wits), With<Player>>,
    ally: Single<Entity, With<Ally>>,
    mut enemies: Query<(&mut Enemy, &mut CannotSee, &Tactics, &Steering)>,
) {
    let (player, place, wits) = player.into_inner();
    for (mut enemy, mut unseen, tactics, steering) in &mut enemies {
        if steering.foe == Some(player) {
            enemy.has_won = !wits.is_up();
        } else if place.translation.distance(enemy.post) > tactics.notice + 1.0 && wits.is_up() {
            enemy.has_won = false;
        }
        let is_spared = enemy.has_won || !enemy.guards(place.translation, tactics);
        let ignored = [*ally].into_iter().chain(is_spared.then_some(player));
        unseen.set_if_neq(CannotSee(ignored.collect()));
    }
}

/// This counts only for one who has no foe.
fn stroll(
    player: Single<(&Transform, &Pain, Has<Dead>), With<Player>>,
    mut enemies: Query<(&Enemy, &Role, &mut Walker, &Transform)>,
) {
    let (fallen, pain, is_dead) = *player;
    for (enemy, role, mut walker, place) in &mut enemies {
        // An execution needs its victim within reach.
        if role.name == "executioner" && enemy.has_won && pain.is_blacked_out() && !is_dead {
            walker.approach(fallen.translation - place.translation, 1.5, STROLL);
        } else if walker.approach(role.home.translation - place.translation, 0.3, STROLL) {
            walker.facing = Some(*role.home.forward());
        }
    }
}
