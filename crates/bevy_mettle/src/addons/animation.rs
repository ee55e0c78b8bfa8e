//! Clips that are kept at the phase of a fighter's move.
//!
//! Give a fighter [`MoveClips`]. Its blades then strike along the clip's own path, whatever the
//! frame rate is. Walking and standing stay the game's.

mod play;
mod trace;

use std::ops::Range;

use bevy::{
    animation::{advance_animations, animate_targets},
    ecs::{schedule::InternedScheduleLabel, system::SystemParam},
    prelude::*,
};
use mettle_rules::names::Name;

use crate::{base::Step, space::blades::any_cuts};

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let has_clips = any_with_component::<MoveClips>;
    let play = play::play_clips
        .run_if(has_clips.or_else(any_with_component::<play::Playing>))
        .after(advance_animations)
        .before(animate_targets);
    let trace = trace::trace_cuts.run_if(any_cuts.and_then(has_clips));
    app.register_type::<MoveClips>()
        .add_systems(PostUpdate, play.ambiguous_with_all())
        .add_systems(schedule, trace.in_set(Step::TraceClips));
}

/// The node of an `AnimationGraph` that shows each of a fighter's moves. The plugin plays it on the
/// first `AnimationPlayer` that is on the fighter or below it, over whatever else plays there.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::action::*;
/// fn clips(slice: AnimationNodeIndex, dodge: AnimationNodeIndex) -> MoveClips {
///     MoveClips::default().with("slash", slice, 0.2..0.35).with("roll", dodge, 0.05..0.3)
/// }
/// ```
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Default)]
#[type_path = "bevy_mettle"]
#[non_exhaustive]
pub struct MoveClips {
    /// The clips. If a move has several, the last counts.
    pub clips: Vec<MoveClip>,
    /// How long a clip takes to blend in or out, in seconds. It is in full by the end of the wind-up.
    pub blend_seconds: f32,
}

/// The clip of one move.
#[derive(Reflect, Clone, Debug, PartialEq)]
#[type_path = "bevy_mettle"]
#[non_exhaustive]
pub struct MoveClip {
    /// The move; `None` for a plain swing.
    pub with_move: Option<Name>,
    /// Its node, which holds a clip.
    pub node: AnimationNodeIndex,
    /// The seconds of the clip that the active phase shows. The wind-up shows those before, and the
    /// recovery those after.
    pub cut: Range<f32>,
}

impl Default for MoveClips {
    fn default() -> Self {
        Self { clips: Vec::new(), blend_seconds: 0.12 }
    }
}

impl MoveClips {
    /// The same with a clip for the move called `name`. `cut` is in the clip's own seconds.
    #[must_use]
    pub fn with(
        mut self,
        name: impl Into<Name>,
        node: AnimationNodeIndex,
        cut: Range<f32>,
    ) -> Self {
        self.clips.push(MoveClip { with_move: Some(name.into()), node, cut });
        self
    }

    /// The same with a clip for a swing that has no move.
    #[must_use]
    pub fn with_plain(mut self, node: AnimationNodeIndex, cut: Range<f32>) -> Self {
        self.clips.push(MoveClip { with_move: None, node, cut });
        self
    }
}

/// Finds the clips of fighters.
#[derive(SystemParam)]
struct Rigs<'w, 's> {
    players: Query<'w, 's, Option<&'static AnimationGraphHandle>, With<AnimationPlayer>>,
    children: Query<'w, 's, &'static Children>,
    graphs: Option<Res<'w, Assets<AnimationGraph>>>,
    clips: Option<Res<'w, Assets<AnimationClip>>>,
}

/// A move's clip, ready to play.
struct Found<'a> {
    player: Entity,
    graph: &'a AnimationGraph,
    entry: &'a MoveClip,
    clip: &'a AnimationClip,
}

impl Rigs<'_, '_> {
    /// The error says what is missing.
    fn find<'a>(
        &'a self,
        fighter: Entity,
        own: &'a MoveClips,
        with_move: Option<Name>,
    ) -> Result<Found<'a>, &'static str> {
        let entry = own
            .clips
            .iter()
            .rfind(|it| it.with_move == with_move)
            .ok_or("add it to the `MoveClips`")?;
        let assets = self.graphs.as_ref().zip(self.clips.as_ref());
        let (graphs, clips) = assets.ok_or("add Bevy's `AnimationPlugin` to the app")?;
        let mut family = std::iter::once(fighter).chain(self.children.iter_descendants(fighter));
        let found = family.find_map(|entity| Some((entity, self.players.get(entity).ok()?)));
        let (player, graph) =
            found.ok_or("add an `AnimationPlayer` to the fighter or to a descendant")?;
        let graph = graph.and_then(|graph| graphs.get(graph));
        let graph =
            graph.ok_or("add a loaded `AnimationGraphHandle` beside its `AnimationPlayer`")?;
        let Some(AnimationNodeType::Clip(clip)) = graph.get(entry.node).map(|node| &node.node_type)
        else {
            return Err("name a node that `add_clip` has given for the player's graph");
        };
        let clip = clips.get(clip).ok_or("load the `AnimationClip` of its node")?;
        let Range { start, end } = entry.cut;
        let is_within = 0.0 <= start && start <= end && end <= clip.duration() + 0.01;
        is_within
            .then_some(Found { player, graph, entry, clip })
            .ok_or("give its cut as seconds within the clip, the earlier first")
    }
}
