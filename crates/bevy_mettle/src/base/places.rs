//! Where entities are now, which way they face, and how far apart they are in metres.

use bevy::{ecs::system::SystemParam, prelude::*, transform::helper::TransformHelper};

use super::{
    derives::{apply, saved_marker},
    plane::{Frame, Frames, Plane},
};

/// The way that a fighter faces, in its own space, so it turns with its `Transform`. It need not
/// have a length of 1. Without this a fighter faces its −Z, or its +X in a flat [`Plane`].
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::{action::*, prelude::*};
/// # let mut world = World::new();
/// // A glTF model, and a sprite that looks to the left.
/// world.spawn((Fighter::default(), Facing(Vec3::Z)));
/// world.spawn((Fighter::default(), Facing(Vec3::NEG_X)));
/// ```
#[apply(saved_marker!)]
#[doc(alias = "forward")]
#[require(LastFacing)]
pub struct Facing(pub Vec3);

/// A `Facing` as it was when transforms were last propagated, for readers that must not borrow that.
#[derive(Component, Default)]
pub(crate) struct LastFacing(pub Facing);

pub(crate) fn note_facings(mut turned: Query<(&Facing, &mut LastFacing), Changed<Facing>>) {
    turned.iter_mut().for_each(|(&facing, mut last)| last.0 = facing);
}

/// Where someone is, in the world's units, and how it is turned.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    pub place: Vec3,
    pub axes: Axes,
    pub frame: Frame,
}

impl Spot {
    pub fn new(frame: Frame, pose: &GlobalTransform, facing: Option<&Facing>) -> Self {
        Self { place: frame.point(pose.translation()), axes: Axes::new(frame, pose, facing), frame }
    }

    /// How far to its left a `place` lies, in radians.
    pub fn bearing_of(&self, place: Vec3) -> f32 {
        self.axes.bearing(place - self.place)
    }
}

/// Reads `Transform`s, since how old a `GlobalTransform` is depends on the frame rate.
#[derive(SystemParam)]
pub(crate) struct Places<'w, 's> {
    transforms: TransformHelper<'w, 's>,
    facings: Query<'w, 's, &'static Facing>,
    pub frames: Res<'w, Frames>,
}

impl Places<'_, '_> {
    /// In the world's units, with the layer of a sprite.
    pub fn drawn_pose(&self, entity: Entity) -> Option<GlobalTransform> {
        self.transforms.compute_global_transform(entity).ok()
    }

    /// In the world's units.
    pub fn pose(&self, entity: Entity) -> Option<GlobalTransform> {
        Some(self.frame(entity).pose(self.drawn_pose(entity)?))
    }

    pub fn spot(&self, entity: Entity) -> Option<Spot> {
        Some(Spot::new(
            self.frame(entity),
            &self.drawn_pose(entity)?,
            self.facings.get(entity).ok(),
        ))
    }

    /// One with no transform is at the world's origin.
    pub fn spot_or_origin(&self, entity: Entity) -> Spot {
        let pose = self.drawn_pose(entity).unwrap_or_default();
        Spot::new(self.frame(entity), &pose, self.facings.get(entity).ok())
    }

    /// In metres from the world's origin.
    pub fn of(&self, entity: Entity) -> Option<Vec3> {
        Some(self.frame(entity).in_metres(self.drawn_pose(entity)?.translation()))
    }

    pub fn frame(&self, entity: Entity) -> Frame {
        self.frames.of(entity)
    }
}

/// The way that someone faces.
#[derive(Clone, Copy)]
pub(crate) struct Axes {
    pub forward: Vec3,
    /// Zero in a top-down game.
    pub up: Vec3,
    /// What its arcs turn about.
    pub pivot: Vec3,
}

impl Axes {
    pub fn new(frame: Frame, pose: &GlobalTransform, facing: Option<&Facing>) -> Self {
        let in_world = |axis: Vec3| pose.affine().transform_vector3(axis);
        let (ahead, up, pivot) = match frame.plane {
            Plane::Space => {
                let up = in_world(Vec3::Y).normalize_or(Vec3::Y);
                (Vec3::NEG_Z, up, up)
            }
            Plane::SideOn | Plane::TopDown => (Vec3::X, frame.up, Vec3::Z),
        };
        let own =
            facing.and_then(|it| in_world(it.0).reject_from_normalized(pivot).try_normalize());
        let forward = own.unwrap_or_else(|| frame.way(in_world(ahead)).normalize_or(ahead));
        Self { forward, up, pivot }
    }

    /// Whether `offset` lies within the arc of `degrees` in front.
    pub fn covers(&self, offset: Vec3, degrees: f32) -> bool {
        let flat = offset.reject_from_normalized(self.pivot).try_normalize();
        degrees >= 360.0
            || flat
                .is_none_or(|flat| flat.dot(self.forward) >= ops::cos(degrees.to_radians() / 2.0))
    }

    /// How far to the left `offset` lies, in radians.
    pub fn bearing(&self, offset: Vec3) -> f32 {
        // Adding 0 turns a negative zero, which would put what is on the very spot behind, into 0.
        ops::atan2(offset.dot(self.pivot.cross(self.forward)), offset.dot(self.forward) + 0.0)
    }

    /// The way that it faces along the ground.
    pub fn ahead(&self) -> Vec3 {
        self.level(self.forward).normalize_or(self.forward)
    }

    /// The part of a `way` that neither rises nor sinks.
    pub fn level(&self, way: Vec3) -> Vec3 {
        way - self.up * way.dot(self.up)
    }
}

/// Whether two places are within `metres`. Where a game has no transforms, all is within reach.
pub(crate) fn within(a: Option<Vec3>, b: Option<Vec3>, metres: f32) -> bool {
    a.zip(b).is_none_or(|(a, b)| a.distance_squared(b) <= metres * metres)
}
