//! Open, level ground, on which fighters are upright capsules. Lengths are in metres.

use std::time::Duration;

use glam::Vec2;

use super::Field;
use crate::{
    base::Slot,
    combat::{Gait, Readiness, bearing},
};

/// How many of a side stand abreast at the start.
const ROW: usize = 10;
/// The room between them.
const START_ROOM: f32 = 1.0;

/// One fighter's body.
#[derive(Clone)]
pub(super) struct Spot {
    pub place: Vec2,
    /// Of length 1.
    pub facing: Vec2,
    pub radius: f32,
    /// How high its middle is.
    pub middle: f32,
    /// What its body adds to its reach.
    pub front: f32,
    pub gait: Gait,
    /// Those whom the active phase of its last move has struck.
    pub struck: Vec<usize>,
}

impl Spot {
    /// From its middle to the nearest point of another.
    pub fn gap_to(&self, other: &Self) -> f32 {
        let past_the_trunk =
            ((self.middle - other.middle).abs() - (other.middle - other.radius)).max(0.0);
        ((other.place - self.place).extend(past_the_trunk).length() - other.radius).max(0.0)
    }

    /// The angle between its front and the way to a `place`, in degrees.
    pub fn bearing_of(&self, place: Vec2) -> f32 {
        bearing(self.facing, place - self.place)
    }

    /// The gap to the nearest point of another that is within an `arc` in front, if any is.
    pub fn gap_within(&self, other: &Self, arc: f32) -> Option<f32> {
        let outside = (self.bearing_of(other.place) - arc / 2.0).to_radians();
        let distance = self.place.distance(other.place);
        if outside <= 0.0 || distance <= other.radius {
            return Some(self.gap_to(other));
        }
        // Along the edge of the arc.
        let (sine, cosine) = libm::sincosf(outside);
        let depth = other.radius * other.radius - distance * sine * distance * sine;
        (cosine > 0.0 && depth >= 0.0)
            .then(|| (distance * cosine - depth.sqrt()).max(self.gap_to(other)))
    }
}

impl Field<'_> {
    /// Stands the two sides in rows that face each other.
    pub(super) fn line_up(&mut self) {
        let rules = &self.rules.real_time.tactics;
        for (side, way) in self.sides.iter().zip([1.0, -1.0]) {
            let own = &self.all[side.clone()];
            let widest = own.iter().map(|one| rules.radius(one.spec.body.size)).fold(0.0, f32::max);
            let (step, abreast) = (2.0 * widest + START_ROOM, own.len().min(ROW) as f32);
            self.spots.extend(own.iter().enumerate().map(|(index, one)| {
                let across = ((index % ROW) as f32 - (abreast - 1.0) / 2.0) * step;
                let back = rules.simulated_distance / 2.0 + (index / ROW) as f32 * step;
                let radius = rules.radius(one.spec.body.size);
                Spot {
                    place: Vec2::new(across, back * way),
                    facing: Vec2::NEG_Y * way,
                    radius,
                    middle: (one.spec.body.size as f32 / 200.0).max(radius),
                    front: if one.sheet.body.has_slot(Slot::RIGHT_HAND) { 0.0 } else { radius },
                    gait: Gait::default(),
                    struck: Vec::new(),
                }
            }));
        }
        for fighter in 0..self.all.len() {
            if self.all[fighter].mind.is_some() {
                self.targets[fighter] =
                    self.nearest_enemy(fighter).unwrap_or(self.targets[fighter]);
            }
        }
    }

    pub(super) fn nearest_enemy(&self, fighter: usize) -> Option<usize> {
        let distance =
            |&other: &usize| self.spots[fighter].place.distance_squared(self.spots[other].place);
        self.enemies_of(fighter).min_by_key(|other| distance(other).to_bits())
    }

    /// Whether a fighter has a place of its own, from which its moves have to reach.
    pub(super) fn is_afoot(&self, fighter: usize) -> bool {
        self.all[fighter].mind.is_some()
    }

    /// Moves and turns everyone who has tactics for a `time`, and parts those who overlap.
    pub(super) fn walk(&mut self, time: Duration) {
        if self.spots.is_empty() {
            return;
        }
        let (rules, seconds) = (&self.rules.real_time.tactics, time.as_secs_f32());
        for (spot, one) in
            self.spots.iter_mut().zip(&self.all).filter(|(_, one)| one.mind.is_some())
        {
            let mut velocity =
                spot.gait.slide(seconds, rules) + Gait::travel(one.timeline.as_ref());
            let turned = spot.gait.turned(spot.facing, seconds, rules);
            let is_still = turned.is_none() && spot.gait.walk == Vec2::ZERO;
            if !is_still && one.sighting(0.0).standing.readiness() == Readiness::Ready {
                velocity += spot.gait.walk;
                spot.facing = turned.unwrap_or(spot.facing);
            }
            spot.place += velocity * seconds;
        }
        for one in (0..self.spots.len()).filter(|&it| self.standing[it]) {
            for other in (0..one).filter(|&it| self.standing[it]) {
                if let Ok([one, other]) = self.spots.get_disjoint_mut([one, other]) {
                    part(one, other);
                }
            }
        }
    }

    /// Puts one who has no tactics in reach of its target, and turns it to that.
    pub(super) fn keep_in_reach(&mut self, fighter: usize) {
        let target = self.target_of(fighter);
        let Ok([own, its]) = self.spots.get_disjoint_mut([fighter, target]) else { return };
        let timeline = self.all[fighter].timeline.as_ref();
        let reach = timeline.map_or(0.0, |timeline| timeline.reach_and_arc().0) + own.front;
        let distance =
            (reach * self.rules.real_time.tactics.easy_reach).max(own.radius) + its.radius;
        own.facing = (its.place - own.place).normalize_or(own.facing);
        own.place = its.place - own.facing * distance;
    }
}

/// Each gives way by the other's share of their mass.
fn part(one: &mut Spot, other: &mut Spot) {
    let (offset, room) = (other.place - one.place, one.radius + other.radius);
    if offset.length_squared() < room * room {
        let [own, its] = [&*one, &*other].map(|spot| spot.radius * spot.radius * spot.middle);
        let apart = offset.normalize_or(Vec2::X) * (room - offset.length()) / (own + its);
        one.place -= apart * its;
        other.place += apart * own;
    }
}
