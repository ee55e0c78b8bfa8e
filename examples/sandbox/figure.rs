//! A figure built of primitives, with the joints that poses turn. It faces −Z.

use bevy::prelude::*;
use bevy_mettle::{fx::BubbleShape, prelude::BodyPart};

use crate::{poses::Reactions, walker::Stature, workshop::*};

/// How far a held item leans from the line of the forearm, in radians.
pub const GRIP_ANGLE: f32 = -2.1;

/// The arm and the leg of each of a rig's sides.
pub const SIDES: [(BodyPart, BodyPart); 2] =
    [(BodyPart::RIGHT_ARM, BodyPart::RIGHT_LEG), (BodyPart::LEFT_ARM, BodyPart::LEFT_LEG)];

const SKIN: Srgba = Srgba::rgb(0.9, 0.7, 0.55);
const TROLL_SCALE: Vec3 = Vec3::new(1.9, 1.6, 1.9);
const WARDEN_SCALE: Vec3 = Vec3::new(1.4, 1.35, 1.4);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Person,
    Dummy,
    Archer,
    Ghost,
    Troll,
    Warden,
}

impl Kind {
    fn scale(self) -> Vec3 {
        match self {
            Self::Troll => TROLL_SCALE,
            Self::Warden => WARDEN_SCALE,
            _ => Vec3::ONE,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Look {
    tunic: Srgba,
    skin: Srgba,
    trim: Srgba,
    kind: Kind,
}

impl Look {
    pub const fn person(tunic: Srgba) -> Self {
        Self { tunic, skin: SKIN, trim: LEATHER, kind: Kind::Person }
    }

    pub fn dummy() -> Self {
        Self { tunic: STRAW, skin: STRAW, trim: STRAW.darker(0.15), kind: Kind::Dummy }
    }

    pub const fn archer() -> Self {
        Self { kind: Kind::Archer, ..Self::person(Srgba::rgb(0.5, 0.13, 0.2)) }
    }

    pub const fn ghost() -> Self {
        let mist = Srgba::new(0.7, 1.0, 0.97, 0.55);
        Self { tunic: mist, skin: mist, trim: mist, kind: Kind::Ghost }
    }

    pub const fn troll() -> Self {
        let hide = Srgba::rgb(0.38, 0.5, 0.42);
        Self { tunic: hide, skin: hide, trim: Srgba::rgb(0.27, 0.35, 0.3), kind: Kind::Troll }
    }

    pub const fn warden() -> Self {
        let iron = Srgba::rgb(0.2, 0.21, 0.26);
        Self { tunic: iron, skin: iron, trim: Srgba::rgb(0.13, 0.13, 0.16), kind: Kind::Warden }
    }

    /// What flies from its wounds, if that is no blood.
    pub fn blood(self) -> Option<Srgba> {
        matches!(self.kind, Kind::Dummy | Kind::Ghost).then_some(self.tunic)
    }

    pub fn stature(self) -> Stature {
        let (person, scale) = (Stature::default(), self.kind.scale());
        Stature {
            half_height: person.half_height * scale.y,
            radius: person.radius * scale.x,
            is_rooted: self.kind == Kind::Dummy,
        }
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
    let Look { tunic, skin, trim, kind } = look;
    let mut joint = |parent, place, parts| joint(commands, parent, place, parts);
    let flat = Vec3::new(1.0, 1.0, 0.68);

    let root = joint(owner, Transform::from_scale(kind.scale()), vec![]);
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
    let rig = Rig { root, pelvis, torso, head, sides };
    if matches!(kind, Kind::Dummy | Kind::Ghost) {
        sides.iter().for_each(|side| _ = commands.entity(side.hip).insert(Visibility::Hidden));
    }
    for (parent, part) in features(shop, &rig, look) {
        commands.spawn((part, ChildOf(parent)));
    }
    rig
}

/// What sets a kind apart, each with the joint that carries it.
fn features(
    shop: &mut Workshop,
    rig: &Rig,
    Look { tunic, skin, kind, .. }: Look,
) -> Vec<(Entity, Part)> {
    let &Rig { root, pelvis, torso, head, .. } = rig;
    let tipped = |place: Transform, angle| place.with_rotation(Quat::from_rotation_x(angle));
    match kind {
        Kind::Person => vec![],
        Kind::Dummy => vec![
            (root, shop.part(rod(0.06, 0.9), WOOD, at(0.0, -0.47, 0.0))),
            (root, shop.part(rod(0.35, 0.1), WOOD, at(0.0, -0.87, 0.0))),
        ],
        Kind::Archer => vec![
            (head, shop.part(spire(0.2, 0.36, 7), tunic, tipped(at(0.0, 0.17, 0.07), 0.45))),
            (torso, shop.part(rod(0.07, 0.55), LEATHER, tipped(at(0.1, 0.38, 0.22), 0.2))),
        ],
        Kind::Ghost => vec![
            (pelvis, shop.part(spire(0.26, 0.85, 8), tunic, tipped(at(0.0, -0.42, 0.14), 2.8))),
            (head, shop.part(spire(0.22, 0.45, 8), tunic, tipped(at(0.0, 0.17, 0.08), 0.45))),
            (torso, shop.glow(ball(0.11), Srgba::rgb(0.6, 1.0, 0.95), at(0.0, 0.3, 0.0))),
        ],
        Kind::Warden => {
            let (ember, crimson) = (Srgba::rgb(1.0, 0.45, 0.1), Srgba::rgb(0.55, 0.06, 0.08));
            let cape = tipped(at(0.0, -0.02, 0.27), -0.2);
            let mut parts = vec![
                (head, shop.part(rod(0.165, 0.3), tunic, at(0.0, 0.02, 0.0))),
                (head, shop.glow(Cuboid::new(0.2, 0.035, 0.06), ember, at(0.0, 0.03, -0.15))),
                (torso, shop.part(Cuboid::new(0.56, 1.05, 0.03), crimson, cape)),
                (torso, shop.part(boulder(0.07), BRASS, at(0.0, 0.34, -0.15))),
            ];
            for side in [-1.0, 1.0] {
                let horn =
                    at(side * 0.2, 0.24, 0.0).with_rotation(Quat::from_rotation_z(-side * 0.5));
                parts.push((head, shop.part(spire(0.05, 0.32, 5), BRASS, horn)));
                parts.push((torso, shop.part(boulder(0.17), tunic, at(side * 0.3, 0.5, 0.0))));
            }
            parts
        }
        Kind::Troll => {
            let mut parts = vec![
                (torso, shop.part(ball(0.24), skin.lighter(0.08), at(0.0, 0.12, -0.05))),
                (torso, shop.part(boulder(0.24), skin.darker(0.05), at(0.0, 0.48, 0.1))),
                (head, shop.part(ball(0.045), skin.darker(0.03), at(0.0, -0.02, -0.15))),
                (head, shop.part(ball(0.11), skin, at(0.0, -0.1, -0.05))),
                (pelvis, shop.part(rod(0.23, 0.26), LEATHER, at(0.0, -0.1, 0.0))),
            ];
            for side in [-1.0, 1.0] {
                let ear =
                    at(side * 0.18, 0.04, 0.0).with_rotation(Quat::from_rotation_z(-side * 1.2));
                parts.push((head, shop.part(spire(0.05, 0.16, 4), skin, ear)));
                let tusk = at(side * 0.07, -0.04, -0.15);
                parts.push((head, shop.part(spire(0.022, 0.12, 5), Srgba::WHITE, tusk)));
            }
            parts
        }
    }
}
