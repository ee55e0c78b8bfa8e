//! `weights`, `compare`, `report`, and `table` against groups.

use crate::{Desk, column};

#[test]
fn a_weight_is_the_difference_between_two_duels() {
    let desk = Desk::new();
    let rate =
        |set| column(&desk.json(&format!("duel knight brute -n 2000{set}"))["wins"], "rate")[0];
    let found = desk.json("weights knight brute -n 2000");
    let row = |stat: &str| {
        found["weights"].as_array().unwrap().iter().find(|it| it["stat"] == stat).unwrap()
    };
    assert_eq!(row("a.health.max")["gain"], rate(" --set a.health.max=55") - rate(""));
    assert!(
        row("a.health.max")["clear"] == true && row("a.attributes.leg_strength")["clear"] == false
    );
}

#[test]
fn a_comparison_shows_what_a_patch_changes_and_what_comes_of_it() {
    let desk = Desk::new();
    for (file, max) in [("old", 50), ("new", 80)] {
        let cast = format!(
            r#"fighters: {{ "hero": (like: "knight", health: (max: {max})), "{file}": () }}"#
        );
        let targets = r#"targets: { "even": (a: "hero", b: "brute", win_rate: (max: 70)) }"#;
        desk.write(&format!("{file}.ron"), &format!("(version: 1, {cast}, {targets})"));
    }
    let found = desk.json("compare old.ron new.ron -n 1000");
    let values = found["values"].to_string();
    assert!(["fighters.hero.health.max", "added", "removed"].iter().all(|it| values.contains(it)));
    let target = &found["targets"][0];
    assert!(
        target["was_met"] == true
            && target["is_met"] == false
            && column(&found["targets"], "low")[0] > 0.2
    );
    assert!(
        column(&found["fighters"], "new_health") == [80.0]
            && column(&found["fighters"], "low")[0] > 0.8
    );
}

#[test]
fn a_report_is_one_page_in_which_names_stay_text() {
    let desk = Desk::with_file(
        r#"rules: (preset: Action), moves: { "<b>jab": (like: "light") },
        fighters: { "<script>": (like: "knight", tactics: (), moves: ["<b>jab", "roll"]) },
        targets: { "</table>": (a: "<script>", b: "wolf:2", win_rate: (min: 1)) }"#,
    );
    let curves = &desk.json("report --html out.html -n 100")["curves"];
    let page = desk.read("out.html");
    assert_eq!((column(curves, "skill").len(), page.matches("<svg").count()), (11, 2));
    assert!(!["<script", "<b>", "src=", "url("].iter().any(|it| page.contains(it)));
    assert!(
        page.contains("&#60;b&#62;jab")
            && page.matches("<table").count() == page.matches("</table").count()
    );
    desk.refuses("report --html f.mettle.ron", "name an .html file");
}

#[test]
fn a_table_sets_heroes_against_groups_and_gives_equals_one_rank() {
    let desk = Desk::with_file(
        r#"fighters: { "a": (like: "knight"), "b": (like: "a"), "c": (like: "a"), "d": (like: "a") }"#,
    );
    assert_eq!(column(&desk.json("table a b c d")["standings"], "rank"), [1.0; 4]);
    let rates = column(&desk.json("table a human --against human human:9")["pairs"], "win_rate");
    assert!(rates.len() == 4 && rates[0] > rates[2] && rates[2] > rates[3], "{rates:?}");
}
