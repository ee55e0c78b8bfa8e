//! Components that change how falls are measured and charged.

use bevy::prelude::*;
use mettle_rules::falls::FallRules;
use serde::{Deserialize, Serialize};

/// Marks a collider, usually a sensor, that ends the fall of whatever enters it: water, or a net.
/// There is no landing, and a new fall starts where the body leaves it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default)]
#[type_path = "bevy_mettle"]
#[non_exhaustive]
pub struct Cushion {}

/// Makes falls cost an entity nothing. Its landings are still reported.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default)]
#[type_path = "bevy_mettle"]
pub struct FallImmune;

/// Fall rules for one entity, in place of the resource.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default)]
#[type_path = "bevy_mettle"]
pub struct OwnFallRules(pub FallRules);

/// Tells the `FallTracker` that its dynamic body floats above the ground on a spring, as with
/// bevy-tnua, and so lands without touching it.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default, Serialize, Deserialize)]
#[type_path = "bevy_mettle"]
#[serde(default)]
#[non_exhaustive]
pub struct Hover {
    /// How far above the ground the body's origin rests, in metres: tnua's `float_height`.
    pub height: f32,
    /// How much higher than that the spring can catch it, in metres: tnua's `cling_distance`.
    pub catch_distance: f32,
    /// The radius of the controller's ground sensor, in metres; 0 for a ray.
    pub radius: f32,
}

impl Hover {
    /// A body whose origin rests `height` metres above the ground.
    pub fn new(height: f32) -> Self {
        Self { height, catch_distance: 1.0, radius: 0.0 }
    }
}

impl Default for Hover {
    fn default() -> Self {
        Self::new(1.0)
    }
}
