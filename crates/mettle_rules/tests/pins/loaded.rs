//! What the stored files and the built-in armoury load to, as `path = value` lines. Each stored line
//! must still hold, and new fields and names may join them.

use std::{collections::BTreeMap, fs, io::Write, path::PathBuf};

use mettle_rules::{
    duel::FighterSpec,
    files::{Catalogue, FileSet},
};
use serde_json::{Value, json};

type Lines = BTreeMap<String, String>;

fn fixture(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures").join(name)
}

fn flatten(path: String, value: &Value, lines: &mut Lines) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(name, field)| flatten(format!("{path}.{name}"), field, lines));
        }
        Value::Array(list) if list.iter().any(Value::is_object) => {
            lines.insert(format!("{path}.len"), list.len().to_string());
            (0..).zip(list).for_each(|(index, it)| flatten(format!("{path}.{index}"), it, lines));
        }
        _ => drop(lines.insert(path, value.to_string())),
    }
}

fn fighter(spec: &FighterSpec) -> Value {
    let equipment = spec.equipment.iter();
    let equipment =
        equipment.map(|it| json!({ "slot": it.slot, "name": it.name, "gear": it.gear }));
    json!({
        "arms": spec.arms, "attributes": spec.attributes, "body": spec.body, "skills": spec.skills,
        "burden": spec.burden, "health": spec.health, "pain": spec.pain,
        "nutrition": spec.nutrition, "fatigue": spec.fatigue, "quen": spec.quen,
        "training": spec.training, "inventory": spec.inventory, "guard": spec.guard,
        "poise": spec.poise, "wounds": spec.wounds, "resistances": spec.resistances,
        "effects": spec.effects, "faction": spec.faction, "moves": spec.moves,
        "tactics": spec.tactics,
        "equipment": equipment.collect::<Vec<_>>(),
    })
}

fn lines(catalogue: &Catalogue) -> Lines {
    let mut lines = Lines::new();
    let mut add = |path: String, value: Value| flatten(path, &value, &mut lines);
    add("rules".into(), json!(catalogue.rules()));
    for name in catalogue.item_names() {
        add(format!("items.{name}"), json!(catalogue.item(name).unwrap()));
    }
    for name in catalogue.medicine_names() {
        add(format!("medicines.{name}"), json!(catalogue.medicine(name).unwrap()));
    }
    for name in catalogue.fighter_names() {
        add(format!("fighters.{name}"), fighter(catalogue.fighter(name).unwrap()));
    }
    for (_, name) in catalogue.names() {
        let definitions = [
            ("bodies", json!(catalogue.body(name).ok())),
            ("effects", json!(catalogue.effect(name).ok())),
            ("moves", json!(catalogue.move_called(name).ok())),
            ("missiles", json!(catalogue.missile(name).ok())),
            ("blasts", json!(catalogue.blast(name).ok())),
        ];
        for (kind, value) in definitions.into_iter().filter(|(_, value)| !value.is_null()) {
            add(format!("{kind}.{name}"), value);
        }
    }
    lines
}

fn stored(name: &str) -> Lines {
    let text = fs::read_to_string(fixture(&format!("{name}.loaded.txt"))).unwrap();
    let pairs = text.lines().map(|line| line.split_once(" = ").unwrap());
    let lines: Lines = pairs.map(|(path, value)| (path.to_owned(), value.to_owned())).collect();
    assert!(lines.len() > 100, "{name} has lost its lines");
    lines
}

#[track_caller]
fn assert_holds(expected: &Lines, catalogue: &Catalogue) {
    let found = lines(catalogue);
    for (path, value) in expected {
        assert_eq!(found.get(path), Some(value), "{path}");
    }
}

#[test]
fn the_armoury_loads_as_it_did() {
    assert_holds(&stored("v1/armoury"), &Catalogue::built_in());
}

#[test]
fn the_stored_files_load_as_they_did() {
    for name in ["v1/example", "v1/sandbox"] {
        // A file's snapshot has only the lines in which it differs from the armoury.
        let mut expected = stored("v1/armoury");
        expected.extend(stored(name));
        assert_holds(&expected, &Catalogue::read(fixture(&format!("{name}.mettle.ron"))).unwrap());
    }
}

#[test]
fn the_stored_files_of_an_action_game_load_as_they_did_with_the_upgrade_step() {
    for name in ["v1-action/hunt-balance", "v1-action/sandbox"] {
        let mut files = FileSet::read([fixture(&format!("{name}.mettle.ron"))]);
        assert!(files.catalogue().unwrap().targets().count() > 3);
        for (path, value) in [
            ("rules.melee.items.armoury", "Ivan"),
            ("rules.melee.stamina.attack_scale", "15000"),
            ("moves.light.damage", "0.8"),
            ("moves.heavy.stamina", "1.6"),
        ] {
            files.set(path, value).unwrap();
        }
        assert_holds(&stored(name), &files.catalogue().unwrap());
    }
}

#[test]
fn the_stored_boss_fights_load_as_they_did() {
    for (name, targets) in [("v1-boss/boss", 4), ("v1-boss/sandbox", 16)] {
        let catalogue = Catalogue::read(fixture(&format!("{name}.mettle.ron"))).unwrap();
        assert_eq!(catalogue.targets().count(), targets);
        if std::env::var_os("METTLE_WRITE_LOADED").is_some() {
            let built_in = lines(&Catalogue::built_in());
            let own = lines(&catalogue).into_iter().filter(|it| built_in.get(&it.0) != Some(&it.1));
            let text = String::from_iter(own.map(|(path, value)| format!("{path} = {value}\n")));
            let mut file = fs::File::create_new(fixture(&format!("{name}.loaded.txt"))).unwrap();
            file.write_all(text.as_bytes()).unwrap();
        }
        assert_holds(&stored(name), &catalogue);
    }
}
