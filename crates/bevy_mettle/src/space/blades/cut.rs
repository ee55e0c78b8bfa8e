//! The poses that a move's blades have been seen in, and which part of their way is in its active phase.

use bevy::{ecs::entity::MapEntities, prelude::*};
use mettle_rules::{anatomy::Limb, plumbing::Timeline};
use serde::{Deserialize, Serialize};

use super::screw::Screw;
use crate::base::derives::start_afresh;

/// The most poses that wait to be swept. Only a game with thousands of frames a tick has more.
const MOST_MARKS: usize = 256;

/// A fighter's moves that are aimed by blades or by the game. The end of one may still wait to be
/// swept when the next begins.
#[derive(
    Component, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize, Deref, DerefMut,
)]
#[reflect(opaque, Component, Clone, Debug, Default, Serialize, Deserialize)]
#[component(storage = "SparseSet", clone_behavior = Custom(start_afresh))]
#[type_path = "bevy_mettle"]
pub(crate) struct Cuts(#[entities] pub Vec<Cut>);

/// Where a cut's poses come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Posing {
    /// Nothing but combat ticks has moved its blades so far.
    #[default]
    Ticks,
    /// The game moves them in its frames.
    Frames,
    /// They are read off a clip, at the move's own time.
    Clip,
    /// It has no blades, and the game tells its hits.
    Game,
}

/// One move. Its moments are in seconds on its own clock.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, MapEntities)]
#[serde(default)]
pub(crate) struct Cut {
    /// As it was when it became active.
    pub timeline: Timeline,
    #[entities]
    pub blades: Vec<Entity>,
    /// The arm that each blade strikes for, if both arms have blades.
    pub arms: Vec<Option<Limb>>,
    /// What its fighter held when the blades were looked for.
    #[entities]
    pub held: Vec<Entity>,
    #[entities]
    pub struck: Vec<Hit>,
    pub posing: Posing,
    /// The moment of this tick.
    pub clock: f32,
    /// When it became active, once it has.
    pub from: Option<f32>,
    /// When that ended, once it has.
    pub until: Option<f32>,
    /// The last tick in which its move was active.
    pub heard: f32,
    /// The share of its active phase that has passed.
    pub share: f32,
    /// The share up to which its clip has been read.
    pub traced: f32,
    pub marks: Vec<Mark>,
    /// How many of the first marks have been swept up to; 0 until the start has been found.
    pub swept: usize,
    pub has_moved: bool,
    /// Whether a tick has seen a blade move about its wielder.
    pub has_turned: bool,
    pub has_rebounded: bool,
    /// Whether all of it has been swept.
    pub is_done: bool,
}

/// A target, and the arm that has struck it; `None` for all that strike in the move.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, MapEntities)]
pub(crate) struct Hit {
    #[entities]
    pub target: Entity,
    pub arm: Option<Limb>,
}

/// The world poses of a fighter and of its blades at one moment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Mark {
    pub at: f32,
    pub wielder: Transform,
    pub blades: Vec<Transform>,
}

impl Cut {
    /// Adds a pose. A fighter who has come farther than `stride` was teleported, and takes its earlier poses along.
    /// So does one who has been mirrored.
    pub fn mark(&mut self, mark: Mark, stride: f32) {
        let last = self.marks.last().map(|last| last.wielder);
        let has_jumped = |last: &Transform| {
            last.translation.distance(mark.wielder.translation) > stride
                || is_flip(*last, mark.wielder)
        };
        if let Some(last) = last.filter(has_jumped) {
            for earlier in &mut self.marks {
                let poses = earlier.blades.iter_mut().chain([&mut earlier.wielder]);
                poses.for_each(|pose| carry(pose, last, mark.wielder));
            }
        }
        if self.marks.len() >= MOST_MARKS {
            self.marks.pop();
        }
        self.marks.push(mark);
    }

    /// Adds a pose that the blades were seen in. If no time has passed, they were put there, and have swept nothing.
    pub fn observe(&mut self, mark: Mark, stride: f32) {
        let Some(last) = self.marks.last().filter(|last| mark.at <= last.at).cloned() else {
            return self.mark(mark, stride);
        };
        for earlier in self.marks.iter_mut().filter(|_| last.blades != mark.blades) {
            carry(&mut earlier.wielder, last.wielder, mark.wielder);
            for (pose, (&old, &new)) in
                earlier.blades.iter_mut().zip(last.blades.iter().zip(&mark.blades))
            {
                carry(pose, old, new);
            }
        }
    }

    pub(super) fn has_struck(&self, Hit { target, arm }: Hit) -> bool {
        let is_same_arm =
            |earlier: &Hit| earlier.arm.zip(arm).is_none_or(|(one, other)| one == other);
        self.struck.iter().any(|earlier| earlier.target == target && is_same_arm(earlier))
    }

    /// Whether it may strike this with no more than `most` targets in all.
    pub(super) fn has_room_for(&self, hit: Hit, most: usize) -> bool {
        let firsts = self.struck.iter().enumerate().filter(|&(index, it)| {
            it.target != hit.target
                && self.struck[..index].iter().all(|earlier| earlier.target != it.target)
        });
        !self.has_struck(hit) && (self.struck.len() < most || firsts.count() < most)
    }

    /// Has it go by other blades from now on, each with its arm.
    pub fn rearm(&mut self, blades: Vec<(Entity, Option<Limb>)>) {
        let has_blade = |&limb: &Limb| blades.iter().any(|(_, arm)| *arm == Some(limb));
        let are_apart = Limb::ALL.iter().filter(|limb| has_blade(limb)).count() > 1;
        self.arms = Vec::from_iter(blades.iter().filter(|_| are_apart).map(|(_, arm)| *arm));
        let blades = Vec::from_iter(blades.into_iter().map(|(blade, _)| blade));
        if self.blades != blades {
            self.blades = blades;
            self.marks.clear();
            self.swept = 0;
        }
    }

    /// Forgets all but the poses that the next ones are reckoned from.
    pub(super) fn tidy(&mut self) {
        let past = if self.from.is_some() { self.swept } else { self.marks.len() };
        let kept = if self.from.is_some() { 2 } else { 4 };
        let dropped = past.saturating_sub(kept).min(self.marks.len());
        self.marks.drain(..dropped);
        self.swept = self.swept.saturating_sub(dropped);
    }

    /// Fits its marks to its active phase, and gives the first from which it has yet to be swept.
    /// `tips` are those of its blades.
    pub(super) fn advance(&mut self, tips: &[Vec3]) -> Option<usize> {
        let (from, marks) = (self.from?, &mut self.marks);
        if self.posing == Posing::Clip {
            self.is_done = self.traced >= 1.0;
        } else {
            if self.swept == 0 {
                let first = marks.iter().position(|mark| mark.at > from)?;
                if first > 0 {
                    // A move's very first pose is the one that it snaps out of.
                    let before = marks.get(first.wrapping_sub(2)).filter(|_| first > 2);
                    let start = reckon(before, &marks[first - 1], &marks[first], from, tips);
                    let start =
                        start.unwrap_or_else(|| Mark { at: from, ..marks[first - 1].clone() });
                    marks.splice(..first, [start]);
                }
            }
            let end = self
                .until
                .and_then(|until| Some((until, marks.iter().position(|it| it.at > until)?)));
            if let Some((until, next)) = end {
                let before = marks.get(next.wrapping_sub(2));
                let end = before
                    .and_then(|_| reckon(before, &marks[next - 1], &marks[next], until, tips));
                marks.truncate(next + 1);
                end.into_iter().for_each(|end| marks[next] = end);
                self.is_done = true;
            }
        }
        let start = std::mem::replace(&mut self.swept, marks.len()).saturating_sub(1);
        (start < marks.len()).then_some(start)
    }
}

fn is_flip(old: Transform, new: Transform) -> bool {
    old.scale.element_product() * new.scale.element_product() < 0.0
}

/// Moves a `pose` along with something that jumps from `old` to `new`.
fn carry(pose: &mut Transform, old: Transform, new: Transform) {
    if is_flip(old, new) {
        let mirror = new.compute_affine() * old.compute_affine().inverse();
        *pose = GlobalTransform::from(mirror * pose.compute_affine()).compute_transform();
        return;
    }
    let turn = new.rotation * old.rotation.inverse();
    pose.translation = new.translation + turn * (pose.translation - old.translation);
    pose.rotation = (turn * pose.rotation).normalize();
}

/// Where blades were when a phase ended, which was between the poses `last` and `next`. They are taken
/// to have kept the speed that they had since `before`, and to have stopped at `next` if that was on their way.
fn reckon(before: Option<&Mark>, last: &Mark, next: &Mark, at: f32, tips: &[Vec3]) -> Option<Mark> {
    let before = before.filter(|before| before.at < last.at)?;
    let share = (at - last.at) / (last.at - before.at);
    let poses = before.blades.iter().zip(&last.blades).zip(&next.blades).zip(tips);
    let blades = poses.map(|(((&before, &last), &next), &tip)| {
        let (so_far, onward) = (Screw::new(before, last), Screw::new(last, next));
        if so_far.heading(tip, 1.0).dot(onward.heading(tip, 0.0)) < 0.0 {
            return so_far.at(1.0 + share.min(1.0));
        }
        let [went, left] = [so_far, onward].map(|screw| screw.travel([tip; 2]));
        onward.at((went * share / left.max(f32::MIN_POSITIVE)).min(1.0))
    });
    Some(Mark { at, wielder: next.wielder, blades: blades.collect() })
}
