//! Whole fights.

use mettle_rules::{
    dice::{Dice, WorldSeed},
    duel::{Duel, Ending, FighterSpec, GroupEvent, GroupFight, RuleSet, Side},
    harm::DeathCause,
    melee::{AttackOptions, Fighter, Stamina, Stance, Strike},
    plumbing::{Combatant, resolve_attack},
};

use crate::parse;

const STILL: &str = "arms: (both: (state: Unusable))";

/// A duel of two fighters given by their fields.
fn duel(a: &str, b: &str) -> Duel {
    let file = parse(&format!(
        r#"items: {{ "glass sword": (strength: 1, weapon: (damage: 40)), "wall": (
            like: "iron shield", strength: 40, roundness: 1000,
        ) }},
        fighters: {{ "a": ({a}), "b": ({b}) }}"#
    ))
    .unwrap();
    Duel::new(file.rules(), file.fighter("a").unwrap(), file.fighter("b").unwrap())
}

/// The time and the strikes of each attack by one side.
fn attacks(duel: &Duel, seed: u64, by: Side) -> Vec<(u64, Vec<Strike>)> {
    let mut attacks = Vec::new();
    duel.fight_with(seed, |event| {
        if let GroupEvent::Attacks { at, attacks: all, .. } = event {
            let own = all.iter().filter(|attack| attack.attacker == by.index());
            attacks.extend(own.map(|attack| (at, attack.strikes().to_vec())));
        }
    });
    attacks
}

#[test]
fn a_seed_names_one_fight() {
    let duel = duel(r#"like: "knight""#, r#"like: "brute""#);
    assert_eq!(duel.fight(3), duel.fight(3));
    assert_ne!(attacks(&duel, 3, Side::A), attacks(&duel, 4, Side::A));
}

#[test]
fn the_dice_seeds_give_a_fighter_the_same_rolls() {
    let (rules, human) = (RuleSet::default(), FighterSpec::default());
    let sheet = human.sheet(&rules);
    let seeds = GroupFight::new(&rules, [&human], [&human]).unwrap().dice_seeds(9);
    for side in [Side::A, Side::B] {
        let mut dice = Dice::seeded(seeds[side.index()]);
        let mut states = [(Fighter::default(), Stamina::default()); 2];
        let [mut attacker, mut target] = states
            .each_mut()
            .map(|(fighter, stamina)| Combatant::new(&sheet, fighter, stamina, Stance::default()));
        let mut strikes = Vec::new();
        resolve_attack(
            &rules.melee,
            &AttackOptions::default(),
            Some(&mut attacker),
            &mut target,
            &mut dice.rolling(&mut WorldSeed::default()),
            |strike, _| strikes.push(*strike),
        )
        .unwrap();
        assert_eq!(attacks(&Duel::new(&rules, &human, &human), 9, side)[0].1, strikes);
    }
}

#[test]
fn equals_win_equally_often() {
    let duel = duel(r#"like: "swordsman""#, r#"like: "swordsman""#);
    let wins = (0..20_000).filter(|&seed| duel.fight(seed).winner == Some(Side::A)).count();
    // 4.5 standard errors.
    assert!(wins.abs_diff(10_000) < 320, "{wins}");
}

#[test]
fn action_points_set_the_pace() {
    let duel = duel("arms: (both: (dexterity: 110))", "").with_turn_limit(2);
    let times = |side| attacks(&duel, 0, side).into_iter().map(|(at, _)| at).collect::<Vec<_>>();
    // Each lands in the first 64th of a second after 0.4 of its time.
    assert_eq!(times(Side::A), [203, 703, 1203, 1703]);
    assert_eq!(times(Side::B), [406, 1406]);
}

#[test]
fn each_ending_has_its_cause() {
    let ending = |b: &str| {
        let result = duel(r#"like: "swordsman""#, &format!("{STILL}, {b}")).fight(1);
        assert_eq!(result.winner, Some(Side::A));
        result.ending
    };
    assert_eq!(ending(""), Ending::Death(DeathCause::Wound));
    assert_eq!(ending("health: (max: 200), pain: (sensitivity: 8)"), Ending::Blackout);
    assert_eq!(ending("pain: (sensitivity: 100)"), Ending::Death(DeathCause::Pain));
}

#[test]
fn draws_come_at_the_turn_limit_or_when_both_go_down() {
    let result = duel(STILL, STILL).with_turn_limit(7).fight(0);
    assert_eq!((result.winner, result.ending), (None, Ending::TurnLimit));
    assert_eq!(result.action_points, 7000);

    let awake = r#"pain: (level: 120, modifiers: { "drug": (wakefulness: true, turns: 3) })"#;
    let propped_up = format!("{STILL}, {awake}");
    let result = duel(&propped_up, &propped_up).fight(0);
    assert_eq!((result.ending, result.action_points), (Ending::BothDown, 3000));
    assert_eq!(result.pain, [114.0; 2]);
}

#[test]
fn the_shield_takes_harm_first_and_attacks_tire() {
    let shielded = format!("{STILL}, quen: (capacity: 1000)");
    let result = duel(r#"like: "swordsman""#, &shielded).with_turn_limit(20).fight(0);
    assert_eq!(result.health, [37.0; 2]);
    // 16 attacks of 1250 action points, each paid at its start, and 20 turns.
    assert_eq!(result.stamina, [100_000 - 16 * 1000 + 20 * 100, 100_000]);
}

#[test]
fn a_broken_weapon_deals_less() {
    let wall = r#"health: (max: 1e6), equipment: (right_hand: "wall")"#;
    let duel = duel(r#"equipment: (right_hand: "glass sword")"#, wall).with_turn_limit(60);
    let strikes: Vec<Strike> = attacks(&duel, 2, Side::A).into_iter().flat_map(|a| a.1).collect();
    let broke =
        |strike: &Strike| strike.blocks.iter().any(|(_, b)| b.is_some_and(|b| b.broke_weapon));
    assert_eq!(strikes.iter().filter(|strike| broke(strike)).count(), 1);
    let breaking = strikes.iter().position(broke).unwrap();
    let later = strikes[breaking + 1..].iter().filter(|strike| !strike.critical);
    let most_later = later.map(|strike| strike.rolled).max().unwrap();
    assert!(strikes[breaking].rolled >= 30 && (15..=26).contains(&most_later), "{most_later}");
}

#[test]
fn one_who_trains_gets_faster() {
    let target = format!("{STILL}, health: (max: 1e6)");
    let count = |a| attacks(&duel(a, &target).with_turn_limit(300), 0, Side::A).len();
    assert_eq!(count(r#"like: "swordsman""#), 240);
    assert!(count(r#"like: "swordsman", training: ()"#) > 260);
}

#[test]
fn senseless_values_are_clamped() {
    let (mut rules, mut odd) = (RuleSet::default(), FighterSpec::default());
    rules.melee.speed.action_points_per_turn = 0;
    rules.melee.speed.least_action_points = 0;
    odd.arms.right.strength = u32::MAX;
    odd.attributes.threat = f64::NAN;
    let result = Duel::new(&rules, &odd, &FighterSpec::default()).with_turn_limit(9000).fight(0);
    assert_eq!(result.winner, Some(Side::A));
}
