//! Files that are wrong.

use mettle_rules::{
    dice::{Generator, Roll},
    files::Catalogue,
    plumbing::MAX_FILE_BYTES,
    tunable::Tunable,
};

use crate::parse;

/// `^` marks where the mistake is.
#[track_caller]
pub fn refused(marked: &str, cause: &str) {
    let column = marked.chars().position(|c| c == '^').unwrap() + 1;
    let message = parse(&marked.replace('^', "")).unwrap_err().to_string();
    assert!(message.starts_with(&format!("test.mettle.ron:2:{column}: ")), "{message}");
    assert!(message.contains(cause), "{message}");
}

fn whole(bytes: impl AsRef<[u8]>) -> String {
    Catalogue::parse("f", bytes.as_ref()).unwrap_err().to_string()
}

#[test]
fn a_misspelt_name_gets_the_names_that_exist() {
    refused("^itemz: {}", "the fields are version, rules, items, medicines, fighters");
    refused("rules: (quen: (^overflw: true))", "no field `overflw` here; the fields are overflow");
    refused(r#"items: { "épée": (^wieght: 3) }"#, "components, weight, main_weight");
    refused("rules: (preset: ^ivan)", "one of Default, Wiki, Ivan, Action, not `ivan`");
    refused(r#"items: { "a": (like: ^"iron sord") }"#, r#""iron short sword", "iron spear""#);
    refused(r#"fighters: { "a": (equipment: (helmet: ^"hat")) }"#, r#"no item called "hat""#);
    refused(r#"fighters: { "a": (equipment: (^hat: "hat")) }"#, "left_hand, helmet");
    refused(r#"fighters: { "a": (inventory: (doses: { ^"tea": 1 })) }"#, r#""painkiller""#);
    refused(r#"items: { "a": (like: ^"b"), "b": () }"#, "must come before");
}

#[test]
fn of_very_many_names_the_neighbours_are_listed() {
    let items: String = (0..500).map(|n| format!("\"item {n:03}\": (),")).collect();
    let unknown = parse(&format!("items: {{{items}}}")).unwrap().item("item 250 ").unwrap_err();
    let message = unknown.to_string();
    assert!(message.contains("\"item 250\"") && message.ends_with("and 461 more"), "{message}");
}

#[test]
fn a_value_must_be_of_its_kind_and_in_its_range() {
    refused(
        r#"items: { "a": (size: /* cm */ ^0) }"#,
        "size must be a whole number from 1 to 100000 cm",
    );
    refused(r#"items: { "a": (size: ^1.5) }"#, "not `1.5`");
    refused(r#"items: { "a": (size: ^"9") }"#, "whole number");
    refused(r#"items: { "a": (strength: Some(^-1)) }"#, "from 0 to");
    refused(r#"items: { "a": (broken: ^1) }"#, "true or false");
    refused(r#"items: { ^"": () }"#, "1 to 100 printable characters");
    refused(r#"items: { ^a: () }"#, "double quotes");
    refused("items: ^[]", "must be a map");
    refused("rules: (pain: (healing: ^NaN))", "not `NaN`");
    refused("rules: (pain: (healing: ^inf))", "not `inf`");
    refused("rules: (pain: ^3)", "group of fields");
    refused("rules: (melee: (skills: (class_hits: ^[1, 2])))", "list of 20 numbers");
    refused(r#"fighters: { "a": (health: (current: ^50)) }"#, "at most `max`, which is 37");
    refused(r#"fighters: { "a": (inventory: (pouch: ^-1)) }"#, "whole number from 0");
}

#[test]
fn nothing_may_come_twice() {
    refused(r#"items: { "a": (), ^"a": () }"#, r#"the name "a" is given twice"#);
    refused(r#"items: { "a": (size: 1, ^size: 1) }"#, "`size` is given twice");
    refused("items: {}, ^items: {}", "`items` is given twice");
}

#[test]
fn bad_syntax_has_a_position() {
    refused("rules: (pain: (healing: 1 ^hurt_from: 2))", "comma");
    refused("rules: (pain: (healing: 1,^5))", "a number is written as 1.5");
    assert_eq!(
        whole("(version: 1\n"),
        "f:2:1: the file ends before every bracket is closed: a `)` is missing"
    );
    assert!(whole("// nothing\n").starts_with("f:2:1: the file is empty"));
    assert!(whole("(version: 1) x").starts_with("f:1:14: "));
}

#[test]
fn the_version_is_checked_before_all_else() {
    assert!(whole("(spells: {}, version: 2)").starts_with("f:1:23: format version 2 is newer"));
    assert_eq!(whole("(items: {})"), "f:1:1: the file needs the field `version: 1`");
}

#[test]
fn another_encoding_is_refused_where_it_shows() {
    let message = whole(b"(version: 1,\r\nitems: { \"\xe9p\xe9e\": () })");
    assert_eq!(message, "f:2:11: this is not UTF-8 text; save the file as UTF-8");
}

#[test]
fn size_and_depth_are_bounded() {
    let mut padded = b"(version: 1)".to_vec();
    padded.resize(MAX_FILE_BYTES, b' ');
    assert!(Catalogue::parse("f", &padded).is_ok());
    padded.push(b' ');
    assert_eq!(whole(padded), "f: the file is over 8 MiB");

    let nested = |depth: usize| {
        whole(format!("(version: 1, x: {}1{})", "[".repeat(depth - 1), "]".repeat(depth - 1)))
    };
    assert!(nested(64).contains("no field `x`"));
    assert!(nested(65).contains("nested over 64 deep"));
    for opening in ["(", "[", "{", "(a:", "Some("] {
        assert!(whole(opening.repeat(100_000)).contains("nested over 64 deep"), "{opening}");
    }
}

#[test]
fn a_missing_file_is_named() {
    let error = Catalogue::read("no/such.mettle.ron").unwrap_err();
    assert!(error.to_string().starts_with("no/such.mettle.ron: "), "{error}");
}

#[test]
fn a_damaged_file_is_refused_with_a_position_or_read_in_range() {
    let clean = include_bytes!("../../src/files/armoury.mettle.ron");
    let (typos, mut dice) = (b"()[]{}:,\"/*-.e09 \n\\#'_\xff", Generator::new(5));
    for _ in 0..400 {
        let mut bytes = clean.to_vec();
        bytes[dice.below(clean.len() as u64) as usize] =
            typos[dice.below(typos.len() as u64) as usize];
        match Catalogue::parse("f", &bytes) {
            Ok(read) => {
                assert!(read.item_names().all(|n| read.item(n).unwrap().item.is_sensible()))
            }
            Err(error) => assert!(error.position.is_some(), "{error}"),
        }
    }
}

#[test]
fn a_misspelt_name_gets_the_nearest() {
    let like = |name: &str| format!(r#"items: {{ "a": (like: ^{name:?}) }}"#);
    refused(&like("Iron Long Sword"), r#"(did you mean "iron long sword"?)"#);
    refused(&like("dagger"), r#"(did you mean "iron dagger"?)"#);
    refused(&like("banana"), r#"no item called "banana"; the items are"#);
    refused(r#"items: { "a": (^wieght: 3) }"#, "(did you mean `weight`?)");
    refused(r#"rules: (preset: ^"action")"#, "(did you mean `Action`?)");
}

#[test]
fn a_cycle_of_like_is_spelt_out() {
    refused(
        r#"items: { "a": (like: ^"b"), "b": (like: "a") }"#,
        r#"cycle: "a" is like "b" is like "a""#,
    );
    refused(r#"items: { "a": (like: ^"a") }"#, r#"cycle: "a" is like "a""#);
}

#[test]
fn the_habits_of_other_formats_are_named() {
    let item = |fields: &str| format!(r#"items: {{ "a": ({fields}), "b": () }}"#);
    refused(&item("like: ^'knight'"), "double quotes");
    refused(&item("like: ^“knight”"), "curly quote");
    refused(&item("like: \"knight^”"), "curly quote");
    refused(&item("weight: ^2kg"), "without its unit");
    refused(&item("weight: ^2.5 kg"), "without its unit");
    refused(&item("roundness: ^50%"), "without `%`");
    refused(&item("weight ^= 2"), "not with `=`");
    refused(&item("weight: 2^; size: 3"), "not by `;`");
    refused("^# the items\nitems: {}", "begins with `//`");
    refused("items: {}, rules: (pain: (healing: 2 ^# a turn\n))", "begins with `//`");
    refused("items: { \"a\": (like: ^\"iron axe),\n\"b\": () }", "no closing `\"`");
    refused("rules: (pain: (healing: 2^\")),\nitems: { \"b\": () }", "no closing `\"`");
    assert!(whole("// a\n# mine\n(version: 1)").starts_with("f:2:1: a comment begins with"));
    assert!(whole("# mine\n(version: 1)").starts_with("f:1:1: a comment begins with"));
    assert!(
        whole("// mine\nversion: 1,\nitems: {}")
            .starts_with("f:2:1: the whole file must be in round brackets")
    );
}

#[test]
fn a_missing_bracket_is_blamed_on_the_one_that_it_should_close() {
    let open = |bracket: char, closer: char| {
        format!("this `{bracket}` is not closed: a `{closer}` is missing")
    };
    refused(r#"items: { "a": ^(weapon: (damage: 3), "b": () }"#, &open('(', ')'));
    refused(r#"items: { "a\")": ^(size: 3 /* /* ) */ ) */ }"#, &open('(', ')'));
    refused(r#"items: { "a": ^(size: 3 }"#, &open('(', ')'));
    refused(r#"items: { "a": (worn: ^["venom") }"#, &open('[', ']'));
    let indented = "(\n  version: 1,\n  rules: (pain: (healing: 3),\n  items: {},\n)\n";
    assert_eq!(whole(indented), format!("f:3:10: {}", open('(', ')')));
    let empty = "(\n  version: 1,\n  rules: (\n    pain: (,\n    quen: (),\n  ),\n)\n";
    assert_eq!(whole(empty), format!("f:4:11: {}", open('(', ')')));
    assert!(whole("(version: 1, rules: (pain: ())").ends_with("a `)` is missing"));
}

#[test]
fn the_slips_of_typing_and_pasting_are_named() {
    let item = |fields: &str| format!(r#"items: {{ "a": ({fields}), "b": () }}"#);
    refused(&item("weight: 3)^"), "one closing bracket too many");
    refused(&item("weight: ^"), "a value is missing");
    refused(&item("weight: 3,^, size: 3"), "one comma too many");
    refused(&item("weight:^\u{a0}3"), "U+00A0");
    refused(&item("enchantment: ^−1"), "U+2212");
    refused(&item("like: ^iron axe"), "goes in double quotes");
    refused(&item("broken: true ^size: 3"), "expected a comma");
    refused(&item(r#"^"weight": 3"#), "has no quotes");
    refused(&item("weapon: (damage: ^2d6)"), "one number");
    refused(&item("weapon: (damage: ^3-5)"), "one number");
    refused(&item("weight: 3 ^/* for now"), "has no `*/`");
    refused("^<<<<<<< HEAD\nitems: {}", "a merge left a conflict");
    assert!(whole(r#"(version: 1, include: ["foes\men"])"#).contains("a path takes `/`"));
    assert!(whole("(version: 1), items: {}").contains("closed too early"));
    assert!(whole("(\0v\0e\0").ends_with("save the file as UTF-8"));
}

#[test]
fn a_field_outside_its_group_is_told_where_it_goes() {
    refused(r#"items: { "a": (^damage: 5) }"#, "(it goes in `weapon`)");
    refused(r#"items: { "a": (^class: Blunt) }"#, "(it goes in `weapon` or `armour`)");
    refused(r#"fighters: { "a": (^agility: 5) }"#, "(it goes in `attributes`)");
    refused(r#"fighters: { "a": (^strength: 5) }"#, "(it goes in `arms.both`)");
    refused(r#"fighters: { "a": (^helmet: "iron helmet") }"#, "(it goes in `equipment`)");
    refused("rules: (^hurt_from: 5)", "(it goes in `pain`)");
}

#[test]
fn every_unknown_name_of_a_list_is_reported_beside_the_other_fields() {
    let error = parse(r#"items: { "a": (weapon: (on_wound: ["x", "y"], damge: 3)) }"#).unwrap_err();
    let columns = Vec::from_iter(error.all().iter().map(|it| it.position.unwrap().1));
    assert_eq!(columns, [36, 41, 47]);
}
