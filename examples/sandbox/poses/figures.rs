//! Posing those with two arms and two legs.

use std::{
    f32::consts::{FRAC_PI_2, PI, TAU},
    time::Duration,
};

use bevy::{ecs::query::QueryData, prelude::*};
use bevy_mettle::{action::Wounds, fx::BubbleShape, prelude::*};

use super::{
    Phase, Reactions, is_crippled,
    strokes::{ArmPose, Stroke},
};
use crate::{
    ally::Ally,
    figure::{GRIP_ANGLE, Rig, SIDES},
    moves::{BOMB, KICK, MEDICINES, OIL, QUEN, ROLL, SHOOT, move_of},
    player::roll_of,
    walker::{Walker, Wits},
};

const READY: ArmPose = Vec3::new(0.15, 1.05, 0.0);
const GUARDING: ArmPose = Vec3::new(1.1, 0.8, 0.6);
const SPLAYED: ArmPose = Vec3::new(0.0, 0.2, -0.9);
const DRINKING: ArmPose = Vec3::new(1.0, 2.2, 0.5);
const ROARING: ArmPose = Vec3::new(2.4, 0.7, -0.7);
const DANGLING: ArmPose = Vec3::new(-0.15, 0.0, 0.0);

/// Angles are in radians, and pairs are the right side and then the left.
struct Pose {
    shift: Vec3,
    tilt: Quat,
    /// How far the torso bends forward, and turns to the left.
    bend: f32,
    twist: f32,
    arms: [ArmPose; 2],
    /// How far each arm is swung inward, and how far its wrist has turned a weapon into line with it, from 0 to 1.
    sweeps: [f32; 2],
    wrists: [f32; 2],
    /// Each leg's angle forward at the hip, and back at the knee.
    legs: [Vec2; 2],
    /// How quickly the joints take the pose, per second.
    briskness: f32,
}

#[derive(QueryData)]
pub(super) struct Actor {
    walker: &'static Walker,
    sheet: &'static CombatSheet,
    wits: Wits,
    swing: Option<&'static Swinging>,
    executing: Option<&'static Executing>,
    guard: Option<&'static Guard>,
    wounds: Option<&'static Wounds>,
    ally: Option<&'static Ally>,
}

impl Pose {
    fn walking(walker: &Walker, stride: f32) -> Self {
        let pace = (walker.velocity.xz().length() / 4.0).min(1.0);
        let airborne = walker.velocity.y.abs() > 1.5;
        let phases = [stride, stride + TAU / 2.0];
        Self {
            shift: Vec3::ZERO,
            tilt: Quat::IDENTITY,
            bend: 0.15 * pace,
            twist: 0.0,
            sweeps: [0.0; 2],
            wrists: [0.0; 2],
            arms: phases.map(|phase| match airborne {
                true => Vec3::new(0.7, 0.6, -0.8),
                false => READY - Vec3::X * 0.4 * pace * phase.sin(),
            }),
            legs: match airborne {
                true => [Vec2::new(0.7, 1.1), Vec2::new(-0.1, 0.5)],
                false => phases
                    .map(|phase| Vec2::new(0.75 * phase.sin(), 0.55 + 0.55 * phase.cos()) * pace),
            },
            briskness: 16.0,
        }
    }

    fn react(&mut self, cue: Cue) {
        match cue {
            Cue::Block => self.arms = [GUARDING; 2],
            Cue::Parry => (self.arms[0], self.twist) = (Vec3::new(1.9, 0.4, -0.7), -0.5),
            Cue::Dodge => {
                (self.shift, self.tilt) = (Vec3::new(0.4, -0.08, 0.2), Quat::from_rotation_z(-0.4))
            }
            Cue::HardLanding => self.crouch(),
            _ => (self.shift.z, self.bend) = (0.12, -0.4),
        }
    }

    fn swing(&mut self, stroke: Stroke, striking: [bool; 2], Phase { strength, fall }: Phase) {
        for side in (0..2).filter(|&side| striking[side]) {
            self.arms[side] =
                self.arms[side].lerp(stroke.raised.lerp(stroke.struck, fall), strength);
            if let Some([from, to]) = stroke.sweep {
                self.sweeps[side] = from.lerp(to, fall) * strength;
                self.wrists[side] = strength;
            }
        }
        let side = f32::from(striking[0]) - f32::from(striking[1]);
        self.twist = stroke.twist * side * (fall - 0.5) * strength;
        self.bend += stroke.lean * (fall - 0.35) * strength;
        self.legs[1] += Vec2::new(0.45, 0.4) * strength;
        self.legs[0].x -= 0.3 * strength;
        // A blade that lagged behind its move would miss.
        self.briskness = if stroke.sweep.is_some() { 1e4 } else { 40.0 };
    }

    fn kick(&mut self, Phase { strength, fall }: Phase) {
        self.legs[0] = Vec2::new(1.6, 2.0 * (1.0 - fall)) * strength;
        (self.bend, self.shift.z) = (-0.4 * strength, -0.45 * fall * strength);
        self.briskness = 40.0;
    }

    fn draw_bow(&mut self, Phase { strength, .. }: Phase) {
        self.arms =
            [READY.lerp(Vec3::new(0.9, 2.2, -1.0), strength), READY.lerp(Vec3::X * 1.5, strength)];
    }

    /// The bad leg drags, and the body dips toward it at each step.
    fn limp(&mut self, side: usize, stride: f32) {
        let dip = 0.6 + 0.4 * ops::sin(stride);
        self.legs[side] = Vec2::new(-0.2, 0.75);
        self.tilt *= Quat::from_rotation_z((0.4 * side as f32 - 0.2) * dip);
        (self.shift.y, self.bend) = (self.shift.y - 0.05 * dip, self.bend + 0.2);
    }

    fn reel(&mut self, seconds: f32) {
        self.tilt = Quat::from_rotation_z(0.16 * ops::sin(9.0 * seconds));
        (self.shift, self.bend, self.arms) = (Vec3::new(0.0, -0.08, 0.15), -0.55, [SPLAYED; 2]);
        self.legs = [Vec2::new(0.6, 0.7), Vec2::new(0.0, 0.6)];
    }

    fn crouch(&mut self) {
        (self.shift.y, self.bend) = (-0.42, 0.6);
        self.legs = [Vec2::new(1.4, 2.1); 2];
    }

    fn of(actor: &ActorItem, reactions: &Reactions, seconds: f32, ahead: Duration) -> Self {
        let mut pose = Self::walking(actor.walker, reactions.stride);
        if !actor.wits.is_up() {
            (pose.shift.y, pose.tilt) = (-0.74, Quat::from_rotation_x(FRAC_PI_2));
            let legs = [Vec2::new(0.4, 0.8), Vec2::ZERO];
            return Self { arms: [SPLAYED; 2], legs, bend: 0.0, briskness: 7.0, ..pose };
        }
        if actor.walker.is_thrown() {
            return Self { tilt: Quat::from_rotation_x(1.0), bend: 0.4, ..pose };
        }
        if let Some(roll) = roll_of(actor.swing) {
            pose.crouch();
            let tilt = Quat::from_rotation_x(-TAU * roll);
            return Self { tilt, bend: 1.1, arms: [GUARDING; 2], briskness: 50.0, ..pose };
        }
        if actor.swing.is_none() && actor.guard.is_some_and(|guard| guard.block == Decision::Always)
        {
            pose.react(Cue::Block);
        }
        if actor.ally.is_some_and(|ally| ally.tended > 0.0) {
            pose.crouch();
        }
        reactions.latest.into_iter().for_each(|(cue, _)| pose.react(cue));
        if !actor.wits.can_act() {
            pose.reel(seconds);
        } else if let Some(executing) = actor.executing {
            pose.swing(Stroke::of("chop"), [true; 2], Phase::new(executing.progress(), 0.0));
        } else if let Some(swing) = actor.swing {
            let striking =
                [Limb::RIGHT_ARM, Limb::LEFT_ARM].map(|limb| swing.uses(limb, actor.sheet));
            match move_of(swing) {
                KICK => pose.kick(Phase::of(swing)),
                SHOOT => pose.draw_bow(Phase::of(swing)),
                QUEN => pose.arms[1] = Vec3::new(1.5, 0.2, 0.0),
                ROLL => pose.crouch(),
                OIL => pose.arms[1] = GUARDING,
                BOMB => pose.swing(Stroke::of(BOMB), [false, true], Phase::of(swing)),
                "nova" => pose.swing(Stroke::of("nova"), [true; 2], Phase::of(swing)),
                "roar" => (pose.arms, pose.bend) = ([ROARING; 2], -0.45),
                name if MEDICINES.contains(&name) => pose.arms[1] = DRINKING,
                name => {
                    let stroke = Stroke::of(name);
                    let phase = match stroke.sweep {
                        Some(_) => Phase::of_cut(swing, ahead),
                        None => Phase::of(swing),
                    };
                    pose.swing(stroke, striking, phase);
                }
            }
        }
        for (side, (arm, leg)) in SIDES.into_iter().enumerate() {
            if is_crippled(actor.wounds, arm) {
                pose.arms[side] = DANGLING;
            }
            if is_crippled(actor.wounds, leg) {
                pose.limp(side, reactions.stride);
            }
        }
        pose
    }
}

pub(super) fn pose_figures(
    (time, fixed): (Res<Time>, Res<Time<Fixed>>),
    mut figures: Query<(Actor, &Rig, &Reactions, &Transform, &mut BubbleShape)>,
    mut joints: Query<&mut Transform, Without<Rig>>,
) {
    for (actor, rig, reactions, place, mut bubble) in &mut figures {
        let pose = Pose::of(&actor, reactions, time.elapsed_secs(), fixed.overstep());
        let share = 1.0 - (-pose.briskness * time.delta_secs()).exp();
        bubble.offset = actor.walker.drawn_offset(place, &fixed);
        // The world inspector can despawn any joint.
        if let Ok([mut root, mut pelvis]) = joints.get_many_mut([rig.root, rig.pelvis]) {
            root.translation = bubble.offset;
            pelvis.translation = pelvis.translation.lerp(pose.shift, share);
        }
        let mut turn = |joint, rotation| {
            if let Ok(mut joint) = joints.get_mut(joint) {
                joint.rotation = joint.rotation.slerp(rotation, share).normalize();
            }
        };
        turn(rig.pelvis, pose.tilt);
        turn(rig.torso, Quat::from_euler(EulerRot::YXZ, pose.twist, -pose.bend, 0.0));
        for (index, (side, outward)) in rig.sides.into_iter().zip([1.0, -1.0]).enumerate() {
            let (arm, leg) = (pose.arms[index], pose.legs[index]);
            let sweep = outward * pose.sweeps[index];
            turn(side.shoulder, Quat::from_euler(EulerRot::YZX, sweep, -outward * arm.z, arm.x));
            turn(side.hand, Quat::from_rotation_x(GRIP_ANGLE.lerp(-PI, pose.wrists[index])));
            turn(side.elbow, Quat::from_rotation_x(arm.y));
            turn(side.hip, Quat::from_rotation_x(leg.x));
            turn(side.knee, Quat::from_rotation_x(-leg.y));
        }
    }
}
