//! Showing the clip of each fighter's move.

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use mettle_rules::action::{Phase, Progress};

use super::{Found, MoveClips, Rigs};
use crate::{
    base::{Lag, Warnings},
    combat::Swinging,
};

/// What is left of the game's own clips under one that is in full.
const LEAST_SHARE: f32 = 1e-4;

/// The clips that the plugin plays on this entity's player. It is cloned and disabled along with that.
#[derive(Component, Clone, Default)]
#[component(storage = "SparseSet")]
pub(super) struct Playing {
    layers: Vec<Layer>,
    blend_seconds: f32,
}

#[derive(Clone, Copy)]
pub(super) struct Layer {
    node: AnimationNodeIndex,
    /// Of the whole pose, from 0 to 1.
    share: f32,
    /// The clip's time.
    seconds: f32,
}

pub(super) fn play_clips(
    fighters: Query<(Entity, &MoveClips, &Swinging)>,
    (rigs, mut players): (Rigs, Query<&mut AnimationPlayer>),
    mut all: Query<(Entity, &mut Playing)>,
    (time, lag, warnings): (Option<Res<Time>>, Lag, Warnings),
    mut commands: Commands,
    mut wanted: Local<EntityHashMap<(Layer, f32)>>,
) {
    let (frame, ahead) = (time.map_or(0.0, |time| time.delta_secs()), lag.since_tick());
    for (fighter, own, swing) in &fighters {
        match rigs.find(fighter, own, swing.with_move()) {
            Ok(found) => {
                let now = layer(&found, swing, swing.progress(ahead));
                wanted.insert(found.player, (now, own.blend_seconds));
            }
            Err(advice) => {
                let name = swing.with_move().map_or("a plain swing", |name| name.text());
                // What the whole rig lacks is told once, and not for each move.
                let topic = if advice.contains("Animation") { advice } else { name };
                warnings.once(fighter, topic, format_args!("no clip plays for {name}: {advice}"));
            }
        }
    }
    let mut play = |entity, playing: &mut Playing, now| {
        playing.blend(now, frame);
        players.get_mut(entity).is_ok_and(|mut player| playing.show(&mut player))
    };
    for (entity, mut playing) in &mut all {
        if !play(entity, &mut playing, wanted.remove(&entity)) {
            commands.entity(entity).try_remove::<Playing>();
        }
    }
    for (entity, now) in wanted.drain() {
        let mut playing = Playing::default();
        play(entity, &mut playing, Some(now));
        commands.entity(entity).try_insert(playing);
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
    Layer { node: found.entry.node, share: share.max(LEAST_SHARE), seconds: seconds.min(last) }
}

impl Playing {
    /// Has the clip of `now` gain, and the others lose, their shares of the pose in a `frame` of so many seconds.
    fn blend(&mut self, now: Option<(Layer, f32)>, frame: f32) {
        self.blend_seconds = now.map_or(self.blend_seconds, |(_, seconds)| seconds);
        let is_gradual = self.blend_seconds.is_normal() && self.blend_seconds > 0.0;
        let step = if is_gradual { (frame / self.blend_seconds).min(1.0) } else { 1.0 };
        let now = now.map(|(now, _)| {
            let before = self.layers.extract_if(.., |it| it.node == now.node).last();
            Layer { share: (before.map_or(0.0, |it| it.share) + step).clamp(now.share, 1.0), ..now }
        });
        let room = 1.0 - now.as_ref().map_or(0.0, |now| now.share);
        self.layers.iter_mut().for_each(|it| it.share = (it.share - step).min(room));
        self.layers.extend(now);
    }

    /// Says whether any clip is left.
    fn show(&mut self, player: &mut AnimationPlayer) -> bool {
        self.layers.extract_if(.., |it| it.share <= 0.0).for_each(|it| _ = player.stop(it.node));
        // Bevy divides by the sum of all weights, so the game's own need not be touched.
        let rest = (1.0 - self.layers.iter().map(|it| it.share).sum::<f32>()).max(LEAST_SHARE);
        for &Layer { node, share, seconds } in &self.layers {
            let clip = player.play(node).set_speed(0.0).set_weight(share / rest);
            // Only going forward passes the clip's events.
            if seconds >= clip.seek_time() {
                clip.seek_to(seconds);
            } else {
                clip.set_seek_time(seconds);
            }
        }
        !self.layers.is_empty()
    }
}
