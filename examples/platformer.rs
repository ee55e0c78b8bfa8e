//! A platformer in pixels, on bevy_rapier2d. Each ledge of the tower is a fall of another tier, for one
//! who has a full Quen shield. A bandit waits on the right. The window's title has the keys.

use bevy::{color::palettes::tailwind::*, ecs::system::SystemParam, prelude::*};
use bevy_mettle::{action::*, prelude::*};
use bevy_rapier2d::prelude::*;

/// In pixels.
const METRE: f32 = 28.0;
/// In m/s.
const RUN_SPEED: f32 = 6.0;
const JUMP_SPEED: f32 = 11.5;
/// The height of each ledge in metres. A fall from it is harmless, is absorbed, wounds or kills.
const LEDGES: [(f32, Srgba); 4] =
    [(5.0, GREEN_500), (10.0, YELLOW_400), (15.5, ORANGE_500), (21.0, RED_600)];
const KEYS: &str = "A, D: run   Space: jump   J: strike   K: roll   Q: Quen   R: start again";

#[derive(Component)]
struct Player;

/// The bar over a fighter's head.
#[derive(Component)]
struct HealthBar;

#[derive(Component)]
struct Shield;

#[derive(Component)]
struct Sword;

/// Lets bodies rise through each collider that has `ActiveHooks`.
#[derive(SystemParam)]
struct OneWayPlatforms<'w, 's>(Query<'w, 's, (), With<ActiveHooks>>);

impl BevyPhysicsHooks for OneWayPlatforms<'_, '_> {
    fn modify_solver_contacts(&self, context: ContactModificationContextView) {
        let is_first = self.0.contains(context.collider1());
        context.raw.update_as_oneway_platform(if is_first { Vec2::Y } else { Vec2::NEG_Y }, 0.1);
    }
}

fn main() -> AppExit {
    App::new()
        .add_plugins(DefaultPlugins)
        .add_plugins(
            RapierPhysicsPlugin::<OneWayPlatforms>::pixels_per_meter(METRE).in_fixed_schedule(),
        )
        .insert_resource(TimestepMode::Fixed { dt: 1.0 / 64.0, substeps: 1 })
        .add_plugins((MettlePlugins::default().with_preset(Preset::Action), MettleFxPlugin))
        .add_systems(Startup, (spawn_level, spawn_fighters))
        .add_systems(Update, (run_and_jump, fight, start_again, draw_fighters, grey_the_dead, tell))
        .run()
}

fn spawn_level(
    mut commands: Commands,
    mut falls: ResMut<FallRules>,
    mut window: Single<&mut Window>,
) {
    // This leaves room for a fall that breaks a full shield and does not kill.
    falls.plain.injury_base = 5.0;
    falls.plain.death_base = 15.0;

    let view = Transform::from_xyz(0.0, 11.0 * METRE, 0.0);
    commands.spawn((Camera2d, SpatialListener::default(), view));
    window.title = KEYS.into();
    commands.spawn(block(vec2(0.0, -1.0), vec2(46.0, 2.0), STONE_500));
    for side in [-1.0, 1.0] {
        commands.spawn(block(vec2(23.0 * side, 15.0), vec2(1.0, 30.0), STONE_500));
    }
    for (index, (height, colour)) in LEDGES.into_iter().enumerate() {
        let length = 6.0 + 2.0 * index as f32;
        commands.spawn((
            block(vec2(length / 2.0 - 22.5, height - 0.15), vec2(length, 0.3), colour),
            ActiveHooks::MODIFY_SOLVER_CONTACTS,
        ));
    }
}

/// Takes metres.
fn block(centre: Vec2, size: Vec2, colour: Srgba) -> impl Bundle {
    let size = size * METRE;
    (
        Collider::cuboid(size.x / 2.0, size.y / 2.0),
        Sprite::from_color(colour, size),
        Transform::from_translation(centre.extend(0.0) * METRE),
    )
}

fn spawn_fighters(mut commands: Commands) {
    commands.spawn((
        (Player, Name::new("you"), BuiltIn::fighter("knight"), Faction(0), Quen::new(20.0)),
        body(-19.0, Color::srgb(0.3, 0.5, 0.9)),
    ));
    commands.spawn((
        (
            Name::new("the bandit"),
            BuiltIn::fighter("swordsman"),
            Faction(1),
            Tactics::skilled(20.0),
        ),
        body(16.0, Color::srgb(0.8, 0.3, 0.2)),
    ));
}

/// A figure 1.8 m tall, which faces right until its scale mirrors it.
fn body(x: f32, colour: Color) -> impl Bundle {
    let part = |colour, width, height| Sprite::from_color(colour, vec2(width, height) * METRE);
    let at = |x, y, layer| Transform::from_xyz(x * METRE, y * METRE, layer);
    (
        (RigidBody::Dynamic, LockedAxes::ROTATION_LOCKED, Velocity::zero(), FallTracker::default()),
        (Collider::cuboid(0.35 * METRE, 0.9 * METRE), part(colour, 0.7, 1.8), at(x, 0.9, 1.0)),
        children![
            (
                Sword,
                part(Color::WHITE, 1.3, 0.1),
                bevy::sprite::Anchor::CENTER_LEFT,
                at(0.2, 0.2, 1.0)
            ),
            (HealthBar, part(Color::srgb(0.3, 0.8, 0.3), 1.2, 0.15), at(0.0, 1.4, 1.0)),
            (Shield, part(Color::NONE, 1.3, 2.2), at(0.0, 0.1, -0.5)),
        ],
    )
}

fn run_and_jump(
    keys: Res<ButtonInput<KeyCode>>,
    player: Single<
        (&mut Velocity, &mut Transform, &FallTracker),
        (With<Player>, Without<Swinging>, Without<Dead>),
    >,
) {
    let (mut velocity, mut transform, tracker) = player.into_inner();
    let way = f32::from(keys.pressed(KeyCode::KeyD)) - f32::from(keys.pressed(KeyCode::KeyA));
    velocity.linear.x = way * RUN_SPEED * METRE;
    if way != 0.0 {
        transform.scale.x = way;
    }
    if keys.just_pressed(KeyCode::Space) && !tracker.is_airborne() {
        velocity.linear.y = JUMP_SPEED * METRE;
    }
}

fn fight(
    keys: Res<ButtonInput<KeyCode>>,
    player: Single<Entity, With<Player>>,
    mut swings: MessageWriter<Swing>,
) {
    for (key, name) in [(KeyCode::KeyJ, "light"), (KeyCode::KeyK, "roll"), (KeyCode::KeyQ, "quen")]
    {
        if keys.just_pressed(key) {
            swings.write(Swing::new(*player).with_move(name));
        }
    }
}

fn start_again(
    keys: Res<ButtonInput<KeyCode>>,
    fighters: Query<Entity, With<Fighter>>,
    mut commands: Commands,
) {
    if keys.just_pressed(KeyCode::KeyR) {
        fighters.iter().for_each(|fighter| commands.entity(fighter).despawn());
        commands.run_system_cached(spawn_fighters);
    }
}

fn draw_fighters(
    fighters: Query<(&Health, Option<&Quen>, Option<&Swinging>)>,
    mut swords: Query<(&ChildOf, &mut Transform), With<Sword>>,
    mut bars: Query<(&ChildOf, &mut Transform), (With<HealthBar>, Without<Sword>)>,
    mut shields: Query<(&ChildOf, &mut Sprite), With<Shield>>,
) -> Result {
    for (owner, mut sword) in &mut swords {
        let (.., swing) = fighters.get(owner.parent())?;
        let angle = swing.map_or(0.8, |swing| {
            swing.recovery().map_or(0.8 + swing.wind_up(), |share| share - 0.2)
        });
        sword.rotation = Quat::from_rotation_z(angle);
    }
    for (owner, mut bar) in &mut bars {
        bar.scale.x = fighters.get(owner.parent())?.0.fraction();
    }
    for (owner, mut shield) in &mut shields {
        let (_, quen, _) = fighters.get(owner.parent())?;
        shield.color = Color::srgba(1.0, 0.8, 0.2, 0.6 * quen.map_or(0.0, Quen::fraction));
    }
    Ok(())
}

fn grey_the_dead(mut dead: Query<&mut Sprite, Added<Dead>>) {
    dead.iter_mut().for_each(|mut sprite| sprite.color = STONE_700.into());
}

fn tell(mut harms: MessageReader<Harmed>, names: Query<&Name>, mut window: Single<&mut Window>) {
    for harmed in harms.read() {
        let name = names.get(harmed.target).map_or("someone", Name::as_str);
        let cause = harmed.tier.map_or("a blow".into(), |tier| format!("a fall ({tier:?})"));
        window.title = format!("{cause} cost {name} {:.0} Health   |   {KEYS}", harmed.health_lost);
    }
}
