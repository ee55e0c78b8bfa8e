//! The ways in which a game may move a kinematic character, of which avian hears nothing.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_mettle::prelude::*;

use super::{
    engine::add_in,
    falls::{Kind, Lab, free_falls::drop_a_row},
};

#[test]
fn a_character_may_be_moved_once_a_frame_while_physics_has_a_fixed_step() {
    for frames in [25.0, 70.0, 144.0] {
        let mut lab =
            Lab::built(Kind::Controller, 64.0, |app| add_in(app, FixedPostUpdate, Update, 1.0));
        lab.frame_rate(frames);
        drop_a_row(lab);
    }
}

/// The speed of a character whose game does not keep that in its `LinearVelocity`.
#[derive(Component, Default)]
struct OwnSpeed(Vec3);

/// A character that `apply` moves to where `MoveAndSlide` says, falling from 30 m.
fn assert_is_measured(skin_width: f32, apply: fn(Vec3, f32, Mut<Transform>, Mut<LinearVelocity>)) {
    let mut lab = Lab::new(Kind::Controller);
    let walk = move |(slide, time): (MoveAndSlide, Res<Time>),
                     one: Single<(
        (Entity, &Collider, &mut OwnSpeed),
        (&mut Transform, &mut LinearVelocity),
    )>| {
        let ((entity, shape, mut speed), (pose, velocity)) = one.into_inner();
        let moved = slide.move_and_slide(
            shape,
            pose.translation,
            pose.rotation,
            speed.0 + Vec3::NEG_Y * 9.81 * time.delta_secs(),
            time.delta(),
            &MoveAndSlideConfig { skin_width, ..default() },
            &SpatialQueryFilter::from_excluded_entities([entity]),
            |_| MoveAndSlideHitResponse::Accept,
        );
        speed.0 = moved.projected_velocity;
        apply(moved.position - pose.translation, time.delta_secs(), pose, velocity);
    };
    lab.add_systems(FixedUpdate, walk);
    lab.floor(0.0);
    let body = lab.body([0.0, 30.0, 0.0]);
    lab.remove::<CustomPositionIntegration>(body);
    lab.insert(body, OwnSpeed::default());
    lab.run(3.0);
    lab.expect(body, &[30.0]);
    assert!(!lab.get::<FallTracker>(body).is_airborne());
}

#[test]
fn a_character_needs_no_linear_velocity() {
    assert_is_measured(0.01, |step, _, mut pose, _| pose.translation += step);
}

#[test]
fn a_character_may_leave_its_move_to_avian() {
    assert_is_measured(0.01, |step, seconds, _, mut velocity| velocity.0 = step / seconds);
}

#[test]
fn a_character_with_a_wide_skin_lands() {
    assert_is_measured(0.15, |step, _, mut pose, _| pose.translation += step);
}

#[test]
fn a_fall_of_more_than_the_teleport_distance_in_a_tick_is_no_teleport() {
    let mut lab = Lab::at(Kind::Controller, 30.0, 1);
    lab.set_gravity(Vec3::NEG_Y * 30.0);
    lab.floor(0.0);
    let body = lab.body([0.0, 200.0, 0.0]);
    lab.run(4.0);
    lab.expect(body, &[200.0]);
}

#[test]
fn a_character_on_a_fast_lift_is_on_the_ground() {
    let mut lab = Lab::new(Kind::Controller);
    let lift = lab.block([-3.0, -1.0, -3.0], [3.0, 0.0, 3.0]);
    lab.insert(lift, RigidBody::Kinematic);
    let body = lab.body([0.0, 0.01, 0.0]);
    for step in 0..240 {
        lab.insert(lift, LinearVelocity(Vec3::NEG_Y * step as f32 / 30.0));
        // As a game does that keeps its character on the ground.
        lab.steer(body, |own| own.y = -10.0);
        lab.update();
        assert!(!lab.get::<FallTracker>(body).is_airborne(), "at step {step}");
    }
    assert!(lab.feet(body) < -15.0);
}

#[test]
fn slow_motion_that_begins_in_mid_fall_forgives_nothing() {
    for (speed, slow_ticks) in [(0.5, 10), (0.25, 10), (0.1, 10), (0.25, 60)] {
        let mut lab = Lab::new(Kind::Controller);
        lab.floor(0.0);
        let body = lab.body([0.0, 6.0, 0.0]);
        lab.fall_to(body, 2.0);
        lab.world_mut().resource_mut::<Time<Physics>>().set_relative_speed(speed);
        lab.frames(slow_ticks);
        lab.world_mut().resource_mut::<Time<Physics>>().set_relative_speed(1.0);
        lab.run(0.5);
        lab.expect(body, &[6.0]);
    }
}

#[test]
fn a_character_with_no_velocity_may_be_moved_once_a_frame() {
    for frames in [40.0, 75.0, 144.0] {
        let mut lab = Lab::built(Kind::Controller, 64.0, |app| {
            add_in(app, FixedPostUpdate, FixedUpdate, 1.0)
        });
        lab.frame_rate(frames);
        lab.add_systems(Update, |time: Res<Time>, one: Single<(&mut OwnSpeed, &mut Transform)>| {
            let (mut speed, mut pose) = one.into_inner();
            speed.0.y -= 9.81 * time.delta_secs();
            pose.translation.y = (pose.translation.y + speed.0.y * time.delta_secs()).max(0.91);
        });
        lab.floor(0.0);
        let body = lab.body([0.0, 12.0, 0.0]);
        lab.remove::<CustomPositionIntegration>(body);
        lab.insert(body, OwnSpeed::default());
        lab.run(2.2);
        lab.expect(body, &[12.0]);
    }
}
