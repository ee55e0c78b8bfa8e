//! Random matchups, as the text of a file.

use bevy_mettle::rules::{
    dice::{Generator, Roll},
    files::Catalogue,
};

const DEFINITIONS: &str = r#"
    effects: {
        "chill": (seconds: 1.3, stacks: 2, multiply: (speed: 0.7)),
        "haste": (seconds: 2.1, multiply: (speed: 1.45)),
        "stun": (seconds: 0.35, conditions: (helpless: true)),
        "bleeding": (seconds: 2.5, stacks: 3, harm: (per_second: 1.5, damage_type: "bleed")),
        "dread": (seconds: 3, pain: (sensitivity: 0.5), conditions: (confused: true)),
        "mending": (heal: (per_second: 1.25)),
        "vigour": (seconds: 4.4, add: (endurance: 5, max_health: 20, strength: 4)),
        "oil": (seconds: 3.3, multiply: (damage: 1.5, speed: 1.2)),
    },
    moves: {
        "slash": (like: "light", then: "backhand"),
        "backhand": (like: "light", on_wound: ["bleeding"], then: "finisher"),
        "finisher": (like: "heavy", impact: 3, on_wound: ["stun"]),
        "whirl": (wind_up: 0.6, recovery: 0.3, stamina: 4, then: "whirl"),
        "frost": (like: "thrust", on_wound: ["chill"]),
        "left jab": (like: "light", with: "left arm", on_wound: ["dread"]),
    },
    items: {
        "icicle": (like: "iron short sword", weapon: (on_wound: ["chill"])),
        "twig": (like: "iron long sword", strength: 1, worn: ["haste"]),
        "oiled blade": (like: "iron long sword", effects: ["oil"]),
    },"#;

const BODIES: [&str; 8] =
    ["human", "swordsman", "swordsman", "knight", "knight", "brute", "wolf", "giant spider"];
const MOVES: [&str; 7] = [
    "",
    r#""slash""#,
    r#""heavy""#,
    r#""frost", "light""#,
    r#""whirl", "kick""#,
    r#""slash", "frost", "left jab""#,
    "",
];
const WEAPONS: [&str; 3] = ["icicle", "twig", "oiled blade"];
/// Each fighter has about a third of these.
const EXTRAS: [&str; 8] = [
    "poise: (max: 7)",
    "wounds: ()",
    "training: (learning_rate: 300)",
    "quen: (capacity: 12, seconds: 2.5)",
    r#"effects: ["mending", "vigour", "haste"]"#,
    "guard: (block: Always, parry: 0.9)",
    r#"pain: (modifiers: { "drug": (sensitivity: -0.4, wakefulness: true, turns: 4) })"#,
    r#"resistances: { "bleed": 0.5 }"#,
];

pub struct Matchup {
    pub text: String,
    pub catalogue: Catalogue,
    /// How many fight on side A, and on side B. They are called by their numbers.
    pub sizes: [usize; 2],
}

fn one_of<'a>(dice: &mut Generator, choices: &[&'a str]) -> &'a str {
    choices[dice.below(choices.len() as u64) as usize]
}

fn fighter(dice: &mut Generator) -> String {
    let (body, moves) = (one_of(dice, &BODIES), one_of(dice, &MOVES));
    let health = 15 + dice.below(40);
    let mut fields = format!("like: {body:?}, moves: [{moves}], health: (max: {health})");
    if !["wolf", "giant spider"].contains(&body) {
        let (strength, dexterity) = (14 + dice.below(14), 8 + dice.below(30));
        fields += &format!(", arms: (both: (strength: {strength}, dexterity: {dexterity}))");
        if dice.below(2) == 0 {
            fields += &format!(", equipment: (right_hand: {:?})", one_of(dice, &WEAPONS));
        }
    }
    for extra in EXTRAS.iter().filter(|_| dice.below(3) == 0) {
        fields += &format!(", {extra}");
    }
    fields
}

/// Every third is a fight of groups.
pub fn matchup(preset: &str, seed: u64) -> Matchup {
    let dice = &mut Generator::new(seed ^ preset.bytes().map(u64::from).sum::<u64>() << 32);
    let sizes = if seed % 3 == 2 { [2, 1 + dice.below(3) as usize] } else { [1, 1] };
    let fighters =
        (0..sizes[0] + sizes[1]).map(|name| format!("\"{name}\": ({}),\n", fighter(dice)));
    let fighters = String::from_iter(fighters);
    let (rate, turn) =
        (one_of(dice, &["64", "60", "30", "47.5"]), one_of(dice, &["1", "1", "0.7"]));
    let rules =
        format!("preset: {preset}, real_time: (simulated_tick_rate: {rate}, turn_seconds: {turn})");
    let text = format!("(version: 1, rules: ({rules}), {DEFINITIONS} fighters: {{\n{fighters}}})");
    Matchup { catalogue: Catalogue::parse("matchup", text.as_bytes()).unwrap(), text, sizes }
}
