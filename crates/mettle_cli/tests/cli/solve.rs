//! `mettle solve`.

use crate::{Desk, assert_near};

fn file(damage: &str, health: &str) -> Desk {
    Desk::with_file(&format!(
        r#"rules: (preset: Action), items: {{ "maul": (like: "iron mace", weapon: (damage: {damage})) }},
        fighters: {{
            "hero": (like: "knight", health: (max: {health})),
            "bandit": (like: "human", arms: (both: (strength: 14)), equipment: (right_hand: "maul")),
        }}"#
    ))
}

fn answer(line: &str, path: &str) -> String {
    let text = file("6", "50").text(&format!("solve {line} --vary {path} -n 4000"));
    text.lines().last().unwrap().strip_prefix(&format!("{path}=")).unwrap().to_owned()
}

#[test]
fn the_answer_typed_into_the_file_gives_the_win_rate_within_its_interval() {
    let damage = answer("hero bandit --win-rate 70", "items.maul.weapon.damage");
    let health = answer("hero bandit:3 --win-rate 70%", "fighters.hero.health.max");
    for (desk, line) in [
        (file(&damage, "50"), "duel hero bandit"),
        (file("6", &health), "fight hero --against bandit:3"),
    ] {
        let wins = &desk.json(&format!("{line} -n 4000"))["wins"][0];
        assert!((wins["low"].as_f64()..=wins["high"].as_f64()).contains(&Some(0.7)), "{wins}");
    }
}

#[test]
fn exact_results_can_be_asked_for_too() {
    let scale = answer("hero bandit --dodged 25", "rules.melee.dodge.scale");
    let odds =
        file("6", "50").json(&format!("odds hero bandit --set rules.melee.dodge.scale={scale}"));
    assert_near(&[odds["strikes"][0]["dodged"].as_f64().unwrap()], &[0.25], 0.00025);
}

#[test]
fn a_result_that_jumps_past_the_goal_gives_the_nearest_value_and_says_so() {
    let (desk, line) =
        (Desk::new(), "solve knight brute --vary a.arms.both.strength --win-rate 66 -n 4000");
    let text = desk.text(line);
    assert!(
        text.contains("jumps past the goal: 15 gives")
            && text.ends_with("\na.arms.both.strength=16\n"),
        "{text}"
    );
    assert_eq!(desk.json(line)["solve"]["reached"], false);
}

#[test]
fn out_of_reach_it_says_how_near_the_ends_come() {
    let (desk, line) = (Desk::new(), "solve human brute --vary a.health.max -n 100");
    desk.refuses(
        &format!("{line} --win-rate 70 --from 5 --to 9"),
        "At the ends, 5 gives 0.00% and 9 gives 0.00%",
    );
    desk.refuses(&format!("{line} --win-rate 70 --from 9 --to 5"), "--from must not be above --to");
    desk.refuses(&format!("{line} --win-rate 70 --from NaN"), "not NaN");
    desk.refuses(&format!("{line} --win-rate 170"), "give 0 to 100");
    desk.refuses(&format!("{line} --win-rate 70 --seconds 9"), "cannot be used with");
    desk.refuses(line, "--win-rate");
}
