//! Every strike and result of many seeded duels, as one hash.

use std::hash::Hasher;

use fnv::FnvHasher;
use mettle_rules::{
    anatomy::BodyPart,
    duel::{Duel, GroupEvent, GroupResult},
    files::Catalogue,
    harm::Wounded,
    melee::Strike,
};

const PINNED: u64 = 15_559_188_403_466_943_184;

const FIGHTERS: &str = r#"
    items: {
        "runed": (like: "iron long sword", enchantment: 3),
        "cursed": (like: "iron dagger", enchantment: -1),
        "twig": (like: "iron short sword", strength: 1),
        "vest": (weight: 900, strength: 2, armour: (class: Class1, covers: (arms: false))),
    },
    fighters: {
        "pupil": (like: "knight", training: (learning_rate: 400), health: (max: 150)),
        "twin": (
            arms: (right: (strength: 25, dexterity: 15), left: (dexterity: 6)),
            skills: (large_swords: 4, specific: 2),
            burden: (extra: 30000),
            training: (learning_rate: 1.5),
            equipment: (right_hand: "runed", left_hand: "cursed", cloak: "vest", belt: "vest"),
        ),
        "witcher": (
            like: "swordsman",
            quen: (capacity: 20, turns: 6),
            nutrition: (capacity: 30),
            fatigue: (),
            pain: (modifiers: { "drug": (sensitivity: -0.4, turns: 4) }),
            training: (learning_rate: 1000),
            equipment: (right_hand: "iron bastard sword", body_armour: "vest"),
        ),
        "brittle": (
            like: "human",
            arms: (both: (strength: 30, dexterity: 20)),
            health: (max: 90),
            training: (),
            equipment: (right_hand: "twig", left_hand: "oaken shield"),
        ),
        "maimed": (
            like: "human",
            arms: (right: (state: Missing), left: (strength: 18)),
            body: (right_leg: Unusable, groin: false, volume: 30000),
            equipment: (right_hand: "runed", left_gauntlet: "iron gauntlet"),
        ),
    }"#;
const NAMES: [&str; 9] =
    ["human", "swordsman", "knight", "brute", "pupil", "twin", "witcher", "brittle", "maimed"];

/// Hashes explicit little-endian bytes, which are the same on every platform.
#[derive(Default)]
struct Record {
    hasher: FnvHasher,
    strikes: u32,
    breakages: u32,
}

impl Record {
    fn numbers<T: Into<u64>>(&mut self, numbers: impl IntoIterator<Item = T>) {
        numbers.into_iter().for_each(|number| self.hasher.write(&number.into().to_le_bytes()));
    }

    fn text(&mut self, text: &str) {
        self.numbers([text.len() as u64]);
        self.hasher.write(text.as_bytes());
    }

    fn strike(&mut self, strike: &Strike, wound: &Wounded) {
        self.strikes += 1;
        self.text(&format!("{:?} {:?}", strike.outcome, wound.settled.died));
        self.text(strike.arm.map_or("", |limb| limb.name()));
        self.text(strike.part.map_or("", BodyPart::name));
        self.numbers([strike.critical.into(), strike.success as u32, strike.rolled, strike.damage]);
        let Wounded { health_lost, fraction, pain_gained, .. } = *wound;
        let floats = [strike.to_hit, strike.dodge_value, health_lost, fraction, pain_gained];
        self.numbers(floats.map(f32::to_bits));
        for (limb, block) in strike.blocks.iter() {
            let Some(block) = block else { continue };
            self.text(limb.name());
            self.numbers([block.taken, block.stopped]);
            self.numbers([block.broke, block.broke_weapon]);
            self.breakages += u32::from(block.broke) + u32::from(block.broke_weapon);
        }
    }

    fn event(&mut self, event: GroupEvent) {
        let GroupEvent::Attacks { at, attacks, .. } = event else { return };
        for attack in attacks {
            let (cost, strikes, wounds) = (attack.cost(), attack.strikes(), attack.wounds());
            self.numbers([attack.attacker as u64, at]);
            self.numbers([cost.action_points, cost.stamina]);
            strikes.iter().zip(wounds).for_each(|(strike, wound)| self.strike(strike, wound));
        }
    }

    fn result(&mut self, result: &GroupResult) {
        self.text(&format!("{:?} {:?}", result.winner, result.ending));
        self.numbers([result.action_points]);
        self.numbers(result.health.iter().chain(&result.pain).map(|it| it.to_bits()));
        self.numbers(result.stamina.iter().copied());
    }
}

#[test]
fn seeded_duels_go_as_they_did() {
    let mut record = Record::default();
    for preset in ["Default", "Wiki", "Ivan"] {
        let file = format!("(version: 1, rules: (preset: {preset}), {FIGHTERS})");
        let catalogue = Catalogue::parse("pins", file.as_bytes()).unwrap();
        let fighters = NAMES.map(|name| catalogue.fighter(name).unwrap());
        for (a, b) in fighters.iter().flat_map(|a| fighters.map(|b| (a, b))) {
            let duel = Duel::new(catalogue.rules(), a, b).with_turn_limit(200);
            for seed in 0..12 {
                let result = duel.fight_with(seed, |event| record.event(event));
                record.result(&result);
            }
        }
    }
    let Record { hasher, strikes, breakages } = record;
    assert!(strikes > 50_000 && breakages > 100, "{strikes} strikes, {breakages} breakages");
    assert_eq!(hasher.finish(), PINNED);
}
