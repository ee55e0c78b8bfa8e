//! Strikes in a whole `App`, against the frequencies recorded in IVAN.

use std::collections::HashMap;

use bevy_mettle::prelude::*;

use crate::sim::*;

const RECORDED: &str = include_str!("../../crates/mettle_rules/tests/data/exchanges.csv");
const PAIRS: u32 = 200;
const ROUNDS: u32 = 100;

fn check(
    name: &str,
    levels: [u32; 2],
    attacker_armed: bool,
    defence: &[(Slot, WeaponClass, Item)],
) {
    let rows =
        csv::Reader::from_reader(RECORDED.as_bytes()).into_deserialize::<HashMap<String, String>>();
    let row = rows.map(Result::unwrap).find(|row| row["name"] == name).unwrap();
    let recorded = |column: &str| row[column].parse::<f64>().unwrap();

    let mut sim = Sim::new();
    sim.insert_resource(MeleeRules::ivan());
    let sword = [(Slot::RIGHT_HAND, WeaponClass::LargeSwords, Item::default())];
    let mut fighter = |level, endurance, gear: &[(Slot, WeaponClass, Item)]| {
        let attributes = Attributes::all(level).with(|attributes| attributes.endurance = endurance);
        let fighter = sim.spawn((dummy(), Arms::both(level, level), attributes));
        for (slot, class, item) in gear {
            sim.spawn((
                Weapon::new(*class),
                item.clone().with(|item| item.breakable = false),
                EquippedBy::new(fighter, *slot),
            ));
        }
        fighter
    };
    let offence = if attacker_armed { &sword[..] } else { &[] };
    let pairs: Vec<_> = (0..PAIRS)
        .map(|_| {
            (
                fighter(levels[0], levels[0], offence),
                fighter(levels[1], recorded("endurance") as u32, defence),
            )
        })
        .collect();
    for _ in 0..ROUNDS {
        for &(attacker, defender) in &pairs {
            [attacker, defender]
                .into_iter()
                .for_each(|fighter| sim.edit::<Stamina>(fighter).restore(u32::MAX));
            sim.write(Attack::new(attacker, defender).with_arm(Limb::RIGHT_ARM));
        }
        sim.turns(1);
    }

    let strikes = sim.take::<Struck>();
    let (ours, theirs) = (strikes.len() as f64, recorded("attacks"));
    assert_eq!(ours, f64::from(PAIRS * ROUNDS));
    let columns: [(&str, fn(&Struck) -> bool); 8] = [
        ("out_dodged", |struck| struck.outcome == Outcome::Dodged),
        ("out_blocked", |struck| struck.outcome == Outcome::Blocked),
        ("out_no_damage", |struck| struck.outcome == Outcome::Absorbed),
        ("out_hit", |struck| struck.outcome == Outcome::Hit),
        ("out_critical", |struck| struck.critical),
        ("out_any_block", |struck| struck.blocked() > 0),
        ("out_torso", |struck| struck.part == Some(BodyPart::TORSO)),
        ("out_head", |struck| struck.part == Some(BodyPart::HEAD)),
    ];
    let agree = |column: &str, found: f64, expected: f64, variance: f64| {
        let standard_error = (variance * (1.0 / ours + 1.0 / theirs)).sqrt();
        assert!(
            (found - expected).abs() <= 4.5 * standard_error,
            "{name}, {column}: {found} against {expected}"
        );
    };
    for (column, counts) in columns {
        let share = recorded(column) / theirs;
        agree(
            column,
            strikes.iter().filter(|struck| counts(struck)).count() as f64 / ours,
            share,
            share * (1.0 - share),
        );
    }
    let health_lost: f64 =
        sim.take::<Harmed>().iter().map(|harmed| f64::from(harmed.health_lost)).sum();
    let mean = recorded("out_mean_damage");
    agree(
        "out_mean_damage",
        health_lost / ours,
        mean,
        recorded("out_mean_square_damage") - mean * mean,
    );
}

#[test]
fn fists_against_a_bare_body() {
    check("fists_v_bare", [10, 10], false, &[]);
}

#[test]
fn a_sword_against_a_bare_body() {
    check("sword_v_bare", [12, 10], true, &[]);
}

#[test]
fn a_sword_against_a_sword() {
    check(
        "sword_v_sword",
        [15, 15],
        true,
        &[(Slot::RIGHT_HAND, WeaponClass::LargeSwords, Item::default())],
    );
}

#[test]
fn a_sword_against_a_shield() {
    let gear = [(Slot::LEFT_HAND, WeaponClass::Shields, Item::iron_shield())];
    check("sword_v_shield", [15, 15], true, &gear);
}
