//! What is a wall, and whose a collider is.

use bevy::prelude::*;
use bevy_mettle::{action::*, prelude::*};

use super::{
    engine::*,
    falls::{Kind, Lab},
    hunting::{hunting_ground, hunting_ground_from, standing},
};
use crate::{content::hunt, sim::*};

fn person(lab: &mut Lab, x: f32, z: f32) -> Entity {
    lab.spawn((Health::new(100.0), standing(x, z)))
}

/// What each of `all` loses to a bomb at `place`.
fn losses<const N: usize>(lab: &mut Lab, place: Vec3, all: [Entity; N]) -> [f32; N] {
    lab.frames(2);
    let before = all.map(|it| lab.health(it));
    lab.ask(Blast::new("bomb", placed(place).translation));
    std::array::from_fn(|index| before[index] - lab.health(all[index]))
}

/// Two triangles between four corners.
fn sheet(corners: [[f32; 3]; 4]) -> impl Bundle {
    (
        scenery(),
        mesh(corners.map(Vec3::from).into(), vec![[0, 1, 2], [0, 2, 3]]),
        Transform::default(),
    )
}

#[test]
fn a_bomb_on_a_wall_hurts_only_its_own_side() {
    for (is_sheet, sideways) in [(true, 0.0), (true, 30.0), (false, 0.0), (false, 9.0)] {
        let mut lab = hunting_ground(60.0);
        if is_sheet {
            lab.spawn(sheet([
                [-20.0, 0.0, -5.0],
                [20.0, 0.0, -5.0],
                [20.0, 9.0, -5.0],
                [-20.0, 9.0, -5.0],
            ]));
        }
        for (x, y) in
            (-3..6).flat_map(|x| (0..3).map(move |y| (x as f32, y as f32))).filter(|_| !is_sheet)
        {
            lab.block([x - 0.5, y, -6.0], [x + 0.5, y + 1.0, -5.0]);
        }
        let flight =
            (MOVED_BY_VELOCITY, moving(vec3(sideways, 0.0, -30.0)), at(-sideways / 6.0, 0.7, 0.0));
        lab.spawn((Missile::new("arrow", Entity::PLACEHOLDER), flight));
        let both = [(1.5, -4.2), (0.0, -6.6)].map(|(x, z)| person(&mut lab, x, z));
        lab.run(0.3);
        let place = unseen(lab.one::<MissileLanded>().place);
        let [before, behind] = losses(&mut lab, place, both);
        assert!(before > 20.0 && behind == 0.0, "{is_sheet} {sideways}: {before} and {behind}");
    }
}

#[test]
fn a_bomb_that_has_sunk_into_the_ground_goes_off_on_top_of_it() {
    for is_sheet in [false, true] {
        let mut lab = Lab::new(Kind::Dynamic);
        lab.rules::<Definitions>().set_file("hunt", hunt().definitions());
        match is_sheet {
            true => lab.spawn(sheet([
                [-9.0, 0.0, -9.0],
                [-9.0, 0.0, 9.0],
                [9.0, 0.0, 9.0],
                [9.0, 0.0, -9.0],
            ])),
            false => lab.floor(0.0),
        };
        let victim = person(&mut lab, 3.0, 1.0);
        assert_near(losses(&mut lab, vec3(2.0, -0.03, 1.0), [victim])[0], 33.0, 0.5);
    }
}

#[test]
fn what_outlasts_a_blast_covers_and_people_cover_nobody() {
    for (health, is_attackable, covers) in
        [(5000.0, true, true), (10.0, true, false), (5000.0, false, false)]
    {
        let mut lab = hunting_ground(60.0);
        let door = lab.block([-3.0, 0.0, -1.1], [3.0, 4.0, -1.0]);
        lab.insert(door, Health::new(health));
        if is_attackable {
            lab.insert(door, Attackable);
        }
        let behind = person(&mut lab, 0.0, -2.0);
        let [door, behind] = losses(&mut lab, Vec3::Y, [door, behind]);
        assert_near(door, health.min(30.0), 0.1);
        assert_near(behind, if covers { 0.0 } else { 24.0 }, 0.1);
    }
}

#[test]
fn what_is_switched_off_is_no_wall_and_no_refuge() {
    let switches: [fn(&mut Lab, Entity); 3] = [
        |lab, door| lab.insert(door, in_no_layer()),
        |lab, door| lab.insert(door, RigidBodyDisabled),
        |lab, door| lab.insert(door, ColliderDisabled),
    ];
    for (case, switch_off) in switches.into_iter().enumerate() {
        let mut lab = hunting_ground(60.0);
        let hero = lab.spawn((swordsman(), Health::new(1e6), standing(0.0, 0.0)));
        let foe =
            lab.spawn((dummy(), Guard::new(Decision::Never, Decision::Never), standing(0.0, -1.4)));
        let ghost = lab.spawn((dummy(), standing(2.0, 0.0), ColliderDisabled));
        let door = lab.block([-9.0, 0.0, -0.75], [9.0, 9.0, -0.65]);
        lab.insert(door, FIXED);
        lab.frames(2);
        switch_off(&mut lab, door);
        assert!(
            losses(&mut lab, Vec3::Y, [foe, ghost]).iter().all(|&lost| lost > 10.0),
            "case {case}"
        );
        lab.write(Swing::new(hero));
        lab.spawn((
            Missile::new("arrow", hero),
            MOVED_BY_VELOCITY,
            moving(Vec3::NEG_Z * 9.0),
            at(0.0, 1.0, 0.0),
        ));
        lab.run(1.0);
        assert_eq!(
            (lab.one::<Swung>().targets, lab.one::<MissileLanded>().met),
            (1, foe),
            "case {case}"
        );
    }
}

#[test]
fn a_pillar_of_a_level_is_not_the_body_of_a_fighter_in_that_level() {
    for is_dead in [false, true] {
        let mut lab = hunting_ground(60.0);
        let level = lab.spawn((FIXED, Transform::default()));
        let pillar = lab.spawn((ChildOf(level), cuboid(0.5, 1.5, 0.5), at(0.0, 1.5, -5.0)));
        let far = lab.spawn((ChildOf(level), Fighter::default(), at(50.0, 0.0, 0.0)));
        lab.ask(Harm::new(far, if is_dead { 99.0 } else { 0.0 }));
        assert_eq!(losses(&mut lab, vec3(0.0, 1.0, -4.0), [far]), [0.0]);
        lab.spawn((
            Missile::new("arrow", Entity::PLACEHOLDER),
            MOVED_BY_VELOCITY,
            moving(Vec3::NEG_Z * 30.0),
            at(0.0, 1.0, 0.0),
        ));
        lab.run(0.3);
        assert_eq!(lab.one::<MissileLanded>().met, pillar);
    }
}

#[test]
fn a_mesh_floor_covers_those_who_stand_on_it_and_a_bomb_comes_out_of_a_mesh_ground() {
    for (depth, is_harmed) in [(1.5, false), (0.03, true)] {
        let mut lab = Lab::new(Kind::Dynamic);
        lab.rules::<Definitions>().set_file("hunt", hunt().definitions());
        lab.spawn(sheet([[-9.0, 0.0, -9.0], [-9.0, 0.0, 9.0], [9.0, 0.0, 9.0], [9.0, 0.0, -9.0]]));
        lab.floor(-50.0);
        let upstairs = person(&mut lab, 3.0, 1.0);
        assert_eq!(losses(&mut lab, vec3(2.0, -depth, 1.0), [upstairs])[0] > 0.0, is_harmed);
    }
}

#[test]
fn a_bomb_in_a_wall_comes_out_on_the_nearer_side() {
    for (depth, thickness) in [(0.17, 0.4), (0.042, 0.1), (0.0, 0.005)] {
        let mut lab = hunting_ground(60.0);
        lab.block([-9.0, 0.0, 0.0], [9.0, 9.0, thickness]);
        let both = [-1.0, 1.5].map(|z| person(&mut lab, 0.0, z));
        let [near, far] = losses(&mut lab, vec3(0.0, 1.0, depth), both);
        assert!(near > 20.0 && far == 0.0, "{depth}: {near} and {far}");
    }
}

#[test]
fn a_door_that_two_blasts_break_covers_only_from_the_first() {
    let mut lab = hunting_ground(60.0);
    let door = lab.block([-3.0, 0.0, -1.1], [3.0, 4.0, -1.0]);
    lab.insert(door, (Attackable, Health::new(40.0)));
    let behind = person(&mut lab, 0.0, -2.0);
    (0..2).for_each(|_| lab.write(Blast::new("bomb", seen(Vec3::Y))));
    lab.update();
    assert_near(lab.health(behind), 76.0, 0.1);
}

#[test]
fn the_tile_that_a_bomb_lies_on_is_not_its_casing() {
    let mut lab = hunting_ground_from(View::Front, 60.0);
    for x in -4..=4 {
        lab.block([x as f32 - 0.5, 2.0, -4.0], [x as f32 + 0.5, 3.0, 4.0]);
    }
    let below = person(&mut lab, 0.0, 0.0);
    assert_eq!(losses(&mut lab, Vec3::Y * 3.0, [below]), [0.0]);
}
