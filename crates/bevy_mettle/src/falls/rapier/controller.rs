//! What a character controller touched in a move.

use bevy::prelude::*;
use bevy_rapier3d::{
    parry::shape::Shape,
    prelude::{
        CharacterLength, KinematicCharacterController, KinematicCharacterControllerOutput,
        RapierContextColliders,
    },
    rapier::prelude::{Collider, ColliderHandle, Pose, QueryFilter, RigidBodyHandle},
};
use mettle_rules::falls::FallRules;

use super::world::{Motion, Physics, Touch, more_level};

/// rapier calls a controller grounded this far beyond its offset, in the world's units.
const GROUNDED_MARGIN: f32 = 0.06;
/// Below this levelness a face is a wall, which takes nothing from a controller's fall.
const WALL: f32 = 0.1;

/// The shape that a controller moves, where it is now.
pub(super) struct Character<'a> {
    pub shape: &'a dyn Shape,
    pub pose: Pose,
    pub filter: QueryFilter<'a>,
}

impl<'a> Character<'a> {
    pub fn new(
        physics: &Physics<'a>,
        controller: &'a KinematicCharacterController,
        transform: &GlobalTransform,
        collider: Option<ColliderHandle>,
        body: Option<RigidBodyHandle>,
    ) -> Option<Self> {
        let own = collider.and_then(|collider| physics.colliders.get(collider));
        let (shape, pose) = match &controller.custom_shape {
            Some((shape, translation, rotation)) => {
                let pose = Pose::from_parts(transform.translation(), transform.rotation());
                (&*shape.raw, pose * Pose::from_parts(*translation, *rotation))
            }
            None => (own?.shape(), *own?.position()),
        };
        let filter = QueryFilter {
            flags: controller.filter_flags,
            groups: controller.filter_groups.map(Into::into),
            exclude_collider: collider,
            exclude_rigid_body: body.or(own.and_then(Collider::parent)),
            predicate: None,
        };
        Some(Self { shape, pose, filter })
    }
}

/// `grounded` is true on a wall that leans a little, and a few centimetres early, so it is only the
/// hint to look.
pub(super) fn find_footing(
    motion: &mut Motion,
    physics: &Physics,
    colliders: &RapierContextColliders,
    character: &Character,
    controller: &KinematicCharacterController,
    output: &KinematicCharacterControllerOutput,
    rules: &FallRules,
) {
    let down = motion.down;
    let steepest = rules
        .ground_angle
        .to_radians()
        .max(controller.max_slope_climb_angle.min(89_f32.to_radians()));
    let collisions = output.collisions.iter().filter_map(|collision| {
        let details = collision.hit.details?;
        let gap = collision.translation_applied.dot(down) * physics.metres;
        let collider = *colliders.entity2collider().get(&collision.entity)?;
        Some(Touch { collider, normal: details.normal1, place: details.witness1, gap })
    });
    let mut touch = collisions.reduce(|a, b| more_level(a, b, down));

    if output.grounded && !touch.is_some_and(|touch| touch.is_ground(down, steepest)) {
        let offset = match controller.offset {
            CharacterLength::Absolute(length) => length,
            CharacterLength::Relative(share) => {
                share * character.shape.compute_local_aabb().extents().dot(controller.up.abs())
            }
        };
        let near = (offset + GROUNDED_MARGIN) * physics.metres;
        let below =
            physics.cast(character.shape, character.pose, down, near / WALL, character.filter);
        let below = below.filter(|below| below.gap * below.levelness(down) <= near);
        let below = below.map(|below| Touch { gap: motion.sample.descent + below.gap, ..below });
        touch = touch.into_iter().chain(below).reduce(|a, b| more_level(a, b, down));
    }
    if let Some(touch) = touch.filter(|touch| touch.levelness(down) > WALL) {
        motion.touching(physics, touch, touch.is_ground(down, steepest).then_some(touch.gap));
    }
}
