//! What only rapier has. The tests at the root of the crate that need physics run on rapier too.

mod tnua;

use bevy::prelude::*;
use bevy_mettle::prelude::*;
use bevy_rapier3d::prelude::*;

use crate::{
    action::push_off_a_ledge,
    engine::{Walker, add_in},
    falls::{
        Kind, Lab, free_falls::drop_a_row, gravity::ball_over_ground, obstacles::descend_stairs,
    },
    logs,
    swing_targets::{assert_is_no_wall, plate},
};

#[test]
fn rapier_may_run_in_either_schedule_in_any_mode() {
    for kind in Kind::BOTH {
        for (hertz, substeps) in [(30.0, 1), (60.0, 1), (144.0, 1), (60.0, 3)] {
            for mode in [
                TimestepMode::Fixed { dt: 1.0 / hertz, substeps },
                TimestepMode::Variable { max_dt: 1.0 / 30.0, time_scale: 1.0, substeps },
                TimestepMode::Interpolated { dt: 1.0 / 60.0, time_scale: 1.0, substeps },
            ] {
                println!("{kind:?} at {hertz} Hz, {mode:?}");
                drop_a_row(Lab::built(kind, hertz, |app| add_in(app, PostUpdate, mode, 1.0)));
                drop_a_row(Lab::built(kind, hertz, |app| add_in(app, FixedUpdate, mode, 1.0)));
            }
        }
    }
}

#[test]
fn a_roll_goes_as_far_where_rapier_cannot_keep_up_with_the_frames() {
    for rate in [20.0, 30.0, 60.0] {
        let mode = TimestepMode::default();
        let mut lab = Lab::built(Kind::Dynamic, 64.0, |app| add_in(app, PostUpdate, mode, 1.0));
        lab.frame_rate(rate);
        lab.floor(0.0);
        let hero = lab.body([0.0; 3]);
        lab.insert(hero, Fighter::default());
        lab.run(0.3);
        lab.write(Swing::new(hero).with_move("roll"));
        lab.run(1.5);
        crate::sim::assert_near(lab.get::<Transform>(hero).translation.z, -3.0, 0.35);
    }
}

#[test]
fn each_context_has_its_own_gravity() {
    Lab::for_both(|lab| {
        let context = lab.spawn((
            RapierContextSimulation::default(),
            RapierConfiguration { gravity: Vec3::X * 4.0, ..RapierConfiguration::new(1.0) },
        ));
        let sideways = ball_over_ground(lab, Vec3::X);
        sideways
            .into_iter()
            .for_each(|entity| lab.insert(entity, RapierContextEntityLink(context)));
        let [plain, _] = ball_over_ground(lab, Vec3::NEG_Y);
        lab.run(3.5);
        lab.expect(sideways[0], &[10.0]);
        lab.expect(plain, &[10.0]);
    });
}

#[test]
fn a_controller_that_is_not_always_moved_stands_still() {
    let mut lab = Lab::new(Kind::Dynamic);
    lab.floor(0.0);
    let dynamic = lab.body([0.0, 0.0, 0.0]);
    let parts = (
        Collider::capsule_y(0.5, 0.4),
        KinematicCharacterController::default(),
        Transform::from_xyz(3.0, 0.91, 0.0),
    );
    let controller = lab.spawn((FallTracker::default(), parts));
    for tick in 0..600 {
        lab.edit::<KinematicCharacterController>(controller).translation =
            (tick % 2 == 0).then_some(Vec3::ZERO);
        lab.update();
    }
    for body in [dynamic, controller] {
        lab.expect(body, &[]);
        assert!(!lab.get::<FallTracker>(body).is_airborne());
    }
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
fn a_collider_that_solver_groups_ignore_is_no_wall() {
    assert_is_no_wall(|lab, _| {
        _ = lab.spawn((plate(), SolverGroups::new(Group::NONE, Group::NONE)))
    });
}

#[test]
fn stairs_are_never_summed_for_a_controller_that_snaps_to_them() {
    descend_stairs(&mut Lab::new(Kind::Controller), |lab, body| {
        lab.edit::<KinematicCharacterController>(body).snap_to_ground =
            Some(CharacterLength::Absolute(0.3));
    });
}

#[test]
fn a_body_needs_no_velocity_to_be_pushed() {
    push_off_a_ledge(|lab, victim| lab.remove::<Velocity>(victim));
}

#[test]
fn a_controller_that_rapier_never_moves_says_so_once() {
    let mut lab = Lab::new(Kind::Dynamic);
    let custom_shape = Some((Collider::ball(0.5), Vec3::ZERO, Quat::IDENTITY));
    lab.spawn((
        (Name::new("only a shape"), FallTracker::default(), Transform::default()),
        (KinematicCharacterController { custom_shape, ..default() }, Walker::default()),
    ));
    lab.run(3.0);
    logs::assert_one("only a shape", "Collider");
}
