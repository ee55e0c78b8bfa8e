//! Sparks, dust, shards and rings.

use std::f32::consts::PI;

use bevy::{camera::Camera3d, light::NotShadowCaster, platform::collections::HashMap, prelude::*};

use super::{BubbleShape, FxSettings, bubble::GOLD};
use crate::base::{Cue, VfxCue};

/// More effects than this at once are not drawn, so the farthest from the camera make way.
const MOST_AT_ONCE: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shape {
    Spark,
    Puff,
    Shard,
    Ring,
}

/// How the pieces of an effect leave its centre.
#[derive(Clone, Copy)]
enum Spread {
    Ball,
    Ground,
    Upward,
}

/// Lengths are in metres, and times in seconds.
#[derive(Clone, Copy)]
struct Burst {
    shape: Shape,
    spread: Spread,
    colour: Srgba,
    count: u32,
    size: f32,
    /// How far from the centre the pieces start.
    radius: f32,
    speed: f32,
    gravity: f32,
    seconds: f32,
}

impl Burst {
    fn sparks(colour: Srgba, count: u32) -> Self {
        Self {
            shape: Shape::Spark,
            spread: Spread::Ball,
            colour,
            count,
            size: 0.16,
            radius: 0.05,
            speed: 4.0,
            gravity: 8.0,
            seconds: 0.45,
        }
    }

    fn drops(colour: Srgba, count: u32) -> Self {
        Self {
            shape: Shape::Puff,
            size: 0.05,
            speed: 2.6,
            seconds: 0.6,
            ..Self::sparks(colour, count)
        }
    }

    fn dust(colour: Srgba) -> Self {
        Self {
            shape: Shape::Puff,
            spread: Spread::Ground,
            colour,
            count: 16,
            size: 0.24,
            radius: 0.4,
            speed: 2.4,
            gravity: -0.8,
            seconds: 0.8,
        }
    }

    fn motes(colour: Srgba) -> Self {
        Self {
            shape: Shape::Puff,
            spread: Spread::Upward,
            colour,
            count: 12,
            size: 0.06,
            radius: 0.5,
            speed: 1.0,
            gravity: -1.0,
            seconds: 1.0,
        }
    }

    fn ring(colour: Srgba, size: f32) -> Self {
        Self {
            shape: Shape::Ring,
            spread: Spread::Ground,
            colour,
            count: 1,
            size,
            radius: 0.0,
            speed: 0.0,
            gravity: 0.0,
            seconds: 0.5,
        }
    }

    fn of(cue: Cue) -> Vec<Self> {
        let [blood, steel, spark, green, gloom, air] = [
            Srgba::rgb(0.75, 0.05, 0.05),
            Srgba::rgb(0.8, 0.83, 0.9),
            Srgba::rgb(1.0, 1.0, 0.9),
            Srgba::rgb(0.35, 1.0, 0.5),
            Srgba::new(0.2, 0.1, 0.3, 0.8),
            Srgba::new(1.0, 1.0, 1.0, 0.45),
        ];
        let fire = Srgba::new(1.0, 0.4, 0.05, 0.85);
        let shards = |colour, count, radius| Self {
            shape: Shape::Shard,
            size: 0.22,
            radius,
            speed: 2.8,
            seconds: 0.8,
            ..Self::sparks(colour, count)
        };
        match cue {
            Cue::Swing => vec![Self { seconds: 0.2, ..Self::ring(air.with_alpha(0.25), 1.3) }],
            Cue::Dodge => vec![Self { count: 8, size: 0.12, seconds: 0.4, ..Self::dust(air) }],
            Cue::Block => {
                vec![Self::sparks(spark, 18), Self::sparks(Srgba::rgb(1.0, 0.45, 0.05), 11)]
            }
            Cue::Deflect => vec![Self::sparks(steel, 8)],
            Cue::ItemBroke => vec![Self { size: 0.12, ..shards(steel, 10, 0.1) }],
            Cue::Wound { critical: false } => vec![Self::drops(blood, 14)],
            Cue::Wound { critical: true } | Cue::Execution => {
                vec![Self::drops(blood, 30), Self::ring(blood, 1.0)]
            }
            Cue::ShieldHit { broke: false } => vec![Self::sparks(GOLD, 12), Self::ring(GOLD, 2.0)],
            Cue::ShieldHit { broke: true } => {
                vec![
                    shards(GOLD.mix(&Srgba::WHITE, 0.4).with_alpha(0.9), 48, 0.9),
                    Self::ring(GOLD, 3.0),
                ]
            }
            Cue::ShieldFaded | Cue::Loot => vec![Self::motes(GOLD)],
            Cue::HardLanding => vec![Self::dust(Srgba::new(0.93, 0.88, 0.78, 0.55))],
            Cue::Cushioned => {
                let foam = Srgba::new(0.8, 0.92, 1.0, 0.8);
                vec![
                    Self {
                        spread: Spread::Upward,
                        count: 24,
                        size: 0.1,
                        radius: 0.5,
                        speed: 5.0,
                        seconds: 0.9,
                        ..Self::drops(foam, 0)
                    },
                    Self::ring(foam, 2.0),
                ]
            }
            Cue::Pain | Cue::PainWorsened(_) => vec![Self::motes(Srgba::rgb(1.0, 0.4, 0.1))],
            Cue::PainEased(_) | Cue::Wake => vec![Self::motes(air)],
            Cue::Heal | Cue::Treatment => vec![Self::motes(green)],
            Cue::Blackout => vec![Self::motes(gloom)],
            Cue::Defeat => vec![Self::ring(gloom, 1.5)],
            Cue::Resisted => {
                let pale = Srgba::new(0.6, 0.8, 1.0, 0.7);
                vec![
                    Self { gravity: 0.0, speed: 1.5, ..Self::sparks(pale, 10) },
                    Self::ring(pale, 0.7),
                ]
            }
            Cue::EffectStarted => vec![Self::motes(Srgba::rgb(0.7, 0.5, 1.0))],
            Cue::EffectEnded => vec![Self { count: 6, ..Self::motes(air) }],
            Cue::Burning => {
                let flames =
                    |colour, size| Self { size, radius: 0.3, speed: 1.8, ..Self::motes(colour) };
                vec![
                    flames(fire, 0.16),
                    Self { count: 7, ..flames(Srgba::rgb(1.0, 0.9, 0.3), 0.11) },
                ]
            }
            Cue::Poisoned => {
                vec![Self {
                    size: 0.1,
                    speed: 0.5,
                    ..Self::motes(Srgba::new(0.45, 0.75, 0.05, 0.85))
                }]
            }
            Cue::LimbDisabled => vec![Self::drops(blood, 20), Self::sparks(spark, 6)],
            Cue::LimbLost => vec![Self { size: 0.08, speed: 4.0, ..Self::drops(blood, 40) }],
            Cue::LimbRestored => vec![Self::motes(green), Self::ring(green, 1.0)],
            Cue::Parry => {
                vec![Self { speed: 7.0, ..Self::sparks(spark, 30) }, Self::ring(spark, 1.4)]
            }
            Cue::Charging => {
                vec![Self { radius: 1.0, speed: -1.8, gravity: 0.0, ..Self::sparks(fire, 16) }]
            }
            Cue::Dash => vec![Self { count: 10, size: 0.16, seconds: 0.5, ..Self::dust(air) }],
            Cue::ShieldCast => vec![Self::motes(GOLD), Self::ring(GOLD, 1.6)],
            Cue::Loosed => vec![Self { gravity: 0.0, seconds: 0.2, ..Self::sparks(air, 6) }],
            Cue::Rebound => vec![Self { speed: 5.0, ..Self::sparks(spark, 16) }],
            Cue::GuardBroken => vec![shards(steel, 14, 0.3), Self::ring(steel, 1.2)],
            Cue::Stagger => {
                vec![Self { size: 0.09, speed: 1.6, ..Self::motes(Srgba::rgb(1.0, 0.95, 0.4)) }]
            }
            Cue::Push => vec![Self { count: 10, size: 0.16, seconds: 0.5, ..Self::dust(air) }],
            Cue::MissileLanded => vec![Self { size: 0.1, speed: 2.5, ..Self::sparks(steel, 6) }],
            Cue::Blast => vec![
                Self { size: 0.5, speed: 6.0, gravity: -2.0, ..Self::drops(fire, 28) },
                Self {
                    size: 0.5,
                    speed: 4.5,
                    seconds: 1.2,
                    ..Self::dust(Srgba::new(0.2, 0.2, 0.2, 0.6))
                },
                Self::ring(fire, 4.0),
            ],
            Cue::Death => vec![Self { size: 0.14, seconds: 1.4, ..Self::motes(gloom) }],
        }
    }

    /// Where a piece starts and how fast it goes. The golden angle spreads any number evenly.
    fn launch(&self, index: u32) -> (Vec3, Vec3) {
        let turn = Quat::from_rotation_y(index as f32 * PI * (3.0 - 5_f32.sqrt()));
        let share = (index as f32 + 0.5) / self.count as f32;
        let speed = self.speed * (0.6 + 0.4 * (index as f32 * 0.618).fract());
        let (outward, heading) = match self.spread {
            Spread::Ball => {
                let direction =
                    turn * Quat::from_rotation_z(ops::acos(1.0 - 2.0 * share)) * Vec3::Y;
                (direction, direction)
            }
            Spread::Ground => (turn * Vec3::X, turn * Vec3::X),
            Spread::Upward => (turn * Vec3::new(1.0, share, 0.0), turn * Vec3::new(0.3, 1.0, 0.0)),
        };
        (outward * self.radius, heading * speed)
    }
}

/// On the parent entity of each effect that a cue starts. It is despawned when the effect is over.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CueEffect {
    /// The cue.
    pub cue: Cue,
    age: f32,
    seconds: f32,
}

#[derive(Component)]
pub(super) struct Piece {
    burst: Burst,
    start: Vec3,
    velocity: Vec3,
}

impl Piece {
    fn pose(&self, age: f32) -> Transform {
        let Burst { shape, size, gravity, seconds, .. } = self.burst;
        let left = (1.0 - age / seconds).max(0.0);
        let pose = Transform::from_translation(
            self.start + self.velocity * age - Vec3::Y * gravity * age * age / 2.0,
        );
        match shape {
            Shape::Ring if left > 0.0 => pose.with_scale(
                Vec3::new(1.0 - 0.8 * left * left, left, 1.0 - 0.8 * left * left) * size,
            ),
            Shape::Shard => pose
                .with_rotation(Quat::from_scaled_axis(self.velocity * (1.0 + 3.0 * age)))
                .with_scale(Vec3::splat(size * left.sqrt())),
            _ => pose
                .looking_to(self.velocity - Vec3::Y * gravity * age, Vec3::Y)
                .with_scale(Vec3::splat(size * left.sqrt())),
        }
    }
}

/// The meshes and materials made so far.
#[derive(Default)]
pub(super) struct Stock {
    meshes: HashMap<Shape, Handle<Mesh>>,
    materials: HashMap<[u8; 4], Handle<StandardMaterial>>,
}

pub(super) fn start(
    mut cues: MessageReader<VfxCue>,
    settings: Res<FxSettings>,
    under_way: Query<(Entity, &Transform), With<CueEffect>>,
    cameras: Query<&GlobalTransform, With<Camera3d>>,
    shields: Query<(&GlobalTransform, Option<&BubbleShape>)>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut stock: Local<Stock>,
    mut commands: Commands,
) {
    let shown = cues.read().filter(|cue| !settings.hidden.contains(&cue.cue)).filter_map(|cue| {
        match (cue.cue, shields.get(cue.entity)) {
            // The whole bubble shatters, wherever it was hit.
            (Cue::ShieldHit { broke: true }, Ok((pose, shape))) => Some((
                cue.cue,
                pose.transform_point(shape.map_or(Vec3::ZERO, |shape| shape.offset)),
            )),
            _ => Some((cue.cue, cue.place?)),
        }
    });
    let distance =
        |place: Vec3| cameras.iter().map(|eye| eye.translation().distance(place).to_bits()).min();
    let mut shown = Vec::from_iter(shown);
    shown.sort_by_cached_key(|&(_, place)| distance(place));
    let mut under_way =
        Vec::from_iter(under_way.iter().map(|(it, at)| (distance(at.translation), it)));
    under_way.sort_unstable();
    for (started, (cue, place)) in shown.into_iter().enumerate() {
        if started + under_way.len() >= MOST_AT_ONCE {
            let Some((_, farthest)) = under_way.pop_if(|it| it.0 > distance(place)) else { break };
            commands.entity(farthest).try_despawn();
        }
        let bursts = Burst::of(cue);
        let seconds = bursts.iter().map(|burst| burst.seconds).fold(0.0, f32::max);
        let mut effect = commands.spawn((
            CueEffect { cue, age: 0.0, seconds },
            Transform::from_translation(place),
            Visibility::default(),
        ));
        for burst in bursts {
            let mesh = stock.meshes.entry(burst.shape).or_insert_with(|| match burst.shape {
                Shape::Spark => meshes.add(Cuboid::new(0.15, 0.15, 1.4)),
                Shape::Puff => meshes.add(Sphere::new(1.0).mesh().uv(10, 6)),
                Shape::Shard => meshes.add(Extrusion::new(Triangle2d::default(), 0.04)),
                Shape::Ring => meshes.add(Torus::new(0.95, 1.0).mesh().minor_resolution(6)),
            });
            let mesh = Mesh3d(mesh.clone());
            let material = stock.materials.entry(burst.colour.to_u8_array());
            let material = material.or_insert_with(|| {
                materials.add(StandardMaterial { unlit: true, ..Color::from(burst.colour).into() })
            });
            for (start, velocity) in (0..burst.count).map(|index| burst.launch(index)) {
                let piece = Piece { burst, start, velocity };
                effect.with_child((
                    piece.pose(0.0),
                    piece,
                    mesh.clone(),
                    MeshMaterial3d(material.clone()),
                    NotShadowCaster,
                ));
            }
        }
    }
}

pub(super) fn advance(
    time: Res<Time>,
    mut effects: Query<(Entity, &mut CueEffect, &Children)>,
    mut pieces: Query<(&Piece, &mut Transform)>,
    mut commands: Commands,
) {
    for (entity, mut effect, children) in &mut effects {
        if effect.age >= effect.seconds {
            commands.entity(entity).try_despawn();
        }
        let mut pieces = pieces.iter_many_mut(children);
        while let Some((piece, mut transform)) = pieces.fetch_next() {
            *transform = piece.pose(effect.age);
        }
        effect.age += time.delta_secs();
    }
}
