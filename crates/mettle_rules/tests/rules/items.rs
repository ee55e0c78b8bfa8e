//! What an item's figures come to, and breaking.

use mettle_rules::{anatomy::BodyPart, melee::*, tunable::Tunable};

use crate::support::*;

#[test]
fn strength_values_and_requirements() {
    let rules = ItemRules::default();
    let values = |item: Item| (item.strength_value(&rules), item.strength_requirement(&rules));
    assert_eq!(values(long_sword().item), (5, 2));
    assert_eq!(values(two_hander().item), (10, 23));
    assert_eq!(values(Item::default().with(|it| it.enchantment = 2)), (7, 2));
    assert_eq!(values(Item::default().with(|it| it.enchantment = -9)), (0, 2));
    assert_eq!(values(Item::default().with(|it| it.broken = true)), (2, 0));
}

#[test]
fn a_shield_blocks_twice_as_well_as_its_shape() {
    assert_eq!(long_sword().block_modifier(&ItemRules::default()), 2.0 * 120.0 * 10.0);
    assert_eq!(shield().block_modifier(&ItemRules::default()), 4.0 * 60.0 * 95.0);
}

#[test]
fn an_item_can_break_above_four_times_its_strength() {
    let rules = ItemRules::default();
    assert_eq!(rules.break_chance(5, 20), 0.0);
    assert_near(rules.break_chance(5, 21), 0.75 * (1.0 - 100.0 / 105.0), 1e-15);
    assert_eq!(rules.break_chance(5, 40), 0.375);
    assert_eq!(rules.break_chance(0, 8), 0.375);
}

#[test]
fn an_item_breaks_only_once() {
    let mut bout = Bout::new(&Person::default(), &Person::holding([shield()]));
    bout.options.own_values = Some(OwnValues::new(10.0, 100.0));
    bout.options.block = Decision::Always;
    bout.options.part = Some(BodyPart::TORSO);
    let mut breaks = || bout.strike(&[0, 0, 1, HIGH, 1, 0]).blocks[RIGHT].unwrap().broke;
    assert_eq!([breaks(), breaks()], [true, false]);
}

#[test]
fn a_block_that_breaks_the_weapon_ends_the_strike() {
    let mut glass = long_sword();
    (glass.item.strength, glass.weapon) =
        (Some(1.0), Some(Weapon::default().with(|it| it.damage = Some(15.0))));
    let mut bout = Bout::new(&Person::holding([glass]), &Person::holding([shield(), shield()]));
    bout.options.block = Decision::Always;
    let strike = bout.strike(&[0, 0, 1, HIGH, 1, 0, 0]);
    assert!(strike.blocks[RIGHT].unwrap().broke_weapon && strike.blocked() < strike.rolled);
    assert_eq!((strike.outcome, strike.blocks[LEFT]), (Outcome::Blocked, None));
}
