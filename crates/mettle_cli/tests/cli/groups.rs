//! `mettle fight`, `table`, and the log of one fight.

use crate::{Desk, column};

#[test]
fn a_fight_of_one_against_one_is_the_duel() {
    let desk = Desk::with_file(r#"fighters: { "tough": (like: "swordsman", health: (max: 42)) }"#);
    let wins = |line: &str| column(&desk.json(&format!("{line} -n 2000"))["wins"], "fights");
    let duel = wins("duel tough swordsman");
    assert_eq!(wins("fight tough --against swordsman"), duel);
    assert!(duel[2] > 0.0, "blows of one tick both land, so both can fall");
}

#[test]
fn a_count_stands_for_so_many_fighters() {
    let desk = Desk::with_file(r#"fighters: { "r2:2": (like: "brute") }"#);
    let [counted, listed] = ["wolf:3", "wolf wolf:2"]
        .map(|it| desk.json(&format!("fight knight --against {it} -n 300")));
    assert_eq!(counted["lengths"], listed["lengths"]);
    assert_eq!(column(&counted["sides"], "health"), [50.0, 60.0]);
    assert_eq!(
        column(&desk.json("fight r2:2 --against r2:2:2 -n 1")["sides"], "health"),
        [70.0, 140.0]
    );
    for count in ["0", "101", "-1", "99999999999999999999999"] {
        desk.refuses(&format!("fight knight --against wolf:{count}"), "1 to 100 fighters");
    }
    desk.refuses("fight knight --against wolff:2", r#"did you mean "wolf""#);
}

#[test]
fn the_log_is_the_first_of_the_seeds_fights() {
    for line in ["duel knight brute", "fight knight --against swordsman:2"] {
        let desk = Desk::new();
        let (log, tally) = (
            desk.json(&format!("{line} --seed 4 --log")),
            desk.json(&format!("{line} --seed 4 -n 1")),
        );
        assert_eq!(log["result"]["seconds"], tally["lengths"][1]["mean"]);
        let blows = log["log"].as_array().unwrap().iter().filter(|it| it["to"] == "knight");
        let lost: f64 = blows.filter_map(|it| it["health_lost"].as_f64()).sum();
        let left = column(&log["fighters"], "health");
        assert_eq!(left[0], 50.0 - lost);
        let winner = usize::from(log["result"]["winner"] == "B");
        assert_eq!(tally["sides"][winner]["health_left"], left[winner]);
    }
}

#[test]
fn no_two_in_a_log_share_a_name() {
    let desk = Desk::with_file(r#"fighters: { "wolf 1": (like: "wolf") }"#);
    let mut command = desk.command("fight wolf:2 --log --json --against");
    let log = command.arg("wolf 1").output().unwrap().stdout;
    let log: serde_json::Value = serde_json::from_slice(&log).unwrap();
    assert_eq!([0, 1, 2].map(|at| &log["fighters"][at]["name"]), ["wolf #1", "wolf 2", "wolf 1"]);
}

#[test]
fn a_table_has_each_pairs_duels_and_ranks_by_them() {
    let desk = Desk::new();
    let table = desk.json("table human knight swordsman -n 200 --seed 3");
    let duel = desk.json("duel human knight -n 200 --seed 3");
    assert_eq!(table["pairs"][0]["seconds"], duel["lengths"][1]["mean"]);
    let (rates, pairs) =
        (column(&table["standings"], "win_rate"), column(&table["pairs"], "win_rate"));
    assert!(table["standings"][0]["name"] == "knight" && rates.is_sorted_by(|a, b| a >= b));
    assert!(rates.contains(&((pairs[0] + pairs[1]) / 2.0)));
    desk.refuses("table human", "2 to 200");
    desk.refuses("table human wolf human", "entered twice");
}

#[test]
fn a_table_tries_items_in_one_slot() {
    let desk = Desk::with_file(
        r#"items: { "cap": (strength: 1, armour: ()), "anvil": (weight: 9000, weapon: ()), "pot": (strength: 9, armour: ()) },
        fighters: { "x": (like: "human", equipment: (cloak: "cap")), "y": (like: "x", equipment: (cloak: "pot")) }"#,
    );
    let table = desk.json("table human --items cap pot --slot cloak -n 200");
    assert_eq!(table["pairs"][0]["b"], "human with pot");
    assert_eq!(table["pairs"][0]["seconds"], desk.json("duel x y -n 200")["lengths"][1]["mean"]);
    let warning = r#"warning: fighter "human with anvil": the item in the right hand is too heavy"#;
    assert!(desk.text("table human wolf --items anvil -n 1").starts_with(warning));
    desk.refuses("table human --items cap pot --slot hat", "right_hand, left_hand");
}
