//! `mettle odds`, `duel`, `fall`, `check` and `rules`.

use serde_json::{Value, json};

use crate::{Desk, assert_near, column};

fn total(table: &Value, name: &str) -> f64 {
    column(table, name).iter().sum()
}

#[test]
fn the_odds_add_up() {
    let odds = Desk::new().json("odds brute knight");
    let strike = |name| total(&odds["strikes"], name);
    let outcomes = ["dodged", "blocked", "absorbed", "hit"].map(strike);
    let (amounts, chances) =
        (column(&odds["damage"], "damage"), column(&odds["damage"], "right_arm"));
    let mean: f64 = amounts.iter().zip(&chances).map(|(amount, chance)| amount * chance).sum();
    assert!(outcomes.iter().all(|&chance| chance > 0.0));
    assert_near(
        &[outcomes.iter().sum(), chances.iter().sum(), total(&odds["parts"], "right_arm"), mean],
        &[1.0, 1.0, strike("absorbed") + strike("hit"), strike("mean_damage")],
        1e-9,
    );
    assert_eq!(odds["attack"]["expected_damage"], strike("mean_damage"));
}

#[test]
fn the_odds_of_huge_damage_come_in_runs() {
    let desk = Desk::with_file(
        r#"items: { "comet": (weapon: (damage: 1e6)), "hill": (strength: 1e6, weight: 1) },
        fighters: {
            "a": (equipment: (right_hand: "comet", left_hand: "iron dagger")),
            "b": (equipment: (body_armour: "hill")),
        }"#,
    );
    let damage = &desk.json("odds a b")["damage"];
    assert!(damage.as_array().unwrap().len() < 5000);
    assert_near(&[total(damage, "right_arm"), total(damage, "left_arm")], &[1.0; 2], 1e-9);
}

#[test]
fn the_odds_heed_starting_pain_and_refusals() {
    let desk = Desk::with_file(
        r#"fighters: { "hurt": (pain: (level: 75)), "mule": (burden: (extra: 80000)) }"#,
    );
    let dodged = |a| column(&desk.json(&format!("odds {a} human"))["strikes"], "dodged")[0];
    assert!(dodged("hurt") > dodged("human") + 0.2);
    desk.refuses("odds mule human", "overloaded");
    desk.refuses("odds human knigt", r#""green snake", "human", "hurt", "knight""#);
}

#[test]
fn a_seed_gives_the_same_duels_on_any_number_of_cores() {
    let desk = Desk::new();
    let on = |cores: &str, seed: u32| {
        let mut command = desk.command(&format!("duel knight brute -n 3000 --json --seed {seed}"));
        command.env("RAYON_NUM_THREADS", cores).output().unwrap().stdout
    };
    assert_eq!(on("1", 1), on("3", 1));
    assert_ne!(on("1", 1), on("1", 2));
}

#[test]
fn duels_are_all_counted_and_equals_share_them() {
    let duel = Desk::new().json("duel swordsman swordsman -n 5001");
    assert_eq!([total(&duel["wins"], "fights"), total(&duel["causes"], "fights")], [5001.0; 2]);
    let [rate, low, high] = ["rate", "low", "high"].map(|name| column(&duel["wins"], name)[0]);
    assert_near(&[rate], &[0.5], 0.03);
    assert_near(&[rate - low, high - rate], &[1.96 * 0.5 / 5001f64.sqrt(); 2], 1e-4);
    let lengths = ["shortest", "p5", "median", "p95", "longest"];
    assert!(lengths.map(|name| column(&duel["lengths"], name)[0]).is_sorted_by(|a, b| a < b));
}

#[test]
fn the_turn_limit_makes_draws() {
    let desk = Desk::with_file("rules: (real_time: (turn_seconds: 0.5))");
    let duel = desk.json("duel knight knight -n 10 --turn-limit 4");
    assert_eq!(column(&duel["wins"], "fights"), [0.0, 0.0, 10.0]);
    // Wilson's interval for none of ten.
    assert_near(&column(&duel["wins"], "high"), &[0.2775, 0.2775, 1.0], 1e-4);
    assert_eq!(duel["causes"][7], json!({ "cause": "turn limit", "fights": 10, "rate": 1.0 }));
    assert_eq!(column(&duel["lengths"], "mean"), [4.0, 2.0]);
    desk.refuses("duel knight knight -n 0", "--fights");
}

#[test]
fn falls_go_through_the_four_tiers() {
    let desk = Desk::with_file("rules: (falls: (plain: (injury_base: 5, death_base: 15)))");
    let falls = &desk.json("fall 7 10.5 16.5m 19.5 --shield 100%")["falls"];
    assert_near(&column(falls, "health_lost"), &[0.0, 0.0, 0.2, 1.0], 1e-6);
    assert_near(&column(falls, "shield_left"), &[1.0, 0.5, 0.0, 0.0], 1e-6);
    assert_eq!(falls[1]["tier"], "absorbed");
    assert_near(&column(&desk.json("fall 16.5")["falls"], "health_lost"), &[0.76], 1e-6);
    assert_eq!(desk.json("fall 9 --roll")["falls"][0]["tier"], "harmless");
    for height in ["-1", "NaN", "inf", "8,4"] {
        desk.refuses(&format!("fall {height}"), "give metres");
    }
    desk.refuses("fall 8 --shield 101", "give 0 to 100");
}

#[test]
fn check_reports_every_file() {
    let desk = Desk::new();
    desk.write("good", "(version: 1)");
    desk.write("bad", "(version: 1,\n  rules: (quen: (overflw: true)))");
    assert_eq!(desk.text("check good"), "good: ok\n");

    let output = desk.run("check bad missing good");
    let text = String::from_utf8(output.stdout).unwrap();
    let cause = "bad:2:18: there is no field `overflw` here; the fields are overflow\n";
    assert!(
        text.starts_with(&format!("{cause}missing: ")) && text.ends_with("good: ok\n"),
        "{text}"
    );
    assert_eq!(output.status.code(), Some(1));

    let json: Value = serde_json::from_slice(&desk.run("check bad --json").stdout).unwrap();
    assert_eq!((&json["files"][0]["ok"], &json["files"][0]["column"]), (&json!(false), &json!(18)));
    desk.refuses("--file bad sheet human", cause);
}

#[test]
fn printed_rules_are_a_file_with_the_same_effect() {
    let (desk, copy) = (Desk::with_file("rules: (preset: Ivan)"), Desk::new());
    let odds = |desk: &Desk| desk.text("odds knight brute --csv");
    let plain = odds(&copy);
    copy.write("f.mettle.ron", &desk.text("rules"));
    assert_eq!(odds(&copy), odds(&desk));
    assert_ne!(odds(&copy), plain);
}

#[test]
fn the_odds_take_a_move_or_a_missile() {
    let desk = Desk::with_file(r#"missiles: { "arrow": (damage: 30, damage_type: "piercing") }"#);
    let [plain, heavy, arrow] = ["", " --move heavy", " --missile arrow"]
        .map(|it| desk.json(&format!("odds swordsman human{it}")));
    assert_eq!(
        [&plain, &heavy].map(|it| it["attack"]["action_points"].as_u64()),
        [Some(1250), Some(1875)]
    );
    let damage =
        [&plain, &heavy, &arrow].map(|it| it["attack"]["expected_damage"].as_f64().unwrap());
    assert!(damage[1] > 1.5 * damage[0] && damage[2] > 20.0, "{damage:?}");
    assert_eq!(arrow["strikes"][0]["damage_type"], "piercing");
    desk.refuses("odds human human --move hevy", r#""heavy""#);
    desk.refuses("odds human human --missile bolt", r#"no missile called "bolt""#);
}
