//! Missiles in flight. They fly level, since those who shoot allow for the drop.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Field;
use crate::{base::Name, combat::AttackOptions};

/// How far back along its flight a missile is said to come from, in metres.
const AFAR: f32 = 100.0;

pub(super) struct Shot {
    shooter: usize,
    options: AttackOptions,
    /// Without one, it meets its shooter's target in the tick after it was loosed.
    flight: Option<Flight>,
}

struct Flight {
    place: Vec2,
    /// Of length 1.
    way: Vec2,
    /// In m/s.
    speed: f32,
    /// The metres that are left of its range.
    left: f32,
    /// Those who have dodged it.
    passed: Vec<usize>,
}

impl Field<'_> {
    pub(super) fn loose(
        &mut self,
        shooter: usize,
        name: Name,
        options: &AttackOptions,
        toward: Option<Vec3>,
    ) {
        let Some((kind, options)) = self.all[shooter].loose(name, options) else { return };
        let flight = self.spots.get(shooter).filter(|_| self.is_afoot(shooter)).map(|spot| {
            let level = toward.map_or(spot.facing, |toward| toward.xz());
            let (way, speed) = (level.normalize_or(spot.facing), kind.speed * level.length());
            Flight { place: spot.place, way, speed, left: kind.range, passed: Vec::new() }
        });
        self.shots.push(Shot { shooter, options, flight });
    }

    pub(super) fn fly_shots(&mut self) {
        let mut shots = std::mem::take(&mut self.shots);
        shots.retain_mut(|Shot { shooter, options, flight }| match flight {
            Some(flight) => self.fly(*shooter, options, flight),
            None => {
                let target = self.target_of(*shooter);
                self.attack(*shooter, target, *options, None);
                false
            }
        });
        self.shots = shots;
    }

    /// Says whether it flies on, and could still meet anyone.
    fn fly(&mut self, shooter: usize, options: &AttackOptions, flight: &mut Flight) -> bool {
        let step = (flight.speed * self.tick.as_secs_f32()).min(flight.left);
        while let Some(target) = self.first_on_way(shooter, flight, step) {
            let from = flight.place - flight.way * AFAR;
            if self.attack(shooter, target, *options, Some(from)) {
                return false;
            }
            flight.passed.push(target);
        }
        flight.place += flight.way * step;
        flight.left -= step;
        let is_ahead =
            |other: usize| (self.spots[other].place - flight.place).dot(flight.way) > 0.0;
        flight.left > 0.0 && step > 0.0 && self.exposed_to(shooter).any(is_ahead)
    }

    fn first_on_way(&self, shooter: usize, flight: &Flight, step: f32) -> Option<usize> {
        let met =
            self.exposed_to(shooter).filter(|it| !flight.passed.contains(it)).filter_map(|other| {
                let (offset, radius) =
                    (self.spots[other].place - flight.place, self.spots[other].radius);
                let (along, aside) = (offset.dot(flight.way), offset.perp_dot(flight.way));
                let depth = Some(radius * radius - aside * aside).filter(|&it| it >= 0.0)?.sqrt();
                (along + depth >= 0.0 && along - depth <= step).then_some((along - depth, other))
            });
        met.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| other)
    }
}
