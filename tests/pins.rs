//! Checks the hashes that rest on no physics, on a platform that has no test harness, such as wasm.

#[path = "app/sim.rs"]
#[expect(dead_code, reason = "the other tests use the rest")]
mod sim;
#[path = "app/skirmish.rs"]
mod skirmish;

/// Here the log goes to the console.
mod logs {
    pub fn capture() {}
}

use bevy::{log::LogPlugin, prelude::*};

fn main() {
    App::new().add_plugins(LogPlugin::default());
    let runs = [
        (skirmish::run(), skirmish::PIN),
        (skirmish::run_with_effects(), skirmish::PIN_WITH_EFFECTS),
    ];
    for (skirmish::Summary { hash, counts }, pin) in runs {
        info!("{hash:#018x}, pinned as {pin:#018x}, after {counts:?} rare things");
        assert_eq!(hash, pin);
    }
    info!("The pins hold");
}
