//! A figure built of primitives, with the joints that poses turn. It faces −Z.

use bevy::prelude::*;
use bevy_mettle::fx::BubbleShape;

use crate::{poses::Reactions, workshop::*};

/// How far a held item leans from the line of the forearm, in radians.
pub const GRIP_ANGLE: f32 = -2.1;

#[derive(Clone, Copy)]
pub struct Look {
    tunic: Srgba,
    skin: Srgba,
    trim: Srgba,
    /// Whether it stands on a post, and has no legs.
    on_post: bool,
}

impl Look {
    pub fn person(tunic: Srgba) -> Self {
        Self { tunic, skin: Srgba::rgb(0.9, 0.7, 0.55), trim: LEATHER, on_post: false }
    }

    pub fn dummy() -> Self {
        Self { tunic: STRAW, skin: STRAW, trim: STRAW.darker(0.15), on_post: true }
    }
}

#[derive(Clone, Copy)]
pub struct Side {
    pub shoulder: Entity,
    pub elbow: Entity,
    pub hand: Entity,
    pub hip: Entity,
    pub knee: Entity,
}

#[derive(Component)]
#[require(Reactions, BubbleShape)]
pub struct Rig {
    /// Moved to where the figure is between two ticks.
    pub root: Entity,
    pub pelvis: Entity,
    pub torso: Entity,
    pub head: Entity,
    /// The right, then the left.
    pub sides: [Side; 2],
}

pub fn build(commands: &mut Commands, shop: &mut Workshop, owner: Entity, look: Look) -> Rig {
    let Look { tunic, skin, trim, on_post } = look;
    let mut joint = |parent, place: Transform, parts: Vec<Part>| {
        let shapes = Children::spawn(parts);
        commands.spawn((place, Visibility::default(), shapes, ChildOf(parent))).id()
    };
    let flat = Vec3::new(1.0, 1.0, 0.68);

    let root = joint(owner, Transform::default(), vec![]);
    let pelvis = joint(
        root,
        Transform::default(),
        vec![
            shop.part(rod(0.215, 0.2), tunic.darker(0.04), at(0.0, -0.04, 0.0).with_scale(flat)),
            shop.part(rod(0.22, 0.07), trim, at(0.0, 0.08, 0.0).with_scale(flat)),
        ],
    );
    let torso = joint(
        pelvis,
        at(0.0, 0.08, 0.0),
        vec![shop.part(limb(0.22, 0.2), tunic, at(0.0, 0.24, 0.0).with_scale(flat))],
    );
    let head = joint(
        torso,
        at(0.0, 0.68, 0.0),
        vec![
            shop.part(ball(0.145), skin, Transform::default()),
            shop.part(ball(0.145), trim, at(0.0, 0.03, 0.025)),
            shop.part(ball(0.02), Srgba::BLACK, at(0.052, 0.005, -0.13)),
            shop.part(ball(0.02), Srgba::BLACK, at(-0.052, 0.005, -0.13)),
        ],
    );

    let sides = [1.0, -1.0].map(|side| {
        let shoulder = joint(
            torso,
            at(side * 0.27, 0.44, 0.0),
            vec![
                shop.part(ball(0.1), tunic.darker(0.04), Transform::default()),
                shop.part(limb(0.065, 0.2), tunic, at(0.0, -0.15, 0.0)),
            ],
        );
        let elbow = joint(
            shoulder,
            at(0.0, -0.29, 0.0),
            vec![
                shop.part(limb(0.055, 0.17), trim, at(0.0, -0.11, 0.0)),
                shop.part(ball(0.062), skin, at(0.0, -0.27, 0.0)),
            ],
        );
        let grip = at(0.0, -0.27, 0.0).with_rotation(Quat::from_rotation_x(GRIP_ANGLE));
        let hand = joint(elbow, grip, vec![]);
        let hip = joint(
            pelvis,
            at(side * 0.11, -0.08, 0.0),
            vec![shop.part(limb(0.085, 0.28), trim.lighter(0.05), at(0.0, -0.2, 0.0))],
        );
        let knee = joint(
            hip,
            at(0.0, -0.41, 0.0),
            vec![
                shop.part(limb(0.075, 0.26), trim, at(0.0, -0.18, 0.0)),
                shop.part(Cuboid::new(0.14, 0.09, 0.26), trim, at(0.0, -0.38, -0.05)),
            ],
        );
        Side { shoulder, elbow, hand, hip, knee }
    });
    if on_post {
        sides.iter().for_each(|side| _ = commands.entity(side.hip).insert(Visibility::Hidden));
        commands.spawn((shop.part(rod(0.06, 0.9), WOOD, at(0.0, -0.47, 0.0)), ChildOf(root)));
        commands.spawn((shop.part(rod(0.35, 0.1), WOOD, at(0.0, -0.87, 0.0)), ChildOf(root)));
    }
    Rig { root, pelvis, torso, head, sides }
}
