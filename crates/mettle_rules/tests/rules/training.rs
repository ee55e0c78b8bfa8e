//! What fighting teaches.

use mettle_rules::melee::*;

use crate::support::*;

/// The points that an untrained attribute of 10 gains from one lesson.
fn first_gain(value: f64, speed: f64) -> f64 {
    5e8 * value * speed * 2e-8
}

#[test]
fn a_lesson_follows_the_weight_of_the_item() {
    let lessons = [None, Some(0), Some(500), Some(2875), Some(9000)];
    let lessons = lessons.map(|weight| TrainingRules::default().lesson(weight));
    assert_eq!(lessons, [(50, 50), (75, 300), (75, 150), (215, 75), (300, 75)]);
}

#[test]
fn a_dodged_strike_trains_dexterity_and_the_dodger() {
    let mut bout = Bout::new(&Person::holding([long_sword()]), &Person::default());
    bout.strike(DODGE);
    let (attacker, target) = (&bout.attacker.training, &bout.target.training);
    assert_near(attacker.gained(Trained::Dexterity(RIGHT)), first_gain(75.0, 512.0), 1e-3);
    assert_eq!(attacker.gained(Trained::Strength(RIGHT)), 0.0);
    assert_eq!(attacker.class_hits(WeaponClass::LargeSwords), 0);
    assert_near(target.gained(Trained::Agility), first_gain(150.0, 128.0), 1e-3);
    assert_near(target.gained(Trained::Perception), first_gain(75.0, 128.0), 1e-3);
}

#[test]
fn a_grip_trains_both_arms_in_full() {
    let mut bout = Bout::new(&Person::holding([two_hander()]), &Person::default());
    bout.strike(&[]);
    for limb in [RIGHT, LEFT] {
        let gained = bout.attacker.training.gained(Trained::Strength(limb));
        assert_near(gained, first_gain(215.0, 512.0), 1e-3);
    }
}

#[test]
fn only_the_wiki_trains_both_arms_for_a_block_with_two_weapons() {
    let target = Person::holding([long_sword(), long_sword()]);
    for &preset in Preset::ALL {
        let mut bout = Bout::under(preset.rules(), &Person::default(), &target);
        (bout.options.arm, bout.options.block) = (Some(RIGHT), Decision::Always);
        bout.strike(&[]);
        let gained = |limb| bout.target.training.gained(Trained::Dexterity(limb));
        assert_near(gained(RIGHT), first_gain(75.0, 256.0), 1e-3);
        assert_eq!(gained(LEFT) > 0.0, preset == Preset::Wiki);
    }
}

#[test]
fn one_wound_is_three_levels_in_the_game_and_a_fifth_of_one_by_default() {
    for (rules, hits, level) in [(MeleeRules::ivan(), 1000, 3), (MeleeRules::default(), 100, 0)] {
        let attacker = Person::holding([long_sword()]);
        let mut bout = Bout::under(rules, &attacker, &Person::default());
        bout.strike(&[]);
        let training = bout.attacker.training;
        assert_eq!(training.class_hits(WeaponClass::LargeSwords), hits);
        let sheet = attacker.with(|it| it.training = training).sheet_under(&bout.rules);
        assert_eq!(sheet.arm(RIGHT).held.unwrap().specific_level, level);
    }
}

#[test]
fn a_greater_threat_teaches_more_up_to_a_limit() {
    let earned = [0.5, 3.0, 50.0].map(|threat| SkillRules::default().hits_earned(1.0, threat));
    assert_eq!(earned, [50, 300, 1000]);
}

#[test]
fn the_specific_bonus_differs_by_preset() {
    let bonuses = |rules: MeleeRules| [0, 1, 20].map(|level| rules.skills.specific_bonus(level));
    assert_eq!(bonuses(MeleeRules::wiki()), [1000, 1050, 2000]);
    assert_eq!(bonuses(MeleeRules::ivan()), [1000, 1150, 1625]);
}

#[test]
fn a_new_level_starts_clear_of_its_border() {
    let rules = TrainingRules::default();
    assert_near(rules.train(10.9999 * 5e7, 5e8, 50.0, 512.0), 11.05 * 5e7, 1e-3);
    assert_near(rules.train(10.0001 * 5e7, 5e8, -50.0, 512.0), 9.95 * 5e7, 1e-3);
}
