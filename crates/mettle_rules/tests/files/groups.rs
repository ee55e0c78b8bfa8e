//! Fights between groups.

use mettle_rules::{
    duel::{Duel, Ending, GroupEvent, GroupFight, Side},
    files::Catalogue,
};

use crate::{mistakes::refused, parse};

fn file() -> Catalogue {
    let fighters = r#"rules: (preset: Action), fighters: {
        "glass": (arms: (both: (strength: 200)), health: (max: 1), guard: (dodge: Never)),
        "post": (arms: (both: (state: Unusable)), health: (max: 5), guard: (dodge: Never)),
        "fencer": (like: "knight", poise: (max: 8), moves: ["light", "heavy"]),
    }"#;
    parse(fighters).unwrap()
}

fn group(file: &Catalogue, a: &[&str], b: &[&str]) -> GroupFight {
    let [a, b] = [a, b].map(|names| names.iter().map(|name| file.fighter(name).unwrap()));
    GroupFight::new(file.rules(), a, b).unwrap()
}

#[test]
fn a_duel_is_a_fight_of_one_against_one() {
    let file = file();
    for [a, b] in [["knight", "knight"], ["fencer", "brute"], ["green snake", "swordsman"]] {
        let duel = Duel::new(file.rules(), file.fighter(a).unwrap(), file.fighter(b).unwrap());
        let group = group(&file, &[a], &[b]);
        for seed in 0..50 {
            assert_eq!(group.fight(seed), duel.fight(seed));
        }
    }
}

#[test]
fn the_strikes_of_one_instant_all_land() {
    let result = group(&file(), &["glass"], &["glass"]).fight(0);
    assert_eq!(
        (result.winner, result.ending, result.standing),
        (None, Ending::BothDown, vec![false; 2])
    );
}

#[test]
fn each_starts_on_its_opposite_and_goes_on_to_the_next_who_stands() {
    let (mut instants, mut fallen) = (Vec::new(), Vec::new());
    let result = group(&file(), &["glass"; 2], &["post"; 5]).fight_with(0, |event| match event {
        GroupEvent::Attacks { attacks, .. } => {
            instants.push(Vec::from_iter(attacks.iter().map(|it| it.target)))
        }
        GroupEvent::Down { fighter, .. } => fallen.push(fighter),
        _ => {}
    });
    assert_eq!(instants, [[2, 3], [4, 4], [5, 5], [6, 6]]);
    assert_eq!((result.winner, fallen), (Some(Side::A), vec![2, 3, 4, 5, 6]));
}

#[test]
fn neither_side_is_favoured_and_numbers_tell() {
    let file = file();
    let wins = |a: &[&str], b: &[&str]| {
        let fight = group(&file, a, b);
        let winners = Vec::from_iter((0..3000).map(|seed| fight.fight(seed).winner));
        [Side::A, Side::B].map(|side| winners.iter().filter(|&&it| it == Some(side)).count())
    };
    let [a, b] = wins(&["swordsman"; 3], &["swordsman"; 3]);
    // 4.5 standard errors.
    assert!(a.abs_diff(b) < 246 && a + b > 2500, "{a} to {b}");
    assert!(wins(&["swordsman"], &["swordsman"; 2])[1] > 2700);
}

#[test]
fn a_side_cannot_be_empty_and_the_turn_limit_makes_a_draw() {
    let file = file();
    assert!(GroupFight::new(file.rules(), [], file.fighter("post")).is_none());
    let result = group(&file, &["post"; 2], &["post"]).with_turn_limit(7).fight(0);
    assert_eq!((result.ending, result.action_points), (Ending::TurnLimit, 7000));
}

#[test]
fn a_target_names_its_sides_and_its_ranges() {
    let file = parse(
        r#"targets: {
            "a": (a: "knight", b: ["wolf:2", "brute"], win_rate: (min: 60, max: 80), seconds: (max: 9)),
            "b": (like: "a", seconds: None, hits_to_kill: (min: 3)),
        }"#,
    )
    .unwrap();
    let (_, target) = file.targets().last().unwrap();
    assert_eq!(target.b, ["wolf", "wolf", "brute"]);
    let ranges = [&target.win_rate, &target.seconds, &target.hits_to_kill];
    assert_eq!(ranges, [&Some(60.0..=80.0), &None, &Some(3.0..=f64::INFINITY)]);

    let target = |fields: &str| format!(r#"targets: {{ "t": {fields} }}"#);
    refused(&target(r#"(a: ^"wolff:2")"#), r#"did you mean "wolf""#);
    refused(&target(r#"(a: ["wolf:60", ^"wolf:60"])"#), "1 to 100 fighters");
    refused(&target("(win_rate: ^70)"), "a range, such as");
    refused(&target("(win_rate: (max: ^101))"), "from 0 to 100 %");
    refused(&target("(seconds: ^(min: 9, max: 1))"), "`min` is above `max`");
    refused(&target(r#"^(a: "wolf", b: "wolf")"#), "needs `win_rate`");
    refused(&target("^(seconds: (min: 1))"), "both `a` and `b`");
}
