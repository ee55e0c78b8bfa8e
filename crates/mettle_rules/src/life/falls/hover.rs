//! Bodies that float above the ground.

use crate::base::derives::*;

tunable! {
    /// Tells the `FallTracker` that its dynamic body floats above the ground on a spring, as with
    /// bevy-tnua, and so lands without touching it.
    #[derive(Copy)]
    pub struct Hover: Component {
        /// How far above the ground the body's origin rests: tnua's `float_height`.
        pub height: f32 = 1.0, 0.0..=1000.0, "m";
        /// How much higher than that the spring can catch it: tnua's `cling_distance`.
        pub catch_distance: f32 = 1.0, 0.0..=1000.0, "m";
        /// The radius of the controller's ground sensor; 0 for a ray.
        pub radius: f32 = 0.0, 0.0..=100.0, "m";
    }
}

impl Hover {
    /// A body whose origin rests `height` metres above the ground.
    pub fn new(height: f32) -> Self {
        Self { height, ..Self::default() }
    }
}
