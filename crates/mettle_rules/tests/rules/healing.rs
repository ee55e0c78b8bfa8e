//! Losing Pain: by turns, by medicine and in hospital.

use mettle_rules::{
    effects::Effects,
    melee::MeleeRules,
    pain::*,
    plumbing::{Resting, Victim, end_turn},
    refusal::Refusal,
    tunable::Tunable,
};

use crate::support::assert_near;

#[derive(Default)]
struct Patient {
    pain: Pain,
    effects: Effects,
    nutrition: Nutrition,
    fatigue: Fatigue,
    asleep: bool,
}

impl Patient {
    fn new(level: f32) -> Self {
        let mut patient = Self { pain: Pain::new(level), ..Self::default() };
        patient.settle();
        patient
    }

    fn settle(&mut self) {
        Victim::new(None, Some(&mut self.pain), None).settle(&PainRules::default());
    }

    fn rest(&mut self, turns: u32) {
        for _ in 0..turns {
            let mut resting = Resting::default();
            resting.effects = Some(&mut self.effects);
            (resting.nutrition, resting.fatigue, resting.asleep) =
                (Some(&mut self.nutrition), Some(&mut self.fatigue), self.asleep);
            let mut victim = Victim::new(None, Some(&mut self.pain), None);
            end_turn(&MeleeRules::default(), &PainRules::default(), &mut victim, resting);
        }
    }

    fn take(&mut self, medicine: &Medicine) {
        medicine.give(&mut self.pain, &PainRules::default()).unwrap();
        self.settle();
    }

    #[track_caller]
    fn assert(&self, pain: f64, nutrition: f64, fatigue: f64) {
        assert_near(self.pain.level(), pain, 1e-4);
        assert_near(self.nutrition.current, nutrition, 1e-3);
        assert_near(self.fatigue.level, fatigue, 1e-4);
    }
}

#[test]
fn a_hundred_pain_heals_in_50_turns_for_500_ntri_and_10_fatigue() {
    let mut patient = Patient::new(100.0);
    patient.rest(1);
    patient.assert(98.0, 2090.0, 0.2);
    patient.rest(48);
    patient.assert(2.0, 1610.0, 9.8);
    patient.rest(5);
    patient.assert(0.0, 1600.0, 10.0);
}

#[test]
fn healing_costs_less_when_less_is_left_to_heal_or_to_pay_with() {
    let mut patient = Patient::new(0.5);
    patient.rest(1);
    patient.assert(0.0, 2097.5, 0.05);
    let mut hungry = Patient { nutrition: Nutrition::new(5.0), ..Patient::new(30.0) };
    hungry.rest(3);
    hungry.assert(29.0, 0.0, 0.1);
}

#[test]
fn sleep_lowers_fatigue_and_a_blackout_does_not() {
    for (level, pain, nutrition, fatigue) in [(0.0, 0.0, 2100.0, 4.0), (120.0, 118.0, 2090.0, 5.2)]
    {
        let mut patient = Patient::new(level);
        (patient.fatigue.level, patient.asleep) = (5.0, true);
        patient.rest(1);
        patient.assert(pain, nutrition, fatigue);
    }
}

#[test]
fn the_defeated_wake_by_medicine_and_not_by_healing() {
    let mut patient = Patient::new(101.0);
    patient.pain.set_held_down(true);
    patient.rest(5);
    assert!(patient.pain.is_blacked_out());
    patient.take(&Medicine::painkiller());
    assert!(!patient.pain.is_blacked_out());
}

#[test]
fn forced_wakefulness_counts_as_agony_while_it_lasts() {
    let mut patient = Patient::new(140.0);
    patient.take(&Medicine::stimulant());
    patient.rest(9);
    assert_eq!((patient.pain.stage(), patient.pain.is_blacked_out()), (PainStage::Agony, false));
    patient.rest(1);
    assert_eq!(patient.pain.stage(), PainStage::Blackout);
}

#[test]
fn the_same_source_extends_and_different_sources_add() {
    let dull = |source, by: f32| Modifier::timed(source, 2).with(|it| it.sensitivity = -by);
    let mut patient = Patient::default();
    for modifier in [dull("salve", 0.5), dull("salve", 0.25), dull("charm", 0.125)] {
        patient.pain.add_modifier(modifier).unwrap();
    }
    assert_eq!(patient.pain.effective_sensitivity(), 0.625);
    patient.rest(3);
    assert_eq!(patient.pain.effective_sensitivity(), 0.75);
    patient.rest(1);
    assert_eq!(patient.pain, Pain::default());
}

#[test]
fn a_hospital_charges_5_a_point_as_far_as_money_goes() {
    let bill = |money| {
        let bill = Pain::new(60.0).treat_in_hospital(money, &PainRules::default());
        bill.map(|bill| (bill.relief, bill.fee))
    };
    assert_eq!(bill(1000), Ok((60.0, 300)));
    assert_eq!(bill(100), Ok((20.0, 100)));
    assert_eq!(bill(0), Err(Refusal::NoMoney));
}
