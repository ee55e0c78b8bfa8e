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
        "cut": (seconds: 5, stacks: 2, becomes: "bleeding"),
        "thorns": (seconds: 6, on_wound: ["cut"], multiply: (speed: 1.1)),
    },
    medicines: { "flask": (relief: 10, effects: ["vigour"], weight: 9000) },
    missiles: { "dart": (to_hit: 15, damage: 6, on_wound: ["chill"], speed: 40, gravity: 1) },
    blasts: { "nova": (radius: 4, damage: 7, impact: 2, push: 3, on_wound: ["dread"]) },
    moves: {
        "slash": (like: "light", then: "backhand"),
        "backhand": (like: "light", on_wound: ["bleeding"], then: "finisher"),
        "finisher": (like: "heavy", impact: 3, on_wound: ["stun"]),
        "whirl": (wind_up: 0.6, recovery: 0.3, stamina: 4, then: "whirl"),
        "frost": (like: "thrust", on_wound: ["chill"]),
        "left jab": (like: "light", with: "left arm", on_wound: ["dread"]),
        "cleave": (
            seconds: (wind_up: 0.25, active: 0.12, recovery: 0.35),
            effort: 12,
            cancel_from: 0.5,
            bonus: [
                (when: [Foe(Staggered)], damage: 2),
                (when: [HealthBelow(70), Not(Shielded), Within(1)], damage: 1.5),
                (when: [Foe(In(Recovery)), Not(Behind), StaminaBelow(80)], damage: 1.3),
                (when: [Foe(Has("cut")), Not(Foe(Guarding))], damage: 1.2),
                (when: [Foe(PainAbove(20))], damage: 0.8),
            ],
        ),
        "overhead": (like: "heavy", seconds: (recovery: 0.3), charge: (seconds: 0.4, damage: 2), unstoppable: [WindUp]),
        "drink": (seconds: (wind_up: 0.5, recovery: 0.2), does: [Dose("flask")]),
        "anoint": (wind_up: 0.5, does: [Effect("thorns"), Quen(6, 1.5)], cooldown: 4, invulnerable: [Recovery]),
        "shoot": (seconds: (wind_up: 0.43, recovery: 0.2), does: [Missile("dart")], charge: (seconds: 0.2, damage: 1.5)),
        "nova": (seconds: (wind_up: 0.6, recovery: 0.3), does: [Blast("nova")], damage: 1.2, cooldown: 2),
    },
    items: {
        "icicle": (like: "iron short sword", weapon: (on_wound: ["chill"])),
        "twig": (like: "iron long sword", strength: 1, worn: ["haste"]),
        "oiled blade": (like: "iron long sword", effects: ["oil"]),
    },"#;

const BODIES: [&str; 8] =
    ["human", "swordsman", "swordsman", "knight", "knight", "brute", "wolf", "giant spider"];
const MOVES: [&str; 12] = [
    "",
    r#""slash""#,
    r#""heavy""#,
    r#""frost", "light""#,
    r#""whirl", "kick""#,
    r#""slash", "frost", "left jab""#,
    "",
    r#""cleave", "roll", "overhead""#,
    r#""cleave", "anoint", "drink", "quen""#,
    r#""overhead", "slash", "roll", "drink""#,
    r#""shoot", "anoint", "cleave""#,
    r#""nova", "shoot", "roll", "light""#,
];
/// The last of those fly and burst, and in a crowd would meet more than their target.
const RANGED: usize = 2;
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

fn fighter(dice: &mut Generator, moves: &[&str]) -> String {
    let (body, moves) = (one_of(dice, &BODIES), one_of(dice, moves));
    let health = 15 + dice.below(40);
    let mut fields = format!("like: {body:?}, moves: [{moves}], health: (max: {health})");
    if moves.contains("drink") {
        fields += r#", inventory: (doses: { "flask": 2 })"#;
    }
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
    let moves = &MOVES[..MOVES.len() - if sizes == [1, 1] { 0 } else { RANGED }];
    let fighters =
        (0..sizes[0] + sizes[1]).map(|name| format!("\"{name}\": ({}),\n", fighter(dice, moves)));
    let fighters = String::from_iter(fighters);
    let (rate, turn) =
        (one_of(dice, &["64", "60", "30", "47.5"]), one_of(dice, &["1", "1", "0.7"]));
    let rules =
        format!("preset: {preset}, real_time: (simulated_tick_rate: {rate}, turn_seconds: {turn})");
    let text = format!("(version: 1, rules: ({rules}), {DEFINITIONS} fighters: {{\n{fighters}}})");
    Matchup { catalogue: Catalogue::parse("matchup", text.as_bytes()).unwrap(), text, sizes }
}
