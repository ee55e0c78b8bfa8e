//! traces.csv: single strikes, replayed with the numbers that the game drew.

use std::collections::{BTreeMap, VecDeque};

use mettle_rules::{
    anatomy::Limb,
    dice::Roll,
    melee::{MeleeRules, Outcome, Strike},
    plumbing::resolve_attack,
};

use crate::{
    matchup::{Matchup, PARTS, Side, TRAINED},
    table::{Row, check_each, read},
};

struct Draw {
    column: &'static str,
    /// Known for the fixed dice, so that a draw cannot lint into another's place unnoticed.
    sides: Option<u64>,
    number: u64,
}

struct Replay<'a> {
    row: &'a Row,
    draws: VecDeque<Draw>,
}

impl<'a> Replay<'a> {
    fn new(row: &'a Row, rules: &MeleeRules) -> Self {
        let mut draws = VecDeque::new();
        let mut push = |column, sides, number| draws.push_back(Draw { column, sides, number });
        // These two are recorded as results, so any draws that give them will do.
        let success: i64 = row.get("success");
        assert!(success.abs() < 26, "{row}: no dice give this success");
        push("success", Some(26), success.max(0).unsigned_abs());
        push("success", Some(26), success.min(0).unsigned_abs());
        push("critical", Some(rules.strike.critical_one_in.into()), (!row.flag("critical")).into());
        for (column, sides) in [
            ("dodge_draw", None),
            ("extra_draw", Some(3)),
            ("part_draws", Some(100)),
            ("block_draws", None),
            ("armour_draw", None),
        ] {
            for text in row.text(column).split_whitespace() {
                let number = text.parse().unwrap_or_else(|_| panic!("{row}: {column}: {text:?}"));
                push(column, sides, number);
            }
        }
        Self { row, draws }
    }
}

impl Roll for Replay<'_> {
    fn below(&mut self, sides: u64) -> u64 {
        let row = self.row;
        let draw = self.draws.pop_front().unwrap_or_else(|| panic!("{row}: the game drew less"));
        assert_eq!(sides, draw.sides.unwrap_or(sides), "{row}: the die of {}", draw.column);
        draw.number % sides
    }
}

fn replay(row: &Row, matchup: &mut Matchup) -> Strike {
    let mut dice = Replay::new(row, &matchup.rules);
    let mut strikes = Vec::new();
    resolve_attack(
        &matchup.rules,
        &matchup.options,
        Some(&mut matchup.attacker.combatant()),
        &mut matchup.defender.combatant(),
        &mut dice,
        |strike, _| strikes.push(*strike),
    )
    .unwrap_or_else(|refusal| panic!("{row}: {refusal}"));
    let unused = dice.draws.front().map(|draw| draw.column);
    assert_eq!(unused, None, "{row}: the game drew more");
    assert_eq!(strikes.len(), 1, "{row}");
    strikes[0]
}

fn check_strike(row: &Row, strike: &Strike) {
    let result = match strike.outcome {
        Outcome::Dodged => "dodged",
        Outcome::Blocked => "blocked",
        Outcome::Absorbed => "no_damage",
        Outcome::Hit => "hit",
        other => panic!("IVAN has no {other:?}"),
    };
    let part = PARTS.into_iter().find(|&(part, _)| Some(part) == strike.part);
    let after_blocks = strike.part.map(|_| strike.rolled - strike.blocked());
    row.expect("success", strike.success);
    row.expect("critical", u8::from(strike.critical));
    row.expect("out_result", result.to_owned());
    row.expect_optional("out_part", part.map(|(_, name)| name.to_owned()));
    row.expect_optional("out_damage_after_blocks", after_blocks);
    row.expect("out_damage", strike.damage);
}

/// The points that each attribute gained, with its name in the columns.
fn gains(before: &Side, after: &Side) -> [(&'static str, i64); 6] {
    TRAINED.map(|(attribute, name)| {
        let gain = after.training.gained(attribute) - before.training.gained(attribute);
        (name, gain.round() as i64)
    })
}

fn check_fighters(row: &Row, before: &Matchup, after: &Matchup) {
    let stamina_lost = before.defender.stamina.current() - after.defender.stamina.current();
    let class = after.attacker.sheet.arm(Limb::RIGHT_ARM).class;
    row.expect("out_block_counter", after.defender.fighter.blocks());
    row.expect("out_stamina_lost", stamina_lost);
    row.expect(
        "out_attacker_skill_gained",
        u8::from(after.attacker.training.class_hits(class) > 0),
    );
    for (name, gain) in gains(&before.defender, &after.defender) {
        row.expect(&format!("out_def_{name}_gain"), gain);
    }
    let [of_arms @ .., (_, agility), (_, perception)] = gains(&before.attacker, &after.attacker);
    for (name, gain) in of_arms {
        row.expect(&format!("out_att_{name}_gain"), gain);
    }
    assert_eq!((agility, perception), (0, 0), "{row}: a strike trains only the arms");
}

#[test]
fn every_strike_replays_to_the_recorded_outcome() {
    let exchanges = read("exchanges.csv");
    let matchups = BTreeMap::from_iter(exchanges.iter().map(|row| (row.text("id"), row)));
    check_each("traces.csv", |row| {
        let id = row.text("matchup");
        let matchup = matchups.get(id).unwrap_or_else(|| panic!("{row}: no matchup {id}"));
        let before = Matchup::new(matchup);
        let mut after = before.clone();
        check_strike(row, &replay(row, &mut after));
        check_fighters(row, &before, &after);
    });
}
