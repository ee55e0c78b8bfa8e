//! The 3D sandbox: an arena, a monster hunt that ends in a boss fight, a tower and the tuning panel. Its combat
//! is in `assets/sandbox.mettle.ron`. This code builds the level, draws, and turns buttons into requests.
//!
//! With `--tour DIR` it plays itself, saves a picture of each stop, and fails if an outcome is missing.

mod ally;
mod autoplay;
mod beast;
mod camera;
mod cast;
mod controls;
mod enemies;
mod figure;
mod hospital;
mod hud;
mod hunt;
mod impact;
mod item_models;
mod lift;
mod marks;
mod missiles;
mod moves;
mod pickups;
mod player;
mod poses;
mod reflected;
mod scenery;
mod telegraphs;
#[cfg(not(target_family = "wasm"))]
mod tour;
mod tower;
mod walker;
mod workshop;

use bevy::{asset::AssetMetaCheck, prelude::*, render::RenderPlugin};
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
    #[cfg(not(target_family = "wasm"))]
    if std::env::args_os().len() > 1 {
        return match tour::TourPlugin::from_arguments(std::env::args_os().skip(1)) {
            // A picture must not be taken while its shaders are still being compiled.
            Ok(tour) => {
                let render = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
                sandbox(render).add_plugins(tour).run()
            }
            Err(usage) => {
                eprintln!("{usage}");
                AppExit::from_code(2)
            }
        };
    }
    sandbox(RenderPlugin::default()).run()
}

fn sandbox(render: RenderPlugin) -> App {
    let window = Window {
        title: "bevy_mettle sandbox".into(),
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        ..default()
    };
    let bevy = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        // Some web hosts answer for a missing `.meta` file with a page, which fails the load.
        .set(AssetPlugin { meta_check: AssetMetaCheck::Never, ..default() })
        .set(render);
    let dt = Time::<Fixed>::default().timestep().as_secs_f32();

    let mut app = App::new();
    app.insert_resource(TimestepMode::Fixed { dt, substeps: 1 })
        .add_plugins((bevy, RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule()))
        .add_plugins((reflected::plugin, MettlePlugins::default()))
        .add_plugins((MettleAssetsPlugin, MettleFxPlugin, MettleInspectorPlugin))
        .configure_sets(
            FixedUpdate,
            (Play::Player, Play::Others, Play::Move).chain().before(PhysicsSet::SyncBackend),
        )
        .add_plugins((workshop::plugin, scenery::plugin, tower::plugin, lift::plugin))
        .add_plugins((cast::plugin, walker::plugin, enemies::plugin, ally::plugin))
        .add_plugins((hunt::plugin, missiles::plugin, autoplay::plugin))
        .add_plugins((controls::plugin, player::plugin, pickups::plugin, hospital::plugin))
        .add_plugins((camera::plugin, item_models::plugin, poses::plugin, hud::plugin))
        .add_plugins((telegraphs::plugin, marks::plugin, impact::plugin));
    app
}
