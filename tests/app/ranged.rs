//! Missiles and blasts, in a real physics world.

use bevy::prelude::*;
use bevy_mettle::{action::*, prelude::*};

use super::{
    engine::*,
    falls::Lab,
    hunting::{hunting_ground, hunting_ground_from, standing},
};
use crate::sim::*;

fn open() -> Guard {
    Guard::new(Decision::Never, Decision::Never)
}

/// Looses an arrow from inside an archer at the origin, toward −Z.
fn shoot(lab: &mut Lab, height: f32, speed: f32, body: impl Bundle) -> [Entity; 2] {
    let archer = lab.spawn((dummy(), Faction(1), standing(0.0, 0.0)));
    lab.update();
    let flight = (at(0.0, height, 0.0), moving(Vec3::NEG_Z * speed));
    [archer, lab.spawn((Missile::new("arrow", archer).tagged(3), flight, GravityScale(0.0), body))]
}

#[test]
fn at_300_metres_a_second_a_missile_hits_a_target_5_cm_thick_at_30_hertz() {
    for (distance, solid) in (0..10).map(|step| (12.0 + 1.1 * step as f32, step % 2 == 0)) {
        let mut lab = hunting_ground(30.0);
        let board = lab.block([-1.0, 0.0, -distance - 0.05], [1.0, 2.0, -distance]);
        lab.insert(board, (Attackable, Health::new(100.0)));
        let [archer, arrow] = match solid {
            true => shoot(&mut lab, 2.0 - 0.1, 300.0, (RigidBody::Dynamic, ball(0.03))),
            false => shoot(&mut lab, 1.0, 300.0, MOVED_BY_VELOCITY),
        };
        lab.run(0.5);
        let (landed, harmed) = (lab.one::<MissileLanded>(), lab.one::<Harmed>());
        assert_eq!((landed.entity, landed.met, landed.outcome), (arrow, board, Some(Outcome::Hit)));
        assert_near(unseen(landed.place).z, -distance, 0.05);
        assert_eq!((harmed.source, harmed.weapon, harmed.tag), (Some(archer), Some(arrow), 3));
        assert_eq!((harmed.kind, harmed.damage_type.name()), (HarmKind::Missile, "piercing"));
        assert!(lab.exists(arrow) && !lab.has::<Missile>(arrow));
    }
}

#[test]
fn a_missile_flies_past_allies_and_dodgers_to_a_wall() {
    let mut lab = hunting_ground(30.0);
    lab.spawn((dummy(), open(), Faction(1), standing(0.0, -3.0)));
    let nimble = Guard::new(Decision::Always, Decision::Never);
    let dodgers = [-5.0, -6.0].map(|z| lab.spawn((dummy(), nimble, standing(0.0, z))));
    let wall = lab.block([-3.0, 0.0, -8.1], [3.0, 3.0, -8.0]);
    lab.spawn((dummy(), open(), standing(0.0, -9.0)));
    shoot(&mut lab, 1.0, 300.0, MOVED_BY_VELOCITY);
    lab.run(0.5);
    let strikes = Vec::from_iter(lab.take::<Struck>().iter().map(|it| (it.target, it.outcome)));
    assert_eq!(strikes, dodgers.map(|dodger| (dodger, Outcome::Dodged)));
    let landed = lab.one::<MissileLanded>();
    assert_eq!((landed.met, landed.outcome), (wall, None));
}

#[test]
fn a_missile_keeps_its_values_whatever_becomes_of_its_shooter_and_finds_a_hitbox() {
    let mut lab = hunting_ground_from(View::Side, 60.0);
    let target = lab.spawn((dummy(), open(), standing(0.0, -10.0)));
    let head = (ball(0.15), Sensor, at(0.0, 0.6, 0.0));
    lab.spawn((ChildOf(target), head, Hitbox::new(BodyPart::HEAD)));
    let [archer, _] = shoot(&mut lab, 1.5, 30.0, MOVED_BY_VELOCITY);
    lab.despawn(archer);
    lab.rules::<Definitions>().define_missile("arrow", MissileKind::new(20.0, 900.0)).unwrap();
    lab.run(1.0);
    let harmed = lab.one::<Harmed>();
    assert_eq!((harmed.source, harmed.part), (Some(archer), Some(BodyPart::HEAD)));
    assert!((4.0..20.0).contains(&harmed.health_lost), "{harmed:?}");
}

#[test]
fn a_blast_meets_all_that_no_wall_covers_once_and_its_thrower_too() {
    let mut lab = hunting_ground(60.0);
    let thrower = lab.spawn((Health::new(100.0), standing(2.4, 0.0)));
    let barrel = lab.spawn((
        Health::new(100.0),
        Resistances::default().with("fire", 2.0),
        Transform::default(),
    ));
    for height in [0.9, 1.2] {
        lab.spawn((ChildOf(barrel), cuboid(0.3, 0.9, 0.3), at(0.0, height, 3.3)));
    }
    let spirit = lab.spawn((Health::new(100.0), at(0.0, 0.0, -1.0)));
    lab.block([-1.1, 0.0, -9.0], [-1.0, 4.0, 9.0]);
    lab.spawn((Health::new(100.0), standing(-2.0, 0.0)));
    lab.spawn((Health::new(100.0), at(-2.0, 0.0, 1.0)));
    lab.spawn((Health::new(100.0), standing(4.5, 0.0)));
    lab.spawn((ball(0.2), at(0.0, 0.1, 0.0)));
    lab.frames(2);
    lab.ask(Blast::new("bomb", Vec3::ZERO).by(thrower));

    let harms = lab.take::<Harmed>();
    assert_eq!(Vec::from_iter(harms.iter().map(|it| it.target)), [spirit, thrower, barrel]);
    for (harmed, lost) in harms.iter().zip([30.0, 19.7, 20.0]) {
        assert_near(harmed.health_lost, lost, 0.4);
    }
    assert_eq!(lab.one::<Blasted>().targets, 3);
    let push = lab.take::<Pushed>()[1];
    let velocity = unseen(push.velocity);
    assert!(velocity.x > 3.0 && (velocity.y > 0.0) != IS_FLAT && push.source == Some(thrower));
}

#[test]
fn a_blast_from_a_missiles_observer_goes_off_in_the_same_tick() {
    let mut game = hunting_ground(60.0);
    game.add_observer(|landed: On<MissileLanded>, mut blasts: MessageWriter<Blast>| {
        blasts.write(Blast::new("bomb", landed.place));
    });
    game.block([-3.0, 0.0, -8.1], [3.0, 3.0, -8.0]);
    let [near, _] = [-7.0, -9.0].map(|z| game.spawn((dummy(), standing(1.0, z))));
    let [_, bomb] = shoot(&mut game, 1.0, 30.0, MOVED_BY_VELOCITY);
    while game.has::<Missile>(bomb) {
        game.update();
    }
    assert_eq!(game.one::<Harmed>().target, near);
}
