//! An app with rapier, and clocks that time the plugin apart from rapier's step.

use std::time::Instant;

use bevy::prelude::*;
use bevy_mettle::prelude::*;
use bevy_rapier3d::prelude::*;

use crate::{allocations, ticking_app};

/// The time and the count of allocations at each of this tick's marks.
#[derive(Resource)]
struct Marks([(Instant, usize); 5]);

/// Exclusive, so that the commands of the stage before count toward that stage.
fn mark<const INDEX: usize>(world: &mut World) {
    world.resource_mut::<Marks>().0[INDEX] = (Instant::now(), allocations());
}

/// An app with rapier and the plugin, in which each update is one fixed tick of both.
pub fn physics_app() -> App {
    use MettleSystems::{MeasureFalls, Prepare, PrepareFalls, Resolve};
    let marks = (
        mark::<0>.after(PhysicsSet::SyncBackend).before(PrepareFalls),
        mark::<1>.after(PrepareFalls).before(PhysicsSet::StepSimulation),
        mark::<2>.after(PhysicsSet::Writeback).before(MeasureFalls),
        mark::<3>.after(MeasureFalls).before(Prepare),
        mark::<4>.after(Resolve),
    );
    let mut app = ticking_app();
    app.insert_resource(TimestepMode::Fixed { dt: 1.0 / 64.0, substeps: 1 })
        .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule())
        .add_plugins((TransformPlugin, MettlePlugins::default()))
        .insert_resource(Marks([(Instant::now(), 0); 5]))
        .add_systems(FixedUpdate, marks);
    app
}

/// Where one tick of a [`physics_app`] went.
pub struct PhysicsTick {
    /// Rapier's step and writeback, in nanoseconds.
    pub rapier: f64,
    /// Measuring falls, in nanoseconds.
    pub measuring: f64,
    /// All the plugin's other stages, in nanoseconds.
    pub combat: f64,
    /// How often measuring falls allocated.
    pub measuring_allocations: usize,
}

impl PhysicsTick {
    /// Runs a tick.
    pub fn run(app: &mut App) -> Self {
        app.update();
        let marks = app.world().resource::<Marks>().0;
        let span = |from: usize| (marks[from + 1].0 - marks[from].0).as_nanos() as f64;
        let allocated = |from: usize| marks[from + 1].1 - marks[from].1;
        Self {
            rapier: span(1),
            measuring: span(0) + span(2),
            combat: span(3),
            measuring_allocations: allocated(0) + allocated(2),
        }
    }
}
