//! The shield against harm other than falls.

use mettle_rules::{
    falls::FallRules,
    harm::Amount,
    health::Health,
    melee::MeleeRules,
    pain::PainRules,
    plumbing::{Resting, Victim, end_turn, meet_shield},
    quen::{Quen, QuenRules},
    tunable::Tunable,
};

/// What passes a shield of 10, and what that has left.
fn meet(harm: Amount, overflow: bool) -> (Amount, f32) {
    let (mut quen, health) = (Quen::new(10.0), Health::new(40.0));
    let rules = QuenRules::default().with(|it| it.overflow = overflow);
    let met = meet_shield(harm, Some(&mut quen), Some(&health), &rules, &FallRules::default());
    assert_eq!(met.hit.is_some_and(|hit| hit.broke), quen.remaining() == 0.0);
    (met.passed, quen.remaining())
}

#[test]
fn it_stops_the_whole_hit_that_breaks_it_unless_set_to_overflow() {
    assert_eq!(meet(Amount::Points(4.0), false), (Amount::Points(0.0), 6.0));
    assert_eq!(meet(Amount::Points(25.0), false), (Amount::Points(0.0), 0.0));
    assert_eq!(meet(Amount::Points(25.0), true), (Amount::Points(15.0), 0.0));
    assert_eq!(meet(Amount::Fraction(0.5), true), (Amount::Points(10.0), 0.0));
}

#[test]
fn pain_passes_it() {
    assert_eq!(meet(Amount::Pain(5.0), false), (Amount::Pain(5.0), 10.0));
}

#[test]
fn it_fades_once_when_its_turns_have_ended() {
    let mut quen = Quen::new(10.0).lasting(2);
    let turns = [(); 3].map(|()| {
        let (mut resting, mut nobody) = (Resting::default(), Victim::new(None, None, None));
        resting.quen = Some(&mut quen);
        let effects = end_turn(&MeleeRules::default(), &PainRules::default(), &mut nobody, resting);
        (effects.shield_faded, quen.remaining())
    });
    assert_eq!(turns, [(false, 10.0), (true, 0.0), (false, 0.0)]);
}
