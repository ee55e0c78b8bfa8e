//! The same fight, whatever the frames, the threads and the other entities.

use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings},
    prelude::*,
    state::app::StatesPlugin,
};
use bevy_mettle::{prelude::*, replicon::MettleRepliconPlugin};
use bevy_rapier3d::prelude::*;
use bevy_replicon::prelude::RepliconPlugins;

use crate::{brawl, brawl::Threads, skirmish};

// A pin changes only for a corrected wrong result, in a commit that names it.
const BRAWL: u64 = 0xbb46_7f52_b264_c546;

#[test]
fn melee_and_pain_without_physics_have_their_pinned_hash() {
    let summary = skirmish::run();
    assert!(summary.counts.iter().all(|&count| count > 3), "{summary:?}");
    assert_eq!(summary.hash, skirmish::PIN, "{:#018x}", summary.hash);
}

#[test]
fn wounds_moves_and_effects_without_physics_have_their_pinned_hash() {
    let summary = skirmish::run_with_effects();
    assert!(summary.counts.iter().all(|&count| count > 3), "{summary:?}");
    assert_eq!(summary.hash, skirmish::PIN_WITH_EFFECTS, "{:#018x}", summary.hash);
}

#[test]
fn a_long_brawl_has_one_hash() {
    let summary = brawl::run(64.0, 0, Threads::Many);
    assert!(
        [summary.falls, summary.doses, summary.breaks, summary.lootings]
            .iter()
            .all(|&count| count > 3),
        "{summary:?}"
    );
    // Physics rounds differently on other platforms.
    if cfg!(all(target_arch = "x86_64", target_os = "linux")) {
        assert_eq!(summary.hash, BRAWL, "{:#018x}", summary.hash);
    }
    assert_eq!(brawl::run(11.0, 3, Threads::One), summary);
    assert_eq!(brawl::run(90.0, 1, Threads::One), summary);
}

#[test]
fn none_of_the_plugins_systems_is_ambiguously_ordered() {
    let rapier = RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule();
    assert_eq!(ambiguities(rapier), [[""; 2]; 0]);
}

/// The pairs of conflicting systems in the combat schedule, of which one is the plugin's.
pub fn ambiguities<M>(physics: impl bevy::app::Plugins<M>) -> Vec<[String; 2]> {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, StatesPlugin, RepliconPlugins));
    app.add_plugins((physics, MettlePlugins::default(), MettleRepliconPlugin));
    app.finish();
    app.update();
    app.world_mut().schedule_scope(FixedUpdate, |world, schedule| {
        schedule.set_build_settings(ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Ignore,
            ..default()
        });
        schedule.initialize(world).unwrap();
        let names: bevy::platform::collections::HashMap<_, _> = schedule
            .systems()
            .unwrap()
            .map(|(key, system)| (key, system.name().to_string()))
            .collect();
        assert!(names.values().filter(|name| name.contains("bevy_mettle")).count() > 20);
        let pairs =
            schedule.graph().conflicting_systems().iter().map(|(a, b, _)| [&names[a], &names[b]]);
        let ours = pairs.filter(|pair| pair.iter().any(|name| name.contains("bevy_mettle")));
        ours.map(|pair| pair.map(String::clone)).collect()
    })
}
