//! Gaining Pain, and its stages.

use mettle_rules::{
    anatomy::{BodyPart, Slot},
    harm::{Amount, DeathCause, Wounded},
    health::Health,
    melee::OwnValues,
    odds::StrikeOdds,
    pain::*,
    plumbing::{Victim, Wound, wound},
    tunable::Tunable,
};

use crate::support::*;

fn hurt(person: &Person, mut pain: Pain, amount: Amount, part: Option<BodyPart>) -> Wounded {
    let (mut health, sheet) = (Health::new(40.0), person.sheet());
    let mut victim = Victim::new(Some(&mut health), Some(&mut pain), Some(&sheet));
    wound(&PainRules::default(), Wound::new(amount, part), &mut victim).unwrap()
}

/// The Pain of losing 4 of 40 Health.
fn pain_of_a_cut(person: &Person, part: Option<BodyPart>) -> f32 {
    hurt(person, Pain::default(), Amount::Points(4.0), part).pain_gained
}

fn stage(mut pain: Pain) -> PainStage {
    Victim::new(None, Some(&mut pain), None).settle(&PainRules::default());
    pain.stage()
}

fn thresholds(blackout: f32, death: f32) -> Modifier {
    Modifier::permanent("curse")
        .with(|it| (it.blackout_threshold, it.death_threshold) = (blackout, death))
}

#[test]
fn a_wound_hurts_by_its_part() {
    let expected = [22.5, 6.0, 6.0, 15.0, 6.0, 6.0, 15.0];
    for (&part, pain) in BodyPart::HUMANOID.iter().zip(expected) {
        assert_near(pain_of_a_cut(&Person::default(), Some(part)), pain, 1e-5);
    }
}

#[test]
fn armour_lessens_pain_where_it_covers() {
    let helmeted = Person::wearing([(Slot::HELMET, armour(0, ArmourClass::Class2))]);
    assert_near(pain_of_a_cut(&helmeted, Some(BodyPart::HEAD)), 14.625, 1e-5);
    assert_near(pain_of_a_cut(&helmeted, Some(BodyPart::TORSO)), 15.0, 1e-5);
    // With no part, the head counts for its twentieth of the volume.
    assert_near(pain_of_a_cut(&helmeted, None), 15.0 * (0.95 + 0.05 * 0.65), 1e-4);
}

#[test]
fn the_best_class_over_a_part_counts() {
    let factors = [1.0, 0.95, 0.9, 0.8, 0.65, 0.5, 0.3, 0.15];
    for (&class, factor) in ArmourClass::ALL.iter().zip(factors) {
        let cloak = (Slot::CLOAK, armour(0, ArmourClass::Bare));
        let person = Person::wearing([(Slot::BODY, armour(0, class)), cloak]);
        assert_near(pain_of_a_cut(&person, Some(BodyPart::TORSO)), 15.0 * factor, 1e-5);
        let hide = Pain::default().with(|it| it.natural_class = class);
        let done = hurt(&Person::default(), hide, Amount::Points(4.0), Some(BodyPart::TORSO));
        assert_near(done.pain_gained, 15.0 * factor, 1e-5);
    }
}

#[test]
fn sensitivity_multiplies_pain_with_or_without_a_wound() {
    let gained = |amount| {
        let tender = Pain::default().with(|it| it.sensitivity = 2.0);
        hurt(&Person::default(), tender, amount, None).pain_gained
    };
    assert_near(gained(Amount::Points(4.0)), 30.0, 1e-4);
    assert_near(gained(Amount::Pain(7.0)), 14.0, 1e-5);
}

#[test]
fn each_stage_begins_at_its_level() {
    use PainStage::*;
    let levels = [39.9, 40.0, 69.9, 70.0, 99.9, 100.0, 149.9, 150.0];
    let expected = [Ok, Hurt, Hurt, Agony, Agony, Blackout, Blackout, Death];
    assert_eq!(levels.map(|level| stage(Pain::new(level))), expected);
    assert_eq!(stage(Pain::new(500.0).with(|it| it.spared = true)), Blackout);
    assert_eq!(stage(Pain::new(20.0).with_modifier(thresholds(-80.0, 0.0))), Blackout);
}

#[test]
fn the_blackout_threshold_never_passes_the_death_threshold() {
    let both = |blackout, death| {
        let pain = Pain::default().with_modifier(thresholds(blackout, death));
        let thresholds = pain.thresholds(&PainRules::default());
        (thresholds.blackout, thresholds.death)
    };
    assert_eq!(both(20.0, 5.0), (120.0, 175.0));
    assert_eq!(both(0.0, -70.0), (80.0, 80.0));
    assert_eq!(both(-500.0, 0.0), (1.0, 1.0));
}

#[test]
fn the_wound_is_the_cause_when_both_would_kill() {
    let died = |amount| hurt(&Person::default(), Pain::new(149.0), amount, None).settled.died;
    assert_eq!(died(Amount::Points(40.0)), Some(DeathCause::Wound));
    assert_eq!(died(Amount::Points(4.0)), Some(DeathCause::Pain));
}

#[test]
fn one_who_hits_58_per_cent_hits_42_when_hurt_and_28_in_agony() {
    let rules = PainRules::default();
    let mut bout = Bout::new(&Person::default(), &Person::default());
    bout.rules.strike.critical_one_in = 0;
    let to_hit = bout.target.sheet.dodge_value * 21.0 / 15.0;
    bout.options.own_values = Some(OwnValues::new(to_hit, 5.0));
    for (stage, factor, hits) in [
        (PainStage::Ok, 1.0, 0.58),
        (PainStage::Hurt, 25.0 / 49.0, 0.42),
        (PainStage::Agony, 25.0 / 91.0, 0.28),
    ] {
        assert_near(rules.accuracy(stage), factor, 1e-15);
        bout.attacker.stance.accuracy = rules.accuracy(stage);
        let (attacker, target) = (bout.attacker.view(), bout.target.view());
        let odds = StrikeOdds::new(&bout.rules, &bout.options, None, Some(&attacker), &target);
        assert_near(odds.hit, hits, 0.01);
    }
}
