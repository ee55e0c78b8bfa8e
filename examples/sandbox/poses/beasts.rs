//! Posing the wolf and the spider. One crouches and the other rears, and then each leaps at its prey.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::prelude::*;
use bevy_mettle::{action::Wounds, prelude::*};

use super::{Phase, Reactions, is_crippled};
use crate::{
    beast::{BeastRig, Leg, Species},
    walker::{Walker, Wits},
};

/// How far a leap carries the body, in metres.
const LEAP: f32 = 0.9;
const BRISKNESS: f32 = 24.0;

pub(super) fn pose_beasts(
    (time, fixed): (Res<Time>, Res<Time<Fixed>>),
    beasts: Query<(
        (&BeastRig, &Reactions, &Walker, &Transform),
        (Wits, Option<&Swinging>, Option<&Wounds>),
    )>,
    mut joints: Query<&mut Transform, Without<BeastRig>>,
) {
    let share = 1.0 - ops::exp(-BRISKNESS * time.delta_secs());
    for ((rig, reactions, walker, place), (wits, swing, wounds)) in &beasts {
        let phase = swing.map_or_else(Phase::default, Phase::of);
        let (coil, leap) = (phase.strength * (1.0 - phase.fall), phase.strength * phase.fall);
        let flinch = f32::from(reactions.latest.is_some());
        let (rise, pitch) = match rig.species {
            Species::Wolf => (-0.18 * coil + 0.15 * leap, -0.25 * coil),
            Species::Spider => (0.3 * coil, 0.7 * coil - 0.15 * leap),
        };
        let sway = if wits.can_act() { 0.0 } else { 0.3 * ops::sin(9.0 * time.elapsed_secs()) };
        let (shift, tilt) = match rig.species {
            _ if wits.is_up() => (
                Vec3::new(0.0, rise, 0.3 * coil - LEAP * leap + 0.15 * flinch),
                Quat::from_rotation_x(pitch) * Quat::from_rotation_z(sway),
            ),
            Species::Wolf => (Vec3::NEG_Y * 0.35, Quat::from_rotation_z(FRAC_PI_2)),
            Species::Spider => (Vec3::NEG_Y * 0.25, Quat::from_rotation_z(PI)),
        };
        if let Ok([mut root, mut trunk]) = joints.get_many_mut([rig.root, rig.trunk]) {
            root.translation = walker.drawn_offset(place, &fixed);
            trunk.translation = trunk.translation.lerp(shift, share);
        }
        let mut turn = |joint, rotation| {
            if let Ok(mut joint) = joints.get_mut(joint) {
                joint.rotation = joint.rotation.slerp(rotation, share).normalize();
            }
        };
        turn(rig.trunk, tilt);
        turn(rig.jaw, Quat::from_rotation_x(-0.7 * coil));
        let pace = (walker.velocity.xz().length() / 3.0).min(1.0);
        for &Leg { joint, part, side, pair } in &rig.legs {
            let step = pace * side * ops::sin(1.5 * reactions.stride + PI * pair as f32);
            let (lame, fore) = (is_crippled(wounds, part), f32::from(pair == 0));
            turn(
                joint,
                match rig.species {
                    Species::Wolf if lame => Quat::from_rotation_x(-1.2),
                    Species::Wolf => {
                        Quat::from_rotation_x(0.7 * step + 0.7 * coil + (2.0 * fore - 1.0) * leap)
                    }
                    Species::Spider if lame || !wits.is_up() => Quat::from_rotation_z(-0.9 * side),
                    Species::Spider => {
                        Quat::from_rotation_y(0.3 * step * side)
                            * Quat::from_rotation_x((1.1 * fore - 0.5) * coil)
                    }
                },
            );
        }
    }
}
