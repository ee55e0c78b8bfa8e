//! Simulated fights between those who have tactics.

use mettle_rules::{
    duel::{Ending, GroupEvent, GroupFight, GroupResult, Side},
    tactics::Why,
};

use crate::parse;

const CONTENT: &str = r#"rules: (preset: Action),
    missiles: { "arrow": (to_hit: 20, damage: 9, speed: 35, gravity: 1) },
    moves: {
        "shoot": (seconds: (wind_up: 0.9, recovery: 0.4), does: [Missile("arrow")]),
        "slow": (seconds: (wind_up: 0.8, recovery: 0.8)),
        "first": (like: "light", then: "second"),
        "second": (like: "light"),
        "late": (when: [HealthBelow(50)], weight: 1000),
        "rare": (weight: 0.25),
    },"#;

/// A fight between fighters with these fields, of whom B has `count`.
fn matchup(a: &str, b: &str, count: usize) -> GroupFight {
    let file = parse(&format!(r#"{CONTENT} fighters: {{ "a": ({a}), "b": ({b}) }}"#)).unwrap();
    let [a, b] = ["a", "b"].map(|name| file.fighter(name).unwrap());
    GroupFight::new(file.rules(), [a], vec![b; count]).unwrap()
}

fn win_rate(fight: &GroupFight) -> f64 {
    (0..1000).filter(|&seed| fight.fight(seed).winner == Some(Side::A)).count() as f64 / 1000.0
}

/// What A chooses in some fights.
fn choices(fight: &GroupFight) -> Vec<(&'static str, Why)> {
    let mut all = Vec::new();
    for seed in 0..60 {
        fight.fight_with(seed, |event| {
            if let GroupEvent::Chose { fighter: 0, choice, .. } = event {
                all.push((choice.with_move.map_or("", |name| name.text()), choice.why));
            }
        });
    }
    all
}

#[test]
fn a_mirror_fight_is_even() {
    let duellist = r#"like: "knight", guard: (parry: 0.2), tactics: (skill: 60), moves: ["light", "heavy", "roll"]"#;
    let rate = win_rate(&matchup(duellist, duellist, 1));
    assert!((0.45..0.55).contains(&rate), "{rate}");
}

#[test]
fn a_quick_archer_beats_a_slow_swordsman_and_a_slow_one_loses() {
    let rate = |own: u32, its: u32| {
        let archer =
            format!(r#"like: "human", moves: ["shoot"], tactics: (keep: 8, speed: {own})"#);
        win_rate(&matchup(&archer, &format!(r#"like: "brute", tactics: (speed: {its})"#), 1))
    };
    assert!(rate(5, 2) > 0.9 && rate(2, 5) < 0.5, "{} and {}", rate(5, 2), rate(2, 5));
}

#[test]
fn an_answer_is_the_best_that_a_fighter_has() {
    for (fields, best) in [
        (r#"like: "knight", guard: (parry: 0.2), moves: ["light", "roll"]"#, Why::Parry),
        (r#"like: "knight", moves: ["light", "roll"]"#, Why::Evade),
        (r#"like: "knight", moves: ["light"]"#, Why::Guard),
        (r#"like: "human""#, Why::Step),
    ] {
        let foe = r#"like: "brute", tactics: (skill: 0), moves: ["slow"]"#;
        let all = choices(&matchup(&format!("{fields}, tactics: (skill: 100)"), foe, 1));
        let count = |why| all.iter().filter(|it| it.1 == why).count();
        let commonest =
            [Why::Parry, Why::Evade, Why::Guard, Why::Step].into_iter().max_by_key(|&it| count(it));
        assert_eq!(commonest, Some(best));
        assert!(count(Why::Opening) > count(Why::InReach));
    }
}

#[test]
fn moves_are_picked_by_weight_and_condition_and_combos_are_played_out() {
    let masher = r#"like: "swordsman", tactics: (skill: 0), moves: ["first", "rare", "late"]"#;
    // With so much stamina that it can always pay for either.
    let tireless = format!("{masher}, attributes: (endurance: 1000)");
    let all =
        choices(&matchup(&tireless, r#"health: (max: 300), arms: (both: (state: Unusable))"#, 1));
    let count = |name| all.iter().filter(|it| it.0 == name).count() as f64;
    assert!((3.0..5.0).contains(&(count("first") / count("rare"))));
    assert!(count("late") == 0.0 && all.contains(&("second", Why::Combo)));
    assert!(choices(&matchup(masher, r#"like: "brute""#, 1)).contains(&("late", Why::Condition)));
}

#[test]
fn a_fight_that_cannot_end_is_soon_a_draw_with_its_reason() {
    let ghost = r#"resistances: { "otherwise": 0 }"#;
    for (fields, reason) in [
        (ghost.to_owned(), Ending::NoHarm),
        (format!("{ghost}, tactics: ()"), Ending::NoHarm),
        ("tactics: (speed: 0)".to_owned(), Ending::OutOfReach),
    ] {
        let GroupResult { winner, ending, ticks, .. } = matchup(&fields, &fields, 1).fight(0);
        assert_eq!((winner, ending, ticks), (None, reason, 30 * 64));
    }
}
