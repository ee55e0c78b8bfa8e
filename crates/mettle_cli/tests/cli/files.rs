//! Several files, `--set`, warnings, `check`, `list` and `test`.

use crate::{Desk, column};

const MAUL: &str = r#"items: { "maul": (like: "iron mace", weapon: (damage: 6)) },
    fighters: { "a": (like: "knight", equipment: (right_hand: "maul")), "b": (like: "a") }"#;

fn printed(desk: &Desk, line: &str) -> (String, Option<i32>) {
    let output = desk.run(line);
    (String::from_utf8(output.stdout).unwrap(), output.status.code())
}

#[test]
fn files_are_included_from_their_own_folder_and_can_be_repeated() {
    let desk = Desk::new();
    std::fs::create_dir(desk.0.path().join("game")).unwrap();
    desk.write("game/arms", &format!("(version: 1, {MAUL})"));
    desk.write("game/all", r#"(version: 1, include: ["arms"])"#);
    desk.write("patch", r#"(version: 1, fighters: { "b": (like: "b", health: (max: 9)) })"#);
    for line in ["-f game/all -f patch duel a b -n 1", "-f game/all duel a b -n 1 -f patch"] {
        assert_eq!(column(&desk.json(line)["sides"], "health"), [50.0, 9.0]);
    }
    assert_eq!(desk.text("check -f game/all patch"), "patch: ok\n");
    desk.write("game/arms", "(version: 1,\ninclude: [\"all\"])");
    desk.refuses("-f game/all list", "game/arms:2:11: cannot include");
}

#[test]
fn a_setting_acts_as_the_edit_does_on_every_command() {
    let plain = Desk::with_file(MAUL);
    let edited = Desk::with_file(&format!(
        "{}, rules: (preset: Action)",
        MAUL.replace("damage: 6", "damage: 20")
    ));
    for line in [
        "list",
        "sheet a",
        "odds a b",
        "duel a b -n 50",
        "fight a --against b:2 -n 50",
        "table a b -n 50",
        "fall 12",
        "rules",
    ] {
        let set = plain
            .text(&format!("--set rules.preset=Action {line} --set items.maul.weapon.damage=20"));
        assert!(set == edited.text(line) && set != plain.text(line), "{line}");
    }
    assert_eq!(
        column(&plain.json("duel a a -n 1 --set b.health.max=7")["sides"], "health"),
        [50.0, 7.0]
    );
    for (setting, cause) in [
        ("items.mual.size=1", r#"did you mean "maul""#),
        ("items.maul.wieght=1", "did you mean `weight`"),
        ("items.maul.size=0", "from 1 to 100000"),
        ("a.body.size=0", "from 1 to 100000"),
        ("a.body.size=1.5", "whole number"),
        ("a.body.flying=1", "true or false"),
        ("a.weapons.bite.base=9", "humanoid_kick"),
        ("fighters.a.equipment.right_hand.size=9", "under items.NAME"),
        ("a.health.max", "PATH=VALUE"),
    ] {
        plain.refuses(&format!("odds a b --set {setting}"), cause);
    }
    plain.refuses("list --set a.health.max=9", "has no A or B");
}

#[test]
fn a_sides_own_setting_changes_that_value_alone() {
    let sheet = |fields: &str, setting: &str| {
        Desk::with_file(&MAUL.replace(r#"(like: "a")"#, fields))
            .text(format!("sheet b {setting}").trim())
    };
    let plain = r#"(like: "a", resistances: { "fire": 2, "cold": 3 })"#;
    for (setting, typed) in [
        ("a.resistances.cold=0", plain.replace('3', "0")),
        ("a.body.flying=true", plain.replace("})", "}, body: (flying: true))")),
        (
            "a.equipment.left_hand=maul",
            plain.replace("})", r#"}, equipment: (left_hand: "maul"))"#),
        ),
    ] {
        assert_eq!(sheet(plain, &format!("--set {setting}")), sheet(&typed, ""), "{setting}");
    }
}

#[test]
fn a_shared_value_is_swept_in_every_hand() {
    let sweep = |path| {
        Desk::with_file(MAUL).json(&format!(
            "sweep a b --vary {path} --from 6 --to 20 --steps 2 --result win-rate -n 500"
        ))
    };
    let (shared, own) =
        (sweep("items.maul.weapon.damage"), sweep("a.equipment.right_hand.weapon.damage"));
    let edited = Desk::with_file(&MAUL.replace("damage: 6", "damage: 20")).json("duel a b -n 500");
    assert_eq!(shared["sweep"][1]["win_rate"], edited["wins"][0]["rate"]);
    assert!(column(&own["sweep"], "win_rate")[1] > 0.9 && shared.get("warnings").is_none());
    assert!(own["warnings"][0]["warning"].as_str().unwrap().contains("only A's is varied"));
}

#[test]
fn warnings_stand_beside_results_and_fail_only_when_denied() {
    let desk = Desk::with_file(r#"items: { "pin": (weapon: (), weight: 2.000) }"#);
    let warning = r#"item "pin": the weapon weighs 2 g; weights are in grams"#;
    let line = format!("f.mettle.ron:2:38: warning: {warning}\n");
    assert_eq!(printed(&desk, "check"), (format!("{line}f.mettle.ron: ok\n"), Some(0)));
    assert_eq!(printed(&desk, "check f.mettle.ron --deny-warnings"), (line, Some(1)));
    assert!(
        desk.text("odds human human")
            .starts_with(&format!("warning: f.mettle.ron:2:38: {warning}\n\nPreset: Default, "))
    );
    let csv = desk.run("fall 9 --csv");
    assert!(
        csv.stdout.starts_with(b"height,")
            && String::from_utf8(csv.stderr).unwrap().contains(warning)
    );
    assert!(
        Desk::new()
            .text("duel swordsman human -n 1 --set a.arms.both.strength=2")
            .contains("too heavy")
    );
}

#[test]
fn check_reports_all_mistakes() {
    let desk = Desk::with_file(
        "items: { \"a\": (size: 0),\n\"b\": (sise: 1) },\nfighters: { \"c\": (like: \"Knight\") }",
    );
    let (text, code) = printed(&desk, "check --csv");
    let lines = Vec::from_iter(text.lines().map(|line| line.split(',').nth(2).unwrap()));
    assert_eq!((lines, code), (vec!["line", "2", "3", "4"], Some(1)));
    Desk::new().refuses("check", "name a FILE");
}

#[test]
fn list_has_what_is_built_in_and_what_the_file_adds() {
    let desk = Desk::with_file(MAUL);
    let all = desk.text("list --csv");
    assert!(
        all.contains("items,maul,\"Blunt, 2650 g, damage 6\",,,,Blunt,2650,6.0,\n")
            && all.contains("\nmoves,kick,"),
        "{all}"
    );
    assert_eq!(desk.json("list fighters")["names"].as_array().unwrap().len(), 9 + 2);
    desk.refuses("list fighter", "fighters");
}

#[test]
fn targets_are_met_or_missed_by_what_the_other_commands_give() {
    let desk = Desk::with_file(
        r#"targets: {
            "duel": (a: "knight", b: "brute", win_rate: (min: 50, max: 65), hits_to_kill: (max: 99)),
            "pack": (a: "knight", b: "wolf:2", seconds: (min: 1)),
        }"#,
    );
    let expected = [
        &desk.json("duel knight brute -n 900")["wins"][0]["rate"],
        &desk.json("odds knight brute")["attack"]["hits_to_kill"],
        &desk.json("fight knight --against wolf:2 -n 900")["lengths"][1]["mean"],
    ]
    .map(|it| it.as_f64().unwrap());
    assert_eq!(column(&desk.json("test -n 900")["targets"], "value"), expected);
    assert!(desk.text("test -n 900").ends_with("\n3 of 3 met\n"));
    let (text, code) = printed(&desk, "test -n 900 --set fighters.knight.health.max=5");
    assert!(code == Some(1) && text.contains("missed: \"duel\": win rate: "), "{text}");
    assert!(text.contains("; wanted 50.00% to 65.00%\n"), "{text}");
    Desk::new().refuses("test", "no `targets`");
}

#[test]
fn a_file_that_another_includes_is_checked_as_its_part() {
    let desk = Desk::new();
    desk.write("game", r#"(version: 1, include: ["men", "arms"])"#);
    desk.write("men", r#"(version: 1, fighters: { "a": (equipment: (right_hand: "pin")) })"#);
    desk.write("arms", r#"(version: 1, items: { "pin": (weapon: ()) })"#);
    let expected = "arms: ok, as a part of game\ngame: ok\n./men: ok, as a part of game\n";
    assert_eq!(desk.text("check arms game ./men"), expected);
    assert_eq!(printed(&desk, "check men").1, Some(1));
    desk.write("arms", r#"(version: 1, items: { "pin": (size: 0) })"#);
    let (text, code) = printed(&desk, "check arms game men");
    assert_eq!((text.lines().count(), code), (1, Some(1)), "{text}");
    desk.write("arms", r#"(version: 1, include: ["game"])"#);
    assert!(printed(&desk, "check arms game men").0.contains("cycle"));
}

#[test]
fn a_missing_file_gets_the_nearest_name() {
    let desk = Desk::new();
    desk.write("magic.mettle.ron", "(version: 1)");
    for typed in ["Magic.mettle.ron", "magic", "magci.mettle.ron"] {
        desk.refuses(&format!("list -f {typed}"), r#"(did you mean "magic.mettle.ron"?)"#);
    }
    let unlike = desk.run("list -f foes.mettle.ron").stderr;
    assert!(!String::from_utf8(unlike).unwrap().contains("did you mean"));
}

#[test]
fn what_is_no_fighter_is_pointed_to_what_takes_it() {
    let desk = Desk::with_file(MAUL);
    desk.refuses("duel a b:3", "is a group, which only `fight`");
    desk.refuses("table maul a", "--items");
    desk.refuses("odds wolf a --with bit", r#"(did you mean "bite"?)"#);
    desk.refuses("list --set items.maul.weapon.damage=2,5", "with no comma");
    Desk::new().refuses("sheet hero", "--file");
}

#[test]
fn the_slips_of_values_that_are_only_tried_are_warned_of() {
    let first = |line: &str| Desk::with_file(MAUL).json(line)["warnings"].clone();
    let own = first("odds a b --set a.equipment.right_hand.weight=2");
    assert_eq!(own[0]["warning"], r#"item "maul": the weapon weighs 2 g; weights are in grams"#);
    let rule = first("fall 1 --set rules.pain.hurt_from=90");
    assert!(rule[0]["warning"].as_str().unwrap().starts_with("rules.pain.hurt_from=90: the rules"));
    let swept = first(
        "sweep a human --vary a.equipment.right_hand.weight --from 3000 --to 90000 --steps 4 --result win-rate -n 1",
    );
    let heavy = swept.as_array().unwrap().iter().filter_map(|it| it["warning"].as_str());
    let heavy = Vec::from_iter(heavy.filter(|it| it.contains("too heavy")));
    assert!(heavy.len() == 1 && heavy[0].starts_with("at 32000: "), "{swept}");
    let share = "solve knight brute --vary rules.melee.dodge.scale --dodged 0.7";
    Desk::new().refuses(share, "the goal is 0.70%; chances are in per cent");
}
