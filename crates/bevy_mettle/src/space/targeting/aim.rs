//! Finding a point of a collider that is in reach, in the arc and uncovered.

use std::f32::consts::PI;

use bevy::{
    math::bounding::{Aabb3d, BoundingVolume},
    prelude::*,
};

use crate::{
    base::Axes,
    space::scene::{Collider, Shape, Traveller},
};

/// How many points along each axis of a collider are tried, if its nearest cannot be struck.
const GRID: UVec3 = UVec3::new(3, 5, 3);
/// How far inside the edge of the arc a blow is turned, in radians, so that rounding keeps it in.
const EDGE_MARGIN: f32 = 1e-3;

/// The space that one swing or blast sweeps, in the world's units.
pub(crate) struct Sweep<'a> {
    pub origin: Vec3,
    /// A raised arm strikes from here, over a counter.
    pub shoulder: Vec3,
    pub axes: Axes,
    /// In degrees.
    pub arc: f32,
    pub reach: f32,
    /// Whether a wall lies on the line between two points, for one who aims at a target.
    pub is_walled: &'a dyn Fn(Vec3, Vec3, Entity) -> bool,
}

/// Whether a blow gets to a `point`, straight from a fighter's middle or by way of its shoulder.
pub(crate) fn is_open(
    [origin, shoulder]: [Vec3; 2],
    point: Vec3,
    is_walled: impl Fn(Vec3, Vec3) -> bool,
) -> bool {
    !is_walled(origin, point) || !(is_walled(shoulder, point) || is_walled(origin, shoulder))
}

impl Sweep<'_> {
    /// What all that it reaches lies within.
    pub fn bounds(&self) -> Aabb3d {
        Aabb3d::new(self.origin, Vec3::splat(self.reach))
    }

    /// The nearest point at which it can strike a collider of `target` that is within its reach.
    pub fn aim(&self, collider: &Collider<impl Shape>, target: Entity) -> Option<Vec3> {
        let nearest = Some(collider.nearest_point(self.origin))
            .filter(|it| it.distance(self.origin) <= self.reach)?;
        if self.axes.covers(nearest - self.origin, self.arc) && self.is_open(nearest, target) {
            return Some(nearest);
        }
        let bounds = Some(collider.bounds()).filter(|bounds| self.may_cover(bounds))?;
        let around = self.bounds();
        let (min, max): (Vec3, Vec3) =
            (bounds.min.max(around.min).into(), bounds.max.min(around.max).into());
        let grid = (0..GRID.element_product()).map(|index| {
            let node = UVec3::new(index, index / GRID.x, index / GRID.x / GRID.y) % GRID;
            let share = node.as_vec3() / (GRID - 1).as_vec3();
            collider.nearest_point(min + (max - min) * share)
        });
        let mut best: Option<Vec3> = None;
        for point in
            std::iter::once(nearest).chain(grid).filter_map(|aim| self.toward(collider, aim))
        {
            let limit = best.map_or(self.reach, |best| best.distance(self.origin));
            if point.distance(self.origin) <= limit && self.is_open(point, target) {
                best = Some(point);
            }
        }
        best
    }

    fn is_open(&self, point: Vec3, target: Entity) -> bool {
        is_open([self.origin, self.shoulder], point, |from, to| (self.is_walled)(from, to, target))
    }

    /// False if all of `bounds` is surely outside the arc.
    fn may_cover(&self, bounds: &Aabb3d) -> bool {
        let (pivot, half) = (self.axes.pivot, Vec3::from(bounds.half_size()));
        let offset = (Vec3::from(bounds.center()) - self.origin).reject_from_normalized(pivot);
        let corners = [
            Vec3::ONE,
            Vec3::new(-1.0, 1.0, 1.0),
            Vec3::new(1.0, -1.0, 1.0),
            Vec3::new(1.0, 1.0, -1.0),
        ];
        let radius = corners.map(|corner| (half * corner).reject_from_normalized(pivot).length());
        let share = radius.into_iter().fold(0.0, f32::max) / offset.length();
        let spread = if share < 1.0 { ops::asin(share) } else { PI };
        self.axes.bearing(offset).abs() - spread <= self.arc.to_radians() / 2.0
    }

    /// Where a blow at `aim` first meets the collider, once it has been turned into the arc.
    fn toward(&self, collider: &Collider<impl Shape>, aim: Vec3) -> Option<Vec3> {
        let (offset, edge) =
            (aim - self.origin, (self.arc.to_radians() / 2.0 - EDGE_MARGIN).max(0.0));
        let in_arc = self.axes.covers(offset, self.arc);
        let bearing = self.axes.bearing(offset);
        let turn = if in_arc { 0.0 } else { bearing.clamp(-edge, edge) - bearing };
        let blow =
            Quat::from_axis_angle(self.axes.pivot, turn) * offset.try_normalize()? * self.reach;
        let met = collider.met_by(Traveller::Point(self.origin), blow, 1.0);
        // A line that only grazes the collider may miss the very point that it was aimed at.
        met.map(|touch| touch.place).or(in_arc.then_some(aim))
    }
}
