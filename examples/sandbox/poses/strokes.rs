//! The path of an arm in each move.

use bevy::prelude::*;

use crate::moves::{BACKHAND, FINISHER, HEAVY};

/// An arm's angles in radians: raised forward, bent at the elbow, and turned across the body.
pub type ArmPose = Vec3;

pub struct Stroke {
    pub raised: ArmPose,
    pub struck: ArmPose,
    /// How far the torso turns and bends from the one to the other, in radians.
    pub twist: f32,
    pub lean: f32,
}

impl Stroke {
    pub fn of(move_name: &str) -> Self {
        let (raised, struck, twist, lean) = match move_name {
            BACKHAND => ([1.7, 1.5, 1.1], [0.7, 0.1, -1.2], -1.6, 0.2),
            FINISHER | "sweep" => ([-0.2, 0.5, -1.6], [0.9, 0.1, -1.2], 2.6, 0.3),
            HEAVY | "chop" | "smash" => ([3.0, 1.1, -0.1], [0.9, 0.0, 0.2], 0.6, 1.0),
            "grave touch" => ([2.2, 0.2, -0.6], [1.5, 0.0, 0.0], 1.2, 0.8),
            _ => ([2.6, 1.0, -0.3], [1.15, 0.1, 0.35], 1.0, 0.45),
        };
        Self { raised: raised.into(), struck: struck.into(), twist, lean }
    }
}
