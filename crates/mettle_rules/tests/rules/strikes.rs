//! The steps of one strike, with loaded dice. They are rolled in this order: success twice, the
//! critical, the dodge, the extra point, the part, blocks, armour.

use mettle_rules::{
    anatomy::{BodyPart, Slot},
    melee::*,
    pain::ArmourClass,
};

use crate::support::*;

/// A strike at the torso with T = 10.
fn bite(damage: f64, target: &Person) -> Bout {
    let mut bout = Bout::new(&Person::default(), target);
    bout.options.own_values = Some(OwnValues::new(10.0, damage));
    bout.options.part = Some(BodyPart::TORSO);
    bout
}

#[test]
fn success_and_the_extra_point_move_damage() {
    let mut bout = bite(20.0, &Person::default());
    assert_eq!(bout.strike(&[25, 0, 1, HIGH, 1]).damage, 26);
    assert_eq!(bout.strike(&[0, 25, 1, HIGH, 0]).damage, 15);
}

#[test]
fn a_dodge_is_a_roll_below_100() {
    let mut bout = bite(5.0, &Person::default());
    assert_eq!(bout.strike(&[0, 0, 1, 99]).outcome, Outcome::Dodged);
    assert_eq!(bout.strike(&[0, 0, 1, 100]).outcome, Outcome::Hit);
}

#[test]
fn a_critical_adds_half_and_one_and_beats_both_rolled_defences() {
    let strike = bite(20.0, &Person::holding([long_sword()])).strike(&[0; 8]);
    assert_eq!((strike.critical, strike.damage, strike.blocked()), (true, 31, 0));
}

#[test]
fn a_decision_beats_a_critical() {
    let mut bout = bite(1.0, &Person::holding([shield()]));
    bout.target.stance.guard.block = Decision::Always;
    assert_eq!(bout.strike(CRITICAL).outcome, Outcome::Blocked);
    bout.target.stance.guard.dodge = Decision::Always;
    assert_eq!(bout.strike(CRITICAL).outcome, Outcome::Dodged);
}

#[test]
fn armour_stops_half_its_resistance_and_rolls_for_the_rest() {
    let target = Person::wearing([(Slot::BODY, armour(10, ArmourClass::Bare))]);
    assert_eq!(bite(20.0, &target).strike(&[0, 0, 1, HIGH, 0, 0]).damage, 15);
    assert_eq!(bite(20.0, &target).strike(&[0, 0, 1, HIGH, 0, HIGH]).damage, 10);
    assert_eq!(bite(2.0, &target).strike(&[]).outcome, Outcome::Absorbed);
    assert_eq!(bite(2.0, &target).strike(CRITICAL).damage, 1);
}

#[test]
fn the_left_hand_blocks_what_the_right_leaves() {
    let target = Person::holding([long_sword(), long_sword()]);
    let both_block = [0, 0, 1, HIGH, 0, 0, 0];
    let mut bout = bite(12.0, &target);
    let strike = bout.strike(&both_block);
    let taken = [RIGHT, LEFT].map(|limb| strike.blocks[limb].unwrap().taken);
    assert_eq!((taken, strike.damage, bout.target.fighter.blocks()), ([12, 7], 2, 2));

    let strike = bite(5.0, &target).strike(&both_block);
    assert_eq!((strike.outcome, strike.blocks[LEFT]), (Outcome::Blocked, None));
}

#[test]
fn a_forced_hit_can_be_blocked_the_busy_dodge_and_the_helpless_do_neither() {
    let lucky = [0, 0, 1, 0, 0, 0, 0];
    let mut bout = bite(4.0, &Person::holding([long_sword()]));
    bout.target.stance.busy = true;
    assert_eq!(bout.strike(&lucky).outcome, Outcome::Dodged);
    bout.options.dodge = Decision::Never;
    assert_eq!(bout.strike(&lucky).outcome, Outcome::Hit);
    bout.target.stance.busy = false;
    assert_eq!(bout.strike(&lucky).outcome, Outcome::Blocked);
    (bout.options.dodge, bout.target.stance.readiness) = (Decision::Roll, Readiness::Helpless);
    assert_eq!(bout.strike(&lucky).outcome, Outcome::Hit);
}

#[test]
fn sight_and_confusion_scale_the_values() {
    let mut bout = bite(4.0, &Person::default());
    bout.target.stance.sees_opponent = false;
    assert_eq!(bout.strike(&[]).to_hit, 20.0);
    (bout.attacker.stance.confused, bout.attacker.stance.sees_opponent) = (true, false);
    let strike = bout.strike(&[]);
    assert_eq!(strike.to_hit, 15.0);
    assert_near(strike.dodge_value, 2.0 * 3.78, 0.001);
}

#[test]
fn a_negative_to_hit_is_always_dodged_and_damage_is_never_negative() {
    let mut bout = bite(0.0, &Person::default());
    bout.options.own_values = Some(OwnValues::new(-0.5, -30.0));
    assert_eq!(bout.strike(&[]).outcome, Outcome::Dodged);
    bout.options.dodge = Decision::Never;
    assert_eq!(bout.strike(&[0, 0, 1, 0, 0]).damage, 0);
}

#[test]
fn the_greatest_to_hit_times_no_accuracy_is_none() {
    let mut bout = bite(4.0, &Person::default());
    bout.options.own_values = Some(OwnValues::new(f64::MAX, 4.0));
    (bout.target.stance.sees_opponent, bout.attacker.stance.accuracy) = (false, 0.0);
    assert_eq!(bout.strike(&[]).to_hit, 0.0);
}
