//! exchanges.csv: the defenders' bodies, and the frequencies of many strikes.

use mettle_rules::{anatomy::Limb, odds::StrikeOdds};

use crate::{
    matchup::{Matchup, PARTS, Side},
    table::{Row, check_each, read},
};

/// The chance that a sample lies over 4.5 standard errors to one side.
const TAIL: f64 = 3.4e-6;

#[test]
fn every_defender_has_the_recorded_body() {
    for row in &read("exchanges.csv") {
        let Matchup { rules, defender: Side { sheet, .. }, .. } = Matchup::new(row);
        let bare = Side::new(row, &rules, "defender", &[]).sheet;
        row.expect("defender_max_stamina", sheet.max_stamina);
        row.expect("defender_arm_strength", sheet.arm(Limb::RIGHT_ARM).strength);
        for (part, name) in PARTS {
            row.expect(&format!("{name}_volume"), sheet.body.part(part).volume);
            row.expect(&format!("{name}_resistance"), sheet.body.part(part).resistance);
            row.expect(&format!("{name}_sv"), bare.body.part(part).resistance);
        }

        // A sheet keeps no hit points of its parts, only the order that they give.
        let mut weakest_first = PARTS;
        weakest_first.sort_by_key(|(_, name)| {
            row.get::<u32>(&format!("{name}_sv")) + row.get::<u32>(&format!("{name}_hp"))
        });
        let ours = Vec::from_iter(sheet.body.parts().map(|(part, _)| part));
        assert_eq!(ours, weakest_first.map(|(part, _)| part), "{row}: the order of parts");
    }
}

fn check_damage(row: &Row, odds: &StrikeOdds, trials: f64) {
    let (mean, square) = (odds.mean_damage(), odds.mean_square_damage());
    let fourth_power = |damage: u32| f64::from(damage).powi(4) * odds.chance_of(damage);
    let mean_fourth_power: f64 = (0..=odds.max_damage()).map(fourth_power).sum();
    row.expect_sample("out_mean_damage", mean, (square - mean * mean) / trials);
    let variance = mean_fourth_power - square * square;
    row.expect_sample("out_mean_square_damage", square, variance / trials);

    // The greatest of a sample must be possible, and leave nothing likely above it.
    let most = row.recorded("out_max_damage").unwrap_or_else(|| panic!("{row}: no out_max_damage"));
    assert!(odds.chance_of(most) > 0.0, "{row}: out_max_damage cannot be dealt");
    let above: f64 = (most + 1..=odds.max_damage()).map(|damage| odds.chance_of(damage)).sum();
    let chance_of_none = (1.0 - above).powf(trials);
    assert!(chance_of_none > TAIL, "{row}: out_max_damage is too low for {trials} strikes");
}

#[test]
fn the_exact_odds_match_every_count() {
    check_each("exchanges.csv", |row| {
        let Matchup { rules, options, mut attacker, mut defender } = Matchup::new(row);
        let (attacker, defender) = (attacker.combatant().view(), defender.combatant().view());
        let odds = StrikeOdds::new(&rules, &options, options.arm, Some(&attacker), &defender);
        let trials = row.get("attacks");
        row.expect_count("out_dodged", odds.dodged, trials);
        row.expect_count("out_blocked", odds.blocked, trials);
        row.expect_count("out_no_damage", odds.absorbed, trials);
        row.expect_count("out_hit", odds.hit, trials);
        row.expect_count("out_critical", odds.critical, trials);
        // Blocks were counted by the rise of the block count, which cannot show at its limit.
        if defender.fighter.blocks() < rules.strike.most_counted_blocks {
            row.expect_count("out_any_block", odds.any_block, trials);
        } else {
            row.expect_blank("out_any_block");
        }
        for (part, name) in PARTS {
            row.expect_count(&format!("out_{name}"), odds.part(part), trials);
        }
        check_damage(row, &odds, trials);

        let outcomes = ["out_dodged", "out_blocked", "out_no_damage", "out_hit"];
        let [dodged, blocked, absorbed, hit] = outcomes.map(|column| row.get::<f64>(column));
        let on_parts: f64 =
            PARTS.iter().map(|(_, name)| row.get::<f64>(&format!("out_{name}"))).sum();
        assert_eq!(dodged + blocked + absorbed + hit, trials, "{row}: the outcomes' sum");
        assert_eq!(on_parts, absorbed + hit, "{row}: the parts' sum");
    });
}
