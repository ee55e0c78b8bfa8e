//! What each cue looks like.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;

use super::bubble::GOLD;
use crate::base::Cue;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Shape {
    Spark,
    Drop,
    Puff,
    Shard,
    Ring,
}

impl Shape {
    /// One that flies points along its −Z.
    pub fn mesh(self) -> Mesh {
        let faceted = |sectors, stacks| {
            let ball = Sphere::new(1.0).mesh().uv(sectors, stacks);
            ball.with_duplicated_vertices().with_computed_flat_normals()
        };
        let streak = |width: f32, length| {
            let spindle = faceted(4, 2).scaled_by(Vec3::new(width, width, length));
            spindle.rotated_by(Quat::from_rotation_z(FRAC_PI_2 / 2.0))
        };
        match self {
            Self::Spark => streak(0.1, 1.2),
            Self::Drop => streak(0.7, 2.2),
            Self::Puff => faceted(6, 4),
            Self::Shard => Extrusion::new(Triangle2d::default(), 0.04).into(),
            Self::Ring => Torus::new(0.95, 1.0).mesh().minor_resolution(6).into(),
        }
    }

    /// Light gives the round ones their depth, and a glow of their own shows them in the dark.
    pub fn material(self, colour: Srgba) -> StandardMaterial {
        StandardMaterial {
            unlit: matches!(self, Self::Spark | Self::Ring),
            emissive: LinearRgba::from(colour) * 0.35,
            ..Color::from(colour).into()
        }
    }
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
pub(super) struct Burst {
    pub shape: Shape,
    spread: Spread,
    pub colour: Srgba,
    pub count: u32,
    pub size: f32,
    /// How far from the centre the pieces start.
    radius: f32,
    speed: f32,
    pub gravity: f32,
    pub seconds: f32,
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
            shape: Shape::Drop,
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

    pub fn of(cue: Cue, blood: Srgba) -> Vec<Self> {
        let [steel, spark, green, gloom, air] = [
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
                Self {
                    shape: Shape::Puff,
                    size: 0.5,
                    speed: 6.0,
                    gravity: -2.0,
                    ..Self::drops(fire, 28)
                },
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
    pub fn launch(&self, index: u32) -> (Vec3, Vec3) {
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
