//! Showing the clip of each fighter's move.

use bevy::prelude::*;
use mettle_rules::action::{Phase, Progress};

use super::{Found, MoveClips, Rigs};
use crate::{
    base::{Lag, Warnings},
    combat::Swinging,
};

/// What is left of the game's own clips under one that is in full.
const LEAST_SHARE: f32 = 1e-4;

/// The clips that the plugin plays for a fighter.
#[derive(Component, Default)]
#[component(clone_behavior = Ignore)]
pub(super) struct Playing(Vec<Layer>);

struct Layer {
    player: Entity,
    node: AnimationNodeIndex,
    /// Of the whole pose, from 0 to 1.
    share: f32,
    /// The clip's time.
    seconds: f32,
}

pub(super) fn play_clips(
    mut fighters: Query<(Entity, Option<&MoveClips>, Option<&Swinging>, &mut Playing)>,
    (rigs, mut players): (Rigs, Query<&mut AnimationPlayer>),
    (time, lag, warnings): (Option<Res<Time>>, Lag, Warnings),
) {
    let (frame, ahead) = (time.map_or(0.0, |time| time.delta_secs()), lag.since_tick());
    for (fighter, own, swing, mut playing) in &mut fighters {
        if swing.is_none() && playing.0.is_empty() {
            continue;
        }
        let now = own.zip(swing).and_then(|(own, swing)| {
            let found = rigs.find(fighter, own, swing.with_move()).inspect_err(|advice| {
                let name = swing.with_move().map_or("a plain swing", |name| name.text());
                // What the whole rig lacks is told once, and not for each move.
                let topic = if advice.contains("Animation") { advice } else { name };
                warnings.once(fighter, topic, format_args!("no clip plays for {name}: {advice}"));
            });
            Some(layer(&found.ok()?, swing, swing.progress(ahead)))
        });
        let step = (frame / own.map_or(0.0, |own| own.blend_seconds).max(f32::EPSILON)).min(1.0);
        playing.blend(now, step);
        // Bevy divides by the sum of all weights, so the game's own need not be touched.
        let rest = (1.0 - playing.0.iter().map(|it| it.share).sum::<f32>()).max(LEAST_SHARE);
        playing.0.retain(|&Layer { player, node, share, seconds }| {
            let Ok(mut player) = players.get_mut(player) else { return false };
            if share <= 0.0 {
                player.stop(node);
                return false;
            }
            let clip = player.play(node).set_speed(0.0).set_weight(share / rest);
            // Only going forward passes the clip's events.
            if seconds >= clip.seek_time() {
                clip.seek_to(seconds)
            } else {
                clip.set_seek_time(seconds)
            };
            true
        });
    }
}

/// The clip's time, and the least share that it may have by now.
fn layer(found: &Found, swing: &Swinging, Progress { phase, share, .. }: Progress) -> Layer {
    let (cut, middle) = (&found.entry.cut, found.entry.cut.start.midpoint(found.entry.cut.end));
    let [start, end] = if swing.0.lengths()[1] > 0.0 { [cut.start, cut.end] } else { [middle; 2] };
    // At its very end, Bevy would count the clip as finished.
    let last = found.clip.duration().next_down();
    let (seconds, share) = match phase {
        Phase::WindUp => (start * share, share),
        Phase::Active => (start.lerp(end, share), 1.0),
        _ => (end.lerp(last, share), 1.0),
    };
    Layer {
        player: found.player,
        node: found.entry.node,
        share: share.max(LEAST_SHARE),
        seconds: seconds.min(last),
    }
}

impl Playing {
    /// Has the clip of `now` gain, and the others lose, a `step` of the whole pose.
    fn blend(&mut self, now: Option<Layer>, step: f32) {
        let now = now.map(|now| {
            let before =
                self.0.extract_if(.., |it| (it.player, it.node) == (now.player, now.node)).last();
            Layer { share: (before.map_or(0.0, |it| it.share) + step).clamp(now.share, 1.0), ..now }
        });
        let room = 1.0 - now.as_ref().map_or(0.0, |now| now.share);
        self.0.iter_mut().for_each(|it| it.share = (it.share - step).min(room));
        self.0.extend(now);
    }
}
