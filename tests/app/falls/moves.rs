//! What the game does to a body or its floor, outside physics.

use bevy::prelude::*;
use bevy_mettle::prelude::*;

use super::{Kind, Lab, engine::*};

#[test]
fn a_teleport_is_no_part_of_a_fall() {
    for with_child in [false, true] {
        Lab::for_both(|lab| {
            lab.floor(0.0);
            let top = lab.floor(50.0);
            let body = lab.body([0.0, 50.02, 0.0]);
            if with_child {
                lab.spawn((ChildOf(body), Transform::default()));
            }
            lab.run(4.0);
            lab.put_feet(body, 0.02);
            lab.despawn(top);
            lab.run(4.0);
            lab.expect(body, &[]);
            lab.put_feet(body, 10.0);
            lab.run(2.0);
            lab.expect(body, &[10.0]);
        });
    }
}

#[test]
fn a_teleport_ends_a_fall_even_if_the_speed_is_kept() {
    Lab::for_both(|lab| {
        lab.floor(0.0);
        let body = lab.body([0.0, 100.0, 0.0]);
        lab.fall_to(body, 70.0);
        lab.put_feet(body, 1.0);
        assert!(lab.velocity(body).y < -20.0);
        lab.run(1.0);
        lab.expect_within(body, &[1.0], 0.15);
    });
}

#[test]
fn turning_a_body_changes_nothing() {
    Lab::for_both(|lab| {
        lab.floor(0.0);
        let body = lab.body([0.0, 30.0, 0.0]);
        lab.run_with(3.0, |lab| lab.edit::<Transform>(body).rotate_y(0.1));
        lab.expect(body, &[30.0]);
    });
}

#[test]
fn a_fall_starts_where_the_body_spawns() {
    Lab::for_both(|lab| {
        lab.floor(-40.0);
        let [standing, falling, excused] =
            [[0.0, -40.0, 0.0], [3.0, -32.0, 0.0], [6.0, -32.0, 0.0]].map(|feet| lab.body(feet));
        lab.insert(excused, FallTracker::first_landing_free());
        lab.run(2.0);
        lab.expect(standing, &[]);
        lab.expect(falling, &[8.0]);
        lab.expect(excused, &[]);
        lab.put_feet(excused, -35.0);
        lab.run(2.0);
        lab.expect(excused, &[5.0]);
    });
}

#[test]
fn a_floor_may_vanish_under_a_sleeper() {
    Lab::for_both(|lab| {
        lab.floor(0.0);
        let trapdoor = lab.floor(10.0);
        let body = lab.body([0.0, 10.02, 0.0]);
        lab.insert(body, may_sleep());
        lab.run(6.0);
        assert!(lab.kind == Kind::Controller || is_asleep(lab.world().entity(body)));
        lab.despawn(trapdoor);
        wake(lab.world_mut().entity_mut(body));
        lab.run(2.5);
        lab.expect(body, &[10.0]);
    });
}

#[test]
fn a_floor_may_vanish_in_the_tick_of_the_landing() {
    Lab::for_both(|lab| {
        let (floor, body) = (lab.floor(0.0), lab.body([0.0, 10.0, 0.0]));
        let is_dynamic = lab.kind == Kind::Dynamic;
        let crumble = move |world: &mut World| {
            let body = world.entity(body);
            if body.get::<Transform>().unwrap().translation.y < 0.93
                && !(is_dynamic && velocity(body).y <= -1.0)
            {
                _ = world.try_despawn(floor);
            }
        };
        lab.add_systems(STEPS_IN, crumble.after(WRITEBACK).before(MettleSystems::MeasureFalls));
        lab.run(2.0);
        assert!(lab.feet(body) < -0.5);
        lab.expect(body, &[10.0]);
    });
}

#[test]
fn physics_may_pause_in_mid_air() {
    Lab::for_both(|lab| {
        lab.floor(0.0);
        let body = lab.body([0.0, 10.0, 0.0]);
        lab.fall_to(body, 4.0);
        set_physics_paused(lab.world_mut(), true);
        lab.run(1.0);
        assert!(lab.feet(body) > 3.0);
        set_physics_paused(lab.world_mut(), false);
        lab.run(1.5);
        lab.expect(body, &[10.0]);
    });
}
