//! What a swing strikes, and what stands in its way. People are 1.8 m tall, and face −Z.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_mettle::{prelude::*, swing::Hitbox};

use super::{
    engine::*,
    falls::{Kind, Lab},
};
use crate::sim::*;

fn person() -> Collider {
    capsule(0.6, 0.3)
}

fn standing_at(z: f32) -> Transform {
    at(0.0, 0.9, z)
}

/// A floor, and a swordsman on it.
fn yard() -> (Lab, Entity) {
    yard_from(View::Above)
}

fn yard_from(view: View) -> (Lab, Entity) {
    let mut lab = Lab::new(Kind::Dynamic).seen_from(view);
    lab.floor(0.0);
    let hero = lab.spawn((swordsman(), person(), standing_at(0.0)));
    (lab, hero)
}

fn foe(lab: &mut Lab, z: f32) -> Entity {
    lab.spawn((dummy(), person(), standing_at(z)))
}

fn strikes(lab: &mut Lab, hero: Entity) -> Vec<Struck> {
    lab.write(Swing::new(hero));
    lab.run(3.0);
    lab.take()
}

fn struck(lab: &mut Lab, hero: Entity) -> Vec<Entity> {
    strikes(lab, hero).iter().map(|struck| struck.target).collect()
}

#[test]
fn a_sensor_is_a_target_unless_it_is_beside_a_solid_body() {
    let (mut lab, hero) = yard();
    let spirit = foe(&mut lab, -1.2);
    lab.insert(spirit, Sensor);
    let watchman = foe(&mut lab, -8.0);
    lab.spawn((ChildOf(watchman), ball(7.0), Sensor, Transform::default()));
    assert_eq!(struck(&mut lab, hero), [spirit]);
}

#[test]
fn a_hitbox_is_a_target_and_names_its_part() {
    let (mut lab, hero) = yard();
    let giant = foe(&mut lab, -4.0);
    lab.insert(giant, Guard::new(Decision::Never, Decision::Never));
    let foot = (ball(0.3), Sensor, at(0.0, -0.5, 2.8));
    lab.spawn((ChildOf(giant), foot, Hitbox::new(BodyPart::LEFT_LEG)));
    for _ in 0..3 {
        assert_eq!(strikes(&mut lab, hero)[0].part, Some(BodyPart::LEFT_LEG));
    }
}

#[test]
fn a_sword_that_pokes_through_a_door_strikes_nothing_behind_it() {
    let mut lab = Lab::new(Kind::Dynamic).seen_from(View::Above);
    let hero = lab.spawn((swordsman(), MOVED_BY_POSE, standing_at(0.0)));
    lab.spawn((ChildOf(hero), person(), Transform::default()));
    lab.spawn((ChildOf(hero), cuboid(0.03, 0.03, 0.7), at(0.0, 0.0, -0.9)));
    let door = lab.block([-3.0, 0.0, -0.56], [3.0, 2.5, -0.5]);
    let behind = foe(&mut lab, -1.5);
    assert_eq!(struck(&mut lab, hero), []);
    lab.despawn(door);
    assert_eq!(struck(&mut lab, hero), [behind]);
}

/// A plate that hides all of the foe.
pub fn plate() -> impl Bundle {
    (cuboid(1.0, 1.5, 0.05), standing_at(-0.6))
}

pub fn assert_is_no_wall(put_between: fn(&mut Lab, Entity)) {
    let (mut lab, hero) = yard();
    let target = foe(&mut lab, -1.5);
    put_between(&mut lab, target);
    assert_eq!(struck(&mut lab, hero), [target]);
}

#[test]
fn an_equipped_shield_with_a_body_of_its_own_is_no_wall() {
    assert_is_no_wall(|lab, target| {
        let held = EquippedBy::new(target, Slot::LEFT_HAND);
        lab.spawn((shield(), held, MOVED_BY_POSE, plate()));
    });
}

#[test]
fn a_disabled_fighter_is_no_wall() {
    assert_is_no_wall(|lab, _| {
        let pooled = lab.spawn((dummy(), plate()));
        lab.frames(2);
        lab.insert(pooled, Disabled);
    });
}

#[test]
fn a_fighters_own_body_is_no_wall_when_the_fighter_is_its_child() {
    let mut lab = Lab::new(Kind::Dynamic).seen_from(View::Above);
    let body = lab.spawn((MOVED_BY_POSE, person(), standing_at(0.0)));
    let hero = lab.spawn((ChildOf(body), swordsman(), Transform::default()));
    let target = foe(&mut lab, -1.5);
    assert_eq!(struck(&mut lab, hero), [target]);
}

#[test]
fn the_floor_is_no_wall_to_one_whose_origin_is_at_its_feet() {
    for has_a_collider in [false, true] {
        let mut lab = Lab::new(Kind::Dynamic).seen_from(View::Side);
        lab.floor(0.0);
        let hero = lab.spawn((swordsman(), Transform::default()));
        if has_a_collider {
            lab.spawn((ChildOf(hero), person(), standing_at(0.0)));
        }
        let target = foe(&mut lab, -1.5);
        assert_eq!(struck(&mut lab, hero), [target]);
    }
}

#[test]
fn a_long_flank_is_struck_though_its_nearest_point_is_outside_the_arc() {
    for (turn, is_struck) in [(-25_f32, true), (80.0, false)] {
        let (mut lab, hero) = yard();
        lab.turn_to(hero, Quat::from_rotation_y(turn.to_radians()) * Vec3::NEG_Z);
        let flank = (cuboid(1.0, 1.0, 5.0), at(1.5, 1.0, 0.0));
        let dragon = lab.spawn((dummy(), flank));
        assert_eq!(struck(&mut lab, hero), Vec::from_iter(is_struck.then_some(dragon)));
    }
}

#[test]
fn what_hides_only_a_part_of_a_target_is_no_cover() {
    for (height, is_struck) in [(0.95, true), (2.5, false)] {
        let (mut lab, hero) = yard_from(View::Side);
        lab.block([-5.0, 0.0, -0.9], [5.0, height, -0.4]);
        let target = foe(&mut lab, -1.3);
        assert_eq!(struck(&mut lab, hero), Vec::from_iter(is_struck.then_some(target)));
    }
}

/// A weapon of this length in centimetres, so light that anyone can wield it.
fn blade(length: u32) -> impl Bundle {
    (
        sword(),
        Item::default()
            .with(|item| (item.size, item.weight, item.main_weight) = (length, 300, 300)),
    )
}

#[test]
fn each_arm_has_its_own_reach() {
    for (z, arms) in [(-2.2, vec![Limb::LEFT_ARM]), (-1.0, vec![Limb::RIGHT_ARM, Limb::LEFT_ARM])] {
        let (mut lab, hero) = yard();
        lab.spawn((blade(30), EquippedBy::new(hero, Slot::RIGHT_HAND)));
        lab.spawn((blade(250), EquippedBy::new(hero, Slot::LEFT_HAND)));
        foe(&mut lab, z);
        let used: Vec<_> = strikes(&mut lab, hero).iter().filter_map(|struck| struck.arm).collect();
        assert!(used.len() == arms.len() && arms.iter().all(|arm| used.contains(arm)), "{used:?}");
    }
}

#[test]
fn a_weapon_taken_up_in_mid_swing_waits_for_its_own_wind_up() {
    let (mut lab, hero) = yard();
    lab.spawn((blade(30), EquippedBy::new(hero, Slot::RIGHT_HAND)));
    foe(&mut lab, -1.0);
    lab.write(Swing::new(hero));
    lab.frames(18);
    let maul = Item::default().with(|item| item.weight = 2150);
    lab.spawn((sword(), maul, EquippedBy::new(hero, Slot::RIGHT_HAND)));
    lab.frames(100);
    assert_eq!(lab.sheet(hero).arm(Limb::RIGHT_ARM).action_points, 5000);
    assert_eq!(lab.take::<Struck>(), []);
    lab.frames(4);
    assert_eq!(lab.take::<Struck>().len(), 1);
}
