//! Where edits land in a file, and saving to a disk.

use std::fs;

use mettle_rules::{
    action::Move,
    files::{Catalogue, Edit, FileSet, Rewrite, RuleSet},
};

fn edit(path: &str, old: Option<&str>, new: Option<&str>) -> Edit {
    let mut edit = Edit::of_definition("any", None, Some(&Move::default())).remove(0);
    edit.path = path.into();
    edit.old = old.map(String::from);
    edit.new = new.map(String::from);
    edit
}

fn set(path: &str, value: &str) -> Edit {
    edit(path, None, Some(value))
}

fn read(text: &str) -> Catalogue {
    Catalogue::parse("game.mettle.ron", text.as_bytes()).unwrap()
}

fn saved(text: &str, edits: &[Edit]) -> String {
    String::from_utf8(read(text).rewritten(edits).unwrap().remove(0).after).unwrap()
}

#[test]
fn a_value_is_typed_in_the_style_of_its_neighbours() {
    for (before, after) in [
        ("()", "(size: 9)"),
        ("(size: /* a */ 0x10 /* b */)", "(size: /* a */ 9 /* b */)"),
        ("(weight: 5)", "(weight: 5, size: 9)"),
        ("(weight: 5 /* ), /* é */ */ )", "(weight: 5, /* ), /* é */ */ size: 9 )"),
        ("(weight: 5, // g\n)", "(weight: 5, size: 9, // g\n)"),
        ("(\r\n\tweight: 5, // g\r\n)", "(\r\n\tweight: 5, // g\r\n\tsize: 9,\r\n)"),
        ("(\n  weight: 5 // g\n)", "(\n  weight: 5, // g\n  size: 9\n)"),
        ("/* ( */ ( // none\n)", "/* ( */ ( // none\n    size: 9,\n)"),
    ] {
        let file = |item| format!("(version: 1, items: {{ \"mk. \\\"2\\\"\": {item} }}) // end");
        assert_eq!(saved(&file(before), &[set("items.\"mk. \"2\"\".size", "9")]), file(after));
    }
}

#[test]
fn shorthands_stay() {
    let text = r#"(version: 1, fighters: { "a": (arms: (both: (strength: 14)), health: (max: 40), guard: Some((arc: Some(90)))) })"#;
    let old = read(text).fighter("a").unwrap().clone();
    let new = text.replace("14", "15").replace("40", "45").replace("90", "80");
    let edits = Edit::of_fighter("a", Some(&old), read(&new).fighter("a").unwrap());
    assert_eq!(saved(text, &edits), new);
    let one_arm = saved(text, &[set("fighters.a.arms.left.strength", "3")]);
    assert_eq!(one_arm, text.replace("14)", "14), left: (strength: 3)"));
}

#[test]
fn a_built_in_entry_is_added_before_what_is_like_it() {
    let text = "(\n\tversion: 1,\n\tfighters: {\n\t\t\"hero\": (like: \"knight\"),\n\t},\n)";
    let edits = [set("fighters.knight.skills.axes", "7"), set("moves.light.damage", "2")];
    assert_eq!(read(text).with_edits(&edits).unwrap().fighter("hero").unwrap().skills.axes, 7);
    let knight = "{\n\t\t\"knight\": (like: \"knight\", skills: (axes: 7)),";
    let light = "\tmoves: {\n\t\t\"light\": (like: \"light\", damage: 2),\n\t},\n)";
    let expected = text.replace('{', knight).replace("\n)", &format!("\n{light}"));
    assert_eq!(saved(text, &edits), expected);
}

#[test]
fn an_edit_goes_into_the_file_that_its_value_came_from() {
    let root = r#"(version: 1, include: ["a.ron"], rules: (), items: { "club": (like: "club"), "bat": () })"#;
    let included = r#"(version: 1, rules: (pain: (healing: 3)), items: { "club": (size: 50), "bat": (size: 60) })"#;
    let mut files = FileSet::new(["root.ron"]);
    files.supply(Ok::<_, &str>(root));
    files.supply(Ok::<_, &str>(included));
    let catalogue = files.catalogue().unwrap();
    assert!(catalogue.states("rules", "") && catalogue.states("items", "club"));
    assert!(!catalogue.states("items", "iron axe"));

    let edits =
        [set("rules.pain.healing", "4"), set("items.club.size", "51"), set("items.bat.size", "9")];
    let expected = [
        ("a.ron", included, included.replace('3', "4").replace("50", "51")),
        ("root.ron", root, root.replace("\"bat\": ()", "\"bat\": (size: 9)")),
    ]
    .map(|(path, before, after)| Rewrite::new(path, Some(before.into()), after.into()));
    assert_eq!(catalogue.rewritten(&edits).unwrap(), expected);
    let stacked = catalogue.with_edits(&edits[..2]).unwrap();
    assert_eq!(stacked.rewritten(&edits[2..]).unwrap(), expected);
}

#[test]
fn deleting_takes_the_line_and_a_mistake_names_both_entries() {
    let text = "(version: 1, moves: {\n  \"jab\": (),\n  \"one-two\": (then: \"jab\"),\n})";
    let error = read(text).with_edits(&[edit("moves.jab", Some("()"), None)]).unwrap_err();
    assert!(error.cause.starts_with("moves.one-two: there is no move called \"jab\""), "{error}");
    let without = saved(text, &[edit("moves.one-two", Some("()"), None)]);
    assert_eq!(without, "(version: 1, moves: {\n  \"jab\": (),\n})");
    for wrong in [
        set("moves.jab.damage", "1, push: 2"),
        set("moves.jab.damage.more", "1"),
        set("moves.jap.damage", "1"),
        set("a.health.max", "1"),
        set("", ""),
        edit("moves.light", None, None),
    ] {
        assert!(read(text).rewritten(&[wrong]).is_err());
    }
}

#[test]
fn a_list_keeps_one_edit_for_each_value() {
    let mut edits = Vec::new();
    edit("moves.jab.damage", Some("1"), Some("2")).add_to(&mut edits);
    edit("moves.jab.damage", Some("2"), Some("3")).add_to(&mut edits);
    assert_eq!(edits, [edit("moves.jab.damage", Some("1"), Some("3"))]);
    assert_eq!(edits[0].entry(), ("moves", "jab"));
    edit("moves.jab", Some("(damage: 3)"), None).add_to(&mut edits);
    assert_eq!(edits, [edit("moves.jab", Some("(damage: 1)"), None)]);

    edits.clear();
    edit("moves.jab", None, Some("()")).add_to(&mut edits);
    edit("moves.jab.push", Some("0"), Some("2")).add_to(&mut edits);
    edit("moves.jab", Some("(push: 2)"), None).add_to(&mut edits);
    assert_eq!(edits, []);
}

#[test]
fn a_level_is_held_for_as_long_as_its_maximum_is_edited() {
    let file =
        |health: &str| read(&format!("(version: 1, fighters: {{ \"a\": (health: ({health})) }})"));
    let steps = ["max: 40", "max: 50", "max: 50, current: 40", "max: 40"].map(file);
    let mut edits = Vec::new();
    for pair in steps.windows(2) {
        let [old, new] = [0, 1].map(|at| pair[at].fighter("a").unwrap());
        for edit in Edit::of_fighter("a", Some(old), new) {
            edit.add_to(&mut edits);
        }
        assert_eq!(steps[0].with_edits(&edits).unwrap().fighter("a").unwrap(), new);
    }
    assert_eq!(edits, []);
}

#[test]
fn files_are_written_all_or_none_and_never_over_a_change() {
    let folder = tempfile::tempdir().unwrap();
    let [old, new, lost] = ["old", "new", "missing/file"].map(|name| folder.path().join(name));
    fs::write(&old, "one").unwrap();
    let change = Rewrite::new(&old, Some("one".into()), "two".into());
    let create = Rewrite::new(&new, None, "three".into());
    for (other, cause) in [
        (Rewrite::new(&old, Some("zero".into()), vec![]), "changed on disk meanwhile"),
        (Rewrite::new(&old, None, vec![]), "changed on disk meanwhile"),
        (Rewrite::new(&lost, Some(vec![]), vec![]), "changed on disk meanwhile"),
        (Rewrite::new(&lost, None, vec![]), "cannot save"),
        (change.clone(), "twice"),
    ] {
        let error =
            Rewrite::write_all(&[create.clone(), change.clone(), other.clone()]).unwrap_err();
        assert!(error.path == other.path && error.cause.contains(cause), "{error}");
        assert_eq!(fs::read(&old).unwrap(), b"one");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
    Rewrite::write_all(&[create, change]).unwrap();
    assert_eq!([old, new].map(|path| fs::read_to_string(path).unwrap()), ["two", "three"]);
}

#[cfg(unix)]
#[test]
fn a_link_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
    fs::write(&file, RuleSet::default().to_ron()).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("file", &link).unwrap();
    let rewrites = Catalogue::read(&link).unwrap().rewritten(&[set("rules.pain.healing", "4")]);
    Rewrite::write_all(&rewrites.unwrap()).unwrap();
    assert!(link.is_symlink());
    assert_eq!(Catalogue::read(&file).unwrap().rules().pain.healing, 4.0);
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}
