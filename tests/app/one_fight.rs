//! The simulator's fight is the one that a game plays: blow for blow, at the same ticks.

mod game;
mod matchups;

use bevy_mettle::rules::{
    duel::{GroupEvent, GroupFight},
    melee::Strike,
    names::Name,
};
use matchups::{Matchup, matchup};

use crate::arena;

const TURNS: u32 = 14;

/// Each entry begins with its tick, and goes on with the numbers of fighters.
#[derive(Debug, Default, PartialEq)]
struct Story {
    blows: Vec<(u64, usize, usize, Option<Name>, Strike)>,
    /// Those that do not strike.
    moves: Vec<(u64, usize, Option<Name>)>,
    staggers: Vec<(u64, usize)>,
    falls: Vec<(u64, usize)>,
    ticks: u64,
    /// Each one's Health, Pain and stamina at the end.
    left: Vec<(f32, f32, u32)>,
}

/// The simulator's story, and the seeds of its fighters' dice.
fn predict(Matchup { catalogue, sizes, .. }: &Matchup, seed: u64) -> (Story, Vec<u64>) {
    let fighter = |number: usize| catalogue.fighter(&number.to_string()).unwrap();
    let (a, b) = (0..sizes[0], sizes[0]..sizes[0] + sizes[1]);
    let fight = GroupFight::new(catalogue.rules(), a.map(fighter), b.map(fighter)).unwrap();
    let (fight, mut story) = (fight.with_turn_limit(TURNS), Story::default());
    let result = fight.fight_with(seed, |event| match event {
        GroupEvent::Attacks { tick, attacks, .. } => {
            for it in attacks {
                let blow = |&strike| (tick, it.attacker, it.target, it.with_move, strike);
                story.blows.extend(it.strikes().iter().map(blow));
            }
        }
        GroupEvent::Moved { fighter, tick, with_move, .. } => {
            story.moves.push((tick, fighter, Some(with_move)))
        }
        GroupEvent::Staggered { fighter, tick, .. } => story.staggers.push((tick, fighter)),
        GroupEvent::Down { fighter, tick, .. } => story.falls.push((tick, fighter)),
        _ => {}
    });
    let left = |one: usize| (result.health[one], result.pain[one], result.stamina[one]);
    story.left = (0..result.health.len()).map(left).collect();
    story.ticks = result.ticks;
    (story, fight.dice_seeds(seed))
}

/// Set `METTLE_MATCHUPS` for a longer search.
fn assert_agreement_under(preset: &str) {
    let count = std::env::var("METTLE_MATCHUPS").map_or(36, |count| count.parse().unwrap());
    let (mut sim, mut stories) = (game::new(), Vec::new());
    for seed in 0..count {
        let matchup = matchup(preset, seed);
        let (predicted, seeds) = predict(&matchup, seed);
        let played = game::play(&mut sim, &matchup, &seeds, TURNS, 0);
        for (played, predicted) in played.blows.iter().zip(&predicted.blows) {
            assert_eq!(played, predicted, "seed {seed} of {}", matchup.text);
        }
        assert_eq!(played, predicted, "seed {seed} of {}", matchup.text);
        stories.push(played);
    }
    let blows = || stories.iter().flat_map(|story| &story.blows);
    let hits_with =
        |name: &str| blows().any(|blow| blow.3 == Some(name.into()) && blow.4.damage > 0);
    assert!(blows().count() > 200 && hits_with("finisher") && hits_with("frost"));
    let made = |name: &str| {
        stories.iter().flat_map(|story| &story.moves).any(|made| made.2 == Some(name.into()))
    };
    assert!(["roll", "quen", "drink", "anoint", "shoot", "nova"].into_iter().all(made));
    assert!(hits_with("cleave") && hits_with("overhead"));
    assert!(stories.iter().any(|story| !story.staggers.is_empty()));
    assert!(stories.iter().any(|story| story.falls.len() > 1));
}

#[test]
fn a_game_plays_the_simulators_fight_under_the_default_rules() {
    assert_agreement_under("Default");
}

#[test]
fn a_game_plays_the_simulators_fight_under_the_wikis_rules() {
    assert_agreement_under("Wiki");
}

#[test]
fn a_game_plays_the_simulators_fight_under_ivans_rules() {
    assert_agreement_under("Ivan");
}

#[test]
fn a_game_plays_the_simulators_fight_under_action() {
    assert_agreement_under("Action");
}

#[test]
fn a_game_that_is_one_tick_late_plays_another_fight() {
    let matchup = matchup("Action", 0);
    let (predicted, seeds) = predict(&matchup, 0);
    let late = game::play(&mut game::new(), &matchup, &seeds, TURNS, 1);
    assert_eq!(late.blows[0].0, predicted.blows[0].0 + 1);
    assert_ne!(late, predicted);
}

#[test]
fn tactics_fight_in_a_game_with_physics_as_they_do_in_the_simulator() {
    let file = crate::content::parse(
        r#"(version: 1, rules: (preset: Action), fighters: {
            "a": (like: "swordsman", health: (max: 25), guard: (parry: 0.2), tactics: (skill: 70), moves: ["light", "roll"]),
            "b": (like: "brute", health: (max: 16), tactics: (), moves: ["heavy", "thrust"]),
        })"#,
    );
    let sides = [&["a"][..], &["b"]];
    let (game, tool) = (arena::play(&file, sides, 300), arena::predict(&file, sides, 2000));
    assert!(
        game.agrees_with(tool) && (20.0..80.0).contains(&tool.win_rate),
        "{game:?} and {tool:?}"
    );
}
