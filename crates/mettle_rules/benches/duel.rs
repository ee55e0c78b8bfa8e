//! Fights a second on one core, for two plain humans with a long sword each.

use std::{hint::black_box, time::Instant};

use mettle_rules::{
    anatomy::Slot,
    duel::{Duel, FighterSpec, RuleSet},
    melee::{Gear, Item, Weapon},
    pain::Pain,
};

const FIGHTS: u64 = 500;
const RUNS: u64 = 400;

fn main() {
    let mut human = FighterSpec::default();
    human.equip(Slot::RIGHT_HAND, "long sword", Gear::weapon(Item::default(), Weapon::default()));
    for (label, pain) in [("without Pain", None), ("with Pain", Some(Pain::default()))] {
        human.pain = pain;
        let duel = Duel::new(&RuleSet::default(), &human, &human);
        // The best of many short runs, which other work on the machine disturbs least.
        let best = (0..RUNS).map(|_| {
            let start = Instant::now();
            (0..FIGHTS).for_each(|seed| _ = black_box(duel.fight(black_box(seed))));
            start.elapsed()
        });
        let rate = FIGHTS as f64 / best.min().unwrap_or_default().as_secs_f64();
        println!("duel {label}: {rate:.0} fights a second (target: 100000)");
    }
}
