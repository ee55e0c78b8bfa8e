//! Searches through a scene, written once for every engine.

use bevy::{
    math::bounding::{Aabb3d, BoundingVolume},
    prelude::*,
};

use super::{Body, ColliderIn, Scene, Touch, Traveller};

/// A long way is searched in stretches of about this many metres, so that its bounds stay slim.
const STRETCH: f32 = 4.0;
const MOST_STRETCHES: f32 = 16.0;
/// How many jointed bodies count as one thing.
const MOST_JOINED: usize = 64;

/// The bounds of each stretch that `start` sweeps along a `direction` of length 1, and how far that gets.
pub(crate) fn stretches(
    scene: &impl Scene,
    start: Aabb3d,
    direction: Vec3,
    reach: f32,
) -> impl Iterator<Item = (Aabb3d, f32)> {
    let all = (reach / scene.units_per_metre() / STRETCH).ceil().clamp(1.0, MOST_STRETCHES);
    let is_finite = (start.min + start.max).is_finite() && (direction * reach).is_finite();
    (0..all as u8).filter(move |_| is_finite).map(move |stretch| {
        let [from, to] = [stretch, stretch + 1].map(|count| reach * f32::from(count) / all);
        (start.translated_by(direction * from).merge(&start.translated_by(direction * to)), to)
    })
}

/// The first collider that `counts` within `reach` along a `direction` of length 1.
pub(crate) fn first_on_way<S: Scene>(
    scene: &S,
    traveller: Traveller<S::Shape>,
    direction: Vec3,
    reach: f32,
    counts: impl Fn(&ColliderIn<S>) -> bool,
) -> Option<Touch> {
    let mut first: Option<Touch> = None;
    for (bounds, to) in stretches(scene, traveller.bounds(), direction, reach) {
        scene.near(bounds, |other| {
            let touch = counts(&other).then(|| other.met_by(traveller, direction, reach)).flatten();
            first = touch.filter(|touch| first.is_none_or(|first| touch.gap < first.gap)).or(first);
        });
        if first.is_some_and(|first| first.gap <= to) {
            break;
        }
    }
    first
}

/// The same along `offset`, with the gap as a share of that.
pub(crate) fn first_along<S: Scene>(
    scene: &S,
    traveller: Traveller<S::Shape>,
    offset: Vec3,
    counts: impl Fn(&ColliderIn<S>) -> bool,
) -> Option<Touch> {
    let (direction, length) = Dir3::new_and_length(offset).ok()?;
    let touch = first_on_way(scene, traveller, *direction, length, counts)?;
    Some(Touch { gap: touch.gap / length, ..touch })
}

/// The bodies that joints tie to `body`, directly or through loose ones. It allocates only if there
/// are any.
pub(crate) fn joined_with(scene: &impl Scene, body: Entity) -> Vec<Entity> {
    let (mut joined, mut from, mut next) = (Vec::new(), body, 0);
    let is_loose = |&other: &Entity| scene.body(other).is_some_and(Body::is_dynamic);
    loop {
        for other in scene.jointed_to(from) {
            if other != body && !joined.contains(&other) && joined.len() < MOST_JOINED {
                joined.push(other);
            }
        }
        let Some(skipped) = joined[next..].iter().position(is_loose) else { return joined };
        (from, next) = (joined[next + skipped], next + skipped + 1);
    }
}
