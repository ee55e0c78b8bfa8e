//! Following a character whose moves the engine is not told of, by where it turns up.

use bevy::prelude::*;

use super::{Follower, LEFT_ALONE, Tick, TrackedItem};
use crate::space::{
    falls::{
        footing::Ground,
        motion::{Motion, Stride},
    },
    scene::{Hull, Scene},
};

/// A character that something slowed stands on what is this near, in metres. It covers the gap that
/// a game keeps around it.
const STANDING_GAP: f32 = 0.06;

/// One tick of such a character, in the world's units.
pub(crate) struct Whereabouts {
    pub body: Entity,
    pub position: Vec3,
    /// What the game says that its velocity is, which may be nothing at all.
    pub velocity: Vec3,
    /// The length of the tick by the game's clock.
    pub seconds: f32,
    /// The length of the frames whose `Update` has run since the last tick.
    pub frames: f32,
    pub gravity_scale: f32,
}

impl Follower<'_, '_> {
    /// Works out the move that a controller would have reported, and follows that.
    pub fn unreported<S: Scene>(&mut self, scene: &S, own: &mut TrackedItem, now: Whereabouts) {
        let Some(Tick { step, pull, .. }) = *self.tick else { return };
        let Whereabouts { body, position, velocity, mut seconds, frames, gravity_scale } = now;
        let hull = Hull::Body(body);
        let (probe, fall) = (own.probe.bypass_change_detection(), own.tracker.fall);
        let rules = own.own_rules.map_or(self.rules.shared(), |own| &own.0);
        let pull = pull.on(own.own_gravity, gravity_scale);

        let (last, claimed) = (probe.position, velocity * seconds);
        let mut moved = last.map_or(claimed, |last| position - last);
        let longest = seconds + probe.waited.min(LEFT_ALONE);
        let fastest = (velocity.length() * pull.metres).max(fall.speed()) + pull.gravity * longest;
        // What its speed cannot account for is a teleport, which leaves the move that it claims.
        if moved.length() * pull.metres > fastest * longest + rules.teleport_distance {
            moved = claimed;
        }
        probe.position.get_or_insert(position - moved);

        // A game may move it by another clock, such as the frames'. The velocity then tells the time.
        let by_velocity = pull.of(moved) / pull.of(velocity);
        let shortest = step.shorter_of(seconds);
        if by_velocity > 0.0 && (shortest / 2.0..longest + seconds).contains(&by_velocity) {
            (seconds, probe.waited) = (by_velocity, 0.0);
        } else if probe.moved_by_frames && frames > 0.0 && moved != Vec3::ZERO {
            // The shorter guess forgives no fall.
            (seconds, probe.waited) = (frames.min(seconds + probe.waited), 0.0);
        }

        let speed = if seconds > 0.0 { pull.of(moved) / seconds } else { fall.speed() };
        let path = [position - moved, position];
        let mut motion = Motion::new(pull, seconds, None, path, [fall.speed(), speed], rules);
        let held = !fall.is_airborne() || motion.was_held(rules);
        let mut stride = Stride {
            hull,
            position,
            moved: Some(moved),
            seconds,
            gravity_scale,
            climb_angle: 0.0,
            grounded_within: held.then_some(STANDING_GAP / pull.metres),
        };
        // One that stays where it is has been stopped by what it touches, or else was not moved.
        if moved == Vec3::ZERO {
            if !own.tracker.is_quiet() && seconds > 0.0 && !step.paused {
                let ground = Ground { scene, hull, body: None, rules, fall };
                ground.under_controller(&mut motion, &stride, std::iter::empty());
            }
            stride.moved = motion.support.map(|_| moved);
            // After a teleport, the next move starts from here.
            if stride.moved.is_none() && last.is_some_and(|last| last != position) {
                probe.position = Some(position);
                own.tracker.end_fall();
            }
        }
        self.controller(scene, own, &stride, |_| std::iter::empty());
    }
}
