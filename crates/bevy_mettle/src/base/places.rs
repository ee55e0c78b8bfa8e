//! Where entities are now, which way they face, and how far apart they are in metres.

use bevy::{ecs::system::SystemParam, prelude::*, transform::helper::TransformHelper};

/// How many of the world's units a metre is. The physics engine sets it.
#[derive(Resource, Clone, Copy, PartialEq)]
pub(crate) struct UnitsPerMetre(pub f32);

impl Default for UnitsPerMetre {
    fn default() -> Self {
        Self(1.0)
    }
}

/// Reads `Transform`s, since how old a `GlobalTransform` is depends on the frame rate.
#[derive(SystemParam)]
pub(crate) struct Places<'w, 's> {
    transforms: TransformHelper<'w, 's>,
    // The effects can be drawn without the core plugin.
    scale: Option<Res<'w, UnitsPerMetre>>,
}

impl Places<'_, '_> {
    /// In the world's units.
    pub fn pose(&self, entity: Entity) -> Option<GlobalTransform> {
        self.transforms.compute_global_transform(entity).ok()
    }

    /// In metres from the world's origin.
    pub fn of(&self, entity: Entity) -> Option<Vec3> {
        self.pose(entity).map(|pose| self.in_metres(pose.translation()))
    }

    pub fn in_metres(&self, units: Vec3) -> Vec3 {
        units / self.units_per_metre()
    }

    pub fn units_per_metre(&self) -> f32 {
        self.scale.as_ref().map_or(1.0, |scale| scale.0)
    }
}

/// The way that someone faces.
#[derive(Clone, Copy)]
pub(crate) struct Facing {
    pub forward: Vec3,
    pub up: Vec3,
}

impl Facing {
    pub fn of(pose: &GlobalTransform) -> Self {
        let [forward, up] = [Vec3::NEG_Z, Vec3::Y]
            .map(|axis| pose.affine().transform_vector3(axis).normalize_or(axis));
        Self { forward, up }
    }

    /// Whether `offset` lies within the arc of `degrees` in front, seen from above.
    pub fn covers(&self, offset: Vec3, degrees: f32) -> bool {
        let level = offset.reject_from_normalized(self.up).try_normalize();
        degrees >= 360.0
            || level
                .is_none_or(|level| level.dot(self.forward) >= ops::cos(degrees.to_radians() / 2.0))
    }

    /// How far to the left `offset` lies, seen from above, in radians.
    pub fn bearing(&self, offset: Vec3) -> f32 {
        // Adding 0 turns a negative zero, which would put what is on the very spot behind, into 0.
        ops::atan2(offset.dot(self.up.cross(self.forward)), offset.dot(self.forward) + 0.0)
    }
}

/// Whether two places are within `metres`. Where a game has no transforms, all is within reach.
pub(crate) fn within(a: Option<Vec3>, b: Option<Vec3>, metres: f32) -> bool {
    a.zip(b).is_none_or(|(a, b)| a.distance_squared(b) <= metres * metres)
}
