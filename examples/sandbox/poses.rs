//! Posing the figures from what the plugin says of them: swings, blocks, dodges and collapses.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::{ecs::query::QueryData, prelude::*};
use bevy_mettle::{fx::BubbleShape, prelude::*};

use crate::{
    ally::Ally,
    figure::Rig,
    player::Player,
    walker::{Walker, Wits},
};

const REACTION_SECONDS: f32 = 0.4;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (react, pose_figures).chain());
}

/// The latest thing that a figure reacts to, with the seconds left of that; and its stride.
#[derive(Component, Default)]
pub struct Reactions {
    latest: Option<(Cue, f32)>,
    stride: f32,
}

/// An arm's angles in radians: raised forward, bent at the elbow, and turned across the body.
type ArmPose = Vec3;

const READY: ArmPose = Vec3::new(0.15, 1.05, 0.0);
const RAISED: ArmPose = Vec3::new(2.6, 1.0, -0.3);
const STRUCK: ArmPose = Vec3::new(1.15, 0.1, 0.35);
const GUARDING: ArmPose = Vec3::new(1.1, 0.8, 0.6);
const LIMP: ArmPose = Vec3::new(0.0, 0.2, -0.9);

/// Angles are in radians, and pairs are the right side and then the left.
struct Pose {
    shift: Vec3,
    tilt: Quat,
    /// How far the torso bends forward, and turns to the left.
    bend: f32,
    twist: f32,
    arms: [ArmPose; 2],
    /// Each leg's angle forward at the hip, and back at the knee.
    legs: [Vec2; 2],
    /// How quickly the joints take the pose, per second.
    briskness: f32,
}

#[derive(QueryData)]
struct Actor {
    walker: &'static Walker,
    sheet: &'static CombatSheet,
    wits: Wits,
    swing: Option<&'static Swinging>,
    executing: Option<&'static Executing>,
    guard: Option<&'static Guard>,
    player: Option<&'static Player>,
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
            Cue::Dodge => {
                (self.shift, self.tilt) = (Vec3::new(0.4, -0.08, 0.2), Quat::from_rotation_z(-0.4))
            }
            Cue::HardLanding => self.crouch(),
            _ => (self.shift.z, self.bend) = (0.12, -0.4),
        }
    }

    /// The arms rise through most of the wind-up, come down at its end, and then return.
    fn swing(&mut self, striking: [bool; 2], wind_up: f32, recovery: f32) {
        let (raise, fall) = ((wind_up / 0.6).min(1.0), ((wind_up - 0.75) / 0.25).max(0.0));
        let left = 1.0 - recovery * recovery;
        for (arm, _) in self.arms.iter_mut().zip(striking).filter(|(_, striking)| *striking) {
            *arm = arm.lerp(RAISED.lerp(STRUCK, fall), raise * left);
        }
        let side = f32::from(striking[0]) - f32::from(striking[1]);
        self.twist = side * (fall - 0.5) * raise * left;
        self.bend += (0.45 * fall - 0.15) * raise * left;
        self.legs[1] += Vec2::new(0.45, 0.4) * raise * left;
        self.legs[0].x -= 0.3 * raise * left;
        self.briskness = 40.0;
    }

    fn crouch(&mut self) {
        (self.shift.y, self.bend) = (-0.42, 0.6);
        self.legs = [Vec2::new(1.4, 2.1); 2];
    }

    fn of(actor: &ActorItem, reactions: &Reactions) -> Self {
        let mut pose = Self::walking(actor.walker, reactions.stride);
        if !actor.wits.can_act() {
            (pose.shift.y, pose.tilt) = (-0.74, Quat::from_rotation_x(FRAC_PI_2));
            let legs = [Vec2::new(0.4, 0.8), Vec2::ZERO];
            return Self { arms: [LIMP; 2], legs, bend: 0.0, briskness: 7.0, ..pose };
        }
        if let Some(roll) = actor.player.and_then(|player| player.roll) {
            pose.crouch();
            let tilt = Quat::from_rotation_x(-TAU * roll);
            return Self { tilt, bend: 1.1, arms: [GUARDING; 2], briskness: 50.0, ..pose };
        }
        if actor.guard.is_some_and(|guard| guard.block == Decision::Always) {
            pose.react(Cue::Block);
        }
        if actor.ally.is_some_and(|ally| ally.tended > 0.0) {
            pose.crouch();
        }
        reactions.latest.into_iter().for_each(|(cue, _)| pose.react(cue));
        if let Some(executing) = actor.executing {
            pose.swing([true; 2], executing.progress(), 0.0);
        } else if let Some(swing) = actor.swing {
            let striking =
                [Limb::RIGHT_ARM, Limb::LEFT_ARM].map(|limb| swing.uses(limb, actor.sheet));
            pose.swing(striking, swing.wind_up(), swing.recovery().unwrap_or(0.0));
        }
        pose
    }
}

fn react(
    time: Res<Time>,
    mut cues: MessageReader<VfxCue>,
    mut figures: Query<(&mut Reactions, &Walker)>,
) {
    for (mut reactions, walker) in &mut figures {
        let aged = reactions.latest.map(|(cue, left)| (cue, left - time.delta_secs()));
        reactions.latest = aged.filter(|&(_, left)| left > 0.0);
        reactions.stride += 2.3 * walker.velocity.xz().length() * time.delta_secs();
    }
    for cue in cues.read() {
        let shows =
            matches!(cue.cue, Cue::Block | Cue::Dodge | Cue::Wound { .. } | Cue::HardLanding);
        if let (true, Ok((mut reactions, _))) = (shows, figures.get_mut(cue.entity)) {
            // The wound of a fall does not undo its crouch.
            reactions.latest = reactions
                .latest
                .filter(|latest| latest.0 == Cue::HardLanding)
                .or(Some((cue.cue, REACTION_SECONDS)));
        }
    }
}

fn pose_figures(
    (time, fixed): (Res<Time>, Res<Time<Fixed>>),
    mut figures: Query<(Actor, &Rig, &Reactions, &Transform, &mut BubbleShape)>,
    mut joints: Query<&mut Transform, Without<Rig>>,
) {
    for (actor, rig, reactions, place, mut bubble) in &mut figures {
        let pose = Pose::of(&actor, reactions);
        let share = 1.0 - (-pose.briskness * time.delta_secs()).exp();
        bubble.offset =
            place.rotation.inverse() * (actor.walker.shown_at(place, &fixed) - place.translation);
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
            turn(
                side.shoulder,
                Quat::from_rotation_z(-outward * arm.z) * Quat::from_rotation_x(arm.x),
            );
            turn(side.elbow, Quat::from_rotation_x(arm.y));
            turn(side.hip, Quat::from_rotation_x(leg.x));
            turn(side.knee, Quat::from_rotation_x(-leg.y));
        }
    }
}
