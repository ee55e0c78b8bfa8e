//! Where a blast goes off whose centre is in a wall or in the ground.

use bevy::prelude::*;

use crate::{
    base::{Dimensions, Frame},
    space::scene::{ColliderIn, Scene, Touch, Traveller, first_along},
};

/// A point is on a wall if it is this near, in metres.
pub(super) const TOUCHING: f32 = 0.002;
/// How deep in a wall a blast can be and still come out, in metres.
const DEEPEST: f32 = 0.33;
/// The same for a mesh, which may as well be the ceiling over the blast.
const DEEPEST_IN_A_MESH: f32 = 0.1;
/// A closed mesh that is no thicker than this, in metres, is a wall and no room.
const THICKEST_MESH: f32 = 1.0;
/// With nothing this far beneath it, in metres, a mesh is the ground.
const ABYSS: f32 = 20.0;
const AXES: [Vec3; 6] = [Vec3::Y, Vec3::NEG_Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];

pub(super) struct Walls<'a, S: Scene> {
    pub scene: &'a S,
    pub frame: Frame,
    pub is_wall: &'a dyn Fn(&ColliderIn<S>) -> bool,
}

impl<S: Scene> Walls<'_, S> {
    /// The centre, or the nearest free point. On a wall of no thickness, that is toward `source`.
    pub fn way_out(&self, centre: Vec3, source: Option<Vec3>) -> Vec3 {
        if !self.touch(centre) {
            return self
                .out_of_a_mesh(centre)
                .filter(|&point| !self.touch(point))
                .unwrap_or(centre);
        }
        let back = source.and_then(|source| (source - centre).try_normalize());
        let units = self.scene.units_per_metre();
        let exits = back.into_iter().chain(self.axes()).filter_map(|way| {
            let is_free = |metres: f32| !self.touch(centre + way * metres * units);
            let mut steps = std::iter::successors(Some(2.5 * TOUCHING), |it| Some(2.0 * it));
            let mut free = steps
                .find(|&metres| metres > DEEPEST || is_free(metres))
                .filter(|&it| it <= DEEPEST)?;
            let mut step = free / 4.0;
            while step >= TOUCHING {
                free -= if is_free(free - step) { step } else { 0.0 };
                step /= 2.0;
            }
            Some((free, way))
        });
        exits
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(centre, |(metres, way)| centre + way * metres * units)
    }

    fn axes(&self) -> impl Iterator<Item = Vec3> {
        let has_depth = self.frame.dimensions == Dimensions::Three;
        AXES.into_iter().filter(move |axis| has_depth || axis.z == 0.0)
    }

    fn touch(&self, point: Vec3) -> bool {
        let (radius, mut touches) = (TOUCHING * self.scene.units_per_metre(), false);
        let ball: Traveller<S::Shape> =
            Traveller::Ball { centre: point, radius, leaves_freely: false };
        self.scene.near(ball.bounds(), |other| {
            touches |=
                other.nearest_point(point).distance(point) <= radius && (self.is_wall)(&other);
        });
        touches
    }

    /// The wall within `metres` of `from` along `way`, with its gap in metres.
    fn look(&self, from: Vec3, way: Vec3, metres: f32) -> Option<Touch> {
        let offset = way * metres * self.scene.units_per_metre();
        let touch = first_along(self.scene, Traveller::Point(from), offset, self.is_wall)?;
        Some(Touch { gap: touch.gap * metres, ..touch })
    }

    /// A mesh or a heightfield has no inside, so only what lies around a point tells that it has sunk in.
    fn out_of_a_mesh(&self, centre: Vec3) -> Option<Vec3> {
        let near =
            self.axes().filter_map(|way| Some((way, self.look(centre, way, DEEPEST_IN_A_MESH)?)));
        let (way, skin) = near.min_by(|a, b| a.1.gap.total_cmp(&b.1.gap))?;
        let mesh = Walls { is_wall: &|it| it.entity == skin.collider, ..*self };
        let is_same = |way, metres| mesh.look(centre, way, metres).is_some();
        let is_enclosed =
            || is_same(-way, THICKEST_MESH) && self.axes().all(|way| is_same(way, 10.0 * ABYSS));
        let is_under_the_ground =
            || way == self.frame.up && self.look(centre, -way, ABYSS).is_none();
        let beyond = skin.place + way * 5.0 * TOUCHING * self.scene.units_per_metre();
        (is_under_the_ground() || is_enclosed()).then_some(beyond)
    }
}
