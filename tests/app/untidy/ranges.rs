//! Pooled arrows, and pooled things in their way.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_mettle::{action::*, prelude::*};
use bevy_rapier3d::prelude::Collider;

use crate::{
    hunting::{hunting_ground, standing},
    sim::*,
};

fn at(x: f32, z: f32) -> Transform {
    Transform::from_xyz(x, 0.9, z)
}

/// One who stands in front of the origin, and takes what comes.
fn post(sim: &mut Sim) -> Entity {
    sim.spawn((dummy(), Guard::new(Decision::Never, Decision::Never), standing(0.0, -1.5)))
}

#[test]
fn a_pooled_arrow_flies_from_where_it_is_enabled() {
    let mut lab = hunting_ground(20.0);
    let (archer, target) = (lab.spawn(()), post(&mut lab));
    let arrow = lab.spawn((Missile::new("arrow", archer), at(5.0, -1.5)));
    lab.frames(2);
    for bow in [at(-5.0, -1.5), at(0.0, 0.0)] {
        lab.update();
        lab.insert(arrow, Disabled);
        lab.insert(arrow, bow);
        lab.remove::<Disabled>(arrow);
    }
    assert!(lab.take::<MissileLanded>().is_empty());
    lab.edit::<Transform>(arrow).translation.z = -5.0;
    lab.update();
    assert_eq!(lab.one::<MissileLanded>().met, target);
}

#[test]
fn an_arrow_that_is_written_over_another_is_loosed() {
    let mut lab = hunting_ground(20.0);
    let (archer, target) = (lab.spawn(()), post(&mut lab));
    let arrow = lab.spawn((Missile::new("arrow", archer), at(0.0, 0.0)));
    *lab.edit::<Missile>(arrow) = Missile::new("arrow", archer);
    lab.frames(2);
    lab.edit::<Transform>(arrow).translation.z = -5.0;
    lab.update();
    assert_eq!(lab.one::<MissileLanded>().met, target);
}

#[test]
fn what_waits_in_a_pool_covers_nobody() {
    for attackable in [true, false] {
        let mut lab = hunting_ground(20.0);
        let (hero, target) = (lab.spawn((swordsman(), standing(0.0, 0.0))), post(&mut lab));
        let door = lab.spawn((Collider::cuboid(3.0, 3.0, 0.05), at(0.0, -0.7)));
        if attackable {
            lab.insert(door, Attackable);
        }
        lab.frames(2);
        lab.insert(door, Disabled);
        lab.write(Swing::new(hero));
        lab.frames(30);
        assert_eq!(lab.one::<Swung>().targets, 1);

        let arrow = lab.spawn((Missile::new("arrow", hero), at(0.0, 0.0)));
        lab.edit::<Transform>(arrow).translation.z = -5.0;
        lab.ask(Blast::new("bomb", Vec3::Y));
        assert_eq!((lab.one::<MissileLanded>().met, lab.one::<Blasted>().targets), (target, 2));
    }
}
