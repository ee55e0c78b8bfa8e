//! What a fighter costs when nothing happens to it: time in a tick without a turn, and memory.

use bevy::prelude::*;
use bevy_mettle::prelude::*;
use mettle_bench::*;

mettle_bench::count_allocations!();

fn idle_app(scan: EditScan) -> App {
    let mut app = ticking_app();
    app.add_plugins(MettlePlugins::default()).insert_resource(TurnClock::stopped());
    app.insert_resource(scan);
    (0..3).for_each(|_| app.update());
    app
}

fn main() {
    for scan in [EditScan::On, EditScan::Off] {
        for count in [10_000, 100_000] {
            let mut app = idle_app(scan);
            (0..count).for_each(|_| _ = spawn_armoured_fighter(app.world_mut()));
            (0..5).for_each(|_| app.update());
            let before = allocations();
            let mut ticks = [(); 200].map(|()| time(|| app.update()));
            let allocated = allocations() - before;
            println!(
                "{count} idle fighters, EditScan::{scan:?}: {:.2} ns each, {allocated} allocations",
                median(&mut ticks) / f64::from(count)
            );
        }
    }

    let mut app = idle_app(EditScan::On);
    let fighters = [(); 1000].map(|()| spawn_armoured_fighter(app.world_mut()));
    let mut ticks = [(); 64].map(|()| {
        let attacks = fighters.windows(2).map(|pair| Attack::new(pair[0], pair[1]));
        app.world_mut().write_message_batch(attacks);
        let before = allocations();
        app.update();
        (allocations() - before) as f64
    });
    println!("A steady tick of 999 strikes: {} allocations", median(&mut ticks));

    // Bevy's tables double as they grow, so the figure depends on the count.
    for count in [10_000, 16_000, 100_000] {
        let mut app = idle_app(EditScan::On);
        let before = bytes_held();
        (0..count).for_each(|_| _ = spawn_fighter(app.world_mut(), 100.0));
        (0..3).for_each(|_| app.update());
        let each = (bytes_held() - before) / count;
        println!("{count} fighters with sword and shield: {each} bytes each");
    }
}
