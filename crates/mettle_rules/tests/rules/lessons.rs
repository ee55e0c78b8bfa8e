//! What a strike leaves of dice and of training.

use mettle_rules::{
    dice::{Dice, WorldSeed},
    melee::*,
    refusal::Refusal,
};

use crate::support::*;

#[test]
fn a_refusal_leaves_dice_unseeded() {
    let mut bout = Bout::new(&Person::default(), &Person::default());
    bout.target.stance.readiness = Readiness::Dead;
    let (mut dice, mut seed) = (Dice::default(), WorldSeed::new(1));
    assert_eq!(bout.attack(&mut dice.rolling(&mut seed)), Err(Refusal::TargetDead));
    assert_eq!((dice, seed), (Dice::default(), WorldSeed::new(1)));
}

#[test]
fn every_lesson_is_that_of_the_formula() {
    for (rate, points_per_level) in [(1.0, 5e7), (40.0, 5e7), (1000.0, 5e7), (25.0, 1.1)] {
        let mut rules = MeleeRules::default();
        rules.training.points_per_level = points_per_level;
        let pupil = Person::default().with(|pupil| pupil.training.learning_rate = rate);
        let mut bout = Bout::under(rules.clone(), &Person::holding([long_sword()]), &pupil);
        let (natural, speed) = (10.0 * points_per_level, rules.training.dodge_speed * rate);
        let mut gained = 0.0;
        for _ in 0..500 {
            bout.strike(DODGE);
            gained = rules.training.train(natural + gained, natural, 150.0, speed) - natural;
            assert_eq!(bout.target.training.gained(Trained::Agility), gained);
            let learned = pupil.clone().with(|it| it.training = bout.target.training.clone());
            bout.target.sheet = learned.sheet_under(&rules);
        }
        assert!(bout.target.sheet.agility > 10, "no border was crossed");
    }
}

#[test]
fn a_rate_that_is_no_number_teaches_nothing() {
    for rate in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        let mut bout = Bout::new(&Person::holding([long_sword()]), &Person::default());
        bout.target.training.learning_rate = rate;
        bout.strike(DODGE);
        assert_eq!(bout.target.training.gained(Trained::Agility), 0.0, "at {rate}");
    }
}
