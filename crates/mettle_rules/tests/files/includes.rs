//! Sets of files, and values that are set from outside.

use std::path::Path;

use mettle_rules::files::{Catalogue, FileError, FileSet};

/// The first of `files`, each a path and the fields beside its version, and the paths that it asked for.
fn gather(files: &[(&str, &str)]) -> (FileSet, Vec<String>) {
    let (mut set, mut asked) = (FileSet::new([files[0].0]), Vec::new());
    while let Some(path) = set.wanted() {
        let found = files.iter().find(|it| Path::new(it.0) == path);
        set.supply(found.map(|it| format!("(version: 1,\n{})", it.1)).ok_or("not found"));
        asked.push(path.to_string_lossy().replace('\\', "/"));
    }
    (set, asked)
}

fn read(files: &[(&str, &str)]) -> Result<Catalogue, FileError> {
    gather(files).0.catalogue()
}

fn mistakes(files: &[(&str, &str)]) -> Vec<String> {
    read(files).unwrap_err().all().iter().map(ToString::to_string).collect()
}

#[test]
fn paths_are_relative_to_the_includer_and_each_file_is_read_once() {
    let (set, asked) = gather(&[
        ("game/main", r#"include: ["parts\\foes", "./parts/../../base"]"#),
        (
            "game/parts/foes",
            r#"include: ["../../base"], fighters: { "thug": (equipment: (right_hand: "club")) }"#,
        ),
        ("base", r#"items: { "club": (weight: 2000) }"#),
    ]);
    assert_eq!(asked, ["game/main", "game/parts/foes", "base"]);
    assert_eq!(
        set.catalogue().unwrap().fighter("thug").unwrap().equipment[0].gear.item.weight,
        2000
    );
}

#[test]
fn the_includer_edits_what_it_includes_and_a_name_means_one_thing() {
    let file = read(&[
        (
            "main",
            r#"include: ["foes", "arms"], rules: (preset: Action, pain: (healing: 5)),
            items: { "club": (like: "club", size: 50) }"#,
        ),
        ("foes", r#"fighters: { "thug": (equipment: (right_hand: "club"), components: { "a::B": (1) }) }"#),
        ("arms", r#"items: { "club": (weight: 2000) }, rules: (pain: (healing: 4, hurt_from: 9))"#),
    ])
    .unwrap();
    let (thug, rules) = (file.fighter("thug").unwrap(), file.rules());
    assert_eq!((thug.equipment[0].gear.item.weight, thug.equipment[0].gear.item.size), (2000, 50));
    assert_eq!((thug.components[0].file(), thug.components[0].ron()), (Path::new("foes"), "(1)"));
    assert_eq!(
        (rules.pain.healing, rules.pain.hurt_from, rules.melee.stamina.smooth),
        (5.0, 9.0, true)
    );
}

#[test]
fn a_cycle_a_missing_file_and_an_absolute_path_are_refused_with_their_place() {
    let all = mistakes(&[
        ("a", r#"include: ["b", "lost", "c"]"#),
        ("b", r#"include: ["a"]"#),
        ("c", r#"include: ["/a"]"#),
    ]);
    let expected = [
        r#"a:2:16: cannot include "lost": not found"#,
        r#"b:2:11: cannot include "a": that makes a cycle: "a" includes "b" includes "a""#,
        r#"c:2:11: include must be a path relative to this file, with `/` after each folder, not `"/a"`"#,
    ];
    assert_eq!(all, expected);
    assert!(
        crate::parse(r#"include: ["b"]"#).unwrap_err().cause.contains("only the bytes of one file")
    );
}

#[test]
fn depth_and_number_are_bounded() {
    let endless = |fan: usize, deepest: usize| {
        let (mut set, mut count) = (FileSet::new(["f"]), 0);
        while let Some(path) = set.wanted() {
            let fan = if path.components().count() > deepest { 0 } else { fan };
            let names = Vec::from_iter((0..fan).map(|it| format!("{it}/f")));
            set.supply(Ok::<_, &str>(format!("(version: 1, include: {names:?})")));
            count += 1;
        }
        (count, set.catalogue().err().map(|error| error.cause).unwrap_or_default())
    };
    assert_eq!(endless(1, 16), (17, String::new()));
    assert!(matches!(endless(1, 17), (17, cause) if cause.ends_with("nested over 16 deep")));
    assert!(matches!(endless(100, 9), (256, cause) if cause.contains("256 files")));
}

#[test]
fn every_mistake_is_found_once_in_its_own_file() {
    let all = mistakes(&[
        (
            "a",
            r#"include: ["b"], fighters: { "x": (helth: (), equipment: (right_hand: "club", belt: "rope")) }"#,
        ),
        (
            "b",
            r#"items: { "club": (size: 0, weight: -1), "stick": (like: "club") }, rules: (pian: ())"#,
        ),
    ]);
    let places = Vec::from_iter(all.iter().map(|it| it.split(": ").next().unwrap()));
    assert_eq!(places, ["a:2:35", "a:2:84", "b:2:25", "b:2:36", "b:2:76"], "{all:#?}");
    let many = String::from_iter((0..500).map(|it| format!(r#""{it}": (like: "nothing"),"#)));
    assert_eq!(mistakes(&[("a", &format!("items: {{{many}}}"))]).len(), 100);
}

#[test]
fn a_value_that_is_set_acts_as_one_that_is_typed() {
    let file = |maul: &str, ogre: &str, more: &str| {
        format!(
            r#"items: {{ {more} "mk.2": (like: "iron mace", {maul}), "copy": (like: "mk.2") }},
            fighters: {{ "ogre": (resistances: {{ "fire": 2, {ogre} }}, pain: None, equipment: (right_hand: "copy")) }}"#
        )
    };
    let plain = file("weapon: Some((damage: 3))", "", "");
    for (path, value, typed) in [
        (r#"items."mk.2".weapon.damage"#, "9 // more", file("weapon: (damage: 9)", "", "")),
        (r#"items."mk.2".weapon.class"#, "Axes", file("weapon: (damage: 3, class: Axes)", "", "")),
        ("fighters.ogre.resistances.cold", "0", file("weapon: (damage: 3)", r#""cold": 0"#, "")),
        ("fighters.ogre.pain.level", "5", plain.replace("None", "(level: 5)")),
        (
            "fighters.ogre.equipment.right_hand",
            "iron axe",
            plain.replace(r#"hand: "copy""#, r#"hand: "iron axe""#),
        ),
        (
            "items.iron mace.size",
            "9",
            file("weapon: (damage: 3)", "", r#""iron mace": (like: "iron mace", size: 9),"#),
        ),
        ("rules.pain.healing", "7", format!("{plain}, rules: (pain: (healing: 7))")),
    ] {
        let mut set = gather(&[("a", &plain)]).0;
        set.set(path, value).unwrap();
        assert!(set.catalogue().unwrap() == read(&[("a", &typed)]).unwrap(), "{path}");
    }
}

#[test]
fn a_wrong_setting_names_its_cause() {
    for (path, value, cause) in [
        ("itms.a.size", "1", "did you mean `items`"),
        ("items.iron axe", "1", "must go on to a field"),
        ("items.iron ax.size", "1", r#"did you mean "iron axe""#),
        ("items.iron axe.size", "0", "from 1 to 100000 cm"),
        ("items.iron axe.size", "1, weight: 2", "trailing"),
        ("items.iron axe.weight", "2kg", "without its unit"),
        ("items.iron axe.a: 1, b", "2", "no field's name"),
        ("rules.pain.healing", " ", "no value"),
    ] {
        let mut set = FileSet::default();
        let error = set.set(path, value).and_then(|()| set.catalogue()).unwrap_err();
        assert!(error.cause.contains(cause), "{path}: {error}");
    }
}
