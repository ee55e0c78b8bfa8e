//! Whether ten times the items take about ten times as long to load.

use std::{hint::black_box, time::Instant};

use mettle_rules::files::{Catalogue, FileError};

fn file(items: usize) -> String {
    let item = |n| {
        format!(
            "    // Number {n}.\n    \"sword {n}\": (like: \"iron axe\", weight: {n}, \
             weapon: (class: LargeSwords, damage: 4.5)),\n"
        )
    };
    format!("(version: 1, items: {{\n{}}})", (0..items).map(item).collect::<String>())
}

fn main() -> Result<(), FileError> {
    let mut previous = None;
    for items in [500, 5000, 50_000] {
        let (text, mut best) = (file(items), f64::INFINITY);
        for _ in 0..10 {
            let start = Instant::now();
            black_box(Catalogue::parse("items.mettle.ron", text.as_bytes())?);
            best = best.min(start.elapsed().as_secs_f64());
        }
        let growth = previous.map_or(String::new(), |last| format!(", {:.1} times", best / last));
        println!("{items} items, {} KiB: {:.1} ms{growth}", text.len() / 1024, best * 1e3);
        previous = Some(best);
    }
    Ok(())
}
