//! Components that change how falls are measured.

use bevy::prelude::*;
use mettle_rules::{
    falls::{Hover, Surface},
    tunable::Tunable,
};

use crate::base::{
    Flaw, Watched,
    derives::{apply, saved_marker},
};

/// Marks a collider, usually a sensor, that ends the fall of whatever enters it: water, or a net.
/// There is no landing, and a new fall starts where the body leaves it.
#[apply(saved_marker!)]
#[non_exhaustive]
pub struct Cushion {}

/// Names the gravity under which a body falls, for one that the game pulls itself, as with
/// `GravityScale(0.0)` and `TnuaGravity`. It is in the world's units a second squared, as the
/// engine's is, and moves nothing.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::{falls::OwnGravity, prelude::*};
/// # let mut world = World::new();
/// world.spawn((FallTracker::default(), Hover::new(1.2), OwnGravity(Vec3::NEG_Y * 20.0)));
/// ```
#[apply(saved_marker!)]
pub struct OwnGravity(pub Vec3);

impl Watched for OwnGravity {
    fn makes_sense(&self) -> bool {
        self.0.length().is_finite()
    }

    fn put_in_range(&mut self) -> Vec<Flaw> {
        let text = format!("OwnGravity is {}, which has no length", std::mem::take(&mut self.0));
        vec![Flaw { path: "OwnGravity".into(), text }]
    }
}

macro_rules! watch_tunable {
    ($($type:ident),+) => {$(
        impl Watched for $type {
            fn makes_sense(&self) -> bool {
                self.is_sensible()
            }

            fn put_in_range(&mut self) -> Vec<Flaw> {
                Flaw::in_type(stringify!($type), self.repair())
            }
        }
    )+};
}
watch_tunable!(Hover, Surface);
