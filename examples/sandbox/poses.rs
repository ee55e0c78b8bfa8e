//! Posing everyone from what the plugin says of them: swings, blocks, dodges, wounds and collapses.

mod beasts;
mod figures;
mod strokes;

use std::time::Duration;

use bevy::prelude::*;
use bevy_mettle::{action::Wounds, prelude::*, swing};

use crate::walker::Walker;

const REACTION_SECONDS: f32 = 0.4;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (react, figures::pose_figures, beasts::pose_beasts).chain());
}

/// The latest thing that a figure reacts to, with the seconds left of that; and its stride.
#[derive(Component, Default)]
pub struct Reactions {
    latest: Option<(Cue, f32)>,
    stride: f32,
}

/// Where a swing has come to. The body coils through most of the wind-up, lets go at its end, and
/// then returns.
#[derive(Clone, Copy, Default)]
struct Phase {
    /// How far the swing has taken over the pose, from 0 to 1.
    strength: f32,
    /// From 0 while it is coiled to 1 once it has struck.
    fall: f32,
}

impl Phase {
    fn new(wind_up: f32, recovery: f32) -> Self {
        let strength = (wind_up / 0.5).min(1.0) * (1.0 - recovery * recovery);
        Self { strength, fall: ((wind_up - 0.8) / 0.2).max(0.0) }
    }

    fn of(swing: &Swinging) -> Self {
        Self::new(swing.wind_up(), swing.recovery().unwrap_or(0.0))
    }

    /// A blade strikes as it moves, so it falls in the move's active phase. The frame is `ahead` of the tick.
    fn of_cut(swing: &Swinging, ahead: Duration) -> Self {
        let now = swing.progress(ahead);
        match now.phase {
            swing::Phase::WindUp => Self { fall: 0.0, ..Self::new(now.share, 0.0) },
            swing::Phase::Active => Self { strength: 1.0, fall: now.share },
            _ => Self::new(1.0, now.share),
        }
    }
}

pub fn is_crippled(wounds: Option<&Wounds>, part: BodyPart) -> bool {
    wounds.is_some_and(|wounds| wounds.state(part) != LimbState::Usable)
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
        let shows = matches!(
            cue.cue,
            Cue::Block | Cue::Parry | Cue::Dodge | Cue::Wound { .. } | Cue::HardLanding
        );
        if let (true, Ok((mut reactions, _))) = (shows, figures.get_mut(cue.entity)) {
            // The wound of a fall does not undo its crouch.
            reactions.latest = reactions
                .latest
                .filter(|latest| latest.0 == Cue::HardLanding)
                .or(Some((cue.cue, REACTION_SECONDS)));
        }
    }
}
