//! Editing rules, definitions and creatures.

use bevy::{asset::Assets, transform::components::Transform};
use bevy_mettle::{
    action::*,
    inspector::bevy_inspector_egui::egui::{Key, pos2, vec2},
    prelude::*,
    rules::{duel::RuleSet, files::Catalogue},
};

use super::{READOUTS, desk::Desk};
use crate::logs;

#[test]
fn an_edited_rule_is_marked_and_resets_to_the_games_value() {
    let mut desk =
        Desk::with(|app| _ = app.add_plugins(MettlePlugins::default().with_preset(Preset::Action)));
    desk.rules::<RealTimeRules>().guard_arc = 100.0;
    let own = desk.rules::<RealTimeRules>().clone();
    desk.click(&["Rules", "Action", "real time"]);
    assert_eq!(*desk.rules::<RealTimeRules>(), own, "the preset in force changes nothing");
    desk.set("guard arc", "90");
    desk.assert_shows("real time (1)");
    desk.click(&["Changed: 1"]);
    desk.set("guard arc", "1000");
    assert_eq!(desk.rules::<RealTimeRules>().guard_arc, 360.0, "its row stayed at 100");
    desk.click(&["⟲"]);
    assert_eq!(*desk.rules::<RealTimeRules>(), own);

    desk.click(&["Ivan"]);
    assert_eq!(*desk.rules::<RealTimeRules>(), RealTimeRules::default());
    desk.click(&["Undo"]);
    assert_eq!(
        (desk.rules::<RealTimeRules>().clone(), desk.rules::<MeleeRules>().clone()),
        (own, RuleSet::action().melee)
    );
    desk.click(&["Redo"]);
    assert_eq!(*desk.rules::<MeleeRules>(), MeleeRules::ivan());
}

#[test]
fn a_typed_value_counts_only_once_it_is_entered_and_is_a_number() {
    let mut desk = Desk::new();
    let [hero, _] = desk.pair(Fighter::default(), Fighter::default());
    for text in ["0,9", "9o"] {
        desk.set("strength", text);
        desk.assert_shows(&format!("“{text}” is no number"));
    }
    desk.open("strength");
    desk.type_in("77");
    desk.press(Key::Escape);
    assert_eq!(*desk.get::<Arms>(hero), Arms::default());
    desk.click(&["Arms", "Right now"]);
    desk.set("current", "0.5");
    assert!(desk.health(hero) == 0.5 && !desk.has::<Dead>(hero));
    desk.assert_shows("Unsaved edits: 0");
}

#[test]
fn a_short_drag_is_a_small_change_and_one_step() {
    let mut desk = Desk::new();
    desk.click(&["Definitions", "light"]);
    let damage = |desk: &mut Desk| desk.rules::<Definitions>().move_called("light").unwrap().damage;
    let (before, row) = (damage(&mut desk), desk.find("damage"));
    desk.drag(row.left_center() - vec2(20.0, 0.0), 10);
    assert!((1.001..1.1).contains(&(damage(&mut desk) / before)), "{}", damage(&mut desk));
    desk.click(&["Undo"]);
    assert_eq!(damage(&mut desk), before);
}

#[test]
fn a_tuned_built_in_fighter_changes_all_who_live_or_come_later_unless_the_switch_is_set() {
    let mut desk = Desk::new();
    let brute = || BuiltIn::fighter("brute");
    let [one, other] = desk.pair(brute(), brute());
    let own = desk.spawn((brute(), Arms::both(7, 7)));
    desk.set("strength", "33");
    let later = desk.spawn(brute());
    let strengths =
        |desk: &Desk| [one, other, later, own].map(|it| desk.get::<Arms>(it).left.strength);
    assert_eq!(strengths(&desk), [33, 33, 33, 7]);
    desk.click(&["Only this one"]);
    desk.set("strength", "44");
    assert_eq!(strengths(&desk), [44, 33, 33, 7]);
    desk.click(&["Undo", "Undo"]);
    assert_eq!(*desk.get::<Arms>(one), Catalogue::armoury().fighter("brute").unwrap().arms);
}

#[test]
fn unsaved_edits_outlast_the_load_of_a_saved_world_and_undo_still_works() {
    let mut desk = Desk::new();
    let brute = || BuiltIn::fighter("brute");
    let [first, _] = desk.pair(brute(), brute());
    let untuned = (desk.save(&[first], &[]), desk.get::<Arms>(first).left.strength);
    let load = |desk: &mut Desk, save: &str| {
        let mut map = bevy::ecs::entity::EntityHashMap::default();
        desk.load(save, &mut map);
        desk.frames(2);
        let strength = desk.get::<Arms>(map[&first]).left.strength;
        (strength, desk.rules::<RealTimeRules>().guard_arc)
    };
    desk.set("strength", "33");
    let tuned = desk.save(&[first], &[]);
    desk.click(&["Rules", "real time"]);
    desk.set("guard arc", "90");
    assert_eq!(load(&mut desk, &untuned.0), (33, 90.0));
    desk.click(&["Undo", "Undo"]);
    assert_eq!(load(&mut desk, &tuned), (untuned.1, RealTimeRules::default().guard_arc));
}

#[test]
fn namesakes_are_told_apart_and_picked_in_the_world_and_a_search_may_find_none() {
    let mut desk = Desk::new();
    let wolf =
        |x| (BuiltIn::fighter("wolf"), Transform::from_xyz(x, 0.0, 0.0), Moves::new(["heavy"]));
    let [far, middle] = desk.pair(wolf(-4.0), wolf(0.0));
    desk.assert_shows(&format!("wolf {far}"));
    desk.assert_shows("its own: heavy");
    desk.click(&["Pick"]);
    desk.click_at(pos2(640.0, 500.0));
    assert_eq!(desk.panel().subject, Some(middle));

    desk.click(&["Rules", "Find a rule"]);
    desk.type_in("real_time.guard_arc");
    desk.frames(3);
    desk.assert_shows("guard arc");
    desk.type_in("x");
    desk.frames(2);
    desk.assert_shows("No rule has that");
}

#[test]
fn a_tuned_move_comes_before_the_games_until_it_is_reset() {
    let mut desk = Desk::new();
    let own = Move::default().with(|it| it.damage = 2.0);
    desk.rules::<Definitions>().define_move("haymaker", own).unwrap();
    let untuned = desk.rules::<Definitions>().clone();
    let [hero, foe] = desk.pair(BuiltIn::fighter("swordsman"), BuiltIn::fighter("human"));
    let damage = |desk: &mut Desk| {
        desk.odds(Attack::new(hero, foe).with_move("haymaker")).unwrap().expected_damage
    };
    let before = damage(&mut desk);
    desk.click(&["Definitions", "haymaker"]);
    desk.set("damage", "6");
    assert!(damage(&mut desk) > 2.5 * before);
    assert_eq!(logs::about("haymaker"), [""; 0]);
    desk.click(&["⟲"]);
    assert_eq!(*desk.rules::<Definitions>(), untuned);
}

#[test]
fn a_tuned_definition_outlasts_a_reload_and_resets_to_the_new_file() {
    let file = |radius: f32| {
        let text = format!(r#"(version: 1, blasts: {{ "keg": (radius: {radius}) }})"#);
        MettleFile(Catalogue::parse("keg.mettle.ron", text.as_bytes()).unwrap())
    };
    let radius = |desk: &mut Desk| desk.rules::<Definitions>().blast("keg").unwrap().radius;
    let mut desk = Desk::new();
    let handle = desk.rules::<Assets<MettleFile>>().add(file(2.0));
    desk.click(&["Definitions", "Blasts", "keg"]);
    desk.set("radius", "9");
    desk.rules::<Assets<MettleFile>>().insert(&handle, file(4.0)).unwrap();
    desk.frames(3);
    assert_eq!(radius(&mut desk), 9.0);
    desk.click(&["Reset all"]);
    assert_eq!(radius(&mut desk), 4.0);
}

#[test]
fn an_edited_plan_reshapes_its_creatures_and_a_senseless_one_is_refused() {
    let mut desk = Desk::new();
    let spider = || (Fighter::default(), Body::of_plan("arachnid"));
    let [spider, _] = desk.pair(spider(), spider());
    desk.click(&["Definitions", "Bodies", "arachnid", "part: leg"]);
    desk.set("count", "6");
    assert_eq!(desk.sheet(spider).body.parts().count(), 8);
    desk.set("count", "32");
    desk.find("Refused: the part \"leg\": a plan has at most 32 parts.");
    assert!(desk.sheet(spider).body.parts().count() <= 8);
}

#[test]
fn a_creature_is_given_a_resistance_and_an_effect() {
    let mut desk = Desk::new();
    let [hero, _] = desk.pair(BuiltIn::fighter("human"), BuiltIn::fighter("human"));
    assert!(!desk.has::<Resistances>(hero));
    desk.click(&["Arms", "Resistances", "Add a type", "A new name"]);
    desk.enter("acid");
    desk.set("acid", "0.25");
    assert_eq!(*desk.get::<Resistances>(hero), Resistances::default().with("acid", 0.25));

    desk.click(&["Pause", "Resistances", "Right now", "Apply one", "venom"]);
    assert!(desk.get::<Effects>(hero).get("venom").is_some());
    desk.click(&["End"]);
    assert!(desk.get::<Effects>(hero).is_empty());
}

#[test]
fn every_readout_bears_whatever_is_typed() {
    let mut desk = Desk::new();
    let hero =
        (Fighter::default(), Wounds::default(), equipment![Slot::RIGHT_HAND => Item::default()]);
    let [hero, _] = desk.pair(hero, BuiltIn::fighter("knight"));
    desk.rules::<Definitions>().define_effect("odd", Effect::default()).unwrap();
    desk.write(ModifyEffects::add(hero, "odd"));
    desk.click(&["Definitions", "Effects", "odd", "add"]);
    for (text, added) in [("1e300", 1e6), ("NaN", 1e6), ("-1e300", -1e6), ("ten", -1e6)] {
        for field in ["strength", "max health", "speed"] {
            desk.set(field, text);
        }
        assert_eq!(desk.rules::<Definitions>().effect("odd").unwrap().add.speed, added);
        for readout in READOUTS {
            desk.panel().readout = readout;
            desk.frames(2);
            let texts = desk.texts();
            assert!(
                texts.iter().all(|it| !it.contains("NaN") || it.contains("is no number")),
                "{texts:?}"
            );
        }
    }
}

#[test]
fn a_move_shows_as_a_bar_and_its_lists_are_typed_as_in_a_file() {
    let mut desk = Desk::new();
    let [hero, _] = desk.pair(Fighter::default(), Fighter::default());
    desk.assert_shows("no move");
    desk.write(Swing::new(hero).with_move("roll"));
    desk.wait_for("active 0.35 s");

    desk.click(&["Definitions", "quen"]);
    let retype = |desk: &mut Desk, text| {
        desk.click(&["[Quen(capacity: 20)]"]);
        desk.press(Key::End);
        (0..20).for_each(|_| desk.press(Key::Backspace));
        desk.enter(text);
    };
    retype(&mut desk, "[Quen(35, 8), Strik]");
    desk.assert_shows("did you mean `Strike`");
    retype(&mut desk, "[Quen(35, 8)]");
    let cast = desk.rules::<Definitions>().move_called("quen").unwrap().does[0];
    assert_eq!(cast.to_string(), "Quen(capacity: 35, seconds: 8)");
}
