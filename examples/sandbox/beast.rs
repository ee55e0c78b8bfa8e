//! The wolf and the spider, built of primitives. They face −Z.

use bevy::prelude::*;
use bevy_mettle::prelude::BodyPart;

use crate::{poses::Reactions, walker::Stature, workshop::*};

const FANG: Srgba = Srgba::rgb(0.95, 0.93, 0.85);

#[derive(Clone, Copy, PartialEq)]
pub enum Species {
    Wolf,
    Spider,
}

impl Species {
    pub fn stature(self) -> Stature {
        match self {
            Self::Wolf => Stature { half_height: 0.55, radius: 0.45, ..default() },
            Self::Spider => Stature { half_height: 0.7, radius: 0.65, ..default() },
        }
    }
}

pub struct Leg {
    pub joint: Entity,
    pub part: BodyPart,
    /// 1 on the right, and −1 on the left.
    pub side: f32,
    /// Which pair it is in, from the front.
    pub pair: usize,
}

#[derive(Component)]
#[require(Reactions)]
pub struct BeastRig {
    pub species: Species,
    /// Moved to where the beast is between two ticks.
    pub root: Entity,
    pub trunk: Entity,
    pub jaw: Entity,
    pub legs: Vec<Leg>,
}

pub fn build(
    commands: &mut Commands,
    shop: &mut Workshop,
    owner: Entity,
    species: Species,
) -> BeastRig {
    let root = joint(commands, owner, Transform::default(), vec![]);
    let (trunk, jaw, pairs) = match species {
        Species::Wolf => (wolf(shop), wolf_jaw(shop), 2),
        Species::Spider => (spider(shop), spider_jaw(shop), 4),
    };
    let trunk = joint(commands, root, Transform::default(), trunk);
    let jaw = joint(commands, trunk, jaw.0, jaw.1);
    let legs = (0..2 * pairs).map(|index| {
        let (pair, side) = (index / 2, if index % 2 == 0 { 1.0 } else { -1.0 });
        let (hip, parts) = match species {
            Species::Wolf => wolf_leg(shop, pair, side),
            Species::Spider => spider_leg(shop, pair, side),
        };
        let part = BodyPart::named(&format!("leg {}", index + 1));
        Leg { joint: joint(commands, trunk, hip, parts), part, side, pair }
    });
    BeastRig { species, root, trunk, jaw, legs: legs.collect() }
}

const FUR: Srgba = Srgba::rgb(0.4, 0.41, 0.45);
const PALE_FUR: Srgba = Srgba::rgb(0.72, 0.71, 0.68);

fn wolf(shop: &mut Workshop) -> Vec<Part> {
    let mut parts = vec![
        shop.bone(0.19, FUR, Vec3::new(0.0, 0.14, 0.36), Vec3::new(0.0, 0.15, -0.15)),
        shop.bone(0.24, FUR.darker(0.04), Vec3::new(0.0, 0.16, -0.16), Vec3::new(0.0, 0.22, -0.3)),
        shop.part(ball(0.17), PALE_FUR, at(0.0, 0.12, -0.4)),
        shop.part(ball(0.16), FUR, at(0.0, 0.36, -0.56)),
        shop.bone(0.07, PALE_FUR, Vec3::new(0.0, 0.34, -0.66), Vec3::new(0.0, 0.33, -0.81)),
        shop.part(ball(0.035), Srgba::BLACK, at(0.0, 0.36, -0.88)),
        shop.bone(0.065, FUR.darker(0.04), Vec3::new(0.0, 0.22, 0.52), Vec3::new(0.0, 0.02, 0.86)),
    ];
    for side in [-1.0, 1.0] {
        parts.push(shop.part(
            spire(0.065, 0.18, 4),
            FUR.darker(0.08),
            at(side * 0.09, 0.55, -0.52),
        ));
        parts.push(shop.glow(
            ball(0.025),
            Srgba::rgb(1.0, 0.85, 0.2),
            at(side * 0.08, 0.42, -0.68),
        ));
    }
    parts
}

fn wolf_jaw(shop: &mut Workshop) -> (Transform, Vec<Part>) {
    let jaw = shop.bone(0.045, PALE_FUR, Vec3::ZERO, Vec3::NEG_Z * 0.2);
    (at(0.0, 0.26, -0.61), vec![jaw, shop.part(spire(0.03, 0.08, 4), FANG, at(0.0, 0.06, -0.19))])
}

fn wolf_leg(shop: &mut Workshop, pair: usize, side: f32) -> (Transform, Vec<Part>) {
    let (knee, paw) = (Vec3::new(0.0, -0.28, 0.08 * pair as f32), Vec3::new(0.0, -0.57, -0.02));
    let parts = vec![shop.bone(0.07, FUR, Vec3::ZERO, knee), shop.bone(0.045, PALE_FUR, knee, paw)];
    (at(side * 0.14, 0.05, -0.25 + 0.63 * pair as f32), parts)
}

const CHITIN: Srgba = Srgba::rgb(0.16, 0.11, 0.19);
pub const VENOM: Srgba = Srgba::rgb(0.5, 0.95, 0.2);

fn spider(shop: &mut Workshop) -> Vec<Part> {
    let mut parts = vec![
        shop.part(ball(0.34), CHITIN, at(0.0, -0.1, -0.15).with_scale(Vec3::new(1.0, 0.75, 1.2))),
        shop.part(ball(0.5), CHITIN, at(0.0, 0.1, 0.62).with_scale(Vec3::new(1.0, 0.9, 1.2))),
        shop.part(ball(0.2), CHITIN, at(0.0, -0.06, -0.56)),
    ];
    for (y, z) in [(0.42, 0.33), (0.5, 0.62), (0.42, 0.91)] {
        let spot = at(0.0, y, z).with_scale(Vec3::new(1.4, 0.6, 0.8));
        parts.push(shop.part(ball(0.14), VENOM, spot));
    }
    for (x, y, z) in
        [(0.06, 0.0, -0.74), (-0.06, 0.0, -0.74), (0.13, 0.05, -0.67), (-0.13, 0.05, -0.67)]
    {
        parts.push(shop.glow(ball(0.04), Srgba::rgb(1.0, 0.15, 0.1), at(x, y, z)));
    }
    parts
}

fn spider_jaw(shop: &mut Workshop) -> (Transform, Vec<Part>) {
    let fangs =
        [-0.08, 0.08].map(|x| shop.bone(0.03, FANG, Vec3::X * x, Vec3::new(x, -0.16, -0.12)));
    (at(0.0, -0.15, -0.7), fangs.into())
}

fn spider_leg(shop: &mut Workshop, pair: usize, side: f32) -> (Transform, Vec<Part>) {
    let outward = Quat::from_rotation_y(side * (0.85 - 0.52 * pair as f32)) * Vec3::X * side;
    let (knee, tip) = (outward * 0.6 + Vec3::Y * 0.5, outward * 1.2 - Vec3::Y * 0.6);
    let parts = vec![
        shop.bone(0.055, CHITIN, Vec3::ZERO, knee),
        shop.bone(0.035, CHITIN.lighter(0.03), knee, tip),
    ];
    (at(side * 0.22, -0.1, -0.38 + 0.16 * pair as f32), parts)
}
