//! `mettle sweep`.

use crate::{Desk, column};

#[test]
fn a_swept_value_acts_as_it_does_in_a_file() {
    let fighters = |a: &str, b: &str| {
        format!(r#"fighters: {{ "a": (like: "swordsman", {a}), "b": (like: "human", {b}) }}"#)
    };
    let sword = r#"items: { "iron long sword": (like: "iron long sword", weapon: (damage: 20)) }"#;
    let rule = "rules: (melee: (strike: (extra_damage: 20)))";
    let plain = Desk::with_file(&fighters("", ""));
    for (path, file) in [
        ("a.arms.both.strength", fighters("arms: (both: (strength: 20))", "")),
        ("b.health.max", fighters("", "health: (max: 20)")),
        ("b.quen.capacity", fighters("", "quen: (capacity: 20)")),
        ("a.equipment.right_hand.weapon.damage", format!("{sword}, {}", fighters("", ""))),
        ("rules.melee.strike.extra_damage", format!("{rule}, {}", fighters("", ""))),
    ] {
        let line = format!("sweep a b --vary {path} --from 10 --to 20 --steps 2 --result pain");
        let swept = column(&plain.json(&line)["sweep"], "pain");
        let expected = &Desk::with_file(&file).json("odds a b")["attack"]["expected_pain"];
        assert_eq!(*expected, swept[1], "{path}");
        assert_ne!(*expected, plain.json("odds a b")["attack"]["expected_pain"], "{path}");
    }
}

#[test]
fn steps_are_tidy_and_whole_fields_do_not_repeat() {
    let values = |rest: &str| {
        column(&Desk::new().json(&format!("sweep knight human --vary {rest}"))["sweep"], "value")
    };
    assert_eq!(values("b.pain.sensitivity --from 0.4 --to 0.1 --steps 4"), [0.4, 0.3, 0.2, 0.1]);
    assert_eq!(values("a.equipment.right_hand.enchantment --from -1 --to 1"), [-1.0, 0.0, 1.0]);
}

#[test]
fn the_win_rate_rises_with_health() {
    let line = "sweep human human --vary a.health.max --from 10 --to 64 --steps 3 -n 500";
    let sweep = &Desk::new().json(&format!("{line} --result win-rate"))["sweep"];
    let (low, high) = (column(sweep, "low"), column(sweep, "high"));
    assert!(high[0] < low[1] && low[1] < 0.5 && 0.5 < high[1] && high[1] < low[2], "{sweep}");
}

#[test]
fn a_refused_attack_has_no_result_and_no_point() {
    let desk = Desk::new();
    let line = "sweep human human --vary a.burden.extra --from 0 --to 90000 --steps 4 --svg p.svg";
    let last = &desk.json(line)["sweep"][3];
    assert!(last["damage_per_turn"].is_null());
    assert_eq!(last["refused"], "the attacker is overloaded");
    assert_eq!(desk.read("p.svg").matches("<circle").count(), 3);
}

#[test]
fn any_range_can_be_plotted() {
    let desk = Desk::new();
    for (range, points) in [
        ("rules.melee.speed.armed_scale --from 1e-17 --to 1e-14", 11),
        ("rules.melee.speed.unarmed_scale --from 1e13 --to 1e7", 11),
        ("a.health.max --from 1e9 --to 1e9", 1),
        ("a.health.max --from 999999999.99 --to 1e9 --steps 2", 2),
        ("b.pain.sensitivity --from 0 --to 1e-320 --steps 2 --result pain", 2),
        ("a.burden.extra --from 1e6 --to 2e6", 0),
    ] {
        desk.text(&format!("sweep knight human --svg p.svg --vary {range}"));
        let svg = desk.read("p.svg");
        assert_eq!(svg.matches("<circle").count(), points, "{range}");
        assert!(!svg.contains("NaN"), "{range}");
    }
}

#[test]
fn a_wrong_path_gets_the_names_that_exist() {
    let desk = Desk::new();
    for (path, cause) in [
        ("c.health.max", "only a, b, rules"),
        ("a.arms", "must go on with one of both, right, left"),
        ("a.arms.both.strenght", "(did you mean `strength`?); the fields are strength, dexterity"),
        ("a.equipment.helmet.weight", "only right_hand"),
        ("b.equipment.helmet.weight", "no equipment"),
        ("a.body.flying", "not a single number"),
        ("a.resistances", "must go on with a name"),
        ("rules.pain", "must go on with one of"),
        ("items.mace.size", r#"did you mean "iron mace""#),
        ("fighters.wolf.weapons.bit.base", "(did you mean `bite`?), only bite"),
        ("bodies.humanoid.parts.hed.share", "did you mean `head`"),
        ("a.body.size.cm", "has no fields"),
        ("a.body.volume", "must be from 8000 to 1000000000, not 1"),
    ] {
        desk.refuses(&format!("sweep swordsman human --vary {path} --from 1 --to 2"), cause);
    }
    desk.refuses("sweep human human --vary a.body.size --from NaN --to 2", "not NaN");
    desk.refuses("sweep human human --vary a.body.size --from 1 --to 2 --svg no/p", "cannot write");
}

#[test]
fn a_long_title_fits_and_refused_points_are_noted() {
    let name = "W".repeat(100);
    let desk = Desk::with_file(&format!("fighters: {{ {name:?}: () }}"));
    desk.text(&format!(
        "sweep {name} {name} --vary a.burden.extra --from 0 --to 180000 --steps 4 --svg p.svg"
    ));
    let svg = desk.read("p.svg");
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = Vec::from_iter(
        document
            .descendants()
            .filter(|it| it.has_tag_name("text"))
            .map(|it| (it, it.text().unwrap().trim())),
    );
    let (title, text) = texts.iter().find(|it| it.1.starts_with('W')).unwrap();
    let size: f64 = title.attribute("font-size").unwrap().parse().unwrap();
    assert!(text.contains('…') && size * text.chars().count() as f64 <= 800.0);
    assert!(
        texts
            .iter()
            .any(|it| it.1 == "× No result at 120000 and 1 more: the attacker is overloaded")
    );
}
