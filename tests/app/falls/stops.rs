//! Falls that end by something other than the body's own contact in a measured step.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_mettle::{falls::OwnGravity, prelude::*};

use super::{Kind, Lab, engine::*};
use crate::sim::assert_near;

/// Heights that between them put the last step before the floor anywhere.
fn heights_from(least: f32) -> impl Iterator<Item = f32> {
    (0..13).map(move |step| least + 0.02 * step as f32)
}

#[test]
fn the_games_own_ground_check_forgives_nothing() {
    let cases = heights_from(12.0).flat_map(|height| [(height, 0.0), (height, 5.0)]);
    for (height, speed) in cases.step_by(ONE_CASE_IN as usize) {
        let mut lab = Lab::new(Kind::Dynamic);
        lab.floor(0.0);
        let body = lab.body([0.0, height, 0.0]);
        lab.fall_to(body, 0.05);
        lab.steer(body, |own| own.y = speed);
        lab.run(0.5);
        lab.expect(body, &[height]);
    }
}

#[test]
fn a_double_jump_well_above_the_floor_leaves_only_the_new_hop() {
    Lab::for_both(|lab| {
        lab.floor(0.0);
        let body = lab.body([0.0, 12.0, 0.0]);
        lab.fall_to(body, 1.5);
        let apex = lab.feet(body) + 5.0 * 5.0 / (2.0 * 9.81);
        lab.steer(body, |own| own.y = 5.0);
        lab.run(2.0);
        lab.expect_within(body, &[apex], 0.1);
    });
}

#[test]
fn a_pause_or_a_frame_of_no_length_at_any_moment_forgives_nothing() {
    let stills: [fn(&mut Lab, bool); 2] = [
        |lab, still| lab.set_paused(still),
        |lab, still| match still {
            true => _ = lab.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO)),
            false => lab.frame_rate(60.0),
        },
    ];
    // The fall takes 94 frames.
    for (kind, frame) in (90..98).flat_map(|frame| Kind::BOTH.map(|kind| (kind, frame))) {
        for hold_still in stills {
            let mut lab = Lab::by_frames(kind);
            lab.floor(0.0);
            let body = lab.body([0.0, 12.0, 0.0]);
            lab.frames(frame);
            hold_still(&mut lab, true);
            lab.update();
            hold_still(&mut lab, false);
            lab.run(0.5);
            lab.expect(body, &[12.0]);
        }
    }
}

/// Ties a loose shape to `body`, at `offset` from it. It is dense, since rapier never stops bouncing
/// a trunk that has crashed onto much lighter legs.
pub(super) fn tie_on(lab: &mut Lab, body: Entity, offset: Vec3, shape: Collider) {
    let place = lab.get::<Transform>(body).translation + offset;
    let limb =
        lab.spawn((RigidBody::Dynamic, shape, dense(7.0), Transform::from_translation(place)));
    weld(lab.world_mut(), body, limb, offset);
}

/// Asserts one landing from `height`, and rest.
#[track_caller]
fn expect_a_crash(lab: &mut Lab, body: Entity, height: f32) {
    assert_near(lab.crash(body, 12.0), height, 0.3);
    let (tracker, place) = (lab.get::<FallTracker>(body), lab.get::<Transform>(body));
    assert!(!tracker.is_airborne(), "{tracker:?} at {place:?}");
}

#[test]
fn a_stop_that_comes_through_a_joint_is_a_landing() {
    let on_two_legs: fn(&mut Lab, Entity) = |lab, trunk| {
        for x in [-0.3, 0.3] {
            tie_on(lab, trunk, Vec3::new(x, -1.4, 0.0), capsule(0.3, 0.2));
        }
    };
    let in_a_boat: fn(&mut Lab, Entity) =
        |lab, rider| tie_on(lab, rider, Vec3::NEG_Y * 1.6, cuboid(1.0, 0.3, 2.0));
    for (height, build) in [(12.0, on_two_legs), (15.0, in_a_boat)] {
        let mut lab = Lab::new(Kind::Dynamic);
        lab.floor(0.0);
        let body = lab.body([0.0, height + 1.0, 0.0]);
        build(&mut lab, body);
        expect_a_crash(&mut lab, body, height);
    }
}

#[test]
fn one_who_stands_on_a_platform_that_plunges_lands_when_it_crashes() {
    let mut lab = Lab::new(Kind::Dynamic);
    lab.floor(0.0);
    let platform = lab.block([-3.0, 15.0, -3.0], [3.0, 16.0, 3.0]);
    lab.insert(platform, FIXED);
    let body = lab.body([0.0, 16.0, 0.0]);
    lab.run(0.3);
    lab.insert(platform, RigidBody::Dynamic);
    expect_a_crash(&mut lab, body, 15.0);
}

#[test]
fn a_controller_is_charged_on_ground_so_wide_that_a_cast_errs() {
    for height in (0..41).step_by(ONE_CASE_IN as usize).map(|step| 10.0 + 0.5 * step as f32) {
        let mut lab = Lab::new(Kind::Controller);
        lab.block([-2000.0, -2.0, -2000.0], [2000.0, 0.0, 2000.0]);
        let body = lab.body([3.0, height, 7.0]);
        lab.run((2.0 * height / 9.81).sqrt() + 0.5);
        let highest = lab.heights(body).into_iter().fold(0.0, f32::max);
        assert_near(highest, height, 0.3);
    }
}

#[test]
fn a_body_with_a_pull_of_its_own_can_name_it() {
    let mut lab = Lab::new(Kind::Dynamic);
    lab.floor(0.0);
    let body = lab.body([0.0, 12.0, 0.0]);
    lab.insert(body, (GravityScale(0.0), OwnGravity(Vec3::NEG_Y * 20.0)));
    lab.run_with(2.0, |lab| lab.steer(body, |own| own.y -= 20.0 / 60.0));
    lab.expect(body, &[12.0]);
}
