//! The four tiers.

use mettle_rules::{
    falls::{FallRules, FallTier, Landing, Overlap},
    harm::Amount,
    health::Health,
    pain::PainRules,
    plumbing::{Victim, Wound, meet_shield, wound},
    quen::{Quen, QuenRules},
    tunable::Tunable,
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::support::assert_near;

/// Health lost and shield left, in per cent of their maximum.
fn fall(rules: &FallRules, height: f32, shield: f32) -> (f32, f32) {
    let (mut health, mut quen) = (Health::new(100.0), Quen::new(100.0).with_remaining(shield));
    let harm = Amount::Fall { height, landing: Landing::Plain };
    let met = meet_shield(harm, Some(&mut quen), Some(&health), &QuenRules::default(), rules);
    assert_eq!(met.hit.is_some(), shield > 0.0 && met.tier != Some(FallTier::Harmless));
    let mut victim = Victim::new(Some(&mut health), None, None);
    wound(&PainRules::default(), Wound::new(met.passed, None), &mut victim);
    assert_eq!(health.is_dead(), health.current() == 0.0);
    (100.0 - health.current(), quen.remaining())
}

#[track_caller]
fn assert_fall(rules: &FallRules, height: f32, shield: f32, (lost, left): (f64, f64)) {
    let ours = fall(rules, height, shield);
    assert_near(ours.0, lost, 0.05);
    assert_near(ours.1, left, 0.05);
}

fn with_bases(injury: f32, death: f32) -> FallRules {
    FallRules::default().with(|it| (it.plain.injury_base, it.plain.death_base) = (injury, death))
}

#[test]
fn falls_hurt_from_7_metres_and_kill_from_9_1() {
    let heights = FallRules::default().plain;
    assert_eq!((heights.injury(), heights.death()), (7.0, 9.1));
}

#[test]
fn the_table_of_heights_and_shields() {
    let heights = [7.0, 7.7, 8.4, 8.75, 9.0, 9.1];
    let table = [
        (0.0, [(0., 0.), (33.3, 0.), (66.7, 0.), (83.3, 0.), (95.2, 0.), (100., 0.)]),
        (10.0, [(0., 10.), (0., 0.), (33.3, 0.), (50., 0.), (61.9, 0.), (100., 0.)]),
        (20.0, [(0., 20.), (0., 10.), (0., 0.), (16.7, 0.), (28.6, 0.), (100., 0.)]),
        (100.0, [(0., 100.), (0., 90.), (0., 80.), (0., 75.), (0., 71.4), (100., 0.)]),
    ];
    for (shield, row) in table {
        for (height, expected) in heights.into_iter().zip(row) {
            assert_fall(&FallRules::default(), height, shield, expected);
        }
    }
}

#[test]
fn a_full_shield_shows_all_four_tiers_with_a_higher_death_height() {
    let rules = with_bases(5.0, 15.0);
    assert_fall(&rules, 10.5, 100.0, (0.0, 50.0));
    assert_fall(&rules, 14.0, 100.0, (0.0, 0.0));
    assert_fall(&rules, 16.5, 100.0, (20.0, 0.0));
    assert_fall(&rules, 16.5, 0.0, (76.0, 0.0));
    let tiers = [7.0, 10.5, 14.0, 19.5].map(|height| rules.cost(height, Landing::Plain, 1.0).tier);
    assert_eq!(tiers, FallTier::ALL);
}

#[test]
fn death_wins_the_overlap_unless_the_shield_is_set_to() {
    assert_fall(&FallRules::default(), 10.5, 100.0, (100.0, 0.0));
    let rules = FallRules::default().with(|it| it.overlap = Overlap::ShieldWins);
    assert_fall(&rules, 10.5, 100.0, (0.0, 50.0));
    assert_fall(&rules, 14.0, 100.0, (100.0, 0.0));
}

#[test]
fn a_death_height_below_the_injury_height_leaves_two_tiers() {
    for &overlap in Overlap::ALL {
        let rules = with_bases(10.0, 7.0).with(|it| it.overlap = overlap);
        assert_fall(&rules, 9.0, 100.0, (0.0, 100.0));
        assert_fall(&rules, 9.1, 100.0, (100.0, 0.0));
    }
}

fn any_rules() -> impl Strategy<Value = FallRules> {
    let overlap = prop::sample::select(Overlap::ALL);
    (0.0..12f32, 0.0..20f32, 0.0..3f32, overlap).prop_map(|(injury, death, allowance, overlap)| {
        with_bases(injury, death)
            .with(|it| (it.shield_allowance, it.overlap) = (allowance, overlap))
    })
}

fn any_shield() -> impl Strategy<Value = f32> {
    prop_oneof![Just(0.0), Just(100.0), 0.01..100f32]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_higher_fall_never_costs_less(
        rules in any_rules(), height in 0.0..25f32, more in 0.0..4f32, shield in any_shield(),
    ) {
        let (low, high) = (fall(&rules, height, shield), fall(&rules, height + more, shield));
        prop_assert!(high.0 >= low.0 && high.1 <= low.1, "{low:?}, then {high:?}");
    }

    #[test]
    fn more_shield_never_costs_more(
        rules in any_rules(), height in 0.0..25f32, a in any_shield(), b in any_shield(),
    ) {
        let (weak, strong) = (fall(&rules, height, a.min(b)), fall(&rules, height, a.max(b)));
        prop_assert!(strong.0 <= weak.0 && strong.1 >= weak.1, "{weak:?}, then {strong:?}");
    }
}
