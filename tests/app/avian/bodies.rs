//! What a game can do to avian's bodies, colliders and clock.

use avian3d::prelude::*;
use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_mettle::{action::Missile, prelude::*};

use super::{
    engine::{add_in, ball, capsule, cuboid},
    falls::{Kind, Lab, free_falls::drop_a_row},
    hunting::{hunting_ground, standing},
};
use crate::sim::{dummy, swordsman};

#[test]
fn avian_may_run_with_combat_or_once_a_frame() {
    for kind in Kind::BOTH {
        drop_a_row(Lab::built(kind, 60.0, |app| add_in(app, FixedUpdate, FixedUpdate, 1.0)));
        drop_a_row(Lab::by_frames(kind));
    }
}

#[test]
fn interpolation_and_slow_motion_change_nothing() {
    for speed in [1.0, 0.25] {
        Lab::for_both(|lab| {
            lab.frame_rate(97.0);
            lab.rules::<Time<Physics>>().set_relative_speed(speed);
            lab.floor(0.0);
            let body = lab.body([0.0, 10.0, 0.0]);
            lab.insert(body, TransformInterpolation);
            lab.run(1.6 / speed);
            lab.expect(body, &[10.0]);
        });
    }
}

#[test]
fn a_teleport_may_write_the_position() {
    let mut lab = Lab::new(Kind::Dynamic);
    lab.floor(0.0);
    let body = lab.body([0.0, 100.0, 0.0]);
    lab.fall_to(body, 70.0);
    lab.edit::<Position>(body).y = 3.9;
    lab.run(1.0);
    lab.expect(body, &[3.0]);
}

#[test]
fn a_floor_that_crumbles_when_it_is_told_of_the_collision_forgives_nothing() {
    let mut lab = Lab::new(Kind::Dynamic);
    lab.floor(-2.0);
    lab.add_observer(|start: On<CollisionStart>, mut commands: Commands| {
        commands.entity(start.collider1).try_despawn();
    });
    let bodies = Vec::from_iter((0..13).map(|step| {
        let (x, height) = (3.0 * step as f32, 10.0 + 0.02 * step as f32);
        let tile = (RigidBody::Static, cuboid(1.0, 0.05, 1.0), CollisionEventsEnabled);
        lab.spawn((tile, Transform::from_xyz(x, -0.05, 0.0)));
        let body = lab.body([x, height, 0.0]);
        lab.insert(body, Health::default());
        body
    }));
    lab.run(3.0);
    for body in bodies {
        assert!(lab.feet(body) < -1.9 && lab.has::<Dead>(body), "{:?}", lab.heights(body));
    }
}

#[test]
fn a_body_that_is_disabled_in_mid_air_goes_on_with_its_fall() {
    fn interrupt<Off: Component + Default>(kind: Kind) {
        let mut lab = Lab::new(kind);
        lab.floor(0.0);
        let body = lab.body([0.0, 10.0, 0.0]);
        lab.fall_to(body, 4.0);
        lab.insert(body, Off::default());
        lab.run(1.0);
        assert!(lab.feet(body) > 3.0);
        lab.remove::<Off>(body);
        lab.run(1.0);
        lab.expect(body, &[10.0]);
    }
    Kind::BOTH.into_iter().for_each(interrupt::<Disabled>);
    interrupt::<RigidBodyDisabled>(Kind::Dynamic);
}

#[test]
fn a_collider_that_is_disabled_or_has_no_body_is_no_ground() {
    Lab::for_both(|lab| {
        lab.floor(0.0);
        let [off, bare] = [4.0, 8.0].map(|y| lab.floor(y));
        lab.insert(off, ColliderDisabled);
        lab.remove::<RigidBody>(bare);
        let body = lab.body([0.0, 12.0, 0.0]);
        lab.run(2.0);
        lab.expect(body, &[12.0]);
    });
}

#[test]
fn a_swing_finds_a_child_collider_where_its_body_is_now() {
    let mut lab = Lab::new(Kind::Dynamic);
    let hero = lab.spawn((swordsman(), capsule(0.5, 0.4), Transform::default()));
    let charge = (RigidBody::Kinematic, LinearVelocity(Vec3::Z * 120.0));
    let boar = lab.spawn((dummy(), charge, Transform::from_xyz(0.0, 0.0, -11.0)));
    lab.spawn((ChildOf(boar), ball(0.3), Transform::default()));
    lab.write(Swing::new(hero).timed_by_game());
    lab.frames(5);
    assert!((lab.get::<Position>(boar).z + 1.0).abs() < 0.01);
    lab.ask(SwingSignal::Land(hero));
    assert_eq!(lab.one::<Struck>().target, boar);
}

#[test]
fn a_sleeper_whose_floor_has_gone_hangs_there_without_a_fall() {
    let mut lab = Lab::new(Kind::Dynamic);
    let (floor, body) = (lab.floor(0.0), lab.body([0.0; 3]));
    lab.run(1.0);
    lab.despawn(floor);
    lab.run(1.0);
    assert!(lab.feet(body) > -0.01 && !lab.get::<FallTracker>(body).is_airborne());
}

/// Whether an arrow 3 cm in radius strikes someone 40 cm in radius, when it flies `beside` metres from
/// their middle, and whether it is turned aside.
fn shoot_past(beside: f32, body: impl Bundle) -> (bool, bool) {
    let mut lab = hunting_ground(60.0);
    lab.spawn((dummy(), Guard::new(Decision::Never, Decision::Never), standing(0.0, -10.3)));
    let arrow = lab.spawn((
        (Missile::new("arrow", Entity::PLACEHOLDER), Transform::from_xyz(beside, 1.0, 0.0)),
        (body, ball(0.03), GravityScale(0.0), LinearVelocity(Vec3::NEG_Z * 60.0)),
    ));
    lab.run(0.3);
    (!lab.take::<Struck>().is_empty(), lab.velocity(arrow).x > 0.1)
}

#[test]
fn a_near_miss_is_a_hit_only_if_a_speculative_contact_turns_the_missile_aside() {
    for (beside, hits) in [(0.40, true), (0.46, false)] {
        assert_eq!(shoot_past(beside, RigidBody::Kinematic).0, hits);
        assert_eq!(shoot_past(beside, (RigidBody::Dynamic, SpeculativeMargin::ZERO)).0, hits);
    }
    assert_eq!(shoot_past(0.46, RigidBody::Dynamic), (true, true));
}
