//! Editing rules, definitions and creatures.

use bevy::asset::Assets;
use bevy_mettle::{
    action::*,
    prelude::*,
    rules::{duel::RuleSet, files::Catalogue},
};

use super::{READOUTS, desk::Desk};
use crate::logs;

#[test]
fn a_rule_that_differs_from_the_preset_is_marked_and_can_be_reset() {
    let mut desk = Desk::with(|app| {
        app.add_plugins(MettlePlugins::default().with_preset(Preset::Action));
    });
    desk.click(&["Rules"]);
    desk.assert_shows("Changed from Action: 0");
    desk.click(&["real time"]);
    desk.set("guard arc", "90");
    assert_eq!(desk.rules::<RealTimeRules>().guard_arc, 90.0);
    desk.assert_shows("Changed from Action: 1");
    desk.assert_shows("real time (1)");
    desk.click(&["⟲"]);
    assert_eq!(*desk.rules::<RealTimeRules>(), RuleSet::action().real_time);
    assert!(!desk.shows("⟲"));

    desk.click(&["Ivan"]);
    desk.assert_shows("Changed from Ivan: 0");
    assert_eq!(*desk.rules::<RealTimeRules>(), RealTimeRules::default());
    desk.click(&["Reset"]);
    desk.assert_shows("Changed from Action: 0");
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

    desk.click(&["Resistances", "Effects", "Apply one", "venom"]);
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
            assert!(!desk.shows("NaN"), "{:?}", desk.texts());
        }
    }
}
