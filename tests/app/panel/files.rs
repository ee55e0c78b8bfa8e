//! Save, Load and a file's warnings.

use std::{fs, path::Path};

use bevy::prelude::*;
use bevy_mettle::{
    action::*,
    prelude::*,
    rules::{duel::RuleSet, files::Catalogue},
};

use super::desk::Desk;

const MORE: &str = r#"(
    version: 1,
    effects: {
        "a \"ward\"": (
            seconds: 0.1, multiply: (speed: 0.3), conditions: (confused: true), damage_type: "fire",
            resistances: { "cold": 0.1, "otherwise": 2 }, harm: (damage_type: "cold"),
        ),
    },
    moves: { "light": (with: "left arm", damage_type: "blunt", on_wound: ["venom", "a \"ward\""]) },
    bodies: { "dog": (like: "quadruped", parts: { "head": (pain: 3) }), "man": (like: "humanoid") },
)"#;

fn desk_at(file: &Path) -> Desk {
    let mut desk = Desk::new();
    desk.panel().file = file.into();
    desk.click(&["Rules"]);
    desk
}

#[test]
fn load_and_save_lose_no_rule_and_no_definition() {
    let folder = tempfile::tempdir().unwrap();
    let (more, saved) = (folder.path().join("more.ron"), folder.path().join("tuned.mettle.ron"));
    fs::write(&more, MORE).unwrap();
    for source in [Path::new("tests/fixtures/v1-action/hunt.mettle.ron"), &more] {
        _ = fs::remove_file(&saved);
        let mut desk = desk_at(source);
        desk.click(&["Load"]);
        desk.assert_shows("Loaded ");
        desk.panel().file = saved.clone();
        desk.click(&["Save"]);
        desk.assert_shows("Saved ");
        let [before, after] = [source, &saved].map(|path| Catalogue::read(path).unwrap());
        assert_eq!(after.rules(), before.rules());
        assert_eq!(after.definitions(), before.definitions());

        let mut next_day = desk_at(&saved);
        next_day.click(&["Load"]);
        assert_eq!(*next_day.rules::<Definitions>(), *desk.rules::<Definitions>());
        assert_eq!(*next_day.rules::<MeleeRules>(), before.rules().melee);
    }
}

#[test]
fn save_keeps_what_an_earlier_run_saved_and_never_writes_what_would_not_load() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tuned.mettle.ron");
    let first_version = fs::read_to_string("tests/fixtures/v1/saved_by_panel.mettle.ron").unwrap();
    let saved = first_version.replace("success_sides: 26", "success_sides: 30");
    fs::write(&path, &saved).unwrap();
    let mut desk = desk_at(&path);
    assert_ne!(*Catalogue::read(&path).unwrap().rules(), RuleSet::default());
    desk.click(&["Save"]);
    assert_eq!(fs::read_to_string(&path).unwrap(), saved);

    let broken = Move::default().with(|it| it.then = Some("encore".into()));
    desk.rules::<Definitions>().define_move("opener", broken).unwrap();
    desk.click(&["Save"]);
    desk.assert_shows("\"encore\"");
    assert_eq!(fs::read_to_string(&path).unwrap(), saved);
}

#[test]
fn the_warnings_of_the_games_files_are_shown() {
    let text = r#"(version: 1, items: { "feather": (weight: 2, main_weight: 2, weapon: ()) })"#;
    let file = Catalogue::parse("slips.mettle.ron", text.as_bytes()).unwrap();
    let warning = file.warnings()[0].to_string();
    let mut desk = Desk::new();
    let _handle = desk.rules::<Assets<MettleFile>>().add(MettleFile(file));
    desk.frames(2);
    desk.click(&["⚠ 1"]);
    desk.assert_shows(&warning);
}
