//! Reading the poses of blades off a clip, at the move's own time. No frame has a say in them.

use bevy::{
    animation::{
        AnimatedBy, AnimationTargetId, VariableCurve, animated_field,
        animation_curves::{AnimatableProperty, EvaluatorId},
    },
    prelude::*,
};
use smallvec::SmallVec;

use super::{Found, MoveClips, Rigs};
use crate::{
    base::{Places, RealTimeCopy, Warnings},
    space::blades::{Cuts, Mark, Peers, Posing},
};

/// A clip is read at least once in so many of its seconds.
const CLIP_STEP: f32 = 1.0 / 60.0;
const MOST_STEPS: f32 = 64.0;
const DEEPEST_RIG: usize = 256;

type Bones<'w, 's> = Query<
    'w,
    's,
    (
        &'static Transform,
        Option<&'static ChildOf>,
        Option<(&'static AnimationTargetId, &'static AnimatedBy)>,
    ),
>;

/// A blade, or one of its ancestors.
struct Link<'a> {
    /// As it is now, for what the clip leaves alone.
    pose: Transform,
    /// Of its translation, its rotation and its scale.
    curves: [Option<&'a VariableCurve>; 3],
    /// Whether only another clip of the graph moves it.
    is_anothers: bool,
}

impl Link<'_> {
    fn at(&self, seconds: f32) -> Transform {
        fn read<T: 'static>(curve: Option<&VariableCurve>, seconds: f32) -> Option<T> {
            curve?.0.sample_clamped(seconds).downcast().ok().map(|value| *value)
        }
        Transform {
            translation: read(self.curves[0], seconds).unwrap_or(self.pose.translation),
            rotation: read(self.curves[1], seconds).unwrap_or(self.pose.rotation),
            scale: read(self.curves[2], seconds).unwrap_or(self.pose.scale),
        }
    }
}

pub(super) fn trace_cuts(
    mut fighters: Query<(Entity, &MoveClips, &mut Cuts)>,
    (rigs, bones, players): (Rigs, Bones, Query<&AnimationPlayer>),
    (time, rules, places): (Option<Res<Time>>, Res<RealTimeCopy>, Places),
    (peers, warnings): (Option<Res<Peers>>, Warnings),
) {
    let (translation, rotation, scale) = (
        animated_field!(Transform::translation),
        animated_field!(Transform::rotation),
        animated_field!(Transform::scale),
    );
    let fields = [translation.evaluator_id(), rotation.evaluator_id(), scale.evaluator_id()];
    let stride = rules.teleport_speed * time.map_or(0.0, |time| time.delta_secs());
    for (fighter, own, mut cuts) in &mut fighters {
        for cut in cuts.iter_mut().filter(|cut| cut.posing != Posing::Game) {
            // A wind-up is looked into at its start, and then left alone.
            if cut.posing == Posing::Clip && (cut.from.is_none() || cut.is_done) {
                continue;
            }
            let Ok(found) = rigs.find(fighter, own, cut.timeline.options().with_move) else {
                cut.posing = if cut.posing == Posing::Clip { Posing::Ticks } else { cut.posing };
                continue;
            };
            let others = players.get(found.player).ok().filter(|_| peers.is_some());
            let chain = |&blade: &Entity| chain(blade, &found, &fields, &bones, (&rigs, others));
            let chains = SmallVec::<[_; 2]>::from_iter(cut.blades.iter().map(chain));
            let moves_any =
                chains.iter().flatten().any(|link| link.curves.iter().any(Option::is_some));
            if chains.iter().flatten().any(|link| link.is_anothers) {
                let advice =
                    "have the move's clip pose every bone between the fighter and its blade";
                let text = format_args!(
                    "its hits depend on the frame rate, since another clip moves its Blade too: {advice}"
                );
                warnings.once(fighter, "frames", text);
            }
            match (cut.posing == Posing::Clip, moves_any) {
                (false, true) if cut.swept == 0 => {
                    cut.posing = Posing::Clip;
                    cut.marks.clear();
                }
                (true, true) => {}
                (true, false) => cut.posing = Posing::Ticks,
                (false, _) => {}
            }
            let wielder =
                places.pose(fighter).filter(|_| cut.posing == Posing::Clip && cut.from.is_some());
            let Some(wielder) = wielder.map(|pose| pose.compute_transform()) else { continue };
            let [from, to] = [cut.traced, cut.share]
                .map(|it| found.entry.cut.start.lerp(found.entry.cut.end, it));
            let steps = ((to - from) / CLIP_STEP).ceil().clamp(1.0, MOST_STEPS);
            for step in u8::from(!cut.marks.is_empty())..=steps as u8 {
                let seconds = from.lerp(to, f32::from(step) / steps);
                let pose = |chain: &Vec<Link>| {
                    let drawn = chain
                        .iter()
                        .rfold(GlobalTransform::IDENTITY, |above, link| above * link.at(seconds));
                    places.frame(fighter).pose(drawn).compute_transform()
                };
                let blades = Vec::from_iter(chains.iter().map(pose));
                if wielder.is_finite() && blades.iter().all(Transform::is_finite) {
                    cut.mark(
                        Mark { at: cut.clock, wielder, blades },
                        stride * places.frame(fighter).units,
                    );
                }
            }
            // The last tick's travel has yet to move the fighter, so one more tick follows.
            let travels = cut.timeline.way().is_some_and(|way| way.travel != 0.0);
            let is_owed = travels && cut.traced < 1.0_f32.next_down();
            cut.traced = if is_owed { cut.share.min(1.0_f32.next_down()) } else { cut.share };
        }
    }
}

/// A blade and all its ancestors. With a `player`, it notes what that one's other clips move.
fn chain<'a>(
    blade: Entity,
    found: &Found<'a>,
    fields: &[EvaluatorId; 3],
    bones: &Bones,
    (rigs, player): (&Rigs, Option<&AnimationPlayer>),
) -> Vec<Link<'a>> {
    let mask = found.graph.get(found.entry.node).map_or(0, |node| node.mask);
    let lineage = std::iter::successors(bones.get(blade).ok(), |(_, parent, _)| {
        bones.get(parent.as_ref()?.parent()).ok()
    });
    let links = lineage.take(DEEPEST_RIG).map(|(&pose, _, target)| {
        let target = target.filter(|(_, by)| by.0 == found.player).map(|(&id, _)| id);
        let is_masked = |id: &AnimationTargetId| {
            found.graph.mask_groups.get(id).is_some_and(|groups| groups & mask != 0)
        };
        let own =
            target.filter(|id| !is_masked(id)).and_then(|id| found.clip.curves_for_target(id));
        let curves =
            fields.each_ref().map(|field| own?.iter().find(|it| it.0.evaluator_id() == *field));
        let is_anothers = player.zip(target).is_some_and(|(player, id)| {
            let clips = player.playing_animations().filter_map(|(&node, _)| {
                match &found.graph.get(node)?.node_type {
                    AnimationNodeType::Clip(clip) => {
                        rigs.clips.as_ref()?.get(clip)?.curves_for_target(id)
                    }
                    _ => None,
                }
            });
            let is_left = |curve: &VariableCurve| {
                fields
                    .iter()
                    .zip(curves)
                    .any(|(field, own)| own.is_none() && curve.0.evaluator_id() == *field)
            };
            clips.flatten().any(is_left)
        });
        Link { pose, curves, is_anothers }
    });
    links.collect()
}
