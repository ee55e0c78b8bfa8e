//! Edits to what comes from a game's own files on disk.

use std::{fs, path::PathBuf, time::Duration};

use bevy::prelude::*;
use bevy_mettle::{
    action::*,
    prelude::*,
    rules::{
        duel::{Duel, Side},
        files::Catalogue,
    },
};

use super::desk::Desk;

const GAME: &str = "\u{feff}(\r\n\tversion: 1,\r\n\tinclude: [\"arms.mettle.ron\"],\r\n\
    \trules: (preset: Action, real_time: (simulated_tick_rate: 60)),\r\n\
    \tmoves: { \"jab\": (then: \"hook\"), \"hook\": () },\r\n\
    \tfighters: {\r\n\t\t// The hero.\r\n\
    \t\t\"hero\": (arms: (right: (strength: 12 /* was 9 */), left: (strength: 12)), equipment: (right_hand: \"blade\")),\r\n\
    \t},\r\n)\r\n";
const ARMS: &str = r#"(version: 1, items: { "blade": (like: "iron long sword", weapon: (damage: 5.5)) }) // Ours."#;

#[derive(Deref, DerefMut)]
struct Studio {
    #[deref]
    desk: Desk,
    folder: tempfile::TempDir,
    file: Handle<MettleFile>,
    hero: Entity,
}

impl Studio {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("game.mettle.ron"), GAME).unwrap();
        fs::write(folder.path().join("arms.mettle.ron"), ARMS).unwrap();
        let file_path = folder.path().display().to_string();
        let assets =
            AssetPlugin { file_path, watch_for_changes_override: Some(false), ..default() };
        let mut desk =
            Desk::with_assets(assets, |app| _ = app.add_plugins(MettlePlugins::default()));
        let file = desk.rules::<AssetServer>().load("game.mettle.ron");
        desk.insert_resource(RulesFrom(file.clone()));
        desk.panel().file = folder.path().join("tuned.mettle.ron");
        let mut studio = Self { desk, folder, file: file.clone(), hero: Entity::PLACEHOLDER };
        studio.wait_until(|it| it.rules::<Definitions>().move_called("jab").is_some());
        studio.hero = studio.pair(FighterFrom::new(file, "hero"), BuiltIn::fighter("swordsman"))[0];
        studio
    }

    #[track_caller]
    fn wait_until(&mut self, done: impl Fn(&mut Self) -> bool) {
        assert!((0..3000).any(|_| {
            std::thread::sleep(Duration::from_millis(5));
            self.update();
            done(self)
        }));
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(format!("{name}.mettle.ron"))
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The strength of a fighter's left arm, and the damage of its weapon.
    fn tuned(&self, fighter: Entity) -> (u32, Option<f64>) {
        let blade = self.item(fighter, Slot::RIGHT_HAND).unwrap();
        (self.get::<Arms>(fighter).left.strength, self.get::<Weapon>(blade).damage)
    }

    fn tune(&mut self) {
        self.set("strength", "15");
        self.click(&["Arms", "right hand: blade"]);
        self.set("damage", "7.25");
    }
}

#[test]
fn a_tuned_fighter_and_its_sword_outlast_it_and_land_in_their_own_files() {
    let mut studio = Studio::new();
    studio.tune();
    let (hero, file) = (studio.hero, studio.file.clone());
    studio.despawn(hero);
    let [next, _] = studio.pair(FighterFrom::new(file, "hero"), BuiltIn::fighter("swordsman"));
    assert_eq!(studio.tuned(next), (15, Some(7.25)));
    studio.click(&["Edits"]);
    studio.assert_shows("items.blade.weapon.damage: 5.5 ➡ 7.25");

    studio.click(&["Save"]);
    assert_eq!(studio.text("game"), GAME.replace("left: (strength: 12)", "left: (strength: 15)"));
    assert_eq!(studio.text("arms"), ARMS.replace("5.5", "7.25"));
    assert!(!studio.path("tuned").exists());

    let saved = Catalogue::read(studio.path("game")).unwrap();
    let duel = Duel::new(
        saved.rules(),
        saved.fighter("hero").unwrap(),
        saved.fighter("swordsman").unwrap(),
    );
    let wins = (0..1000).filter(|&seed| duel.fight(seed).winner == Some(Side::A)).count();
    studio.wait_for(&format!("Wins {:.0}% of 1000 duels", wins as f64 / 10.0));

    studio.click(&["Undo", "Undo", "Save"]);
    assert_eq!([studio.text("game"), studio.text("arms")], [GAME, ARMS]);
}

#[test]
fn an_inherited_value_is_inherited_again_after_save_undo_and_save() {
    let mut studio = Studio::new();
    studio.set("dexterity", "17");
    studio.click(&["Save"]);
    assert!(studio.text("game").contains("dexterity: 17"));
    studio.click(&["Undo", "Save"]);
    assert!(!studio.text("game").contains("dexterity"), "{}", studio.text("game"));
    assert_eq!(studio.get::<Arms>(studio.hero).left.dexterity, 10);
}

#[test]
fn a_dropped_item_follows_its_file_once_its_first_owner_is_gone_or_made_anew() {
    for is_despawned in [true, false] {
        let mut studio = Studio::new();
        let (hero, file) = (studio.hero, studio.file.clone());
        let blade = studio.item(hero, Slot::RIGHT_HAND).unwrap();
        studio.remove::<EquippedBy>(blade);
        match is_despawned {
            true => studio.despawn(hero),
            false => studio.insert(hero, FighterFrom::new(file, "hero")),
        }
        studio.frames(2);
        fs::write(studio.path("arms"), ARMS.replace("5.5", "8")).unwrap();
        studio.rules::<AssetServer>().reload("game.mettle.ron");
        studio.wait_until(|it| it.get::<Weapon>(blade).damage == Some(8.0));
    }
}

#[test]
fn save_never_writes_over_a_change_on_disk_and_then_keeps_both() {
    let mut studio = Studio::new();
    studio.tune();
    let meanwhile = ARMS.replace("5.5", "5.5, speed: 2");
    fs::write(studio.path("arms"), &meanwhile).unwrap();
    studio.click(&["Save"]);
    assert_eq!([studio.text("game"), studio.text("arms")], [GAME, &meanwhile]);
    studio.assert_shows("Nothing was saved");

    let blade = studio.item(studio.hero, Slot::RIGHT_HAND).unwrap();
    studio.wait_until(|it| it.get::<Weapon>(blade).speed == 2.0);
    studio.click(&["Save"]);
    assert_eq!(studio.text("arms"), meanwhile.replace("5.5", "7.25"));
}

#[test]
fn load_takes_fighters_and_items_keeps_what_it_does_not_state_and_can_be_undone() {
    let mut studio = Studio::new();
    studio.click(&["Definitions", "Find one, or name a new one"]);
    studio.type_in("uppercut");
    studio.click(&["Add"]);
    let other = r#"(version: 1, rules: (preset: Ivan), items: { "blade": (weapon: (damage: 9)) },
        fighters: { "hero": (arms: (both: (strength: 20)), equipment: (right_hand: "blade")) })"#;
    fs::write(studio.path("tuned"), other).unwrap();
    let (hero, rules) = (studio.hero, studio.rules::<MeleeRules>().clone());
    studio.click(&["Load"]);
    assert_eq!(
        (studio.tuned(hero), studio.rules::<MeleeRules>().clone()),
        ((20, Some(9.0)), MeleeRules::ivan())
    );
    assert!(studio.rules::<Definitions>().move_called("uppercut").is_some());
    studio.click(&["Undo"]);
    assert_eq!(
        (studio.tuned(hero), studio.rules::<MeleeRules>().clone()),
        ((12, Some(5.5)), rules)
    );
}

#[test]
fn a_move_that_another_names_cannot_be_deleted() {
    let mut studio = Studio::new();
    studio.click(&["Definitions", "hook", "Delete"]);
    let refusal =
        studio.texts().into_iter().find(|text| text.starts_with("Refused")).unwrap().to_owned();
    assert!(refusal.contains("jab") && refusal.contains("hook"), "{refusal}");
    assert!(studio.rules::<Definitions>().move_called("hook").is_some());
}

#[test]
fn a_built_in_fighter_is_saved_into_the_panels_own_file() {
    let mut studio = Studio::new();
    studio.click(&["Swap"]);
    studio.set("strength", "21");
    studio.click(&["Save"]);
    assert_eq!(
        Catalogue::read(studio.path("tuned"))
            .unwrap()
            .fighter("swordsman")
            .unwrap()
            .arms
            .left
            .strength,
        21
    );
    assert!(studio.text("game") == GAME && !studio.text("tuned").contains("jab"));
}

#[test]
fn a_half_typed_value_goes_to_its_own_fighter_or_to_none() {
    for (button, expected) in [(Some("Swap"), 77), (Some("Rules"), 77), (None, 12)] {
        let mut studio = Studio::new();
        let (hero, foe) = (studio.hero, studio.panel().opponent.unwrap());
        let before = studio.tuned(foe);
        studio.open("strength");
        studio.type_in("77");
        match button {
            Some(button) => studio.click(&[button]),
            None => studio.panel().subject = Some(foe),
        }
        studio.frames(3);
        studio.enter("");
        assert_eq!((studio.tuned(hero).0, studio.tuned(foe)), (expected, before), "{button:?}");
    }
}

#[test]
fn an_edit_starts_from_what_a_reload_has_brought() {
    let mut studio = Studio::new();
    studio.set("strength", "15");
    let changed = GAME.replace("left: (strength: 12)", "left: (strength: 20)");
    fs::write(studio.path("game"), changed).unwrap();
    studio.rules::<AssetServer>().reload("game.mettle.ron");
    studio.click(&["Edits"]);
    studio.wait_until(|it| it.shows("20 ➡ 15"));
    studio.click(&["Undo"]);
    assert!(studio.tuned(studio.hero).0 == 20 && studio.shows("Unsaved edits: 0"));
}
