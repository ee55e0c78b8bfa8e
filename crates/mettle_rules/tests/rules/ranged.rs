//! Missiles, blasts, and targets that are no fighters.

use mettle_rules::{
    action::{BlastKind, MissileKind},
    anatomy::Slot,
    damage::Resistances,
    definitions::Definitions,
    dice::Generator,
    melee::{Decision, MeleeRules, Outcome, Readiness},
    odds::StrikeOdds,
    pain::ArmourClass,
    plumbing::{Prop, Ward, resolve_attack},
    refusal::Refusal,
    tunable::Tunable,
};

use crate::support::*;

fn shot_at(target: &Person) -> Bout {
    let mut bout = Bout::new(&Person::default(), target);
    bout.options = MissileKind::new(20.0, 9.0).options();
    bout
}

fn against(damage_type: &str, factor: f64) -> Resistances {
    let mut resistances = Resistances::default();
    resistances.set(damage_type.into(), factor);
    resistances
}

#[test]
fn a_missile_is_dodged_blocked_and_absorbed_as_any_strike() {
    let mailed = Person::wearing([(Slot::BODY, armour(4, ArmourClass::Bare))]);
    assert_eq!([Person::default(), mailed].map(|it| shot_at(&it).strike(&[]).damage), [10, 6]);
    assert_eq!(shot_at(&Person::default()).strike(DODGE).outcome, Outcome::Dodged);
    let mut guarded = shot_at(&Person::holding([shield()]));
    guarded.target.stance.guard.block = Decision::Always;
    assert_eq!(guarded.strike(&[]).blocked(), 5);
    guarded.target.stance.parrying = true;
    let parried = guarded.strike(&[]);
    assert_eq!((parried.outcome, parried.staggers_attacker), (Outcome::Parried, false));
}

#[test]
fn what_has_become_of_the_shooter_makes_no_difference() {
    let (mut well, mut dead) = (shot_at(&Person::default()), shot_at(&Person::default()));
    (dead.attacker.stance.readiness, dead.attacker.stance.accuracy) = (Readiness::Dead, 0.1);
    let odds = |it: &Bout| {
        StrikeOdds::new(&it.rules, &it.options, None, Some(&it.attacker.view()), &it.target.view())
    };
    assert_eq!(odds(&well), odds(&dead));
    assert_eq!(well.strike(&[]), dead.strike(&[]));
    assert_eq!(well.attacker.stamina.fraction(), 1.0);
}

#[test]
fn a_blast_falls_evenly_to_nothing_at_its_edge() {
    let bomb = BlastKind::new(4.0, 40.0).with(|bomb| bomb.push = 8.0);
    let at = |metres| {
        bomb.meet(metres, &MeleeRules::default(), &Ward::default()).map(|it| (it.damage, it.push))
    };
    assert_eq!(
        [0.0, 3.0, 4.0, f32::NAN].map(at),
        [Some((40.0, 8.0)), Some((10.0, 2.0)), None, None]
    );
}

#[test]
fn armour_and_resistances_apply_to_a_blast() {
    let (rules, bomb) = (
        MeleeRules::default(),
        BlastKind::new(4.0, 40.0).with(|it| it.damage_type = Some("fire".into())),
    );
    let dealt = |person: Person| {
        bomb.meet(0.0, &rules, &Ward::new(Some(&person.sheet()), None, None)).unwrap().damage
    };
    // Over each part, a cloak of 8 stops 4, and 2 more on average.
    let cloaked = Person::wearing([(Slot::CLOAK, armour(8, ArmourClass::Bare))]);
    assert_near(dealt(Person::default()) - dealt(cloaked), 6.0, 1e-4);
    let hit = bomb.meet(0.0, &rules, &Ward::new(None, Some(&against("fire", 0.25)), None)).unwrap();
    assert_eq!((hit.damage, hit.resisted), (10.0, 30.0));
}

#[test]
fn a_prop_takes_every_strike_through_its_resistances() {
    let (rules, arrow) = (MeleeRules::action(), MissileKind::new(0.0, 10.0).options());
    let strike = |prop: &mut Prop, seed| {
        let mut strikes = Vec::new();
        let dice = &mut Generator::new(seed);
        resolve_attack(&rules, &arrow, None, &mut prop.combatant(), dice, |it, _| strikes.push(*it))
            .map(|_| strikes[0])
    };
    let weakness = against("physical", 2.0);
    let mut barrel = Prop::new(&Ward::new(None, Some(&weakness), None), false);
    for strike in (0..50).map(|seed| strike(&mut barrel, seed).unwrap()) {
        assert_eq!((strike.outcome, strike.damage), (Outcome::Hit, 2 * strike.rolled));
    }
    assert_eq!(StrikeOdds::new(&rules, &arrow, None, None, &barrel.view()).dodged, 0.0);
    assert_eq!(strike(&mut Prop::new(&Ward::default(), true), 0), Err(Refusal::TargetDead));
}

#[test]
fn a_senseless_definition_is_refused_by_name() {
    let mut definitions = Definitions::default();
    let fault = definitions.define_blast("dud", BlastKind::new(f32::NAN, 1.0)).unwrap_err();
    assert!(fault.to_string().starts_with("\"dud\": radius is NaN"), "{fault}");
    assert!(definitions.define_missile("boomerang", MissileKind::new(1.0, -1.0)).is_err());
    assert_eq!(definitions, Definitions::default());
}
