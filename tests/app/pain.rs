//! Stages, gaining Pain, and natural healing.

use bevy::prelude::*;
use bevy_mettle::prelude::*;

use crate::sim::*;

fn human(sim: &mut Sim, pain: Pain) -> Entity {
    sim.spawn((Fighter::default(), Health::new(40.0), pain))
}

#[test]
fn the_stages_begin_at_their_thresholds() {
    let mut sim = Sim::new();
    let hero = human(&mut sim, Pain::default());
    use PainStage::*;
    for (level, from, to, cue) in [
        (40.0, Ok, Hurt, Cue::PainWorsened(Hurt)),
        (70.0, Hurt, Agony, Cue::PainWorsened(Agony)),
        (100.0, Agony, Blackout, Cue::Blackout),
        (150.0, Blackout, Death, Cue::Death),
    ] {
        sim.ask(Harm::pain(hero, level - 0.25 - sim.pain(hero)).silent());
        assert_eq!(sim.stage(hero), from);
        sim.ask(Harm::pain(hero, 0.25));
        let change = sim.one::<PainStageChanged>();
        assert_eq!((change.from, change.to, sim.cues()), (from, to, vec![Cue::Pain, cue]));
    }
    assert_eq!((sim.one::<Died>().cause, sim.health(hero)), (DeathCause::Pain, 40.0));
}

#[test]
fn the_spared_stay_blacked_out() {
    let mut sim = Sim::new();
    let hero = human(&mut sim, Pain::default().with(|pain| pain.spared = true));
    sim.ask(Harm::pain(hero, 500.0));
    assert_eq!((sim.stage(hero), sim.has::<Dead>(hero)), (PainStage::Blackout, false));
}

#[test]
fn a_wound_that_kills_both_ways_is_the_cause() {
    let mut sim = Sim::new();
    let hero = human(&mut sim, Pain::default());
    sim.ask(Harm::new(hero, 40.0).on(BodyPart::HEAD));
    assert_eq!(sim.one::<Died>().cause, DeathCause::Wound);
}

#[test]
fn pain_costs_accuracy() {
    let mut sim = Sim::new();
    let troll = sim.spawn(dummy());
    for (level, factor) in [(0.0, 1.0), (40.0, 25.0 / 49.0), (70.0, 25.0 / 91.0)] {
        let hero = human(&mut sim, Pain::new(level));
        sim.ask(Attack::new(hero, troll).with_arm(Limb::RIGHT_ARM));
        assert_same(sim.one::<Struck>().to_hit, 10.0 * factor);
    }
}

#[test]
fn part_armour_and_sensitivity_scale_the_pain_of_a_wound() {
    use ArmourClass::*;
    let vest = Armour::new(Class5).with(|armour| armour.covers.arms = false);
    let helmet = (Slot::HELMET, Armour::new(Class2));
    let mut cases = vec![
        (Some(BodyPart::TORSO), vec![], Pain::default(), 15.0),
        (Some(BodyPart::GROIN), vec![], Pain::default(), 15.0),
        (Some(BodyPart::LEFT_LEG), vec![], Pain::default(), 6.0),
        (Some(BodyPart::HEAD), vec![helmet.clone()], Pain::default(), 14.625),
        (Some(BodyPart::TORSO), vec![helmet.clone()], Pain::default(), 15.0),
        (
            Some(BodyPart::TORSO),
            vec![(Slot::BODY, Armour::new(Class3)), (Slot::CLOAK, Armour::new(LightClothes))],
            Pain::default(),
            7.5,
        ),
        (Some(BodyPart::LEFT_ARM), vec![(Slot::BODY, vest)], Pain::default(), 6.0),
        (
            Some(BodyPart::TORSO),
            vec![],
            Pain::default().with(|pain| pain.natural_class = Class4),
            4.5,
        ),
        (Some(BodyPart::TORSO), vec![], Pain::default().with(|pain| pain.sensitivity = 2.0), 30.0),
        // The head is a twentieth of the body.
        (None, vec![helmet], Pain::default(), 15.0 * (0.95 + 0.05 * 0.65)),
    ];
    for (&class, factor) in ArmourClass::ALL.iter().zip([1.0, 0.95, 0.9, 0.8, 0.65, 0.5, 0.3, 0.15])
    {
        cases.push((
            Some(BodyPart::TORSO),
            vec![(Slot::BODY, Armour::new(class))],
            Pain::default(),
            15.0 * factor,
        ));
    }
    let mut sim = Sim::new();
    for (part, worn, pain, expected) in cases {
        let hero = human(&mut sim, pain);
        worn.into_iter()
            .for_each(|(slot, armour)| _ = sim.spawn((armour, EquippedBy::new(hero, slot))));
        let mut harm = Harm::new(hero, 4.0);
        harm.part = part;
        sim.ask(harm);
        assert_same(sim.pain(hero), expected);
    }
}

#[test]
fn sensitivity_counts_during_a_blackout() {
    let mut sim = Sim::new();
    let hero = human(&mut sim, Pain::new(110.0).with(|pain| pain.sensitivity = 0.5));
    sim.ask(Harm::pain(hero, 10.0));
    assert_eq!(sim.pain(hero), 115.0);
}

#[test]
fn twenty_small_wounds_hurt_as_one_large() {
    let mut sim = Sim::new();
    let [many, one] = [(); 2].map(|()| human(&mut sim, Pain::default()));
    (0..20).for_each(|_| sim.ask(Harm::new(many, 1.0)));
    sim.ask(Harm::new(one, 20.0));
    assert_eq!((sim.pain(many), sim.pain(one)), (75.0, 75.0));
}

#[test]
fn a_hundred_pain_heals_in_fifty_turns_for_500_ntri_and_10_fatigue() {
    let mut sim = Sim::new();
    let hero = sim.spawn((Pain::new(100.0), Nutrition::default(), Fatigue::default()));
    sim.turns(49);
    assert_eq!(sim.pain(hero), 2.0);
    for _ in 0..2 {
        sim.turns(1);
        assert_eq!((sim.pain(hero), sim.get::<Nutrition>(hero).current), (0.0, 2100.0 - 500.0));
        assert_same(sim.get::<Fatigue>(hero).level, 10.0);
    }
    let eased = |stage| Cue::PainEased(stage);
    assert_eq!(
        sim.cues(),
        [Cue::Blackout, Cue::Wake, eased(PainStage::Hurt), eased(PainStage::Ok)]
    );
}

#[test]
fn healing_costs_only_what_is_healed_and_stops_with_no_food() {
    let mut sim = Sim::new();
    let nearly_well = sim.spawn((Pain::new(0.5), Nutrition::new(100.0)));
    let starving = sim.spawn((Pain::new(10.0), Nutrition::new(4.0)));
    let needs_no_food = sim.spawn(Pain::new(10.0));
    sim.turns(2);
    assert_eq!((sim.pain(nearly_well), sim.get::<Nutrition>(nearly_well).current), (0.0, 97.5));
    assert_same(sim.pain(starving), 9.2);
    assert_eq!(sim.pain(needs_no_food), 6.0);
}

#[test]
fn the_clock_heals_alike_at_any_rate_and_a_turn_can_be_one_creatures() {
    for hertz in [30.0, 240.0] {
        let mut sim = Sim::new();
        sim.tick_rate(hertz);
        sim.insert_resource(TurnClock::default());
        let [hero, other] = [(); 2].map(|()| sim.spawn(Pain::new(30.0)));
        sim.frames((3.5 * hertz) as u32);
        sim.ask(EndTurn::of(hero));
        assert_eq!((sim.pain(hero), sim.pain(other)), (22.0, 24.0));
    }
}

#[test]
fn sleep_lowers_fatigue_and_a_blackout_does_not() {
    let mut sim = Sim::new();
    let tired = || Fatigue::default().with(|fatigue| fatigue.level = 20.0);
    let sleeper = sim.spawn((Health::default(), Pain::default(), tired(), Asleep));
    let fainted = sim.spawn((Pain::new(140.0), tired()));
    sim.turns(5);
    assert_eq!(sim.get::<Fatigue>(sleeper).level, 15.0);
    assert_same(sim.get::<Fatigue>(fainted).level, 21.0);
    assert_eq!(sim.one::<BlackedOut>().entity, fainted);
    sim.ask(Harm::new(sleeper, 1.0));
    assert!(!sim.has::<Asleep>(sleeper));
}

#[test]
fn the_blacked_out_are_helpless_and_blind() {
    let mut sim = Sim::new();
    let troll = sim.spawn(Fighter::default());
    let numb = Pain::new(120.0).with(|pain| pain.sensitivity = 0.0);
    let hero = sim.spawn((
        dummy(),
        numb,
        Guard::new(Decision::Always, Decision::Always),
        equipment![Slot::LEFT_HAND => shield()],
    ));
    (0..50).for_each(|_| sim.write(Attack::new(troll, hero).with_values(1.0, 5.0)));
    sim.ask(Attack::new(hero, troll));
    assert_eq!(sim.refusals(), [Refusal::ActorHelpless]);
    let strikes = sim.take::<Struck>();
    assert!(
        strikes.len() == 50
            && strikes.iter().all(|struck| struck.part.is_some()
                && struck.blocked() == 0
                && struck.to_hit == 2.0)
    );
}

#[test]
fn new_health_does_not_save_one_whose_pain_is_still_deadly() {
    let mut sim = Sim::new();
    let hero = sim.spawn((Health::default(), Pain::default()));
    sim.ask(Harm::pain(hero, 200.0));
    sim.insert(hero, Health::default());
    sim.update();
    assert!(sim.has::<Dead>(hero) && sim.get::<Health>(hero).is_dead());
}
