//! What the panel tells of a fight, in its lower half and in the world.

use bevy::prelude::*;
use bevy_mettle::{
    action::*,
    prelude::*,
    rules::{
        duel::{Duel, RuleSet, Side},
        files::Catalogue,
        odds::Sufferer,
    },
};
use bevy_rapier3d::prelude::*;

use super::desk::{Desk, SCREEN};

/// As the desk's game runs.
fn at_60_hertz() -> RuleSet {
    RuleSet::default().with(|rules| rules.real_time.simulated_tick_rate = 60.0)
}

#[test]
fn the_hits_to_kill_and_the_duels_are_those_of_the_rules() {
    let mut desk = Desk::new();
    let names = ["swordsman", "swordsman"];
    let [hero, foe] = desk.pair(BuiltIn::fighter(names[0]), BuiltIn::fighter(names[1]));
    let odds = desk.odds(Attack::new(hero, foe)).unwrap();
    let target = Sufferer::new(Some(desk.get(foe)), None, None);
    let hits = odds.hits_to_kill(&QuenRules::default(), &target).unwrap();
    desk.assert_shows(&format!("Hits to kill: {hits:.1}."));

    let [mut a, b] = names.map(|name| Catalogue::armoury().fighter(name).unwrap().clone());
    let mut seen = Vec::new();
    for strength in [10, 20] {
        a.arms.right.strength = strength;
        desk.edit::<Arms>(hero).right.strength = strength;
        let duel = Duel::new(&at_60_hertz(), &a, &b);
        let wins = (0..1000).filter(|&seed| duel.fight(seed).winner == Some(Side::A)).count();
        let expected = format!("Wins {:.0}% of 1000 duels", wins as f64 / 10.0);
        desk.wait_for(&expected);
        seen.push(expected);
    }
    assert_ne!(seen[0], seen[1]);
}

#[test]
fn the_chance_of_winning_heeds_the_moves_of_both_sides_and_the_games_ticks() {
    let mut desk = Desk::new();
    let swordsman = |moves| (BuiltIn::fighter("swordsman"), Moves::new([moves]));
    desk.pair(swordsman("light"), swordsman("heavy"));
    let shown = |moves: [&[&str]; 2]| {
        let [a, b] = moves.map(|moves| {
            let mut spec = Catalogue::armoury().fighter("swordsman").unwrap().clone();
            spec.moves = Moves::new(moves.iter().copied());
            spec
        });
        let duel = Duel::new(&at_60_hertz(), &a, &b);
        let wins = (0..1000).filter(|&seed| duel.fight(seed).winner == Some(Side::A)).count();
        format!("Wins {:.0}% of 1000 duels", wins as f64 / 10.0)
    };
    let expected = shown([&["light"], &["heavy"]]);
    assert!(expected != shown([&["light"], &[]]) && expected != shown([&[], &["heavy"]]));
    desk.wait_for(&expected);
}

#[test]
fn a_running_effect_does_not_keep_the_duels_from_finishing() {
    let mut desk = Desk::new();
    desk.rules::<Definitions>().define_effect("glow", Effect::lasting(3600.0)).unwrap();
    let [hero, _] = desk.pair(BuiltIn::fighter("brute"), BuiltIn::fighter("knight"));
    desk.ask(ModifyEffects::add(hero, "glow"));
    desk.frames(2);
    desk.wait_for("of 1000 duels");
}

#[test]
fn both_axes_have_numbers_at_any_strength() {
    let mut desk = Desk::new();
    let [hero, _] = desk.pair(BuiltIn::fighter("swordsman"), BuiltIn::fighter("human"));
    for strength in [10, 30, 100, 300, 1000] {
        desk.edit::<Arms>(hero).right.strength = strength;
        desk.frames(4);
        let (left, bottom) = (desk.find("chance, %"), desk.find("damage of a hit"));
        let top = desk.find("dodged").bottom();
        let is_mark = |text: &str| text.parse().is_ok_and(|value: f64| value > 0.0);
        let marks =
            desk.painted().texts.iter().filter(|(text, at)| is_mark(text) && at.top() > top);
        let (y, x): (Vec<_>, Vec<_>) = marks.partition(|(_, at)| {
            at.left() < left.right() + 40.0 && at.bottom() < bottom.top() - 16.0
        });
        assert!(x.len() >= 2 && y.len() >= 2, "at {strength}: {x:?} and {y:?}");
    }
}

#[test]
fn wounds_and_effects_are_shown_and_logged() {
    let mut desk = Desk::new();
    let hero = (Name::new("Hero"), Fighter::default(), Health::new(100.0), Wounds::default());
    let [hero, _] = desk.pair(hero, Fighter::default());
    desk.write(Harm::new(hero, 22.0).on(BodyPart::LEFT_ARM));
    desk.ask(ModifyEffects::add(hero, "venom"));
    desk.click(&["Wounds"]);
    let state = desk.get::<Wounds>(hero).state(BodyPart::LEFT_ARM);
    assert_ne!(state, LimbState::Usable);
    for text in ["left arm", &format!("{state:?}").to_lowercase(), "venom", " s left"] {
        desk.assert_shows(text);
    }
    desk.click(&["Log"]);
    desk.assert_shows(&format!("Hero's left arm is {state:?}."));
    desk.assert_shows("Hero has venom ×1.");
}

#[test]
fn reach_and_hitboxes_are_drawn_where_they_are() {
    let mut desk = Desk::with(|app| {
        let physics = RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule();
        app.add_plugins((MettlePlugins::default(), physics));
    });
    let body = (Transform::default(), Collider::ball(0.4), Hitbox::new(BodyPart::GROIN));
    let [hero, _] = desk.pair((BuiltIn::fighter("swordsman"), body), Fighter::default());
    let arm = desk.sheet(hero).arm(Limb::RIGHT_ARM);
    let reach = RealTimeRules::default().reach(desk.get(hero), arm);
    let points_a_metre =
        SCREEN.y as f32 / 2.0 / (10.0 * (PerspectiveProjection::default().fov / 2.0).tan());
    let has_a_ring = |desk: &Desk, metres: f32| {
        let radius = |x, y| vec2(x, y).distance(SCREEN.as_vec2() / 2.0) / points_a_metre;
        let mut lines = desk.painted().lines.iter();
        lines.any(|line| {
            line.len() > 20 && line.iter().all(|at| (radius(at.x, at.y) - metres).abs() < 0.01)
        })
    };
    assert!(!has_a_ring(&desk, reach) && !has_a_ring(&desk, 0.4));
    desk.click(&["reach", "hitboxes"]);
    assert!(has_a_ring(&desk, reach) && has_a_ring(&desk, 0.4));
    desk.assert_shows("groin");
    desk.click(&["plain attack", "thrust"]);
    assert!(has_a_ring(&desk, 1.25 * reach) && !has_a_ring(&desk, reach));
}
