//! What stopped or held a body: its own contacts, a joint, a spring, or the game's ground check.

use std::f32::consts::FRAC_1_SQRT_2;

use bevy::prelude::*;
use mettle_rules::{
    falls::{Fall, FallMeasure, FallRules, Footing, Hover},
    tunable::Tunable,
};

use super::motion::{Motion, Stride, Support};
use crate::space::scene::{Body, BodyKind, ColliderIn, Feeler, Hull, Scene, Touch, joined_with};

/// How many loose bodies, one on another, are looked through for what holds them up.
const TALLEST_STACK: usize = 8;
/// Below this levelness a face is a wall, which takes nothing from a controller's fall.
const WALL: f32 = 0.1;
/// A ball this small stands in for a ray, in metres.
const RAY_RADIUS: f32 = 0.01;

/// Finds the footing of one motion.
pub(super) struct Ground<'a, S: Scene> {
    pub scene: &'a S,
    pub hull: Hull<'a, S>,
    /// `None` for a controller.
    pub body: Option<Entity>,
    pub rules: &'a FallRules,
    /// The fall before this motion.
    pub fall: Fall,
}

impl<S: Scene> Ground<'_, S> {
    /// What held a dynamic body, or whatever is jointed to it, and how far it fell before that.
    pub fn under_body(&self, motion: &mut Motion, body: Entity, several_steps: bool) {
        let (scene, pull, sample) = (self.scene, motion.pull, motion.sample);
        let joined = joined_with(scene, body);
        let is_joined = |touch: &Touch| {
            let other = || scene.collider(touch.collider)?.body;
            !joined.is_empty()
                && other().is_some_and(|other| {
                    other == body || (joined.contains(&other) && self.is_loose(other))
                })
        };
        // The gaps are as before the step.
        let pushes = |body| {
            scene.contacts(body).filter_map(move |contact| {
                let (collider, normal, (place, apart)) =
                    (contact.other, contact.normal, contact.push?);
                Some(Touch { collider, normal, place, gap: apart / -normal.dot(pull.down) })
            })
        };
        let loose = joined.iter().copied().filter(|&other| self.is_loose(other));
        let outer = std::iter::once(body).chain(loose).flat_map(pushes);
        let mut touch = Touch::most_level(outer.filter(|touch| !is_joined(touch)), pull.down);

        // With several steps in a tick, the contacts are not from its start, and a bounce may have left none.
        let slowed = 0.0 < sample.speed_before && sample.speed_after < sample.speed_before;
        if several_steps && self.fall.is_airborne() && slowed {
            let known = touch.filter(|touch| motion.is_ground(touch, self.rules));
            touch = self.retrace(motion, known).or(touch);
        }
        match touch {
            Some(touch) => self.touching(motion, touch, motion.is_ground(&touch, self.rules)),
            // Its own boat is no ground, but it can come to rest on one that floats.
            None if !joined.is_empty() => {
                if let Some(touch) = Touch::most_level(pushes(body), pull.down) {
                    self.touching(motion, touch, false);
                }
            }
            None => {}
        }
        if motion.to_ground.is_none() {
            joined.iter().for_each(|&vehicle| self.on_vehicle(motion, vehicle));
        }
    }

    /// A kinematic body is the ground of one who is jointed to it and moves with it, and of no one
    /// who only hangs from it.
    fn on_vehicle(&self, motion: &mut Motion, vehicle: Entity) {
        let states = self.scene.body(vehicle).zip(self.body.and_then(|own| self.scene.body(own)));
        let Some((state, own)) = states.filter(|(it, _)| it.kind == BodyKind::Kinematic) else {
            return;
        };
        let (place, sample) = (own.position, &mut motion.sample);
        let velocity = state.velocity_at(place);
        let (sinking, step) =
            (motion.pull.of(velocity), self.rules.speed_slack * sample.gravity * sample.seconds);
        let keeps_up =
            [sample.speed_before, sample.speed_after].iter().all(|it| (it - sinking).abs() <= step);
        if keeps_up || (!self.fall.is_airborne() && sample.speed_after < sample.speed_before) {
            (sample.ground_speed, motion.to_ground) = (sinking, Some(sample.descent));
            let (body, normal) = (Some(vehicle), -motion.pull.down);
            motion.support = Some(Support { collider: vehicle, body, normal, place, velocity });
        }
    }

    /// Lowers the hull, with the loose bodies that are jointed to it, onto anything else or `only` that.
    fn lower(
        &self,
        feeler: Feeler,
        shift: Vec3,
        down: Vec3,
        reach: f32,
        only: Option<Entity>,
    ) -> Option<Touch> {
        let scene = self.scene;
        let mut limbs = self.body.map_or_else(Vec::new, |body| joined_with(scene, body));
        limbs.retain(|&limb| self.is_loose(limb));
        let is_own = |body| Some(body) == self.body || limbs.contains(&body);
        let counts = |other: &ColliderIn<S>| {
            only.is_none_or(|only| only == other.entity) && !other.body.is_some_and(is_own)
        };
        // One ball serves the whole body.
        let lowered = limbs.iter().filter(|_| !matches!(feeler, Feeler::Ball { .. }));
        let hulls = std::iter::once(self.hull).chain(lowered.map(|&limb| Hull::Body(limb)));
        let touches =
            hulls.filter_map(|hull| hull.lower(scene, feeler, shift, (down, reach), counts));
        touches.min_by(|a, b| a.gap.total_cmp(&b.gap))
    }

    /// Lowers the body again from the height at which it began the tick, onto `known` ground or any.
    fn retrace(&self, motion: &Motion, known: Option<Touch>) -> Option<Touch> {
        let (sample, down) = (&motion.sample, motion.pull.down);
        let free_fall = (sample.speed_before + sample.gravity * sample.seconds) * sample.seconds;
        // It may have begun the tick already sunk into ground that is itself a body.
        let lift = if known.is_some() { free_fall } else { 0.0 };
        let shift = -down * (sample.descent + lift) / motion.pull.metres;
        let (reach, only) = (lift + 2.0 * free_fall, known.map(|known| known.collider));
        let touch = self.lower(Feeler::Shapes, shift, down, reach, only)?;
        Some(Touch { gap: touch.gap - lift, ..touch })
    }

    /// What a controller ran into or stands on. An engine calls it grounded on a wall that leans a
    /// little, and a few centimetres early, so that is only the hint to look.
    pub fn under_controller(
        &self,
        motion: &mut Motion,
        stride: &Stride<S>,
        collisions: impl Iterator<Item = Touch>,
    ) {
        let (down, steepest) = (motion.pull.down, self.steepest(stride));
        let mut touch = Touch::most_level(collisions, down);
        if let Some(near) = stride.grounded_within.map(|units| units * motion.pull.metres)
            && !touch.is_some_and(|touch| touch.is_ground(down, steepest))
        {
            let below = self.lower(Feeler::Shapes, Vec3::ZERO, down, near / WALL, None);
            let below = below.filter(|below| below.gap * below.levelness(down) <= near);
            let below =
                below.map(|below| Touch { gap: motion.sample.descent + below.gap, ..below });
            touch = Touch::most_level(touch.into_iter().chain(below), down);
        }
        if let Some(touch) = touch.filter(|touch| touch.levelness(down) > WALL) {
            self.touching(motion, touch, touch.is_ground(down, steepest));
        }
    }

    /// In degrees.
    pub fn steepest(&self, stride: &Stride<S>) -> f32 {
        self.rules.ground_angle.max(stride.climb_angle.min(89.0))
    }

    /// A floating body has landed once it is down to its resting height, or the spring begins to
    /// slow it. It is charged as if it had gone on falling to that height.
    pub fn under_hover(&self, motion: &mut Motion, mut hover: Hover) {
        // It may be measured before it is checked.
        if !hover.is_sensible() {
            hover.repair();
        }
        // The spring acts between steps too, so the slowing counts from the end of the last one.
        let mut caught = *motion;
        let speed = self.fall.speed().max(motion.sample.speed_before);
        (caught.sample.speed_before, caught.pull.share) = (speed, 1.0);
        let slowed = caught.was_held(self.rules) && (speed > 0.0 || !self.fall.is_airborne());

        // A spring can stand on a platform that the body would pass through, but need not.
        let radius = hover.radius.max(RAY_RADIUS);
        let (ball, down) = (Feeler::Ball { radius, ghosts: slowed }, motion.pull.down);
        let reach = hover.height + hover.catch_distance;
        let ground = self.lower(ball, Vec3::ZERO, down, reach, None);
        let Some(ground) = ground.filter(|touch| motion.is_ground(touch, self.rules)) else {
            return;
        };
        let above_rest = ground.gap + radius - hover.height;
        if slowed || above_rest <= 0.0 {
            caught.sample.speed_before = motion.pull.speed_after(speed, above_rest);
            self.touching(
                &mut caught,
                Touch { gap: motion.sample.descent + above_rest, ..ground },
                true,
            );
            *motion = caught;
        }
    }

    /// Makes a landing of a motion in which something other than a contact stopped the fall just
    /// above ground no steeper than `steepest` degrees. Returns the metres left under the body.
    pub fn near_a_stop(&self, motion: &mut Motion, steepest: f32) -> Option<f32> {
        let (pull, near) = (motion.pull, self.rules.ground_check_distance);
        // From a little above where it began the tick, in case it had sunk in by then.
        let lift = near.min(self.fall.height(FallMeasure::FromApex));
        let shift = -motion.displacement - pull.down * lift / pull.metres;
        let reach = lift + near + motion.sample.descent.max(0.0);
        let ground = [Feeler::Plumb, Feeler::Shapes].into_iter().find_map(|feeler| {
            let touch = self.lower(feeler, shift, pull.down, reach, None)?;
            touch.is_ground(pull.down, steepest).then_some(Touch { gap: touch.gap - lift, ..touch })
        })?;
        motion.sample.speed_before = pull.speed_after(self.fall.speed(), ground.gap);
        self.touching(motion, ground, true);
        Some(ground.gap - motion.sample.descent)
    }

    fn is_loose(&self, body: Entity) -> bool {
        self.scene.body(body).is_some_and(Body::is_dynamic)
    }

    fn touching(&self, motion: &mut Motion, touch: Touch, is_ground: bool) {
        let Some(ground) = self.scene.collider(touch.collider) else { return };
        let body = ground.body.and_then(|body| self.scene.body(body));
        motion.support = Some(Support {
            collider: ground.entity,
            body: ground.body,
            normal: touch.normal,
            place: touch.place,
            velocity: body.map_or(Vec3::ZERO, |body| body.velocity_at(touch.place)),
        });
        motion.sample.footing = Footing::Glancing;
        motion.sample.ground_speed = self.sinking_speed(ground.body, touch.place, motion);
        // Ground that sinks takes the body along, all through the step.
        let sunk = (motion.sample.ground_speed * motion.sample.seconds).min(motion.sample.descent);
        motion.to_ground =
            is_ground.then_some(if sunk > 0.0 { touch.gap.max(sunk) } else { touch.gap });
    }

    /// A crate gives way for a step under an impact, but can sink no faster than what it rests on.
    fn sinking_speed(&self, mut body: Option<Entity>, place: Vec3, motion: &Motion) -> f32 {
        let (scene, pull, mut slowest) = (self.scene, motion.pull, f32::INFINITY);
        for _ in 0..TALLEST_STACK {
            let state = body.and_then(|body| scene.body(body));
            slowest = slowest.min(state.map_or(0.0, |state| pull.of(state.velocity_at(place))));
            let loose = body.filter(|&body| slowest > 0.0 && self.is_loose(body));
            let Some(support) = loose.and_then(|body| {
                scene.contacts(body).find(|contact| -contact.normal.dot(pull.down) > FRAC_1_SQRT_2)
            }) else {
                break;
            };
            body = scene.collider(support.other).and_then(|other| other.body);
        }
        slowest
    }
}
