//! What is struck is found where it is now, however it got there.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_mettle::{action::*, prelude::*};

use super::{
    engine::*,
    falls::{Kind, Lab},
    hunting::{hunting_ground, standing},
};
use crate::{content::hunt, sim::*};

fn post() -> impl Bundle {
    (dummy(), Guard::new(Decision::Never, Decision::Never))
}

fn spot(x: f32, z: f32) -> Transform {
    at(x, 0.9, z)
}

fn arrow(speed: f32) -> impl Bundle {
    (Missile::new("arrow", Entity::PLACEHOLDER), MOVED_BY_VELOCITY, moving(Vec3::NEG_Z * speed))
}

#[test]
fn an_arrow_meets_a_ball_that_flies_toward_it() {
    for distance in (0..8).map(|step| 15.45 + 0.14 * step as f32) {
        let mut lab = hunting_ground(60.0);
        let flight = (MOVED_BY_VELOCITY, ball(0.12), moving(Vec3::Z * 25.0), spot(0.0, -distance));
        let ball = lab.spawn((Attackable, Health::new(100.0), flight));
        lab.spawn((arrow(40.0), spot(0.0, 0.0)));
        lab.run(0.4);
        assert_eq!(lab.one::<MissileLanded>().met, ball, "from {distance} m");
    }
}

#[test]
fn an_arrow_leaves_behind_the_mount_that_it_is_shot_from() {
    let mut lab = hunting_ground(60.0);
    let gallop = (MOVED_BY_VELOCITY, cuboid(0.4, 0.6, 1.0), moving(Vec3::NEG_Z * 12.0));
    let mount = lab.spawn((post(), gallop, spot(0.0, 0.0)));
    let target = lab.spawn((post(), standing(0.0, -14.0)));
    lab.frames(3);
    let nose = lab.place(mount).z - 1.0;
    lab.spawn((arrow(52.0), spot(0.0, nose - 0.1)));
    lab.run(0.4);
    assert_eq!(lab.one::<MissileLanded>().met, target);
}

#[test]
fn a_path_starts_where_the_missile_was_placed_in_any_order() {
    type Placing = fn(&mut Lab, Entity);
    const BOW: Vec3 = vec3(6.0, 0.9, 0.0);
    let pooled: [Placing; 5] = [
        |lab, it| _ = lab.world_mut().entity_mut(it).remove::<Disabled>().insert(placed(BOW)),
        |lab, it| _ = lab.world_mut().entity_mut(it).insert(placed(BOW)).remove::<Disabled>(),
        |lab, it| _ = lab.world_mut().entity_mut(it).remove::<Disabled>().insert(placed_at(BOW)),
        |lab, it| _ = lab.world_mut().entity_mut(it).insert(placed_at(BOW)).remove::<Disabled>(),
        |lab, it| {
            lab.remove::<Disabled>(it);
            lab.shift(it, |place| *place = BOW);
        },
    ];
    for (case, place) in pooled.map(Some).into_iter().chain([None]).enumerate() {
        let mut lab = hunting_ground(60.0);
        lab.spawn((post(), standing(3.0, 0.0)));
        // It is within the first step.
        let target = lab.spawn((post(), standing(6.0, -1.5)));
        lab.frames(2);
        let arrow = lab.spawn((arrow(0.0), spot(0.0, 0.0)));
        match place {
            None => lab.insert(arrow, placed(BOW)),
            Some(place) => {
                lab.frames(2);
                lab.insert(arrow, Disabled);
                lab.frames(2);
                place(&mut lab, arrow);
            }
        }
        lab.insert(arrow, moving(Vec3::NEG_Z * 200.0));
        lab.frames(4);
        let met = Vec::from_iter(lab.take::<MissileLanded>().iter().map(|landed| landed.met));
        assert_eq!(met, [target], "case {case}, at {}", lab.place(arrow));
    }
}

#[test]
fn a_bullet_passes_a_dodger_and_hits_the_next_in_one_tick() {
    let mut lab = hunting_ground(60.0);
    let nimble =
        lab.spawn((dummy(), Guard::new(Decision::Always, Decision::Never), standing(0.0, -5.0)));
    let [slow, _] = [-10.0, -15.0].map(|z| lab.spawn((post(), standing(0.0, z))));
    let bullet = lab.spawn((Missile::new("arrow", Entity::PLACEHOLDER), spot(0.0, 0.0)));
    lab.frames(2);
    lab.shift(bullet, |place| place.z = -20.0);
    lab.update();
    lab.despawn(bullet);
    let strikes = Vec::from_iter(
        lab.take::<Struck>().iter().map(|it| (it.target, it.outcome == Outcome::Dodged)),
    );
    assert_eq!(strikes, [(nimble, true), (slow, false)]);
    assert_eq!(lab.one::<MissileLanded>().met, slow);
}

/// Whom a swing strikes if `change` comes in the tick in which it lands.
fn struck_after(lab: &mut Lab, hero: Entity, change: impl FnOnce(&mut Lab)) -> Vec<Entity> {
    lab.write(Swing::new(hero).timed_by_game());
    lab.frames(3);
    change(lab);
    lab.ask(SwingSignal::Land(hero));
    lab.take::<Struck>().iter().map(|struck| struck.target).collect()
}

/// A hunting ground whose physics steps after combat, once a frame.
fn late_physics() -> Lab {
    let mut lab = Lab::by_frames(Kind::Dynamic).seen_from(View::Above);
    lab.rules::<Definitions>().set_file("hunt", hunt().definitions());
    lab
}

#[test]
fn a_swing_lands_where_its_attacker_has_just_been_teleported() {
    let mut lab = late_physics();
    let hero = lab.spawn((swordsman(), MOVED_BY_POSE, capsule(0.5, 0.4), spot(0.0, 0.0)));
    let [_, far] = [0.0, 30.0].map(|x| lab.spawn((post(), standing(x, -1.2))));
    let teleport = |lab: &mut Lab| lab.shift(hero, |place| place.x = 30.0);
    assert_eq!(struck_after(&mut lab, hero, teleport), [far]);
}

#[test]
fn a_foe_who_steps_into_reach_while_physics_is_paused_is_struck() {
    let mut lab = hunting_ground(60.0);
    let hero = lab.spawn((swordsman(), standing(0.0, 0.0)));
    let foe = lab.spawn((post(), MOVED_BY_POSE, spot(0.0, -9.0)));
    lab.spawn((ChildOf(foe), capsule(0.5, 0.4), Transform::default()));
    lab.frames(2);
    set_physics_paused(lab.world_mut(), true);
    let step_in = |lab: &mut Lab| {
        lab.shift(foe, |place| place.z = -1.2);
        lab.frames(3);
    };
    assert_eq!(struck_after(&mut lab, hero, step_in), [foe]);
}

#[test]
fn what_has_just_been_spawned_is_struck_and_covers() {
    let mut lab = late_physics();
    let hero = lab.spawn((swordsman(), standing(0.0, 0.0)));
    let mut near = hero;
    let load = |lab: &mut Lab| {
        near = lab.spawn((post(), standing(0.0, -1.2)));
        // Only its scale makes it wide enough to cover anyone.
        lab.spawn((
            scenery(),
            cuboid(0.05, 0.5, 0.5),
            spot(-1.0, 0.0).with_scale(seen(vec3(1.0, 8.0, 8.0)).abs().max(Vec3::ONE)),
        ));
        lab.spawn((post(), standing(-2.0, 0.0)));
        lab.write(Blast::new("bomb", seen(Vec3::Y)));
    };
    assert_eq!(struck_after(&mut lab, hero, load), [near]);
    assert_eq!(lab.one::<Blasted>().targets, 2);
}

#[test]
fn a_door_is_open_in_the_tick_in_which_it_is_opened_in_any_way() {
    let ways: [fn(&mut Lab, Entity); 4] = [
        |lab, door| lab.remove::<Collider>(door),
        |lab, door| lab.remove::<ChildOf>(door),
        |lab, door| lab.insert(door, Sensor),
        |lab, door| lab.insert(door, in_no_layer()),
    ];
    for (case, open) in ways.into_iter().enumerate() {
        let mut lab = late_physics();
        let (frame, door) =
            (lab.spawn(spot(-30.0, 0.0)), lab.block([27.0, -4.0, -1.1], [33.0, 4.0, -1.0]));
        lab.insert(door, ChildOf(frame));
        lab.spawn((post(), standing(0.0, -2.0)));
        lab.frames(3);
        for targets in [0, 1] {
            lab.ask(Blast::new("bomb", seen(Vec3::Y)));
            assert_eq!(lab.one::<Blasted>().targets, targets, "case {case}");
            open(&mut lab, door);
        }
    }
}

#[test]
fn a_missile_that_is_used_again_or_cloned_starts_afresh() {
    let mut lab = hunting_ground(60.0);
    let nimble =
        lab.spawn((dummy(), Guard::new(Decision::Always, Decision::Never), standing(0.0, -2.0)));
    lab.spawn((post(), standing(3.0, -4.0)));
    let bullet = lab.spawn((Missile::new("arrow", Entity::PLACEHOLDER), Disabled));
    for _ in 0..2 {
        lab.world_mut()
            .entity_mut(bullet)
            .insert(Disabled)
            .remove::<Disabled>()
            .insert(spot(0.0, 0.0));
        lab.update();
        lab.shift(bullet, |place| place.z = -4.0);
        lab.update();
        assert_eq!(lab.one::<Struck>().target, nimble);
    }
    let shard = lab.world_mut().entity_mut(bullet).clone_and_spawn();
    lab.insert(shard, spot(6.0, -4.0));
    lab.frames(2);
    assert_eq!(lab.take::<Struck>(), []);
}
