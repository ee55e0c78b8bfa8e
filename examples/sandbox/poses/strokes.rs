//! The path of an arm in each move.

use bevy::prelude::*;

use crate::moves::{BACKHAND, FINISHER, HEAVY, LIGHT};

/// An arm's angles in radians: raised forward, bent at the elbow, and turned across the body.
pub type ArmPose = Vec3;

pub struct Stroke {
    pub raised: ArmPose,
    pub struck: ArmPose,
    /// How far the torso turns and bends from the one to the other, in radians.
    pub twist: f32,
    pub lean: f32,
    /// For a cut, in which the weapon is in line with the arm: how far inward the arm has swung at
    /// its start and at its end, in radians.
    pub sweep: Option<[f32; 2]>,
}

impl Stroke {
    pub fn of(move_name: &str) -> Self {
        let level = [1.3, 0.0, 0.0];
        let (raised, struck, twist, lean, sweep) = match move_name {
            LIGHT => ([1.6, 0.0, 0.0], [1.15, 0.0, 0.0], 0.8, 0.2, Some([-0.8, 0.8])),
            BACKHAND => ([1.2, 0.0, 0.0], [1.45, 0.0, 0.0], -0.8, 0.2, Some([0.9, -0.7])),
            FINISHER => (level, level, 1.4, 0.2, Some([-1.1, 1.2])),
            HEAVY => ([2.9, 0.0, 0.0], [1.5, 0.0, 0.0], 0.2, 0.6, Some([0.1, 0.15])),
            "sweep" | "cleave" => ([-0.2, 0.5, -1.6], [0.9, 0.1, -1.2], 2.6, 0.3, None),
            "chop" | "smash" | "leap" => ([3.0, 1.1, -0.1], [0.9, 0.0, 0.2], 0.6, 1.0, None),
            "nova" => ([3.0, 0.2, -0.5], [0.6, 0.0, 0.0], 0.0, 1.3, None),
            "grave touch" => ([2.2, 0.2, -0.6], [1.5, 0.0, 0.0], 1.2, 0.8, None),
            _ => ([2.6, 1.0, -0.3], [1.15, 0.1, 0.35], 1.0, 0.45, None),
        };
        Self { raised: raised.into(), struck: struck.into(), twist, lean, sweep }
    }
}
