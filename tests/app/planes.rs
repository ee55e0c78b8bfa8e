//! What only a 2D game has. Places are the world's own.

use std::f32::consts::PI;

use bevy::prelude::*;
use bevy_mettle::{action::*, prelude::*, rules::duel::RuleSet, swing::MoveSeconds};

use super::{
    engine::*,
    falls::{Kind, Lab},
};
use crate::{logs, sim::*};

fn side_on() -> Lab {
    let mut lab = Lab::new(Kind::Dynamic);
    lab.floor(-0.9);
    lab
}

fn person(lab: &mut Lab, x: f32, y: f32, shape: Collider) -> Entity {
    lab.spawn((swordsman(), Health::new(1e6), scenery(), shape, at(x, y, 0.0)))
}

fn struck(lab: &mut Lab, swing: Swing) -> Vec<Entity> {
    lab.write(swing);
    lab.run(1.5);
    lab.take::<Struck>().iter().map(|it| it.target).collect()
}

#[test]
fn the_plane_follows_gravity_until_the_game_chooses() {
    let mut lab = side_on();
    let plane_under = |lab: &mut Lab, gravity| {
        lab.set_gravity(gravity);
        lab.update();
        *lab.world().resource::<Plane>()
    };
    assert_eq!(plane_under(&mut lab, Vec3::ZERO), Plane::TopDown);
    assert_eq!(plane_under(&mut lab, Vec3::NEG_Y), Plane::SideOn);
    lab.insert_resource(Plane::SideOn);
    assert_eq!(plane_under(&mut lab, Vec3::ZERO), Plane::SideOn);
}

#[test]
fn a_flip_or_a_facing_turns_a_fighter_of_any_shape() {
    for shape in [capsule(0.5, 0.3), cuboid(0.3, 0.9, 0.3), ball(0.4)] {
        let mut lab = side_on();
        let [left, hero, right] = [-1.2, 0.0, 1.2].map(|x| person(&mut lab, x, 0.0, shape.clone()));
        let _overhead = person(&mut lab, 0.0, 1.9, shape);
        lab.turn_to(right, Vec3::NEG_X);
        assert_eq!(struck(&mut lab, Swing::new(hero)), [right]);
        lab.turn_to(hero, Vec3::NEG_X);
        assert_eq!(struck(&mut lab, Swing::new(hero)), [left]);
        lab.insert(hero, Facing(Vec3::NEG_X));
        assert_eq!(struck(&mut lab, Swing::new(hero)), [right]);
        assert!(lab.take::<SoundCue>().iter().all(|cue| cue.place.unwrap().z == 0.0));
    }
}

#[test]
fn a_mirrored_body_stands_and_falls_as_any_other() {
    for shape in [capsule(0.5, 0.4), cuboid(0.4, 0.9, 0.4), ball(0.9)] {
        let mut lab = side_on();
        let body = lab.shaped(shape, Vec3::Y * 10.0);
        lab.turn_to(body, Vec3::NEG_X);
        lab.run(2.5);
        lab.expect(body, &[10.0]);
        assert_near(lab.place(body).y, 0.0, 0.02);
    }
}

#[test]
fn a_blade_cuts_in_the_plane_whichever_way_its_fighter_is_flipped() {
    let mut lab = side_on();
    let cut = Move::default().with(|cut| cut.seconds = MoveSeconds::new(0.2, 0.1, 0.2));
    lab.rules::<Definitions>().define_move("cut", cut).unwrap();
    let hero = person(&mut lab, 0.0, 0.0, capsule(0.5, 0.3));
    let arm = lab.spawn((
        ChildOf(hero),
        Blade::new(Vec3::Y * 0.5, Vec3::Y * 1.5, 0.02),
        at(0.0, 0.3, 0.0),
    ));
    lab.add_systems(Update, move |swing: Single<&Swinging>, mut poses: Query<&mut Transform>| {
        let share = ((swing.progress(default()).phase as u8 as f32
            + swing.progress(default()).share)
            - 1.0)
            .clamp(0.0, 1.0);
        poses.get_mut(arm).unwrap().rotation = Quat::from_rotation_z(-share * PI / 2.0);
    });
    let [left, right] =
        [-1.0, 1.0].map(|x| lab.spawn((Attackable, Health::new(1e6), ball(0.03), at(x, 1.0, 0.0))));
    for (way, target) in [(Vec3::X, right), (Vec3::NEG_X, left)] {
        lab.turn_to(hero, way);
        assert_eq!(struck(&mut lab, Swing::new(hero).with_move("cut")), [target]);
    }
}

#[test]
fn an_enemy_turns_round_by_a_flip_or_by_its_facing() {
    for has_facing in [false, true] {
        let mut lab = side_on();
        let mark = person(&mut lab, -5.0, 0.0, capsule(0.5, 0.4));
        let enemy = lab.body([0.0, -0.9, 0.0]);
        lab.insert(enemy, (swordsman(), Tactics::default(), ChosenFoe(mark)));
        if has_facing {
            lab.insert(enemy, Facing(Vec3::X));
        }
        lab.run(4.0);
        assert!(lab.take::<Struck>().iter().any(|it| it.target == mark));
        let own = lab.world().get::<Facing>(enemy).copied();
        let expected = if has_facing { (1.0, Some(Facing(Vec3::NEG_X))) } else { (-1.0, None) };
        assert_eq!((lab.get::<Transform>(enemy).scale.x, own), expected);
    }
}

#[test]
fn seen_from_above_a_missile_flies_straight_and_nothing_falls() {
    let mut lab = Lab::new(Kind::Dynamic);
    lab.insert_resource(Plane::TopDown);
    lab.rules::<Definitions>()
        .set_file("player", crate::content::parse(crate::content::PLAYER).definitions());
    let [archer, mark] = [0.0, 20.0].map(|x| person(&mut lab, x, 0.0, ball(0.2)));
    lab.block([28.0, -11.0, -1.0], [32.0, -10.0, 1.0]);
    let (faller, name) = (lab.body([30.0, 0.0, 0.0]), format!("faller on {ENGINE}"));
    lab.insert(faller, Name::new(name.clone()));
    lab.write(Swing::new(archer).with_move("shoot").toward(vec3(1.0, 0.0, 5.0)));
    lab.run(2.5);
    assert_eq!((lab.one::<Struck>().target, lab.take::<Landed>()), (mark, vec![]));
    logs::assert_one(&name, "Plane::SideOn");
}

#[test]
fn a_game_in_pixels_that_has_no_unit_is_told_once() {
    let (mut lab, name) = (Lab::new(Kind::Dynamic), format!("giant on {ENGINE}"));
    for x in [0.0, 100.0] {
        let giant = person(&mut lab, x, 0.0, cuboid(8.0, 24.0, 8.0));
        lab.insert(giant, Name::new(name.clone()));
    }
    lab.frames(9);
    logs::assert_one(&name, "48 m tall");
}

/// The blows of two who stand on level ground and swing without pause, in a world of so many `units` a metre.
macro_rules! blows {
    ($lab:expr, $engine:path, $units:expr) => {{
        use $engine as engine;
        let (mut lab, rules, units) = ($lab, RuleSet::action(), $units);
        lab.insert_resource(rules.melee)
            .insert_resource(rules.real_time)
            .insert_resource(TurnClock::default());
        let both = [(1, 0.0), (2, -1.3)].map(|(seed, z)| {
            let pose = facing(placed(vec3(0.0, 0.9, z) * units), Vec3::Z * (-0.5 - z));
            let body = (engine::scenery(), engine::capsule(0.5 * units, 0.4 * units), pose);
            lab.spawn((BuiltIn::fighter("knight"), Health::new(1e4), Dice::seeded(seed), body))
        });
        let mut blows = Vec::new();
        for tick in 0..900 {
            lab.write(Swing::new(both[0]).with_move(["light", "sweep"][tick / 200 % 2]));
            lab.ask(Swing::new(both[1]).with_move("thrust"));
            blows.extend(
                lab.take::<Struck>().iter().map(|it| (tick, it.attacker == both[0], it.strike)),
            );
        }
        blows
    }};
}

#[test]
fn one_seeded_fight_has_the_same_blows_in_each_plane_and_in_pixels() {
    let in_space = blows!(crate::falls::Lab::new(crate::falls::Kind::Dynamic), crate::engine, 1.0);
    assert!(in_space.len() > 12, "{in_space:?}");
    for view in [View::Side, View::Above] {
        assert_eq!(blows!(Lab::new(Kind::Dynamic).seen_from(view), super::engine, 1.0), in_space);
        let in_pixels = Lab::built(Kind::Dynamic, 60.0, add_in_centimetres).seen_from(view);
        assert_eq!(blows!(in_pixels, super::engine, 100.0), in_space);
    }
}

#[test]
fn a_scale_along_z_changes_nothing() {
    for depth in [0.0, 50.0] {
        let mut lab = side_on();
        let cut = Move::default().with(|cut| cut.seconds = MoveSeconds::new(0.2, 0.1, 0.2));
        lab.rules::<Definitions>().define_move("cut", cut).unwrap();
        let all @ [_, hero, ahead] =
            [-1.2, 0.0, 1.2].map(|x| person(&mut lab, x, 0.0, capsule(0.5, 0.3)));
        lab.insert(hero, Blade::new(Vec3::X * 0.3, Vec3::X, 0.05));
        all.into_iter().for_each(|it| lab.edit::<Transform>(it).scale.z = depth);
        lab.write(Swing::new(hero).with_move("cut"));
        lab.run_with(0.6, |lab| lab.shift(ahead, |_| {}));
        assert_eq!(lab.one::<Struck>().target, ahead);
    }
}

#[test]
fn a_side_on_game_stays_so_without_gravity_and_a_plane_that_is_removed_comes_back() {
    let mut lab = side_on();
    person(&mut lab, 0.0, 0.0, ball(0.3));
    lab.insert_resource(Plane::TopDown).update();
    lab.world_mut().remove_resource::<Plane>();
    lab.run(1.0);
    lab.set_gravity(Vec3::ZERO);
    lab.run(0.1);
    assert_eq!(*lab.world().resource::<Plane>(), Plane::SideOn);
}

#[test]
fn an_enemy_in_a_mirrored_room_turns_to_its_foe() {
    for (view, has_facing) in [(View::Front, true), (View::Above, true), (View::Above, false)] {
        // Rapier itself undoes each rotation of a body whose parent is mirrored.
        let has_facing = has_facing || ENGINE == "flat rapier";
        let mut lab = Lab::new(Kind::Dynamic).seen_from(view);
        lab.floor(-0.4);
        let place = if is_from_above() { vec3(0.6, 1.0, 0.0) } else { Vec3::X * 1.1 };
        let mark = lab.spawn((dummy(), scenery(), ball(0.4), Transform::from_translation(place)));
        let room = lab.spawn(Transform::from_scale(vec3(-1.0, 1.0, 1.0)));
        let enemy = lab.shaped(ball(0.4), Vec3::ZERO);
        lab.insert(enemy, (ChildOf(room), swordsman(), Tactics::default(), ChosenFoe(mark)));
        if has_facing {
            lab.insert(enemy, Facing(Vec3::X));
        }
        lab.run(5.0);
        assert!(lab.take::<Struck>().len() >= 2, "{view:?} {has_facing}");
    }
}

#[test]
fn a_slanted_hitbox_is_mirrored_with_its_fighter() {
    let mut lab = side_on();
    lab.rules::<Definitions>().define_missile("dart", MissileKind::new(20.0, 5.0)).unwrap();
    let target = person(&mut lab, 0.0, 0.0, ball(0.2));
    let slanted = at(0.0, 2.0, 0.0).with_rotation(Quat::from_rotation_z(PI / 4.0));
    lab.spawn((ChildOf(target), Hitbox::default(), cuboid(1.5, 0.01, 1.0), slanted));
    lab.insert(target, Guard::new(Decision::Never, Decision::Never));
    lab.turn_to(target, Vec3::NEG_X);
    lab.run(0.1);
    lab.spawn((
        Missile::new("dart", Entity::PLACEHOLDER),
        MOVED_BY_VELOCITY,
        moving(Vec3::X * 20.0),
        at(-5.0, 2.7, 0.0),
    ));
    lab.run(0.5);
    assert_near(lab.one::<MissileLanded>().place.x, -0.7, 0.05);
}
