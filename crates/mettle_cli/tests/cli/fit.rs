//! `mettle fit`, and a target's `set`.

use crate::{Desk, column};

const CAST: &str = r#"rules: (preset: Action),
    items: { "maul": (like: "iron mace") },
    fighters: {
        "hero": (like: "knight", inventory: (money: 5)),
        "ogre": (like: "brute", health: (max: 400 /* a guess */), equipment: (right_hand: "maul")),
    },"#;
const FREE: &str = r#"fit: {
    "fighters.ogre.health.max": (from: 10, to: 900),
    "items.maul.weapon.damage": (from: 1, to: 20),
    "fighters.hero.inventory.money": (from: 0, to: 100),
},"#;

fn game(targets: &str) -> Desk {
    Desk::with_file(&format!("{CAST} targets: {{ {targets} }}, {FREE}"))
}

#[test]
fn a_hopeless_fight_is_made_fair_by_changing_only_the_numbers_that_matter() {
    let desk = game(
        r#""fair": (a: "hero", b: "ogre", win_rate: (min: 40, max: 60), seconds: (min: 20, max: 26))"#,
    );
    let before = desk.read("f.mettle.ron");
    let dry = desk.json("fit -n 1500");
    assert_eq!(
        (desk.read("f.mettle.ron"), column(&dry["targets"], "before")[0]),
        (before.clone(), 0.0)
    );
    let new = column(&desk.json("fit -n 1500 --write")["values"], "new");
    assert!(
        new == column(&dry["values"], "new")
            && new[2] == 5.0
            && new.iter().all(|it| it.to_string().len() <= 5)
    );
    let expected = before
        .replace("400 /*", &format!("{} /*", new[0]))
        .replace(r#""iron mace")"#, &format!(r#""iron mace", weapon: (damage: {}))"#, new[1]));
    assert_eq!(desk.read("f.mettle.ron"), expected);
    (1..4).for_each(|seed| {
        assert!(desk.text(&format!("test -n 3000 --seed {seed}")).ends_with("2 of 2 met\n"))
    });
    assert!(desk.text("fit -n 1500 --write").ends_with("Nothing has to change.\n"));
}

#[test]
fn targets_that_pull_against_each_other_are_named_and_nothing_is_written() {
    let desk = game(
        r#""easy": (a: "hero", b: "ogre", win_rate: (min: 70)), "hard": (a: "hero", b: "ogre", win_rate: (max: 30)),
        "apart": (a: "human", b: "wolf", win_rate: (min: 90)), "idle": (a: "knight", b: "human", win_rate: (min: 50))"#,
    );
    let (before, output) = (desk.read("f.mettle.ron"), desk.run("fit -n 600 --write"));
    let text = String::from_utf8(output.stdout).unwrap();
    let says = |who: &str, why: &str| {
        text.lines().any(|line| line.trim().starts_with(who) && line.contains(why))
    };
    assert!(says(r#""easy" (win rate) and "hard" (win rate)  "#, "pull against"), "{text}");
    assert!(
        says(r#""apart" (win rate)  "#, "nothing under `fit`") && !text.contains(r#""idle""#),
        "{text}"
    );
    assert_eq!((output.status.code(), desk.read("f.mettle.ron")), (Some(1), before));
    desk.refuses("fit --write --set fighters.hero.health.max=9", "--write cannot go with --set");
}

#[test]
fn a_targets_set_is_that_of_the_command_line() {
    let desk = game(
        r#""t": (a: "hero", b: "ogre", win_rate: (min: 0),
            set: { "a.equipment.right_hand": "maul", "b.health.max": 40, "items.maul.weapon.damage": 9 })"#,
    );
    let set =
        "--set a.equipment.right_hand=maul --set b.health.max=40 --set items.maul.weapon.damage=9";
    let rate = column(&desk.json(&format!("duel hero ogre -n 500 {set}"))["wins"], "rate")[0];
    assert!(rate > 0.1 && column(&desk.json("test -n 500")["targets"], "value") == [rate]);
}

#[test]
fn a_wrong_path_or_range_is_a_mistake_with_its_place() {
    let target = |set| {
        format!(r#"targets: {{ "t": (a: "human", b: "wolf", win_rate: (min: 5), set: {set}) }}"#)
    };
    for (fields, cause) in [
        (
            r#"fit: { "fighters.wolf.helth.max": (from: 1, to: 2) }"#.to_owned(),
            "did you mean `health`",
        ),
        (r#"fit: { "a.health.max": (from: 1, to: 2) }"#.to_owned(), "no A or B"),
        (
            r#"fit: { "fighters.wolf.health.max": (from: 9, to: 2) }"#.to_owned(),
            "`from` is above `to`",
        ),
        (r#"fit: { "fighters.wolf.body.size": (from: 1.5, to: 2) }"#.to_owned(), "whole number"),
        (target(r#"{ "a.equipment.right_hand": "iron ax" }"#), r#"did you mean "iron axe""#),
    ] {
        let desk = Desk::with_file(&fields);
        desk.refuses("test", cause);
        desk.refuses("test", "f.mettle.ron:2:");
    }
    let checked = Desk::with_file(&target(r#"{ "items.iron ax.size": 3 }"#)).run("check");
    assert!(
        !checked.status.success() && String::from_utf8_lossy(&checked.stdout).contains("iron axe")
    );
}

/// Fits a file in which the knight "h" is to beat "foe" at a `rate`, and gives that file afterwards.
fn fitted(fields: &str, rate: &str, free: &[(&str, u32, u32)]) -> String {
    let free = free.iter().map(|(path, from, to)| format!("{path:?}: (from: {from}, to: {to}),"));
    let desk = Desk::with_file(&format!(
        r#"{fields}, targets: {{ "t": (a: "h", b: "foe", win_rate: {rate}) }}, fit: {{ {} }}"#,
        String::from_iter(free)
    ));
    desk.text("fit -n 1000 --write");
    assert!(desk.text("test -n 1000").ends_with("1 of 1 met\n"));
    desk.read("f.mettle.ron")
}

#[test]
fn one_value_of_an_inherited_map_is_changed_and_the_others_stay() {
    let cast = r#"fighters: { "h": (like: "knight"),
        "base": (like: "knight", resistances: { "slashing": 1, "blunt": 0.1 }), "foe": (like: "base") }"#;
    let file = fitted(cast, "(min: 75, max: 90)", &[("fighters.foe.resistances.slashing", 0, 9)]);
    assert_eq!(file.matches(r#""blunt": 0.1"#).count(), 2, "{file}");

    let desk = Desk::with_file(cast);
    let odds = |set| desk.text(&format!("odds h foe --set a.equipment.right_hand=maul{set}"));
    desk.write(
        "f.mettle.ron",
        &format!(r#"(version: 1, items: {{ "maul": (like: "iron mace") }}, {cast})"#),
    );
    assert_eq!(odds(" --set fighters.foe.resistances.slashing=2"), odds(""));
}

#[test]
fn a_value_that_is_left_out_is_stated_only_if_that_is_needed() {
    let cast = r#"fighters: { "h": (like: "knight"), "foe": (like: "knight") }"#;
    let free = [
        ("fighters.h.faction", 0, 5),
        ("fighters.h.inventory.doses.painkiller", 0, 9),
        ("fighters.h.health.max", 10, 500),
    ];
    let file = fitted(cast, "(min: 70, max: 85)", &free);
    assert!(!file.contains("faction:") && !file.contains("doses:"), "{file}");
}

#[test]
fn a_level_rises_with_its_maximum_and_a_sure_win_is_reached() {
    let cast = r#"fighters: { "h": (like: "knight", health: (max: 50, current: 50)), "foe": (like: "brute") }"#;
    let free = [("fighters.h.health.max", 10, 900), ("fighters.h.health.current", 10, 900)];
    for rate in ["(min: 90, max: 97)", "(min: 100)"] {
        assert!(!fitted(cast, rate, &free).contains("current: 50"));
    }
}

#[test]
fn a_built_in_item_is_fitted_for_the_included_file_that_uses_it() {
    let desk = Desk::with_file(
        r#"include: ["cast.mettle.ron"], targets: { "t": (a: "h", b: "brute", win_rate: (min: 80, max: 90)) },
        fit: { "items.iron long sword.weapon.damage": (from: 1, to: 20) }"#,
    );
    let cast = r#"(version: 1, items: { "s": (like: "iron long sword") },
        fighters: { "h": (like: "knight", equipment: (right_hand: "s")) })"#;
    desk.write("cast.mettle.ron", cast);
    desk.text("fit -n 1000 --write");
    assert!(
        desk.read("cast.mettle.ron") != cast && desk.text("test -n 1000").ends_with("1 of 1 met\n")
    );
}

#[test]
fn fights_that_never_end_meet_no_target() {
    let desk = Desk::with_file(
        r#"fighters: { "rock": (like: "human", resistances: { "physical": 0 }) },
        targets: { "t": (a: "rock", b: "rock", win_rate: (max: 30), seconds: (min: 10)) }"#,
    );
    let text = String::from_utf8(desk.run("test -n 300").stdout).unwrap();
    assert!(text.contains("never end") && text.ends_with("0 of 2 met\n"), "{text}");
}

#[test]
fn a_read_only_file_is_left_alone() {
    let desk = game(r#""fair": (a: "hero", b: "ogre", win_rate: (min: 20))"#);
    let (before, path) = (desk.read("f.mettle.ron"), desk.0.path().join("f.mettle.ron"));
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path, permissions).unwrap();
    desk.refuses("fit -n 400 --write", "read-only");
    assert_eq!(desk.read("f.mettle.ron"), before);
}
