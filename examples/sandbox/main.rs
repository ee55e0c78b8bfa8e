//! The 3D sandbox: an arena, a tower and the tuning panel, built on the plugin's public API.
//!
//! With `--tour DIR` it plays itself, saves a picture of each stop, and fails if an outcome is missing.

mod ally;
mod camera;
mod cast;
mod controls;
mod enemies;
mod figure;
mod hospital;
mod hud;
mod item_models;
mod lift;
mod pickups;
mod player;
mod poses;
mod scenery;
mod tour;
mod tower;
mod walker;
mod workshop;

use bevy::{prelude::*, render::RenderPlugin};
use bevy_mettle::prelude::*;
use bevy_rapier3d::prelude::*;

/// The sandbox's own work in a fixed tick, which physics and combat then follow.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Play {
    Player,
    Others,
    Move,
}

fn main() -> AppExit {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let tour_folder = match arguments.as_slice() {
        [] => None,
        [flag, folder] if flag == "--tour" => Some(folder.into()),
        _ => {
            eprintln!("Usage: sandbox [--tour DIR]");
            return AppExit::from_code(2);
        }
    };

    let window = Window { title: "bevy_mettle sandbox".into(), ..default() };
    let bevy = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: tour_folder.is_some(), ..default() });
    let dt = Time::<Fixed>::default().timestep().as_secs_f32();

    let mut app = App::new();
    app.insert_resource(TimestepMode::Fixed { dt, substeps: 1 })
        .add_plugins((bevy, RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule()))
        .add_plugins(MettlePlugins::default())
        .add_plugins((MettleAssetsPlugin, MettleFxPlugin, MettleInspectorPlugin))
        .configure_sets(
            FixedUpdate,
            (Play::Player, Play::Others, Play::Move).chain().before(PhysicsSet::SyncBackend),
        )
        .add_plugins((workshop::plugin, scenery::plugin, tower::plugin, lift::plugin))
        .add_plugins((cast::plugin, walker::plugin, enemies::plugin, ally::plugin))
        .add_plugins((controls::plugin, player::plugin, pickups::plugin, hospital::plugin))
        .add_plugins((camera::plugin, item_models::plugin, poses::plugin, hud::plugin));
    if let Some(folder) = tour_folder {
        app.add_plugins(tour::TourPlugin { folder });
    }
    app.run()
}
