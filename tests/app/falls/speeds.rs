//! Ground that falls away, lifts that stop dead, and steady descents.

use bevy::{ecs::schedule::ScheduleLabel, prelude::*};
use bevy_mettle::prelude::*;

use super::{Kind, Lab, engine::*};
use crate::sim::*;

fn highest(lab: &mut Lab, body: Entity) -> f32 {
    lab.heights(body).into_iter().fold(0.0, f32::max)
}

#[test]
fn a_jump_down_a_slope_is_only_a_jump_and_a_drop_onto_it_is_a_fall() {
    Lab::for_both(|lab| {
        let turn = Quat::from_rotation_z(-30_f32.to_radians());
        lab.face(Vec3::ZERO, turn);
        let skier = lab.shaped(ball(0.4), turn * vec3(-30.0, 0.45, 0.0));
        lab.insert(skier, slippery());
        lab.steer(skier, |velocity| *velocity = turn * Vec3::X * 20.0 + Vec3::Y * 4.0);
        let faller = lab.shaped(ball(0.4), turn * vec3(20.0, 0.4, 0.0) + Vec3::Y * 8.0);
        lab.run(1.4);
        let heights = lab.heights(skier);
        assert!(
            !heights.is_empty() && heights.iter().all(|&it| it < 1.5),
            "{:?}: {heights:?}",
            lab.kind
        );
        assert_near(highest(lab, faller), 8.0, 0.15);
    });
}

#[test]
fn a_lift_that_stops_dead_charges_its_speed_however_it_gained_that() {
    for (gain, is_jointed) in
        [5.0, 7.0, 9.0].into_iter().flat_map(|gain| [(gain, false), (gain, true)])
    {
        let mut lab = Lab::new(Kind::Dynamic);
        let lift = lab.block([-3.0, -1.0, -3.0], [3.0, 0.0, 3.0]);
        lab.insert(lift, (MOVED_BY_VELOCITY, moving(Vec3::ZERO)));
        let rider = lab.body([0.0, if is_jointed { 0.6 } else { 0.0 }, 0.0]);
        if is_jointed {
            weld(lab.world_mut(), lift, rider, Vec3::Y * 2.0);
        }
        lab.run(0.3);
        let mut speed = 0.0_f32;
        lab.run_with(20.0 / gain + 0.1, |lab| {
            speed = (speed + gain / 60.0).min(20.0);
            lab.insert(lift, moving(Vec3::NEG_Y * speed));
        });
        let on_the_way = highest(&mut lab, rider);
        lab.insert(lift, moving(Vec3::ZERO));
        lab.run(0.3);
        let height = highest(&mut lab, rider);
        assert!(
            on_the_way < 0.5 && (19.5..22.0).contains(&height),
            "{gain} {is_jointed}: {on_the_way}, {height}"
        );
    }
}

#[test]
fn a_steady_descent_counts_whole_from_the_safe_speed_on() {
    for (speed, height) in [(9.81, 50.0), (7.0, 2.7)] {
        let mut lab = Lab::new(Kind::Controller);
        lab.floor(0.0);
        let body = lab.body([0.0, 50.0, 0.0]);
        lab.run_with(50.0 / speed + 0.2, |lab| lab.steer(body, |own| own.y = 9.81 / 60.0 - speed));
        assert_near(lab.heights(body)[0], height, 0.2);
    }
}

#[test]
fn combat_that_is_run_by_hand_keeps_the_highest_landings() {
    #[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
    struct ByHand;

    let mut lab = Lab::new(Kind::Dynamic);
    lab.sim = Sim::built(|app| add_fixed(app.add_plugins(MettlePlugins::new(ByHand)), 60.0, 1));
    lab.floor(0.0);
    let body = lab.body([0.0, 0.0, 0.0]);
    lab.insert(body, Health::default());
    for _ in 0..18 {
        lab.steer(body, |own| own.y = 2.0);
        lab.run(0.5);
    }
    lab.put_feet(body, 20.0);
    lab.run(2.2);
    lab.world_mut().run_schedule(ByHand);
    assert!(lab.has::<Dead>(body));
}
