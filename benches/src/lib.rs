//! What the benchmarks share: an app that ticks once a frame, a fighter, and the meters.

mod physics;

use std::time::Instant;

use bevy::{
    ecs::schedule::SingleThreadedExecutor,
    prelude::*,
    tasks::{ComputeTaskPool, TaskPoolBuilder},
    time::{TimePlugin, TimeUpdateStrategy},
};
use bevy_mettle::prelude::*;
pub use physics::{PhysicsTick, physics_app};
use stats_alloc::INSTRUMENTED_SYSTEM;

/// A figure that the project is held to is the median of so many runs.
pub const RUNS: usize = 5;

/// Has [`allocations`] and [`bytes_held`] count in this program. That slows it, so a benchmark that
/// times a peer does without.
#[macro_export]
macro_rules! count_allocations {
    () => {
        #[global_allocator]
        static ALLOCATOR: &stats_alloc::StatsAlloc<std::alloc::System> =
            &stats_alloc::INSTRUMENTED_SYSTEM;
    };
}

/// Whether the command line names this part of a benchmark, or no part.
pub fn is_wanted(part: &str) -> bool {
    let named = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    named.is_empty() || named.iter().any(|name| name == part)
}

/// An app in which each update is one fixed tick, with Bevy's usual threads.
pub fn threaded_app() -> App {
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    app
}

/// The same on one thread. With `--threads=N` on the command line, a system can share its work
/// among that many.
pub fn ticking_app() -> App {
    let threads = std::env::args().find_map(|word| word.strip_prefix("--threads=")?.parse().ok());
    ComputeTaskPool::get_or_init(|| {
        TaskPoolBuilder::new().num_threads(threads.unwrap_or(1)).build()
    });
    let mut app = threaded_app();
    app.add_systems(PostStartup, |mut schedules: ResMut<Schedules>| {
        for (_, schedule) in schedules.iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
    });
    app
}

/// Spawns a fighter who learns and feels Pain, with a sword and a shield.
pub fn spawn_fighter(world: &mut World, health: f32) -> Entity {
    // Or most would be broken by the end of a run.
    let lasting = |item: Item| item.with(|item| item.breakable = false);
    let shield = (Weapon::new(WeaponClass::Shields), lasting(Item::iron_shield()));
    let sword = (Weapon::default().with(|sword| sword.damage = Some(15.0)), lasting(default()));
    let gear = equipment![Slot::RIGHT_HAND => sword, Slot::LEFT_HAND => shield];
    // A novice gains a level every few strikes, which is no steady state.
    let skills = Skills::default()
        .with(|skills| [skills.large_swords, skills.shields, skills.specific] = [10; 3]);
    let life = (Health::new(health), Pain::default(), skills);
    world.spawn((Fighter::default(), Arms::both(18, 14), Training::default(), life, gear)).id()
}

/// Spawns that fighter in a helmet and light body armour, with more Health than a run can take.
pub fn spawn_armoured_fighter(world: &mut World) -> Entity {
    let fighter = spawn_fighter(world, 1e6);
    for slot in [Slot::HELMET, Slot::BODY] {
        let item = Item::default().with(|item| item.strength = Some(2.0));
        world.spawn((item, Armour::new(ArmourClass::HeavyClothes), EquippedBy::new(fighter, slot)));
    }
    fighter
}

/// How many times the program has allocated or reallocated.
pub fn allocations() -> usize {
    let stats = INSTRUMENTED_SYSTEM.stats();
    stats.allocations + stats.reallocations
}

/// The bytes that the program holds on the heap.
pub fn bytes_held() -> usize {
    let stats = INSTRUMENTED_SYSTEM.stats();
    stats.bytes_allocated - stats.bytes_deallocated
}

/// How long `work` takes, in nanoseconds.
pub fn time(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_nanos() as f64
}

/// The middle one of `samples`.
pub fn median(samples: &mut [f64]) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
