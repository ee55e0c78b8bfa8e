//! The way from one pose to the next, as a steady turn about one axis with a slide along it. It is
//! exact for an arm that turns about its shoulder, however long the step.

use bevy::{math::bounding::Aabb3d, prelude::*};

/// A turn of less than twice this many radians is taken as a straight line.
const STRAIGHT: f32 = 1e-3;

#[derive(Clone, Copy)]
pub(super) struct Screw {
    from: Transform,
    to: Transform,
    axis: Vec3,
    /// In radians, at most a quarter of a circle.
    half_angle: f32,
}

impl Screw {
    pub fn new(from: Transform, to: Transform) -> Self {
        let turn = to.rotation * from.rotation.inverse();
        let (axis, sine) = (turn.xyz() * 1_f32.copysign(turn.w)).normalize_and_length();
        Self { from, to, axis, half_angle: ops::atan2(sine, turn.w.abs()) }
    }

    /// In radians.
    pub fn angle(&self) -> f32 {
        2.0 * self.half_angle
    }

    /// The pose after a `share` of the way, which may be more than 1.
    pub fn at(&self, share: f32) -> Transform {
        let turn = |half_angle| {
            let (sine, cosine) = ops::sin_cos(half_angle);
            Quat::from_vec4((self.axis * sine).extend(cosine))
        };
        let (offset, turned) =
            (self.to.translation - self.from.translation, turn(self.half_angle * share));
        let way = if self.half_angle < STRAIGHT {
            offset * share
        } else {
            let slide = offset.project_onto_normalized(self.axis);
            let chord = turned.xyz().dot(self.axis) / ops::sin(self.half_angle);
            slide * share + turn(self.half_angle * (share - 1.0) / 2.0) * (offset - slide) * chord
        };
        Transform {
            translation: self.from.translation + way,
            rotation: (turned * self.from.rotation).normalize(),
            scale: self.from.scale.lerp(self.to.scale, share.min(1.0)),
        }
    }

    /// The length of the way of whichever of these points goes the farthest, or a little more.
    pub fn travel(&self, points: [Vec3; 2]) -> f32 {
        let [one, other] = points.map(|it| (self.from * it).distance(self.to * it));
        let bend = if self.half_angle < STRAIGHT {
            1.0
        } else {
            self.half_angle / ops::sin(self.half_angle)
        };
        one.max(other) * bend
    }

    /// The way that a point is going after a `share` of the way.
    pub fn heading(&self, point: Vec3, share: f32) -> Vec3 {
        const NEAR: f32 = 0.05;
        self.at(share + NEAR) * point - self.at(share - NEAR) * point
    }

    /// What all the way of a capsule lies within.
    pub fn bounds(&self, ends: [Vec3; 2], radius: f32) -> Aabb3d {
        let [a, b, c, d] =
            [self.from * ends[0], self.from * ends[1], self.to * ends[0], self.to * ends[1]];
        let margin = radius + self.travel(ends) * self.angle() / 8.0;
        Aabb3d {
            min: (a.min(b).min(c).min(d) - margin).into(),
            max: (a.max(b).max(c).max(d) + margin).into(),
        }
    }
}
