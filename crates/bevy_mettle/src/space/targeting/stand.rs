//! Where a fighter strikes and looks from, and the walls in its way.

use bevy::prelude::*;
use mettle_rules::{
    anatomy::Slot,
    melee::{Body, CombatSheet},
};

use super::{Owners, aim::is_open};
use crate::{
    base::{Axes, Spot},
    space::scene::{ColliderIn, Scene, Traveller, first_along},
};

/// How far above the middle of a body its shoulders are, as a share of its size.
const SHOULDER_HEIGHT: f32 = 0.35;

/// How a creature stands in a scene, in the world's units.
pub(crate) struct Stand<'a, S: Scene> {
    pub axes: Axes,
    pub trunk: Option<ColliderIn<'a, S>>,
    /// Where its reach is measured from.
    pub origin: Vec3,
    /// A raised arm strikes from here, over a counter.
    pub shoulder: Vec3,
    /// What its body adds to its reach.
    pub front: f32,
}

impl Owners<'_, '_> {
    /// `build` is that of a fighter. Anything else stands at its origin.
    pub fn stand<'s, S: Scene>(
        &self,
        scene: &'s S,
        creature: Entity,
        build: Option<(&CombatSheet, &Body)>,
    ) -> Option<Stand<'s, S>> {
        let Spot { place, axes, .. } = self.places.spot(creature)?;
        let trunk = self.trunk(scene, creature);
        let Some((sheet, body)) = build else {
            return Some(Stand { axes, trunk, origin: place, shoulder: place, front: 0.0 });
        };
        let size = body.size as f32 / 100.0 * scene.units_per_metre();
        // From the middle of its body, since a model's origin is often at its feet.
        let origin = match trunk.map(|trunk| trunk.bounds()) {
            Some(bounds) => Vec3::from(bounds.min).midpoint(bounds.max.into()),
            None => {
                let half = axes.up * size / 2.0;
                let floor = self.wall(scene, place + half, -2.0 * half, trunk, creature);
                place + half * floor.map_or(0.0, |share| (2.0 - 2.0 * share).min(1.0))
            }
        };
        // A beast is long, and bites from its front and not from its middle.
        let front = trunk.filter(|_| !sheet.body.has_slot(Slot::RIGHT_HAND));
        let front = front.map_or(0.0, |it| it.depth(axes.forward));
        Some(Stand {
            axes,
            trunk,
            origin,
            shoulder: origin + axes.up * size * SHOULDER_HEIGHT,
            front,
        })
    }

    /// Whether a collider stands in the way of one with this `trunk`, who aims at `target`.
    pub fn is_wall<S: Scene>(
        &self,
        scene: &S,
        other: &ColliderIn<S>,
        trunk: Option<ColliderIn<S>>,
        target: Entity,
    ) -> bool {
        other.stops(trunk.as_ref()) && self.of(scene, other).covers(target)
    }

    /// Whether one who stands so can strike a `target` at a `place`.
    pub fn is_open_to<S: Scene>(
        &self,
        scene: &S,
        stand: &Stand<S>,
        target: Entity,
        place: Vec3,
    ) -> bool {
        let is_walled =
            |from: Vec3, to: Vec3| self.wall(scene, from, to - from, stand.trunk, target).is_some();
        is_open([stand.origin, stand.shoulder], place, is_walled)
    }

    /// The share of `offset` after which a line meets a wall, for one who aims at `target`.
    pub fn wall<S: Scene>(
        &self,
        scene: &S,
        from: Vec3,
        offset: Vec3,
        trunk: Option<ColliderIn<S>>,
        target: Entity,
    ) -> Option<f32> {
        let is_wall = |other: &ColliderIn<S>| self.is_wall(scene, other, trunk, target);
        first_along(scene, Traveller::Point(from), offset, is_wall).map(|touch| touch.gap)
    }
}
