//! Plain drops, whatever the clock, the body and the ground.

use bevy::prelude::*;
use bevy_mettle::prelude::*;
use proptest::prelude::*;

use super::{Kind, Lab, engine::*};
use crate::sim::{assert_near, seeded};

/// A centimetre apart, so that touchdown comes at every moment within a step.
pub fn drop_a_row(mut lab: Lab) {
    lab.floor(0.0);
    let heights = (0..=25).map(|step| (2.0 * step as f32, 10.0 + 0.01 * step as f32));
    let bodies: Vec<_> = heights.map(|(x, height)| (lab.body([x, height, 0.0]), height)).collect();
    // A controller that moves more often than physics steps loses some moves, and so takes longer.
    lab.run(2.6);
    for (body, height) in bodies {
        lab.expect(body, &[height]);
    }
}

#[test]
fn the_tick_rate_and_substeps_make_no_difference() {
    for kind in Kind::BOTH {
        for (hertz, substeps) in [(30.0, 1), (60.0, 1), (144.0, 1), (30.0, 4), (60.0, 4)] {
            drop_a_row(Lab::at(kind, hertz, substeps));
        }
    }
}

/// Grounds whose top is at y = 0 around the origin, where the mesh and the heightfield have seams.
fn grounds() -> [(Collider, Transform); 5] {
    let corners =
        [[-9.0, -9.0], [9.0, -9.0], [9.0, 9.0], [-9.0, 9.0]].map(|[x, z]| Vec3::new(x, 0.0, z));
    let halves = [-2.0, 2.0].map(|x| (Vec3::new(x, -0.5, 0.0), cuboid(2.0, 0.5, 4.0)));
    [
        (cuboid(9.0, 0.5, 9.0), Transform::from_xyz(0.0, -0.5, 0.0)),
        (mesh(corners.into(), vec![[0, 2, 1], [0, 3, 2]]), Transform::default()),
        (level_heightfield(5, 16.0), Transform::default()),
        (compound(halves.into()), Transform::default()),
        (cylinder(0.5, 6.0), Transform::from_xyz(0.0, -0.5, 0.0)),
    ]
}

#[test]
fn any_shape_is_ground() {
    for ground in grounds() {
        Lab::for_both(|lab| {
            let (ground, body) =
                (lab.spawn((scenery(), ground.clone())), lab.body([0.0, 10.0, 0.0]));
            lab.run(2.5);
            let landed = lab.one::<Landed>();
            assert_eq!((landed.entity, landed.ground), (body, ground));
            assert_near(landed.height, 10.0, 0.05);
            assert_near(landed.drop, 10.0, 0.05);
            assert_near(landed.speed, 14.0, 0.3);
            assert!(
                landed.normal.y > 0.99 && landed.place.length() < 0.2,
                "{:?}: {landed:?}",
                lab.kind
            );
        });
    }
}

#[test]
fn a_resting_crate_is_ground() {
    Lab::for_both(|lab| {
        lab.floor(-1.0);
        lab.spawn((RigidBody::Dynamic, cuboid(1.0, 0.5, 1.0), Transform::from_xyz(0.0, -0.5, 0.0)));
        let body = lab.body([0.0, 10.0, 0.0]);
        if ENGINE == "flat rapier" {
            // It throws the body back up a little.
            assert_near(lab.crash(body, 3.0), 10.0, 0.05);
        } else {
            lab.run(3.0);
            lab.expect(body, &[10.0]);
        }
    });
}

#[test]
fn two_feet_land_once() {
    let mut lab = Lab::new(Kind::Dynamic);
    lab.floor(0.0);
    let foot = |x| (ball(0.2), Transform::from_xyz(x, 0.2, 0.0));
    let body = lab.spawn((
        FallTracker::default(),
        RigidBody::Dynamic,
        Transform::from_xyz(0.0, 10.0, 0.0),
        children![foot(-0.3), foot(0.3)],
    ));
    lab.run(3.0);
    lab.expect(body, &[10.0]);
}

#[test]
fn a_thin_slab_stops_a_long_fall() {
    Lab::for_both(|lab| {
        lab.block([-5.0, -0.1, -5.0], [5.0, 0.0, 5.0]);
        let body = lab.body([0.0, 183.0, 0.0]);
        lab.run(7.0);
        lab.expect(body, &[183.0]);
    });
}

#[test]
fn a_bounce_is_a_second_fall() {
    for substeps in [1, 4] {
        let mut lab = Lab::at(Kind::Dynamic, 60.0, substeps);
        lab.floor(0.0);
        let body = lab.body([0.0, 10.0, 0.0]);
        lab.insert(body, bouncy(0.5));
        lab.run(3.2);
        let heights = lab.heights(body);
        assert_eq!(heights.len(), 2, "{heights:?}");
        assert_near(heights[0], 10.0, 0.05);
        assert_near(heights[1], 2.5, 0.25);
    }
}

#[test]
fn two_who_fall_together_are_both_charged_at_the_floor() {
    Lab::for_both(|lab| {
        lab.floor(0.0);
        let bodies = [10.9, 12.72].map(|y| lab.shaped(cuboid(0.4, 0.9, 0.4), Vec3::Y * y));
        lab.fall_to(bodies[0], 1.0);
        assert_eq!(lab.take::<Landed>(), []);
        if ENGINE.ends_with("avian") {
            // It throws the upper one back up a little.
            assert_near(lab.crash(bodies[1], 1.5), 10.0, 0.25);
        } else {
            lab.run(1.5);
            lab.expect_within(bodies[1], &[10.0], 0.25);
        }
        lab.expect(bodies[0], &[10.0]);
    });
}

#[test]
fn heights_are_in_metres_whatever_the_worlds_unit() {
    for kind in Kind::BOTH {
        let mut lab = Lab::built(kind, 60.0, add_in_centimetres);
        lab.block([-500.0, -100.0, -500.0], [500.0, 0.0, 500.0]);
        let body = lab.shaped(capsule(50.0, 40.0), Vec3::Y * 1090.0);
        lab.run(2.0);
        lab.expect(body, &[10.0]);
    }
}

proptest! {
    #![proptest_config(seeded(120 / ONE_CASE_IN))]

    #[test]
    fn a_free_fall_is_right_to_five_centimetres(
        controller: bool,
        height in 0.3_f32..60.0,
        hertz in 30.0_f32..145.0,
        gravity in 2.0_f32..30.0,
        shape in 0_usize..4,
        ground in 0_usize..5,
        (x, z) in (-2.0_f32..2.0, -2.0_f32..2.0),
    ) {
        let mut lab = Lab::at(Kind::BOTH[usize::from(controller)], hertz, 1);
        lab.set_gravity(Vec3::NEG_Y * gravity);
        lab.spawn((scenery(), grounds()[ground].clone()));
        let shapes = [capsule(0.5, 0.4), ball(0.9), cuboid(0.4, 0.9, 0.4), cylinder(0.9, 0.4)];
        let body = lab.shaped(shapes[shape].clone(), Vec3::new(x, height + 0.9, z));
        lab.run((2.0 * height / gravity).sqrt() + 0.6);
        lab.expect(body, &[height]);
    }
}
