//! Where entities are now, and how far apart in metres.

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

    #[inline]
    pub fn in_metres(&self, units: Vec3) -> Vec3 {
        units / self.scale.as_ref().map_or(1.0, |scale| scale.0)
    }
}

/// Whether two places are within `metres`. Where a game has no transforms, all is within reach.
#[inline]
pub(crate) fn within(a: Option<Vec3>, b: Option<Vec3>, metres: f32) -> bool {
    a.zip(b).is_none_or(|(a, b)| a.distance_squared(b) <= metres * metres)
}
