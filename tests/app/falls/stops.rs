//! Falls that end by something other than the body's own contact in a measured step.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_mettle::{falls::OwnGravity, prelude::*};
use bevy_rapier3d::prelude::*;

use super::{Kind, Lab, lab::Walker};
use crate::{logs, sim::assert_near};

/// Heights that between them put the last step before the floor anywhere.
fn heights_from(least: f32) -> impl Iterator<Item = f32> {
    (0..13).map(move |step| least + 0.02 * step as f32)
}

#[test]
fn the_games_own_ground_check_forgives_nothing() {
    for (height, speed) in heights_from(12.0).flat_map(|height| [(height, 0.0), (height, 5.0)]) {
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
    let mut joint = FixedJointBuilder::new().local_anchor1(offset).build();
    joint.set_contacts_enabled(false);
    lab.spawn((
        (RigidBody::Dynamic, shape, ColliderMassProperties::Density(7.0)),
        (ImpulseJoint::new(body, joint), Transform::from_translation(place)),
    ));
}

/// Asserts one landing from `height`, and rest. Rapier throws stacked and jointed bodies back up
/// from a hard crash, so any later landing must be from no higher than the body then rose.
#[track_caller]
fn expect_a_crash(lab: &mut Lab, body: Entity, height: f32) {
    let (mut lowest, mut rebound) = (f32::INFINITY, 0.0_f32);
    lab.run_with(12.0, |lab| {
        lowest = lowest.min(lab.feet(body));
        rebound = rebound.max(lab.feet(body) - lowest);
    });
    let heights = lab.heights(body);
    assert_near(heights[0], height, 0.3);
    assert!(heights[1..].iter().all(|&later| later <= rebound), "{heights:?} after {rebound} m");
    let (tracker, place) = (lab.get::<FallTracker>(body), lab.get::<Transform>(body));
    assert!(!tracker.is_airborne(), "{tracker:?} at {place:?} after {heights:?}");
}

#[test]
fn a_stop_that_comes_through_a_joint_is_a_landing() {
    let on_two_legs: fn(&mut Lab, Entity) = |lab, trunk| {
        for x in [-0.3, 0.3] {
            tie_on(lab, trunk, Vec3::new(x, -1.4, 0.0), Collider::capsule_y(0.3, 0.2));
        }
    };
    let in_a_boat: fn(&mut Lab, Entity) =
        |lab, rider| tie_on(lab, rider, Vec3::NEG_Y * 1.6, Collider::cuboid(1.0, 0.3, 2.0));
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
    lab.insert(platform, RigidBody::Fixed);
    let body = lab.body([0.0, 16.0, 0.0]);
    lab.run(0.3);
    lab.insert(platform, RigidBody::Dynamic);
    expect_a_crash(&mut lab, body, 15.0);
}

#[test]
fn a_dynamic_body_that_also_has_a_controller_is_measured() {
    for walks in [false, true] {
        let mut lab = Lab::new(Kind::Dynamic);
        lab.floor(0.0);
        let body = lab.body([0.0, 20.0, 0.0]);
        lab.insert(body, KinematicCharacterController::default());
        lab.run_with(3.0, |lab| {
            let step = walks.then_some(Vec3::X * 0.02);
            lab.edit::<KinematicCharacterController>(body).translation = step;
        });
        lab.expect(body, &[20.0]);
    }
}

#[test]
fn a_floating_body_does_not_land_on_a_platform_that_it_passes_through() {
    let mut lab = Lab::new(Kind::Dynamic);
    lab.floor(0.0);
    let ghost = lab.block([-3.0, 5.8, -3.0], [3.0, 6.0, 3.0]);
    lab.insert(ghost, SolverGroups::new(Group::NONE, Group::NONE));
    let body = lab.body([0.0, 12.0, 0.0]);
    lab.insert(body, Hover::new(0.9));
    lab.run(3.0);
    lab.expect(body, &[12.0]);
}

#[test]
fn a_controller_is_charged_on_ground_so_wide_that_a_cast_errs() {
    for height in (0..41).map(|step| 10.0 + 0.5 * step as f32) {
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

#[test]
fn a_tracker_that_can_never_fall_says_so_once() {
    let mut lab = Lab::new(Kind::Dynamic);
    let weightless = lab.body([0.0, 12.0, 0.0]);
    lab.insert(weightless, (Name::new("weightless"), GravityScale(0.0), Hover::new(1.2)));
    let custom_shape = Some((Collider::ball(0.5), Vec3::ZERO, Quat::IDENTITY));
    lab.spawn((
        (Name::new("only a shape"), FallTracker::default(), Transform::default()),
        (KinematicCharacterController { custom_shape, ..default() }, Walker::default()),
    ));
    lab.run(3.0);
    logs::assert_one("weightless", "OwnGravity");
    logs::assert_one("only a shape", "Collider");
}
