//! Files that load, with a lint in them.

use mettle_rules::files::Catalogue;

use crate::parse;

/// `^` marks where the only lint is.
#[track_caller]
fn warns(marked: &str, lint: &str) {
    let column = marked.chars().position(|c| c == '^').unwrap() + 1;
    let file = parse(&marked.replace('^', "")).unwrap();
    let [warning] = file.warnings() else { panic!("{:#?}", file.warnings()) };
    let message = warning.to_string();
    assert!(
        message.starts_with(&format!("test.mettle.ron:2:{column}: ")) && message.contains(lint),
        "{message}"
    );
}

fn holding(fields: &str) -> String {
    format!(r#"items: {{ "ring": (worn: ["venom"]) }}, fighters: {{ "a": ({fields}) }}"#)
}

#[test]
fn a_weapon_too_heavy_says_what_strength_would_do() {
    let with = |strength| {
        holding(&format!(
            r#"arms: (both: (strength: {strength})), equipment: (right_hand: ^"iron halberd")"#
        ))
    };
    warns(
        &with(10),
        r#"fighter "a": the item in the right hand is too heavy to use; it takes 6 more"#,
    );
    warns(&with(12), "too heavy");
    assert_eq!(parse(&with(13).replace('^', "")).unwrap().warnings(), []);
}

#[test]
fn a_figure_in_the_wrong_unit() {
    warns(r#"items: { "a": (weapon: (), weight: ^2.000) }"#, r#"item "a": the weapon weighs 2 g"#);
    warns(r#"items: { "a": (weapon: (), size: ^1) }"#, "1 cm long");
    warns(r#"fighters: { "a": (body: (size: ^2)) }"#, "2 cm tall");
}

#[test]
fn an_item_in_a_slot_where_it_makes_no_sense() {
    warns(&holding(r#"equipment: (helmet: ^"iron dagger")"#), "made to be held");
    warns(&holding(r#"equipment: (left_hand: ^"iron helmet")"#), "it is armour");
    warns(&holding(r#"equipment: (amulet: ^"iron helmet")"#), "this slot gives none");
    warns(&holding(r#"equipment: (right_boot: ^"iron helmet")"#), "worn elsewhere");
    warns(&holding(r#"equipment: (left_hand: ^"ring")"#), "only when worn");
    warns(&holding(r#"like: "wolf", equipment: (right_hand: ^"iron dagger")"#), "no such slot");
}

#[test]
fn a_weight_below_an_inherited_main_weight() {
    warns(
        r#"items: { "a": (like: "iron mace", weight: ^900), "b": (like: "a") }"#,
        "main_weight of 2400 g",
    );
    assert_eq!(
        parse(r#"items: { "a": (weight: 900, main_weight: 2400) }"#).unwrap().warnings(),
        []
    );
}

#[test]
fn stages_of_pain_out_of_order() {
    warns("rules: (pain: (hurt_from: ^80))", "hurt_from (80) is above agony_from (70)");
    warns("rules: (pain: (agony_from: ^30))", "hurt_from (40)");
}

#[test]
fn names_that_differ_only_in_case() {
    warns(r#"fighters: { ^"Knight": () }"#, r#"differs from "knight" only in case"#);
    warns(
        r#"moves: { "jab": (), ^"JAB": () }, effects: { "Jab": () }"#,
        r#""JAB" among the moves"#,
    );
    warns(
        r#"fighters: { ^"a": (resistances: { "Blunt": 2 }) }"#,
        r#""Blunt" among the damage types"#,
    );
}

#[test]
fn the_built_in_armoury_has_none() {
    assert_eq!(Catalogue::armoury().warnings(), []);
}

#[test]
fn a_misspelt_damage_type() {
    warns(r#"fighters: { ^"a": (resistances: { "slasing": 2 }) }"#, r#"nearly "slashing""#);
    warns(r#"fighters: { ^"a": (resistances: { "otherwize": 0 }) }"#, r#"nearly "otherwise""#);
    warns(r#"moves: { "a": (damage_type: "fire"), ^"b": (damage_type: "fier") }"#, "nearly");
    let meant = ["light", "blight", "cold", "gold", "bleed", "blend", "poison 1", "poison 2"];
    let kinds = meant.map(|it| format!("{it:?}: (damage_type: {it:?})")).join(", ");
    let file = parse(&format!("missiles: {{ {kinds} }}")).unwrap();
    assert_eq!(file.warnings(), []);
}

#[test]
fn a_fighter_who_cannot_attack_as_it_is_meant_to() {
    warns(r#"fighters: { "a": (like: "wolf", moves: ^["kick"]) }"#, r#"make the move "kick""#);
    warns(
        r#"moves: { "jab": (with: "bite") }, fighters: { "a": (moves: ^["jab", "kick"]) }"#,
        r#"no natural weapon "bite""#,
    );
    warns(r#"fighters: { "a": (burden: ^(extra: 900000)) }"#, "carries too much");
}

#[test]
fn a_win_rate_written_as_a_share() {
    let target =
        |range| format!(r#"targets: {{ "t": (a: "wolf", b: "wolf", win_rate: {range}) }}"#);
    warns(&target("^(min: 0.6)"), "from 0.6%");
    warns(&target("^(min: 0.6, max: 0.8)"), "in per cent");
    for meant in ["(max: 0.5)", "(min: 0.5, max: 5)"] {
        assert_eq!(parse(&target(meant)).unwrap().warnings(), []);
    }
}

#[test]
fn a_field_of_a_move_that_can_do_nothing() {
    for (fields, lint) in [
        ("travel: ^3", "its `travel` does nothing: it needs `seconds: (active"),
        ("invulnerable: ^[Active]", "its `invulnerable` does nothing"),
        ("charge: ^(damage: 2)", "it needs `seconds` above 0"),
        ("does: [], bonus: ^[(damage: 2)]", "the move does not `Strike`"),
        ("bonus: ^[(when: [Staggered])]", "Foe(Staggered) asks it of the target"),
        ("bonus: ^[(when: [Within(1), Foe(Not(Within(2)))])]", "never hold together"),
        ("when: ^[In(Active), In(Recovery)]", "never hold together"),
        ("when: ^[HealthBelow(0)]", "HealthBelow(0) never holds"),
        (r#"does: ^[Dose("flsk")]"#, r#"no medicine called "flsk""#),
    ] {
        warns(&format!(r#"moves: {{ "a": ({fields}) }}"#), lint);
    }
    let between =
        r#"moves: { "a": (when: [Within(5), Not(Within(2)), Shielded, Foe(Not(Shielded))]) }"#;
    assert_eq!(parse(between).unwrap().warnings(), []);
}
