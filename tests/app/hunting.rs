//! A world with physics, and the hunt's content.

use bevy::prelude::*;
use bevy_mettle::{action::Definitions, prelude::*};

use super::{
    engine::*,
    falls::{Kind, Lab},
};
use crate::content::hunt;

/// A world with a floor at 0, a running clock, and the hunt's rules and definitions.
pub fn hunting_ground(hertz: f32) -> Lab {
    hunting_ground_from(View::Above, hertz)
}

pub fn hunting_ground_from(view: View, hertz: f32) -> Lab {
    let (mut lab, hunt) = (Lab::at(Kind::Dynamic, hertz, 1).seen_from(view), hunt());
    let rules = hunt.rules().clone();
    lab.insert_resource(TurnClock::default()).insert_resource(rules.melee);
    lab.insert_resource(rules.real_time).insert_resource(rules.falls);
    lab.rules::<Definitions>().set_file("hunt", hunt.definitions());
    lab.block([-30.0, -1.0, -30.0], [30.0, 0.0, 30.0]);
    lab
}

/// The body of someone who stands at a place on the floor, and faces the origin or else −Z.
pub fn standing(x: f32, z: f32) -> impl Bundle {
    let towards = Vec3::new(-x, 0.0, -z).normalize_or(Vec3::NEG_Z);
    ((scenery(), capsule(0.5, 0.4)), facing(at(x, 0.9, z), towards))
}
