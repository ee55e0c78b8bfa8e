//! A plane with no engine, and a 2D and a 3D engine in one app.

use bevy::prelude::*;
use bevy_mettle::{action::*, prelude::*};

use crate::{
    engines::{
        three::rapier as solid,
        two::avian as flat,
        view::{VIEW, View},
    },
    sim::*,
};

#[test]
fn with_no_engine_a_plane_gives_a_guard_its_front() {
    let mut sim = Sim::with(MettlePlugins::default().with_preset(Preset::Action));
    sim.insert_resource(Plane::TopDown);
    let guard = Guard::new(Decision::Never, Decision::Always);
    let guard = sim.spawn((swordsman(), guard, Facing(Vec3::Y), Transform::default()));
    for (y, is_blocked) in [(1.0, true), (-1.0, false)] {
        let rogue = sim.spawn((swordsman(), Transform::from_xyz(0.0, y, 40.0)));
        sim.frames(2);
        let odds = sim.odds(Attack::new(rogue, guard)).unwrap();
        assert_eq!(odds.strikes[0].any_block > 0.5, is_blocked);
    }
}

#[test]
fn with_no_engine_a_game_can_state_its_unit_and_turn_fighters_beside_the_odds() {
    let mut sim = Sim::new();
    sim.insert_resource(Plane::SideOn).insert_resource(UnitsPerMetre(32.0));
    sim.add_systems(Update, |_: Odds, _: Query<&mut Facing>| {});
    sim.rules::<Definitions>().set_file("hunt", crate::content::hunt().definitions());
    let victim = sim.spawn((Health::new(100.0), Transform::from_xyz(32.0, 0.0, 9.0)));
    sim.ask(Blast::new("bomb", Vec3::ZERO));
    assert_near(sim.health(victim), 70.0, 0.1);
}

#[test]
fn each_body_is_served_by_its_own_engine() {
    VIEW.set(Some(View::Front));
    let mut sim = Sim::built(|app| {
        solid::add_fixed(app.add_plugins(MettlePlugins::default()), 60.0, 1);
        flat::add_in_centimetres(app);
    });
    let at = Transform::from_xyz;
    sim.spawn((solid::cuboid(9.0, 1.0, 9.0), at(0.0, -1.0, 0.0)));
    sim.spawn((flat::FIXED, flat::cuboid(900.0, 100.0, 0.0), at(0.0, -100.0, 0.0)));
    let hero = || (swordsman(), FallTracker::default());
    let solid_body =
        (solid::RigidBody::Dynamic, solid::LockedAxes::ROTATION_LOCKED, solid::capsule(0.5, 0.4));
    let flat_body =
        (flat::RigidBody::Dynamic, flat::LockedAxes::ROTATION_LOCKED, flat::capsule(50.0, 40.0));
    let pairs = [
        [
            sim.spawn((hero(), solid_body, at(0.0, 3.9, 0.0))),
            sim.spawn((dummy(), solid::capsule(0.5, 0.4), at(0.0, 0.9, -1.2))),
        ],
        [
            sim.spawn((hero(), flat_body, at(0.0, 390.0, 7.0))),
            sim.spawn((dummy(), flat::capsule(50.0, 40.0), at(120.0, 90.0, 3.0))),
        ],
    ];
    sim.frames(90);
    let landings = sim.take::<Landed>();
    for [hero, foe] in pairs {
        assert_near(landings.iter().find(|it| it.entity == hero).unwrap().height, 3.0, 0.05);
        sim.write(Swing::new(hero));
        sim.frames(90);
        assert_eq!(sim.one::<Struck>().target, foe);
    }
    let [hero, foe] = pairs[1];
    sim.rules::<Definitions>().set_file("hunt", crate::content::hunt().definitions());
    sim.take::<Harmed>();
    sim.despawn(hero);
    sim.ask(Blast::new("bomb", Vec3::Y * 90.0).by(hero));
    assert_eq!(sim.one::<Harmed>().target, foe);
}

#[test]
fn either_2d_engine_keeps_its_bodies_beside_a_3d_one() {
    use crate::engines::two::rapier as other;
    type Join = fn(&mut App);
    type Embody = fn(&mut Sim, Entity);
    let engines: [(Join, Embody); 2] = [
        (flat::add_in_centimetres, |sim, it| sim.insert(it, flat::ball(40.0))),
        (other::add_in_centimetres, |sim, it| sim.insert(it, other::ball(40.0))),
    ];
    for (join, embody) in engines {
        let mut sim = Sim::built(|app| {
            solid::add_fixed(app.add_plugins(MettlePlugins::default()), 60.0, 1);
            join(app);
        });
        let hero = sim.spawn((swordsman(), Transform::default()));
        let foe = sim.spawn((dummy(), Transform::from_xyz(120.0, 0.0, 3.0)));
        [hero, foe].into_iter().for_each(|it| embody(&mut sim, it));
        sim.write(Swing::new(hero));
        sim.frames(90);
        assert_eq!(sim.one::<Struck>().target, foe);
    }
}
