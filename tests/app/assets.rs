//! Files as Bevy assets, edited on disk while the game runs.

use std::{fs, path::PathBuf, time::Duration};

use bevy::{asset::AssetPlugin, prelude::*};
use bevy_mettle::prelude::*;

use crate::{logs, sim::*};

fn text(healing: &str, damage: u32, strength: u32, max_health: u32) -> String {
    format!(
        r#"(
    version: 1,
    rules: (pain: (healing: {healing})),
    items: {{ "épée": (like: "iron long sword", weapon: (damage: {damage})) }},
    fighters: {{ "duellist": (arms: (both: (strength: {strength})), health: (max: {max_health}), pain: (), equipment: (right_hand: "épée")) }},
)"#
    )
}

struct Game {
    sim: Sim,
    path: PathBuf,
    file: Handle<MettleFile>,
    _folder: tempfile::TempDir,
}

impl Game {
    fn new(name: &'static str, bytes: &[u8]) -> Self {
        Self::in_folder(tempfile::tempdir().unwrap(), name, bytes)
    }

    fn in_folder(folder: tempfile::TempDir, name: &'static str, bytes: &[u8]) -> Self {
        let path = folder.path().join(name);
        fs::write(&path, bytes).unwrap();
        let assets = AssetPlugin {
            file_path: folder.path().display().to_string(),
            watch_for_changes_override: Some(true),
            ..default()
        };
        let mut sim = Sim::with((assets, MettlePlugins::default(), MettleAssetsPlugin));
        sim.register_type::<Bounty>();
        let file = sim.rules::<AssetServer>().load(name);
        sim.insert_resource(RulesFrom(file.clone()));
        Self { sim, path, file, _folder: folder }
    }

    #[track_caller]
    fn wait_until(&mut self, done: impl Fn(&Sim) -> bool) {
        let arrived = (0..6000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            self.sim.update();
            done(&self.sim)
        });
        assert!(arrived);
    }

    #[track_caller]
    fn wait_for_healing(&mut self, healing: f32) {
        self.wait_until(|sim| sim.world().resource::<PainRules>().healing == healing);
        self.sim.frames(2);
    }
}

#[test]
fn a_saved_edit_takes_effect_and_a_mistake_keeps_the_last_good_values() {
    let mut game = Game::new("edited.mettle.ron", text("3", 6, 12, 50).as_bytes());
    let hero = game.sim.spawn(FighterFrom::new(game.file.clone(), "duellist"));
    let spare = game.sim.spawn(ItemFrom::new(game.file.clone(), "épée"));
    game.wait_for_healing(3.0);
    let weapon = game.sim.item(hero, Slot::RIGHT_HAND).unwrap();
    let state = |sim: &Sim| {
        (
            [weapon, spare].map(|item| sim.get::<Weapon>(item).damage),
            sim.sheet(hero).arm(Limb::RIGHT_ARM).strength,
            sim.health(hero),
            sim.pain(hero),
        )
    };
    game.sim.ask(Harm::new(hero, 25.0));
    assert_eq!(state(&game.sim), ([Some(6.0); 2], 12, 25.0, 75.0));
    assert_eq!(game.sim.get::<Name>(weapon).as_str(), "épée");

    fs::write(&game.path, text("4", 9, 20, 80)).unwrap();
    game.wait_for_healing(4.0);
    assert_eq!(state(&game.sim), ([Some(9.0); 2], 20, 40.0, 75.0));

    fs::write(&game.path, text("-1", 1, 1, 1)).unwrap();
    game.wait_until(|_| {
        logs::about("edited.mettle.ron:3:").iter().any(|error| error.contains("healing"))
    });
    game.sim.frames(5);
    assert_eq!(
        (state(&game.sim), game.sim.rules::<PainRules>().healing),
        (([Some(9.0); 2], 20, 40.0, 75.0), 4.0)
    );

    fs::write(
        &game.path,
        text("5", 9, 20, 80).replace("right_hand: \"épée\"", "right_hand: \"iron mace\""),
    )
    .unwrap();
    game.wait_for_healing(5.0);
    assert_eq!(
        game.sim.get::<Name>(game.sim.item(hero, Slot::RIGHT_HAND).unwrap()).as_str(),
        "iron mace"
    );
    assert!(game.sim.world().get_entity(weapon).is_err());
}

#[test]
fn a_file_from_windows_loads_and_an_unknown_name_lists_the_known() {
    let windows = format!("\u{feff}{}", text("3", 6, 12, 50).replace('\n', "\r\n"));
    let mut game = Game::new(
        "windows.mettle.ron",
        &windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    game.wait_for_healing(3.0);
    game.sim.frames(2);
    let [spare, _] = ["épée", "epee of nobody"]
        .map(|name| game.sim.spawn(ItemFrom::new(game.file.clone(), name)));
    game.sim.frames(3);
    assert!(game.sim.has::<Weapon>(spare));
    assert!(
        matches!(&logs::about("epee of nobody")[..], [error] if error.contains("épée")),
        "{:?}",
        logs::about("epee of nobody")
    );
}

#[test]
fn a_fighter_made_anew_keeps_nothing_of_the_last_one() {
    let mut game = Game::new(
        "anew.mettle.ron",
        br#"(version: 1, rules: (pain: (healing: 3)), fighters: { "golem": () })"#,
    );
    let fighter = game.sim.spawn(FighterFrom::new(game.file.clone(), "knight"));
    game.wait_for_healing(3.0);
    game.sim.ask(Harm::pain(fighter, 120.0));
    game.sim.edit::<Stamina>(fighter).spend(u32::MAX);
    assert!(game.sim.is_out(fighter));

    game.sim.insert(fighter, FighterFrom::new(game.file.clone(), "golem"));
    game.sim.frames(2);
    assert!(!game.sim.has::<Pain>(fighter) && game.sim.item(fighter, Slot::RIGHT_HAND).is_none());
    assert_eq!(game.sim.get::<Stamina>(fighter).fraction(), 1.0);
}

#[test]
fn a_loaded_fighter_follows_its_file_and_leaves_no_orphan_when_made_anew() {
    let mut game = Game::new("saved.mettle.ron", text("3", 6, 12, 50).as_bytes());
    let saved = game.sim.spawn(FighterFrom::new(game.file.clone(), "duellist"));
    game.wait_for_healing(3.0);
    game.sim.ask(Harm::new(saved, 25.0));
    let everything = game.sim.all::<Or<(With<Fighter>, With<Item>)>>();
    let save = game.sim.save(&everything, &[]);
    game.sim.despawn(saved);
    game.sim.load(&save, &mut default());
    game.sim.frames(2);
    let hero = game.sim.all::<With<Fighter>>()[0];

    fs::write(&game.path, text("4", 9, 20, 80)).unwrap();
    game.wait_for_healing(4.0);
    let weapon = game.sim.item(hero, Slot::RIGHT_HAND).unwrap();
    assert_eq!((game.sim.health(hero), game.sim.get::<Weapon>(weapon).damage), (40.0, Some(9.0)));

    game.sim.insert(hero, FighterFrom::new(game.file.clone(), "duellist"));
    game.sim.frames(2);
    assert_eq!((game.sim.health(hero), game.sim.all::<With<Item>>().len()), (80.0, 1));
}

#[derive(Component, Reflect, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[type_path = "game"]
struct Bounty {
    coins: u32,
    note: Option<String>,
}

#[test]
fn a_games_own_components_come_from_the_file_and_an_unknown_one_has_its_place() {
    let text = |healing: u32, components: &str| {
        format!(
            "(version: 1, rules: (pain: (healing: {healing})),
            items: {{ \"idol\": (components: {{ \"Bounty\": (note: \"cursed\") }}) }},
            fighters: {{ \"thief\": (faction: 3, equipment: (left_hand: \"idol\"), components: {{\n{components} }}) }})"
        )
    };
    let mut game =
        Game::new("bounty.mettle.ron", text(3, r#""game::Bounty": (coins: 200)"#).as_bytes());
    let thief = game.sim.spawn(FighterFrom::new(game.file.clone(), "thief"));
    game.wait_for_healing(3.0);
    let idol = game.sim.item(thief, Slot::LEFT_HAND).unwrap();
    assert_eq!(
        (game.sim.get::<Bounty>(thief).coins, *game.sim.get::<Faction>(thief)),
        (200, Faction(3))
    );
    assert_eq!(game.sim.get::<Bounty>(idol).note.as_deref(), Some("cursed"));

    fs::write(&game.path, text(4, r#""game::Bounty": (coins: 50)"#)).unwrap();
    game.wait_for_healing(4.0);
    assert_eq!(game.sim.get::<Bounty>(thief).coins, 50);
    fs::write(&game.path, text(5, r#""game::Bunty": ()"#)).unwrap();
    game.wait_until(|_| !logs::about("game::Bunty").is_empty());
    assert!(logs::about("game::Bunty")[0].contains("bounty.mettle.ron:4:1"));
    fs::write(&game.path, text(6, "")).unwrap();
    game.wait_for_healing(6.0);
    assert!(!game.sim.has::<Bounty>(thief));
}

#[test]
fn each_included_part_is_hot_reloaded_and_its_slips_are_logged() {
    let folder = tempfile::tempdir().unwrap();
    let part = folder.path().join("parts/arms.mettle.ron");
    let items = |weight| {
        format!(
            r#"(version: 1, items: {{ "feather sword": (weight: {weight}, main_weight: 2, weapon: ()) }})"#
        )
    };
    fs::create_dir(part.parent().unwrap()).unwrap();
    fs::write(&part, items(900)).unwrap();
    let whole = r#"(version: 1, include: ["parts/arms.mettle.ron"], rules: (pain: (healing: 3)))"#;
    let mut game = Game::in_folder(folder, "whole.mettle.ron", whole.as_bytes());
    let sword = game.sim.spawn(ItemFrom::new(game.file.clone(), "feather sword"));
    game.wait_for_healing(3.0);
    assert!(game.sim.get::<Item>(sword).weight == 900 && logs::about("feather sword").is_empty());

    fs::write(&part, items(2)).unwrap();
    game.wait_until(|sim| sim.get::<Item>(sword).weight == 2);
    assert!(logs::about("feather sword")[0].contains("arms.mettle.ron:1:"));
}

#[test]
fn a_file_loads_once_its_broken_or_missing_part_is_mended() {
    for is_missing in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let part = folder.path().join("part.mettle.ron");
        if !is_missing {
            fs::write(&part, "(version: 1, rules: (pian: ()))").unwrap();
        }
        let whole = br#"(version: 1, include: ["part.mettle.ron"])"#;
        let mut game = Game::in_folder(folder, "waiting.mettle.ron", whole);
        let file = game.file.id();
        game.wait_until(|sim| sim.world().resource::<AssetServer>().load_state(file).is_failed());
        for _ in 0..50 {
            std::thread::sleep(Duration::from_millis(10));
            game.sim.update();
        }
        fs::write(&part, "(version: 1, rules: (pain: (healing: 3)))").unwrap();
        game.wait_for_healing(3.0);
    }
}

#[test]
fn an_include_may_not_leave_the_asset_folder() {
    let outer = tempfile::tempdir().unwrap();
    fs::write(outer.path().join("outside.mettle.ron"), "(version: 1)").unwrap();
    let whole = br#"(version: 1, include: ["../outside.mettle.ron"])"#;
    let mut game = Game::in_folder(tempfile::tempdir_in(&outer).unwrap(), "nosy.mettle.ron", whole);
    let file = game.file.id();
    let state = |sim: &Sim| sim.world().resource::<AssetServer>().load_state(file);
    game.wait_until(|sim| state(sim).is_failed() || state(sim).is_loaded());
    assert!(format!("{:?}", state(&game.sim)).contains("outside the asset folder"));
}

#[test]
fn a_patch_applies_to_an_older_save() {
    let text = |max: u32, radius: u32| {
        format!(
            r#"(version: 1, rules: (pain: (healing: 3)), blasts: {{ "bomb": (radius: {radius}) }},
            fighters: {{ "boss": (health: (max: {max}), components: {{ "game::Bounty": (coins: 7) }}) }})"#
        )
    };
    let mut old = Game::new("a.mettle.ron", text(200, 4).as_bytes());
    let boss = old.sim.spawn(FighterFrom::new(old.file.clone(), "boss"));
    old.wait_for_healing(3.0);
    old.sim.edit::<Bounty>(boss).coins = 1;
    let save = old.sim.save(&[boss], &[std::any::TypeId::of::<Bounty>()]);
    for (name, max) in [("a.mettle.ron", 100.0), ("renamed.mettle.ron", 200.0)] {
        let (mut new, mut map) = (Game::new(name, text(100, 9).as_bytes()), default());
        new.wait_for_healing(3.0);
        new.sim.load(&save, &mut map);
        new.sim.frames(4);
        assert_eq!(new.sim.get::<Health>(map[&boss]).max(), max);
        assert_eq!(new.sim.get::<Bounty>(map[&boss]).coins, 1);
        assert_eq!(
            new.sim.rules::<bevy_mettle::action::Definitions>().blast("bomb").unwrap().radius,
            9.0
        );
    }
}
