//! Modifiers, doses and the hospital.

use bevy::prelude::*;
use bevy_mettle::prelude::*;

use crate::sim::*;

fn thresholds(sim: &Sim, entity: Entity) -> (f32, f32) {
    let thresholds = sim.get::<Pain>(entity).thresholds(sim.world().resource());
    (thresholds.blackout, thresholds.death)
}

fn kit() -> Inventory {
    [Medicine::painkiller(), Medicine::analgesic(), Medicine::stimulant()]
        .into_iter()
        .fold(Inventory::default(), |kit, medicine| kit.with_doses(medicine, 1))
}

#[test]
fn modifiers_move_the_thresholds_within_their_bounds() {
    let mut sim = Sim::new();
    for (blackout, death, expected) in [
        (20.0, 0.0, (120.0, 170.0)),
        (0.0, 30.0, (100.0, 180.0)),
        (0.0, -80.0, (70.0, 70.0)),
        (-500.0, 0.0, (1.0, 1.0)),
    ] {
        let hero = sim.spawn(Pain::default());
        sim.ask(ModifyPain::add(
            hero,
            modifier("bionic", None, |it| {
                (it.blackout_threshold, it.death_threshold) = (blackout, death)
            }),
        ));
        sim.turns(3);
        assert_eq!(thresholds(&sim, hero), expected);
    }
    let frail = sim.spawn(
        Pain::new(25.0).with_modifier(modifier("curse", None, |it| it.blackout_threshold = -80.0)),
    );
    sim.update();
    assert_eq!(sim.stage(frail), PainStage::Blackout, "a threshold wins over a milder stage");
}

#[test]
fn one_source_extends_and_different_sources_add() {
    let mut sim = Sim::new();
    let hero = sim.spawn(Pain::default());
    let sensitivity = |sim: &Sim| sim.get::<Pain>(hero).effective_sensitivity();
    sim.write(ModifyPain::add(hero, modifier("salve", Some(2), |it| it.sensitivity = -0.5)));
    sim.write(ModifyPain::add(hero, modifier("salve", Some(3), |it| it.sensitivity = -0.25)));
    sim.ask(ModifyPain::add(hero, modifier("nerves", None, |it| it.sensitivity = 0.125)));
    sim.turns(4);
    assert_eq!(sensitivity(&sim), 0.875);
    sim.turns(1);
    assert_eq!(sensitivity(&sim), 1.125);
    sim.ask(ModifyPain::remove(hero, "nerves"));
    assert_eq!(*sim.get::<Pain>(hero), Pain::default());
}

#[test]
fn sensitivity_and_healing_never_go_below_zero() {
    let mut sim = Sim::new();
    let numb = sim
        .spawn(Pain::new(10.0).with_modifier(modifier("ice", None, |it| {
            (it.sensitivity, it.healing) = (-3.0, -9.0)
        })));
    let troll = sim.spawn(
        Pain::new(10.0).with_modifier(modifier("troll's blood", None, |it| it.healing = 3.0)),
    );
    sim.write(Harm::pain(numb, 20.0));
    sim.turns(1);
    assert_eq!((sim.pain(numb), sim.pain(troll)), (10.0, 5.0));
}

#[test]
fn a_threshold_that_drops_back_blacks_out_or_kills() {
    let mut sim = Sim::new();
    let [faints, dies] = [120.0, 160.0].map(|level| {
        sim.spawn(
            Pain::new(level)
                .with_modifier(modifier("spell", Some(1), |it| it.blackout_threshold = 100.0)),
        )
    });
    sim.update();
    assert_eq!([faints, dies].map(|one| sim.stage(one)), [PainStage::Agony; 2]);
    sim.ask(ModifyPain::remove(faints, "spell"));
    assert_eq!(sim.one::<BlackedOut>().entity, faints);
    sim.turns(1);
    assert_eq!(sim.one::<Died>().entity, dies);
}

#[test]
fn each_medicine_does_its_work_and_moves_no_threshold() {
    let mut sim = Sim::new();
    let hero = sim.spawn((Pain::new(50.0), kit()));
    sim.ask(UseDose::new(hero, "painkiller").tagged(4));
    let treated = sim.one::<Treated>();
    assert_eq!(
        (treated.relief, treated.medic, treated.tag, sim.pain(hero)),
        (30.0, Some(hero), 4, 20.0)
    );
    assert!(sim.cues().contains(&Cue::Treatment));

    sim.ask(UseDose::new(hero, "analgesic"));
    sim.ask(Harm::pain(hero, 10.0));
    assert_eq!((sim.pain(hero), thresholds(&sim, hero)), (25.0, (100.0, 150.0)));
    sim.turns(20);
    sim.ask(Harm::pain(hero, 10.0));
    assert_eq!((sim.pain(hero), sim.get::<Inventory>(hero).dose_count("analgesic")), (10.0, 0));
}

#[test]
fn a_stimulant_wakes_into_agony_until_it_wears_off() {
    let mut sim = Sim::new();
    let (medic, patient) = (sim.spawn(kit()), sim.spawn(Pain::new(140.0)));
    sim.ask(UseDose::new(medic, "stimulant").on(patient));
    assert_eq!((sim.one::<Woke>().entity, sim.stage(patient)), (patient, PainStage::Agony));
    sim.turns(9);
    assert!(!sim.is_out(patient));
    sim.turns(1);
    assert!(sim.is_out(patient));
    sim.ask(Treat::new(patient, Medicine::painkiller()));
    assert!(!sim.is_out(patient));
}

#[test]
fn the_hospital_treats_as_far_as_the_money_goes() {
    let mut sim = Sim::new();
    for (pouch, money, pain_left, coins_left) in [(100, 300, 0.0, 100), (60, 40, 40.0, 0)] {
        let patient = sim.spawn((Pain::new(60.0), Inventory::new(pouch, money)));
        sim.ask(VisitHospital::new(patient));
        assert_eq!(
            (sim.pain(patient), sim.get::<Inventory>(patient).coins()),
            (pain_left, coins_left)
        );
        assert_eq!(sim.one::<Treated>().fee, pouch + money - coins_left);
    }
}

#[test]
fn a_request_that_cannot_be_met_costs_nothing() {
    let mut sim = Sim::new();
    let medic = sim.spawn((Pain::new(10.0), kit(), Transform::default()));
    let helpless = sim.spawn((Pain::new(120.0), kit()));
    let dead = sim.spawn((Pain::new(200.0), Inventory::new(900, 0)));
    let far = sim.spawn((Pain::new(10.0), Transform::from_xyz(5.0, 0.0, 0.0)));
    let (well, rock) = (sim.spawn((Pain::default(), Inventory::new(900, 0))), sim.spawn(()));
    sim.update();
    let state = |sim: &Sim| {
        [medic, helpless, dead, well]
            .map(|one| (sim.get::<Pain>(one).clone(), sim.get::<Inventory>(one).clone()))
    };
    let before = state(&sim);
    for (dose, reason) in [
        (UseDose::new(medic, "elixir"), Refusal::NoDose),
        (UseDose::new(far, "painkiller"), Refusal::NoDose),
        (UseDose::new(helpless, "painkiller"), Refusal::ActorHelpless),
        (UseDose::new(medic, "painkiller").on(dead), Refusal::TargetDead),
        (UseDose::new(medic, "painkiller").on(far), Refusal::OutOfReach),
        (UseDose::new(medic, "painkiller").on(rock), Refusal::FeelsNoPain),
    ] {
        sim.ask(dose);
        assert_eq!(sim.refusals(), [reason]);
    }
    for (patient, reason) in
        [(medic, Refusal::NoMoney), (dead, Refusal::TargetDead), (well, Refusal::NothingToTreat)]
    {
        sim.ask(VisitHospital::new(patient));
        assert_eq!(sim.refusals(), [reason]);
    }
    sim.ask(ModifyPain::add(medic, modifier("glitch", None, |it| it.healing = f32::NAN)));
    assert_eq!(
        (sim.refusals(), sim.take::<Treated>(), state(&sim)),
        (vec![Refusal::SenselessValue], vec![], before)
    );
}

#[test]
fn a_move_spends_no_painkiller_on_one_who_has_no_pain() {
    use bevy_mettle::{action::*, swing::Deed};

    let mut sim = Sim::new();
    let drink = Move::default().with(|drink| drink.does = vec![Deed::Dose("painkiller".into())]);
    sim.rules::<Definitions>().define_move("drink", drink).unwrap();
    let kit = Inventory::default().with_doses(Medicine::painkiller(), 1);
    let well = sim.spawn((Fighter::default(), Pain::default(), kit));
    sim.ask(Swing::new(well).with_move("drink"));
    assert_eq!(sim.refusals(), [Refusal::NothingToTreat]);
    assert_eq!(sim.get::<Inventory>(well).dose_count("painkiller"), 1);
}
