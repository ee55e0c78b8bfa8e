//! Whether a body passed through a `Cushion` in a step.

use bevy::prelude::*;
use bevy_rapier3d::{
    parry::{
        bounding_volume::{Aabb, BoundingVolume},
        query::{ShapeCastOptions, cast_shapes},
        shape::Shape,
    },
    rapier::prelude::{ColliderHandle, InteractionGroups, Pose},
};

use super::world::Physics;

/// One of a body's shapes, where it is now, with its collision groups.
pub(super) type Solid<'a> = (&'a dyn Shape, &'a Pose, InteractionGroups);

/// One cushion in this tick.
pub(super) struct Volume {
    pub collider: ColliderHandle,
    pub bounds: Aabb,
}

/// Whether `shape`, now at `pose`, met a cushion anywhere along `displacement`. rapier's own sensor
/// pairs would miss a thin net at speed, and a controller has none with fixed things.
pub(super) fn crossed(
    volumes: &[Volume],
    physics: &Physics,
    (shape, pose, groups): Solid,
    displacement: Vec3,
) -> bool {
    let now = shape.compute_aabb(pose);
    let path = now.merged(&Aabb::new(now.mins - displacement, now.maxs - displacement));
    let near = volumes.iter().filter(|volume| volume.bounds.intersects(&path));
    near.filter_map(|volume| physics.colliders.get(volume.collider)).any(|cushion| {
        let options =
            ShapeCastOptions { max_time_of_impact: 1.0, stop_at_penetration: true, ..default() };
        cushion.is_enabled()
            && cushion.collision_groups().test(groups)
            && matches!(
                cast_shapes(
                    pose,
                    -displacement,
                    shape,
                    cushion.position(),
                    Vec3::ZERO,
                    cushion.shape(),
                    options
                ),
                Ok(Some(_))
            )
    })
}
