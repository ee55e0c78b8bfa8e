//! A set-up that cannot work says so once, with what to add or move.

use bevy::prelude::*;
use bevy_mettle::prelude::*;
use bevy_rapier3d::prelude::*;

use crate::{logs, sim::*};

fn swing_twice(sim: &mut Sim, fighter: impl Bundle) {
    let fighter = sim.spawn((swordsman(), fighter));
    for _ in 0..2 {
        sim.write(Swing::new(fighter));
        sim.frames(100);
    }
}

#[test]
fn a_swing_without_physics() {
    swing_twice(&mut Sim::new(), (Name::new("swinger in a void"), Transform::default()));
    logs::assert_one("swinger in a void", "RapierPhysicsPlugin");
}

#[test]
fn a_swing_without_a_transform() {
    let plugins = (RapierPhysicsPlugin::<NoUserData>::default(), MettlePlugins::default());
    swing_twice(&mut Sim::with(plugins), Name::new("swinger from nowhere"));
    logs::assert_one("swinger from nowhere", "Transform");
}

#[test]
fn a_fighter_from_a_file_without_the_plugin_for_files() {
    let mut sim = Sim::new();
    (0..2).for_each(|_| _ = sim.spawn(FighterFrom::new(Handle::default(), "knight")));
    sim.frames(3);
    logs::assert_one("`FighterFrom`", "add `MettleAssetsPlugin`");
}

#[test]
fn an_optional_plugin_before_the_others() {
    let mut sim = Sim::with((AssetPlugin::default(), MettleAssetsPlugin, MettlePlugins::default()));
    logs::assert_one("MettleAssetsPlugin was added too early", "after `MettlePlugins`");
    let [hero, troll] = [(); 2].map(|()| sim.spawn(swordsman()));
    sim.ask(Attack::new(hero, troll));
    sim.one::<Struck>();
}

#[test]
fn a_refusal_is_logged_for_debugging() {
    let mut sim = Sim::new();
    let hero = sim.spawn(swordsman());
    sim.ask(Attack::new(hero, hero).tagged(987_654_321));
    logs::assert_one("987654321", &Refusal::SelfAttack.to_string());
}

#[test]
fn a_tracker_without_physics() {
    let mut sim = Sim::new();
    sim.spawn((Name::new("faller in a void"), FallTracker::default()));
    sim.frames(100);
    logs::assert_one("faller in a void", "`RapierPhysicsPlugin` or avian's `PhysicsPlugins`");
}
