//! A round robin of 20 fighters at 1000 duels a pair, on one core.

use std::{hint::black_box, time::Instant};

use mettle_rules::{
    anatomy::Slot,
    duel::{Duel, FighterSpec, RuleSet},
    files::Catalogue,
};

const FIGHTS: u64 = 1000;
const WEAPONS: [&str; 5] =
    ["iron dagger", "iron short sword", "iron long sword", "iron axe", "iron mace"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (armoury, mut fighters) = (Catalogue::armoury(), Vec::<FighterSpec>::new());
    for name in ["human", "knight", "brute"] {
        for weapon in WEAPONS {
            let mut fighter = armoury.fighter(name)?.clone();
            fighter.equip(Slot::RIGHT_HAND, weapon, armoury.item(weapon)?.clone());
            fighters.push(fighter);
        }
    }
    for beast in ["wolf", "cave bear", "giant spider", "green snake", "buffalo"] {
        fighters.push(armoury.fighter(beast)?.clone());
    }
    for (label, rules) in [("Default", RuleSet::default()), ("Action", RuleSet::action())] {
        let start = Instant::now();
        for (index, a) in fighters.iter().enumerate() {
            for b in &fighters[index + 1..] {
                let duel = Duel::new(&rules, a, b);
                (0..FIGHTS).for_each(|seed| _ = black_box(duel.fight(seed)));
            }
        }
        let (count, seconds) = (fighters.len(), start.elapsed().as_secs_f64());
        println!("round robin of {count} at {FIGHTS} duels a pair, under {label}: {seconds:.2} s");
    }
    Ok(())
}
