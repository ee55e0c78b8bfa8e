//! Slips that the tool warns of or explains, and runs that would never end.

use crate::{Desk, column};

#[test]
fn each_slip_in_a_file_has_its_warning_and_its_mend_has_none() {
    let fighter = |fields| format!(r#"fighters: {{ "x": ({fields}) }}"#);
    let light = |fields| format!(r#"items: {{ "x": (like: "iron mace", weight: 900{fields}) }}"#);
    for (slip, mended, warning) in [
        (
            fighter(r#"resistances: { "blunt ": 0.5 }"#),
            fighter(r#"resistances: { "blunt": 0.5 }"#),
            "a space",
        ),
        (
            fighter(r#"resistances: { "blunt": 50 }"#),
            fighter(r#"resistances: { "blunt": 2 }"#),
            "is a factor",
        ),
        (
            fighter(r#"resistances: { "slash": 0 }"#),
            fighter(r#"resistances: { "fall": 0 }"#),
            r#"mean "slashing""#,
        ),
        (
            r#"moves: { "x": (with: "right hand") }"#.into(),
            r#"moves: { "x": (with: "bite") }"#.into(),
            r#"mean "right arm""#,
        ),
        (light(""), light(", weapon: (damage: 3)"), "main_weight"),
    ] {
        let text = Desk::with_file(&slip).text("check");
        assert!(text.contains(warning) && text.matches("warning").count() == 1, "{text}");
        assert_eq!(Desk::with_file(&mended).text("check"), "f.mettle.ron: ok\n");
    }
}

#[test]
fn a_name_that_two_included_files_define_is_warned_of_unless_one_includes_the_other() {
    let desk = Desk::with_file(r#"include: ["a.ron", "b.ron"], items: { "x": () }"#);
    desk.write("a.ron", r#"(version: 1, items: { "x": () })"#);
    for (include, count) in [("", 1), (r#"include: ["a.ron"],"#, 0)] {
        desk.write("b.ron", &format!(r#"(version: 1, {include} items: {{ "x": () }})"#));
        assert_eq!(desk.text("check").matches("a.ron defines it too").count(), count);
    }
}

#[test]
fn each_mistake_names_its_cause() {
    let many = String::from_iter((0..3000).map(|number| format!(r#""item {number}": (),"#)));
    for (fields, cause) in [
        (r#"fighters: { "x": (attributes: (strength: 3)) }"#.to_owned(), "it goes in `arms.both`"),
        ("preset: Action".to_owned(), "it goes in `rules`"),
        (format!(r#"items: {{ {many} "z": (like: "itme 0") }}"#), r#"did you mean "item 0""#),
    ] {
        Desk::with_file(&fields).refuses("list", cause);
    }
    let desk = Desk::new();
    desk.write("f.mettle.ron", "// A game.\r(\r version: 1,\r)\r");
    desk.refuses("list", "end in CR alone");
}

#[test]
fn every_number_that_can_be_set_can_be_varied() {
    let desk = Desk::with_file(
        r#"effects: { "ward": (resistances: { "slashing": 0.5 }) },
        fighters: { "x": (like: "human", effects: ["ward"], inventory: (money: 5, doses: { "analgesic": 1 })) }"#,
    );
    let sweep = |path| {
        desk.json(&format!(
            "sweep swordsman x --vary {path} --from 0 --to 2 --steps 2 --result damage"
        ))
    };
    assert_eq!(column(&sweep("effects.ward.resistances.slashing")["sweep"], "damage")[0], 0.0);
    for path in [
        "fighters.x.inventory.money",
        "fighters.x.inventory.doses.analgesic",
        "b.inventory.doses.analgesic",
    ] {
        assert!(sweep(path)["warnings"].to_string().contains("does not change"), "{path}");
    }
}

#[test]
fn a_sweep_takes_a_move_or_a_missile_and_writes_only_svg() {
    let desk = Desk::with_file(r#"missiles: { "dart": (to_hit: 30, damage: 9) }"#);
    for blow in ["--move heavy", "--missile dart"] {
        let odds = &desk.json(&format!("odds knight human {blow}"))["attack"]["expected_damage"];
        let line = format!(
            "sweep knight human {blow} --vary a.health.max --from 9 --to 10 --result damage"
        );
        assert_eq!(desk.json(&line)["sweep"][0]["damage"], *odds);
    }
    desk.refuses(
        "solve knight human --missile dart --vary a.health.max --win-rate 50",
        "give a --move",
    );
    desk.refuses(
        "sweep knight human --vary a.health.max --from 1 --to 2 --svg plot.png",
        "name an .svg",
    );
}

#[test]
fn a_sheet_shows_the_damage_that_luck_allows_and_its_preset() {
    let luck = "--set rules.melee.strike.success_sides=1 --set rules.melee.strike.extra_damage=0";
    let text = Desk::new()
        .text(&format!("sheet swordsman --set a.equipment.right_hand.weapon.damage=20.5 {luck}"));
    assert!(text.contains("20 to 20") && text.starts_with("Preset: Default"), "{text}");
}

#[test]
fn a_fight_that_never_ends_is_cut_short() {
    let desk = Desk::with_file(
        r#"effects: { "mending": (heal: (per_second: 99)) }, fighters: { "x": (like: "swordsman", pain: None, effects: ["mending"]) }"#,
    );
    assert_eq!(column(&desk.json("duel x x --turn-limit 50")["wins"], "fights"), [0.0, 0.0, 256.0]);
    assert_eq!(
        desk.json("duel x x --log --turn-limit 20000")["log"].as_array().unwrap().len(),
        10_000
    );
    desk.refuses("duel x x --log --turn-limit 100000000", "1000000");
}
