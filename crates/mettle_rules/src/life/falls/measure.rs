//! Following one body's fall, a step of physics at a time. Everything here is along gravity, with
//! down positive.

use super::{FallMeasure, FallRules};
use crate::base::{amount, derives::*};

/// What a body touched in a step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Footing {
    /// Nothing.
    #[default]
    Air,
    /// Something that is no ground: a steep face, or a body that is falling too.
    Glancing,
    /// Ground that holds it.
    Ground,
}

/// One step of a body's motion.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FallSample {
    /// The length of the step, in seconds.
    pub seconds: f32,
    /// The world's gravity, in m/s². At 0 nothing falls.
    pub gravity: f32,
    /// How far physics moved the body down, in metres; on [`Footing::Ground`], as far as touchdown.
    pub descent: f32,
    /// The body's downward speed before the step, in m/s.
    pub speed_before: f32,
    /// The body's downward speed after the step, in m/s.
    pub speed_after: f32,
    /// What it touched.
    pub footing: Footing,
    /// The downward speed of what it touched, after the step, in m/s.
    pub ground_speed: f32,
    /// How fast a slope falls away under the body as that moves across it, in m/s.
    pub slope_speed: f32,
}

/// The end of a fall.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Touchdown {
    /// The height by the rules' measure, in metres.
    pub height: f32,
    /// The plain drop from the apex, in metres.
    pub drop: f32,
    /// The speed toward the ground, in m/s.
    pub speed: f32,
}

/// A fall so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(Reflect), reflect(Default), type_path = "bevy_mettle")]
#[serde(default)]
pub struct Fall {
    airborne: bool,
    below_apex: f32,
    below_take_off: f32,
    /// The part of the drop that the body still carries as speed.
    carried: f32,
    /// The part that impacts took off on the way, to be charged at the end.
    banked: f32,
    /// Sets the slack, so that one short frame among long ones forgives nothing.
    longest_step: f32,
    speed: f32,
    /// How far sinking ground has taken the body down, as much as its speed is worth.
    ridden: f32,
    /// The drop since the body was last slower than the safe speed.
    #[cfg_attr(feature = "bevy", reflect(default))]
    rushed: f32,
}

impl Fall {
    /// Whether the body was off the ground in the last step.
    pub fn is_airborne(&self) -> bool {
        self.airborne
    }

    /// The downward speed after the last step, in m/s.
    #[inline]
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// The height that landing now would be charged, in metres.
    pub fn height(&self, measure: FallMeasure) -> f32 {
        amount(match measure {
            FallMeasure::Impact => {
                (self.carried.max(self.rushed) + self.banked).min(self.below_apex + self.ridden)
            }
            FallMeasure::FromApex => self.below_apex,
            FallMeasure::FromTakeOff => self.below_take_off,
        })
    }

    /// Whether a body that now moves down at `speed` m/s has lost more since the last step than
    /// `gravity`, in m/s², could account for.
    pub fn is_checked(&self, speed: f32, gravity: f32, rules: &FallRules) -> bool {
        self.airborne && self.speed > 0.0 && speed < self.speed - self.slack(gravity, rules)
    }

    fn slack(&self, gravity: f32, rules: &FallRules) -> f32 {
        rules.speed_slack * gravity * self.longest_step
    }

    /// Forgets the fall so far. If the body is still in the air, a new one starts from there.
    pub fn end(&mut self) {
        *self = Self { speed: self.speed, ..Self::default() };
    }

    /// Adds a step, and returns the touchdown if the step ended a flight, however short, or if
    /// sinking ground stopped under the body.
    pub fn advance(&mut self, sample: &FallSample, rules: &FallRules) -> Option<Touchdown> {
        let &FallSample {
            seconds, gravity, descent, speed_before, speed_after, ground_speed, ..
        } = sample;
        let sum = seconds + gravity + descent + speed_before + speed_after + ground_speed;
        if !(sum.is_finite() && gravity > 0.0) {
            *self = Self::default();
            return None;
        }
        self.speed = speed_after;
        let lands = sample.footing == Footing::Ground || sample.is_wedged(rules);
        let sinks = ground_speed > rules.stopped_speed;
        if lands && !self.airborne && !sinks && self.ridden == 0.0 {
            return None;
        }

        self.longest_step = self.longest_step.max(seconds);
        let slack = self.slack(gravity, rules);
        let worth = |speed: f32| {
            let speed = speed.max(0.0) + slack;
            speed * speed / (2.0 * gravity)
        };
        // Ground that sinks has not stopped the body: what its speed is worth is still to be paid.
        let still_owed = |drop: f32| if sinks { drop.min(worth(ground_speed)) } else { 0.0 };
        let impact = amount(speed_before - ground_speed);
        if lands && !self.airborne {
            let drop = amount(self.ridden + descent);
            self.end();
            self.ridden = still_owed(drop);
            let height = drop.min(worth(impact));
            return (impact > slack).then_some(Touchdown { height, drop, speed: impact });
        }
        if !self.airborne {
            self.carried = self.ridden;
        }
        self.airborne = true;
        self.below_apex = amount(self.below_apex + descent);
        self.below_take_off = (self.below_take_off + descent).clamp(f32::MIN, f32::MAX);
        self.carried = amount(self.carried + descent);
        self.rushed = amount(self.rushed + descent);

        if lands {
            let impact = amount(impact - amount(sample.slope_speed));
            if impact < rules.safe_speed {
                self.rushed = 0.0;
            }
            let owed = still_owed(self.carried);
            self.carried = self.carried.min(worth(impact));
            let (height, drop) = (self.height(rules.measure), self.below_apex);
            let touchdown = Touchdown { height, drop, speed: impact };
            self.end();
            self.ridden = owed;
            return Some(touchdown);
        }
        if sample.footing == Footing::Glancing && speed_after < speed_before - slack {
            let before_impact = self.carried.min(worth(speed_before));
            self.banked = amount(self.banked + amount(before_impact - worth(speed_after)));
            self.rushed = 0.0;
        }
        if speed_after < rules.safe_speed {
            self.rushed = 0.0;
        }
        self.carried = self.carried.min(worth(speed_after));
        None
    }
}

impl FallSample {
    /// Whether steep contacts have stopped the body, as in a crevice.
    fn is_wedged(&self, rules: &FallRules) -> bool {
        let still = |speed: f32| (speed - self.ground_speed).abs() < rules.stopped_speed;
        // At the top of a slide up a face the body is still too, but gains speed.
        let gains_speed = self.speed_after - self.speed_before
            > rules.holding_share * self.gravity * self.seconds;
        self.footing == Footing::Glancing
            && self.ground_speed.abs() < rules.stopped_speed
            && still(self.speed_before)
            && still(self.speed_after)
            && !gains_speed
    }
}
