//! Falls along whatever gravity a body has.

use bevy::prelude::*;
use bevy_mettle::prelude::*;

use super::{Lab, engine::*};

/// A ball, and ground 10 m along `down` from it.
pub fn ball_over_ground(lab: &mut Lab, down: Vec3) -> [Entity; 2] {
    [
        lab.shaped(ball(0.5), Vec3::ZERO),
        lab.spawn((scenery(), cuboid(5.0, 5.0, 5.0), Transform::from_translation(15.5 * down))),
    ]
}

#[test]
fn gravity_may_have_any_direction_and_strength() {
    for gravity in [Vec3::Y, Vec3::X, Vec3::NEG_Y / 6.0, Vec3::NEG_Y * 3.0] {
        Lab::for_both(|lab| {
            lab.set_gravity(9.81 * gravity);
            let [body, _] = ball_over_ground(lab, gravity.normalize());
            lab.run(4.5);
            lab.expect(body, &[10.0]);
        });
    }
}

#[test]
fn a_negative_gravity_scale_falls_upward() {
    Lab::for_both(|lab| {
        let [body, _] = ball_over_ground(lab, Vec3::Y);
        lab.insert(body, GravityScale(-1.0));
        lab.run(2.5);
        lab.expect(body, &[10.0]);
    });
}

#[test]
fn without_gravity_nothing_falls() {
    Lab::for_both(|lab| {
        lab.set_gravity(Vec3::ZERO);
        let [body, _] = ball_over_ground(lab, Vec3::NEG_Y);
        lab.steer(body, |own| own.y = -20.0);
        lab.run(1.5);
        assert!(lab.feet(body) < -10.0);
        assert_eq!(lab.take::<Landed>(), []);
    });
}
