//! Jumps, walls, steep faces and stairs. Steep faces look to the left, since the 2D rapier's controller
//! sticks to one that looks to the right.

use bevy::prelude::*;
use bevy_mettle::prelude::*;

use super::{Kind, Lab, engine::*};

fn jumper(lab: &mut Lab, feet: [f32; 3], velocity: Vec3) -> Entity {
    let body = lab.body(feet);
    lab.run(0.2);
    lab.steer(body, |own| *own = velocity);
    body
}

#[test]
fn a_jump_counts_from_its_apex() {
    Lab::for_both(|lab| {
        lab.floor(0.0);
        lab.block([9.0, 0.0, -1.0], [11.0, 4.0, 1.0]);
        lab.block([23.0, 0.0, -5.0], [40.0, 10.0, 5.0]);
        let flat = jumper(lab, [0.0, 0.02, 0.0], Vec3::Y * 5.0);
        let off_a_ledge = jumper(lab, [10.5, 4.02, 0.0], Vec3::new(2.0, 5.0, 0.0));
        let onto_a_ledge = jumper(lab, [20.0, 0.02, 0.0], Vec3::new(2.0, 15.0, 0.0));
        lab.run(3.0);
        lab.expect_within(flat, &[1.3], 0.15);
        lab.expect_within(off_a_ledge, &[5.3], 0.15);
        lab.expect_within(onto_a_ledge, &[1.5], 0.2);
    });
}

#[test]
fn a_ceiling_is_no_landing() {
    Lab::for_both(|lab| {
        let floor = lab.floor(0.0);
        lab.block([-5.0, 4.8, -5.0], [5.0, 6.0, 5.0]);
        let body = jumper(lab, [0.0, 0.02, 0.0], Vec3::Y * 12.0);
        lab.run(2.0);
        let landings = lab.landings(body);
        assert!(
            matches!(landings[..], [landed] if landed.ground == floor && (landed.height - 3.0).abs() < 0.2),
            "{landings:?}"
        );
    });
}

#[test]
fn a_wall_does_not_end_a_fall() {
    for (lean, corner) in [(0.0_f32, false), (1.0, false), (0.0, !IS_FLAT)] {
        Lab::for_both(|lab| {
            let floor = lab.floor(0.0);
            lab.face(Vec3::new(0.41, 12.4, 0.0), Quat::from_rotation_z((90.0 - lean).to_radians()));
            if corner {
                lab.face(Vec3::new(0.0, 12.4, -0.41), Quat::from_rotation_x(90_f32.to_radians()));
            }
            let body = lab.body([0.0, 12.0, 0.0]);
            lab.run_with(2.5, |lab| {
                lab.steer(body, |own| (own.x, own.z) = (0.05, if corner { -0.05 } else { 0.0 }))
            });
            let landings = lab.landings(body);
            let right = matches!(landings[..], [landed] if landed.ground == floor && (landed.height - 12.0).abs() < 0.05);
            assert!(right, "{:?}, leaning {lean}°, corner {corner}: {landings:?}", lab.kind);
        });
    }
}

#[test]
fn a_crevice_ends_a_fall() {
    // Off the middle, the last metre is a slide down one face, which counts for less.
    for (x, within) in [(0.0, 0.2), (0.3, 1.0)] {
        Lab::for_both(|lab| {
            for side in [-60_f32, 60.0] {
                lab.face(Vec3::ZERO, Quat::from_rotation_z(side.to_radians()));
            }
            // The capsule wedges with its feet 0.4 m above the bottom.
            let body = lab.body([x, 12.4, 0.0]);
            lab.run(4.0);
            lab.expect_within(body, &[12.0], within);
        });
    }
}

#[test]
fn a_steep_face_does_not_erase_a_fall() {
    Lab::for_both(|lab| {
        lab.floor(0.0);
        lab.face(Vec3::ZERO, Quat::from_rotation_z(60_f32.to_radians()));
        let body = lab.body([3.0, 20.0, 0.0]);
        lab.run(4.0);
        // It slides the last 5 m, and a 60° slide gains 3/4 of a fall's worth in downward speed.
        lab.expect_within(body, &[20.0 - 5.0 / 4.0], 0.5);
    });
}

pub fn descend_stairs(lab: &mut Lab, prepare: fn(&mut Lab, Entity)) {
    lab.floor(0.0);
    for step in 0..60 {
        lab.block([-2.0, 0.0, -2.0], [0.3 * step as f32, 0.18 * (60 - step) as f32, 2.0]);
    }
    let (body, kind) = (lab.body([-0.5, 10.82, 0.0]), lab.kind);
    prepare(lab, body);
    lab.run_with(8.0, |lab| lab.steer(body, |own| own.x = 3.0));
    assert!(lab.feet(body) < 0.1, "{kind:?} is stuck at {}", lab.feet(body));
    let heights = lab.heights(body);
    assert!(heights.iter().all(|&height| height < 1.5), "{kind:?}: {heights:?}");
}

#[test]
fn stairs_are_never_summed() {
    Lab::for_both(|lab| descend_stairs(lab, |_, _| {}));
}

#[test]
fn standing_still_is_no_landing() {
    Lab::for_both(|lab| {
        lab.floor(0.0);
        let body = lab.body([0.0, 0.01, 0.0]);
        lab.run(3.0);
        lab.expect(body, &[]);
        assert!(!lab.get::<FallTracker>(body).is_airborne());
    });
}

#[test]
fn a_one_way_platform_is_ground_only_from_above() {
    // The first jump clears it, and the second ends with the head through it.
    for (speed, is_on_top) in [(12.0_f32, true), (6.5, false)] {
        let mut lab = Lab::new(Kind::Dynamic);
        let floor = lab.floor(0.0);
        let platform = lab.spawn((one_way(), scenery(), cuboid(2.0, 0.1, 2.0), at(0.0, 2.9, 0.0)));
        jumper(&mut lab, [0.0, 0.02, 0.0], Vec3::Y * speed);
        lab.run(3.0);
        let (ground, top) = if is_on_top { (platform, 3.0) } else { (floor, 0.0) };
        let landed = lab.one::<Landed>();
        assert_eq!(landed.ground, ground);
        crate::sim::assert_near(landed.height, speed * speed / (2.0 * 9.81) - top, 0.15);
    }
}
