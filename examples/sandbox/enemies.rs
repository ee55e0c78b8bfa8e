//! The enemies. Each fights a player who comes near its post, and goes back when the fight is over.
//! It makes the `moves` that the file lists for it, in turn.

use bevy::prelude::*;
use bevy_mettle::prelude::*;

use crate::{
    Play,
    cast::Role,
    moves::{KICK, Moves, SHOOT},
    player::Player,
    walker::{Stature, Walker, Wits},
};

/// How much further than it notices the player it will follow, in metres.
const LEASH: f32 = 5.0;
/// From this share of its wind-up it no longer turns or steps, so that the blow can be sidestepped.
const COMMITTED: f32 = 0.6;
/// The gap between two bodies below which it steps back, or kicks if it has a bow, in metres.
const CROWDED: f32 = 0.35;

pub fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (stay_down, change_mood, act).chain().in_set(Play::Others));
}

#[derive(Clone, Copy)]
pub struct Temper {
    /// How near its post the player is noticed, in metres.
    pub notice: f32,
    /// In m/s.
    pub speed: f32,
    /// The breath that it takes between swings, in seconds.
    pub pause: f32,
    pub aims_at: Option<BodyPart>,
}

impl Temper {
    pub const GLADIATOR: Self = Self { notice: 4.0, speed: 3.2, pause: 0.35, aims_at: None };
}

#[derive(Clone, Copy, PartialEq)]
enum Mood {
    Waiting,
    Fighting,
    /// It has won, and lets the player walk away.
    Satisfied,
}

#[derive(Component)]
pub struct Enemy {
    temper: Temper,
    /// What it guards. Those who share a post are a pack, and take turns to strike.
    post: Vec3,
    mood: Mood,
    rested: f32,
    swings: usize,
}

impl Enemy {
    pub fn new(temper: Temper, post: Vec3) -> Self {
        Self { temper, post, mood: Mood::Waiting, rested: 0.0, swings: 0 }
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

fn change_mood(
    player: Single<(&Transform, Wits, Has<Dead>), With<Player>>,
    mut enemies: Query<(Entity, &mut Enemy, &Role, Has<Executing>)>,
    (mut strikes, mut harms): (MessageReader<Struck>, MessageReader<Harmed>),
) {
    let (place, wits, dead) = player.into_inner();
    let blasted = harms.read().filter(|harmed| harmed.kind == HarmKind::Blast);
    let provoked: Vec<_> =
        strikes.read().map(|struck| struck.target).chain(blasted.map(|it| it.target)).collect();
    for (entity, mut enemy, role, executing) in &mut enemies {
        let (distance, notice) = (place.translation.distance(enemy.post), enemy.temper.notice);
        let wants_more = executing || (role.name == "executioner" && !dead);
        enemy.mood = match enemy.mood {
            _ if distance > notice + LEASH => Mood::Waiting,
            _ if provoked.contains(&entity) => Mood::Fighting,
            Mood::Waiting if distance < notice && wits.is_up() => Mood::Fighting,
            Mood::Fighting if !wits.is_up() && !wants_more => Mood::Satisfied,
            Mood::Satisfied if distance > notice + 1.0 && wits.is_up() => Mood::Waiting,
            mood => mood,
        };
    }
}

fn act(
    (time, moves): (Res<Time>, Moves),
    (file, files): (Res<RulesFrom>, Res<Assets<MettleFile>>),
    player: Single<(&Transform, &Stature, Wits), With<Player>>,
    mut enemies: Query<(
        (Entity, &mut Enemy, &Role, &mut Walker, &Transform, &Stature),
        (&CombatSheet, &Body, Wits, Option<&Swinging>),
    )>,
    (mut swings, mut signals): (MessageWriter<Swing>, MessageWriter<SwingSignal>),
) {
    let (prey, prey_stature, prey_wits) = player.into_inner();
    let winding_up = enemies.iter().filter(|(_, (.., swing))| swing.is_some_and(is_winding_up));
    let mut busy_posts: Vec<_> = winding_up.map(|((_, enemy, ..), _)| enemy.post).collect();

    for ((entity, mut enemy, role, mut walker, place, stature), (sheet, body, wits, swing)) in
        &mut enemies
    {
        let Temper { speed, pause, aims_at, .. } = enemy.temper;
        enemy.rested = if swing.is_some() { 0.0 } else { enemy.rested + time.delta_secs() };
        if enemy.mood != Mood::Fighting {
            if walker.approach(role.home.translation - place.translation, 0.3, speed / 2.0) {
                walker.facing = Some(*role.home.forward());
            }
            continue;
        }
        if swing.is_some_and(|swing| swing.wind_up() > COMMITTED) {
            (walker.wish, walker.facing) = (Vec3::ZERO, None);
            continue;
        }

        signals.write(SwingSignal::Aim(entity, prey.translation - place.translation));
        let way = prey_stature.feet(prey) - stature.feet(place);
        let gap = way.length() - stature.radius - prey_stature.radius;
        let Some(spec) = files.get(&file.0).and_then(|file| file.fighter(role.name).ok()) else {
            continue;
        };
        let next = match spec.moves.iter().nth(enemy.swings % spec.moves.iter().count().max(1)) {
            Some(name) if name.text() == SHOOT && gap < 2.0 * CROWDED => KICK,
            Some(name) => name.text(),
            None => "light",
        };
        let range = match moves.shape(next, sheet, body) {
            _ if !prey_wits.is_up() => 1.5,
            _ if next == SHOOT => f32::INFINITY,
            Some(shape) => 0.85 * (shape.reach + stature.muzzle(sheet) + prey_stature.radius),
            None => continue,
        };
        let speed = if swing.is_some() { speed / 3.0 } else { speed };
        let in_range = walker.approach(way, range.max(stature.radius + 0.75), speed);
        let (ahead, has_turn) =
            (way.with_y(0.0).normalize_or_zero(), !busy_posts.contains(&enemy.post));
        if gap < CROWDED {
            walker.wish = -ahead * speed / 2.0;
        } else if in_range && !has_turn && swing.is_none() {
            let side = if role.home.translation.x < enemy.post.x { 1.0 } else { -1.0 };
            walker.wish = side * ahead.cross(Vec3::Y) * speed / 3.0;
        }
        if in_range && has_turn && wits.can_act() && prey_wits.is_up() && enemy.rested > pause {
            (enemy.rested, enemy.swings) = (0.0, enemy.swings + 1);
            busy_posts.push(enemy.post);
            let swing = Swing::new(entity).with_move(next);
            swings.write(aims_at.map_or(swing, |part| swing.on(part)));
        }
    }
}

pub fn is_winding_up(swing: &Swinging) -> bool {
    swing.recovery().is_none()
}
