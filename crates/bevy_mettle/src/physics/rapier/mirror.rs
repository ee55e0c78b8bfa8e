//! A negative scale, as on a sprite that looks to the left, turns rapier's boxes, balls and capsules
//! inside out. They then meet nothing, or meet it wrongly.

use bevy::prelude::*;

use super::bevy_rapier::prelude::{Collider, ColliderView};
use super::dimension::DIMENSIONS;
use crate::{base::Dimensions, physics::parry::SUBDIVISIONS};

pub(super) fn mend_all(mut colliders: Query<&mut Collider, Changed<Collider>>) {
    colliders.iter_mut().for_each(|mut collider| mend(collider.bypass_change_detection()));
}

/// Gives a mirrored 2D collider its true mirror image.
pub(super) fn mend(collider: &mut Collider) {
    let scale = collider.scale();
    if DIMENSIONS == Dimensions::Three || scale.min_element() >= 0.0 {
        return;
    }
    let scaled = |shape: ColliderView| shape.raw_scale_by(scale.abs(), SUBDIVISIONS);
    let image = match collider.as_unscaled_typed_shape() {
        even @ (ColliderView::Cuboid(_) | ColliderView::RoundCuboid(_) | ColliderView::Ball(_)) => {
            scaled(even)
        }
        ColliderView::Capsule(capsule) => {
            let [a, b] =
                [capsule.segment().a(), capsule.segment().b()].map(|end| end * scale.signum());
            scaled(Collider::capsule(a, b, capsule.radius()).as_typed_shape())
        }
        _ => None,
    };
    if let Some(image) = image {
        collider.raw = image;
    }
}
