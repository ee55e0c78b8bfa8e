//! Where entities are now.

use bevy::{ecs::system::SystemParam, prelude::*, transform::helper::TransformHelper};

/// Reads `Transform`s, since how old a `GlobalTransform` is depends on the frame rate.
#[derive(SystemParam)]
pub(crate) struct Places<'w, 's> {
    transforms: TransformHelper<'w, 's>,
}

impl Places<'_, '_> {
    pub fn pose(&self, entity: Entity) -> Option<GlobalTransform> {
        self.transforms.compute_global_transform(entity).ok()
    }

    pub fn of(&self, entity: Entity) -> Option<Vec3> {
        self.pose(entity).map(|pose| pose.translation())
    }
}

/// Whether two places are within `metres`. Where a game has no transforms, all is within reach.
pub(crate) fn within(a: Option<Vec3>, b: Option<Vec3>, metres: f32) -> bool {
    a.zip(b).is_none_or(|(a, b)| a.distance_squared(b) <= metres * metres)
}
