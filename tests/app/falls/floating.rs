//! Bodies that float on a spring, and never touch the ground.

use bevy_mettle::prelude::*;

use super::{Kind, Lab, engine::*, lab::HALF_HEIGHT};

#[test]
fn a_floating_body_is_charged_down_to_its_resting_height() {
    const CLEARANCE: f32 = 0.6;
    for height in [1.5, 7.7, 30.0] {
        let mut lab = Lab::new(Kind::Dynamic);
        lab.floor(0.0);
        let body = lab.body([0.0, height + CLEARANCE, 0.0]);
        lab.insert(body, Hover::new(HALF_HEIGHT + CLEARANCE));
        lab.run_with(4.0, |lab| {
            let above = lab.feet(body) - CLEARANCE;
            assert!(above > -CLEARANCE / 2.0);
            if above < 0.5 {
                lab.steer(body, |own| own.y = -10.0 * above);
            }
        });
        lab.expect(body, &[height]);
        assert!(!lab.get::<FallTracker>(body).is_airborne());
    }
}

#[test]
fn a_floating_body_does_not_land_on_a_platform_that_it_passes_through() {
    let mut lab = Lab::new(Kind::Dynamic);
    lab.floor(0.0);
    let ghost = lab.block([-3.0, 5.8, -3.0], [3.0, 6.0, 3.0]);
    lab.insert(ghost, ghostly());
    let body = lab.body([0.0, 12.0, 0.0]);
    lab.insert(body, Hover::new(0.9));
    lab.run(3.0);
    lab.expect(body, &[12.0]);
}
