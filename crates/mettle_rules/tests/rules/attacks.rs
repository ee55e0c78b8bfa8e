//! Who may attack, with which arms, and at what cost.

use mettle_rules::{dice::Generator, melee::*, refusal::Refusal};

use crate::support::*;

#[test]
fn a_coin_picks_the_first_of_two_arms() {
    let mut dice = Generator::new(1);
    let mut bout = Bout::new(&Person::default(), &Person::default());
    let right_first = (0..1000).filter(|_| {
        let arms = Vec::from_iter(bout.attack(&mut dice).unwrap().iter().flat_map(|it| it.arm));
        assert!(arms == [RIGHT, LEFT] || arms == [LEFT, RIGHT]);
        arms[0] == RIGHT
    });
    assert_near(right_first.count() as f64, 500.0, 70.0);
}

#[test]
fn two_strikes_take_the_slower_time_and_pay_once() {
    let attacker = Person::default().with(|it| it.arms.left.dexterity = 6);
    let mut bout = Bout::new(&attacker, &Person::default());
    let cost = bout.options.cost(Some(&bout.attacker.view())).unwrap();
    assert_eq!((cost.action_points, cost.stamina), (1250, 1000));
    bout.attack(&mut Generator::new(1)).unwrap();
    assert_eq!(bout.attacker.stamina.current(), 99_000);
}

#[test]
fn an_attack_with_its_own_values_costs_and_teaches_nothing() {
    let mut bout = Bout::new(&Person::default(), &Person::default());
    bout.options.own_values = Some(OwnValues::new(10.0, 5.0));
    assert_eq!(bout.strike(&[]).outcome, Outcome::Hit);
    assert_eq!(bout.attacker.stamina.fraction(), 1.0);
    assert_eq!(bout.attacker.training, Training::default());
}

#[test]
fn a_refusal_costs_nothing_and_rolls_no_dice() {
    let refusal = |attacker: Person, edit: fn(&mut Bout)| {
        let (mut bout, mut dice) = (Bout::new(&attacker, &Person::default()), Generator::new(1));
        edit(&mut bout);
        let refusal = bout.attack(&mut dice).unwrap_err();
        assert_eq!((bout.attacker.stamina.fraction(), dice), (1.0, Generator::new(1)));
        refusal
    };
    let plain = Person::default;
    assert_eq!(refusal(plain().with(|it| it.load = 80_000), |_| {}), Refusal::Overloaded);
    assert_eq!(refusal(Person::holding([shield(), shield()]), |_| {}), Refusal::NoArmAble);
    assert_eq!(
        refusal(plain(), |it| it.attacker.stance.readiness = Readiness::Helpless),
        Refusal::ActorHelpless
    );
    assert_eq!(
        refusal(plain(), |it| it.target.stance.readiness = Readiness::Dead),
        Refusal::TargetDead
    );
    assert_eq!(refusal(plain(), |it| it.options.damage_scale = f32::NAN), Refusal::SenselessValue);
}
