//! Lifts and ladders, and the three measures.

use bevy::prelude::*;
use bevy_mettle::prelude::*;

use super::{Kind, Lab, engine::*};

fn rider(lab: &mut Lab) -> (Entity, Entity) {
    let lift = lab.block([-3.0, -1.0, -3.0], [3.0, 0.0, 3.0]);
    lab.insert(lift, (MOVED_BY_VELOCITY, moving(Vec3::ZERO)));
    let body = lab.body([0.0, 0.02, 0.0]);
    lab.run(0.3);
    (lift, body)
}

#[test]
fn riding_a_lift_is_no_fall() {
    for speed in [-3.0, 3.0] {
        Lab::for_both(|lab| {
            let (lift, body) = rider(lab);
            lab.insert(lift, moving(Vec3::Y * speed));
            lab.run(10.0);
            lab.insert(lift, moving(Vec3::ZERO));
            lab.run(1.5);
            assert!(
                (lab.feet(body) - 10.0 * speed).abs() < 0.3,
                "{:?} is at {}",
                lab.kind,
                lab.feet(body)
            );
            let heights = lab.heights(body);
            assert!(heights.iter().all(|&height| height < 1.5), "{:?}: {heights:?}", lab.kind);
        });
    }
}

#[test]
fn a_hop_on_a_sinking_lift_is_only_a_hop() {
    Lab::for_both(|lab| {
        let (lift, body) = rider(lab);
        for step in 1..=120 {
            lab.insert(lift, moving(Vec3::NEG_Y * 6.0 * step as f32 / 120.0));
            lab.update();
        }
        lab.run(0.5);
        lab.steer(body, |own| own.y = 5.0 - 6.0);
        lab.run(2.0);
        let heights = lab.heights(body);
        let highest = heights.iter().copied().fold(0.0, f32::max);
        assert!((0.5..1.6).contains(&highest), "{:?}: {heights:?}", lab.kind);
    });
}

#[test]
fn a_slow_descent_counts_from_where_it_lets_go() {
    for (measure, height, within) in
        [(FallMeasure::Impact, 8.3, 0.15), (FallMeasure::FromApex, 50.0, 0.05)]
    {
        Lab::for_both(|lab| {
            lab.rules::<FallRules>().measure = measure;
            lab.floor(0.0);
            let body = lab.body([0.0, 50.0, 0.0]);
            while lab.feet(body) > 8.0 {
                lab.steer(body, |own| own.y = -2.0 + 9.81 / 60.0);
                lab.update();
            }
            lab.run(2.0);
            lab.expect_within(body, &[height], within);
        });
    }
}

#[test]
fn the_witchers_measure_counts_from_take_off() {
    for kind in Kind::BOTH {
        let mut lab = Lab::new(kind);
        lab.rules::<FallRules>().measure = FallMeasure::FromTakeOff;
        lab.floor(0.0);
        lab.block([-1.0, 0.0, -1.0], [0.5, 4.0, 1.0]);
        let body = lab.body([0.0, 4.02, 0.0]);
        lab.run(0.3);
        lab.steer(body, |own| *own = Vec3::new(2.0, 5.0, 0.0));
        lab.run(2.5);
        lab.expect(body, &[4.0]);
    }
}
