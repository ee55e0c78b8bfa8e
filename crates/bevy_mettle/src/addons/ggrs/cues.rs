//! Playing each cue once, whether a frame's first run brings it or a correction does.

use bevy::{ecs::entity::Entities, prelude::*};
use bevy_ggrs::{AdvanceWorld, AdvanceWorldSystems, RollbackFrameCount};

use super::NewestFrame;
use crate::base::Played;

/// No rollback goes back this many frames.
const FRAMES_KEPT: i32 = 128;

/// What becomes of the cues of a frame that is simulated again.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReplayedCues {
    /// Those that have been played are left out, so that each plays once.
    #[default]
    Muted,
    /// They are all written again, for a game that sorts them out itself.
    Written,
}

pub(super) fn build(app: &mut App) {
    let end_frame = |mut played: ResMut<Played>| played.frame = None;
    let end_frame = end_frame.in_set(AdvanceWorldSystems::Last).ambiguous_with_all();
    app.init_resource::<Played>()
        .init_resource::<ReplayedCues>()
        .add_systems(AdvanceWorld, end_frame);
}

pub(super) fn begin_frame(
    (frame, newest): (Res<RollbackFrameCount>, Res<NewestFrame>),
    (choice, played): (Res<ReplayedCues>, ResMut<Played>),
    entities: &Entities,
) {
    let (played, frame) = (played.into_inner(), frame.0);
    played.frame = (*choice == ReplayedCues::Muted).then_some(frame);
    // A correction may move a cue by some frames, so any of the undone frames' counts for it.
    for (_, entity, cue) in played.recent.extract_if(.., |&mut (then, ..)| then >= frame) {
        let entity = if entities.contains_spawned(entity) { entity } else { Entity::PLACEHOLDER };
        *played.undone.entry((entity, cue)).or_default() += 1;
    }
    if frame > newest.0 {
        played.undone.clear();
        played.recent.retain(|&(then, ..)| then > frame - FRAMES_KEPT);
    }
}
