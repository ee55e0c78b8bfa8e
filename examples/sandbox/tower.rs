//! The tower with its ledges and the bands of the four tiers, and what there is to land on.

use bevy::prelude::*;
use bevy_mettle::prelude::*;
use bevy_rapier3d::prelude::*;

use crate::{
    Play,
    hud::Sign,
    player::Player,
    walker::{HALF_HEIGHT, Walker},
    workshop::*,
};

/// With the sandbox's rules and a full shield, there is one in each tier.
pub const LEDGES: [f32; 4] = [5.0, 11.0, 16.0, 21.0];
/// The middle of the ledges, at the ground.
pub const LEDGE_MIDDLE: Vec3 = Vec3::new(15.0, 0.0, -4.0);
pub const HAY: Vec3 = Vec3::new(17.5, 0.0, 0.0);
pub const POOL: Vec3 = Vec3::new(24.0, 0.0, -3.0);
pub const LAUNCH_PAD: Vec3 = Vec3::new(8.0, 0.0, 5.0);
pub const TIERS: [(FallTier, &str, Srgba); 4] = [
    (FallTier::Harmless, "harmless", Srgba::rgb(0.4, 0.72, 0.42)),
    (FallTier::Absorbed, "Quen takes it", Srgba::rgb(0.96, 0.8, 0.25)),
    (FallTier::Injuring, "it wounds", Srgba::rgb(0.93, 0.48, 0.18)),
    (FallTier::Lethal, "lethal", Srgba::rgb(0.78, 0.17, 0.17)),
];

const SIZE: Vec3 = Vec3::new(8.0, 25.0, 6.0);
const CENTRE: Vec3 = Vec3::new(15.0, SIZE.y / 2.0, -8.25);
const PAD_RADIUS: f32 = 1.3;
const LAUNCH_SPEED: f32 = 14.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, (spawn_tower, spawn_landings))
        .add_systems(FixedUpdate, launch.in_set(Play::Player))
        .add_systems(Update, paint_bands);
}

/// The band of the tier at this position in `TIERS`.
#[derive(Component)]
struct Band(usize);

/// The sign on the ledge at this height.
#[derive(Component)]
struct Ledge(f32);

/// A tier's name and colour.
pub fn tier_look(tier: FallTier) -> (&'static str, Srgba) {
    let (_, name, colour) = TIERS.into_iter().find(|look| look.0 == tier).unwrap_or(TIERS[3]);
    (name, colour)
}

fn spawn_tower(mut commands: Commands, mut shop: Workshop) {
    commands.spawn(shop.block(SIZE, STONE, CENTRE));
    for (index, (.., colour)) in TIERS.into_iter().enumerate() {
        let band = Cuboid::new(SIZE.x + 0.1, 1.0, SIZE.z + 0.1);
        commands.spawn((Band(index), shop.part(band, colour, Transform::from_translation(CENTRE))));
    }
    for corner in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
        let place =
            CENTRE + Vec3::new(corner.0 * (SIZE.x - 0.6), 1.0, corner.1 * (SIZE.z - 0.6)) / 2.0;
        let pillar = Cuboid::new(1.0, SIZE.y + 1.0, 1.0);
        commands.spawn(shop.part(pillar, STONE, Transform::from_translation(place)));
    }
    let roof = Transform::from_translation(CENTRE.with_y(SIZE.y + 3.0))
        .with_rotation(Quat::from_rotation_y(45_f32.to_radians()));
    commands.spawn(shop.part(spire(6.6, 4.5, 4), Srgba::rgb(0.25, 0.3, 0.42), roof));

    for height in LEDGES {
        let top = LEDGE_MIDDLE.with_y(height);
        commands.spawn(shop.block(Vec3::new(SIZE.x, 0.3, 2.5), WOOD, top - Vec3::Y * 0.15));
        let wall = top + Vec3::new(0.0, 1.0, -1.2);
        commands.spawn(shop.part(
            Cuboid::new(1.2, 2.0, 0.1),
            LEATHER,
            Transform::from_translation(wall),
        ));
        commands.spawn((
            Ledge(height),
            Sign::new("", 19.0),
            Transform::from_translation(top + Vec3::new(2.0, -0.15, 1.25)),
        ));
    }
}

fn spawn_landings(mut commands: Commands, mut shop: Workshop) {
    commands.spawn(shop.part(
        Cuboid::new(13.0, 0.02, 16.0),
        STONE.darker(0.05),
        at(13.0, 0.0, -1.0),
    ));

    let hay = shop.block(Vec3::new(4.0, 0.35, 5.0), STRAW, HAY + Vec3::Y * 0.175);
    commands.spawn((Name::new("hay"), hay, Surface::scaled(0.3))).with_children(|hay| {
        for index in 0..9 {
            let place = at((index % 3 - 1) as f32 * 1.2, 0.1, (index / 3 - 1) as f32 * 1.55);
            hay.spawn(shop.part(ball(0.9), STRAW, place.with_scale(Vec3::new(1.0, 0.35, 1.15))));
        }
        hay.spawn((Sign::new("Hay softens a fall", 13.0), at(0.0, 0.0, 2.5)));
    });

    let water = shop.block(
        Vec3::new(8.0, 0.3, 10.0),
        Srgba::new(0.15, 0.5, 0.8, 0.8),
        POOL + Vec3::Y * 0.15,
    );
    commands
        .spawn((water, Sensor, Cushion::default()))
        .with_child((Sign::new("Water ends a fall", 15.0), at(0.0, 1.2, 0.0)));
    for side in [-1.0, 1.0] {
        commands.spawn(shop.block(
            Vec3::new(0.4, 0.35, 10.8),
            STONE,
            POOL + Vec3::new(side * 4.2, 0.175, 0.0),
        ));
        commands.spawn(shop.block(
            Vec3::new(8.0, 0.35, 0.4),
            STONE,
            POOL + Vec3::new(0.0, 0.175, side * 5.2),
        ));
    }

    let pad = Transform::from_translation(LAUNCH_PAD);
    commands.spawn((
        Name::new("launch pad"),
        shop.part(Cylinder::new(PAD_RADIUS + 0.2, 0.12), LEATHER, pad),
        Collider::cylinder(0.06, PAD_RADIUS + 0.2),
        Surface::scaled(0.0),
        children![
            shop.part(
                Cylinder::new(PAD_RADIUS, 0.14),
                Srgba::rgb(0.2, 0.75, 0.8),
                at(0.0, 0.0, 0.0)
            ),
            shop.part(Torus::new(0.5, 0.65), Srgba::WHITE, at(0.0, 0.03, 0.0)),
            (Sign::new("Launch pad", 9.0), at(0.0, 0.8, 0.0)),
        ],
    ));
}

fn launch(player: Single<(&mut Walker, &Transform), With<Player>>) {
    let (mut walker, place) = player.into_inner();
    let feet = place.translation - Vec3::Y * HALF_HEIGHT;
    if walker.grounded && feet.distance(LAUNCH_PAD) < PAD_RADIUS {
        walker.leap(LAUNCH_SPEED);
    }
}

fn paint_bands(
    player: Single<Entity, With<Player>>,
    forecast: FallForecast,
    mut bands: Query<(&Band, &mut Transform, &mut Visibility)>,
    mut ledges: Query<(&Ledge, &mut Sign)>,
) {
    let [injury, shielded, death] = forecast.tier_heights(*player, Landing::Plain);
    let borders = [0.0, injury, shielded, death, SIZE.y].map(|height| height.min(SIZE.y));
    for (&Band(index), mut transform, mut visibility) in &mut bands {
        let (bottom, top) = (borders[index], borders[index + 1]);
        (transform.translation.y, transform.scale.y) = (bottom.midpoint(top), top - bottom);
        *visibility = if top > bottom { Visibility::Inherited } else { Visibility::Hidden };
    }
    for (&Ledge(height), mut sign) in &mut ledges {
        let (name, _) = tier_look(forecast.from_height(*player, height, Landing::Plain).tier);
        sign.text = format!("{height} m: {name}");
    }
}
