//! The exact odds against our own rolls.

use std::collections::BTreeMap;

use mettle_rules::{
    anatomy::{BodyPart, Slot},
    dice::{Generator, Roll},
    falls::FallRules,
    harm::Amount,
    health::Health,
    melee::*,
    odds::{AttackOdds, DamageRun, StrikeOdds, Sufferer},
    pain::{ArmourClass, Pain, PainRules},
    plumbing::{Victim, Wound, meet_shield, wound},
    quen::{Quen, QuenRules},
    refusal::Refusal,
    tunable::Tunable,
};

use crate::support::*;

const MATCHUPS: u64 = 40;
const TRIALS: u32 = 10_000;
const STANDARD_ERRORS: f64 = 4.5;

fn any_person(dice: &mut Generator) -> Person {
    let mut glass = long_sword();
    (glass.item.strength, glass.item.form_modifier) = (Some(1.0), 600);
    let hands = [None, Some(long_sword()), Some(glass), Some(two_hander()), Some(shield())];
    let mut person =
        Person::holding([pick(dice, &hands), pick(dice, &hands)].into_iter().flatten());
    for slot in [Slot::HELMET, Slot::BODY, Slot::LEFT_BOOT] {
        let gear = armour(pick(dice, &[0, 0, 3, 9]), pick(dice, ArmourClass::ALL));
        person.equipment.push((slot, gear));
    }
    person.arms = Arms::both(pick(dice, &[10, 14, 40]), pick(dice, &[6, 10, 40]));
    person.attributes.agility = pick(dice, &[3, 10, 20]);
    person.body.head = dice.below(5) > 0;
    person
}

fn any_bout(preset: Preset, dice: &mut Generator) -> Bout {
    let decisions = [&[Decision::Roll; 8][..], Decision::ALL].concat();
    let mut bout = Bout::under(preset.rules(), &any_person(dice), &any_person(dice));
    (bout.options.dodge, bout.options.block) = (pick(dice, &decisions), pick(dice, &decisions));
    bout.options.part = pick(dice, &[None, None, None, Some(BodyPart::HEAD)]);
    bout.options.damage_scale = pick(dice, &[1.0, 1.0, 0.2, 3.0]);
    bout.options.own_values = (dice.below(8) == 0).then(|| OwnValues::new(6.0, 14.0));
    bout.target.fighter = Fighter::having_blocked(pick(dice, &[0, 0, 1, 16]));
    // The second leaves one block's worth before exhaustion.
    bout.target.stamina.spend(pick(dice, &[0, 74_900, 95_000]));
    bout.target.stance.busy = dice.below(8) == 0;
    bout.target.stance.sees_opponent = dice.below(4) > 0;
    bout.attacker.stance.confused = dice.below(4) == 0;
    if bout.options.cost(Some(&bout.attacker.view())).is_ok() {
        bout
    } else {
        any_bout(preset, dice)
    }
}

/// What the target's wounds meet.
#[derive(Clone)]
struct Flesh {
    health: Health,
    pain: Pain,
    quen: Quen,
    quen_rules: QuenRules,
}

impl Flesh {
    fn new(health: f32, shield: f32, overflow: bool) -> Self {
        Self {
            health: Health::new(health.max(40.0)).with_current(health),
            // The odds do not look for a death by Pain between two strikes.
            pain: Pain::default().with(|it| it.spared = true),
            quen: Quen::new(shield),
            quen_rules: QuenRules::default().with(|it| it.overflow = overflow),
        }
    }

    fn odds(&self, bout: &Bout) -> Result<AttackOdds, Refusal> {
        AttackOdds::new(
            &bout.rules,
            &PainRules::default(),
            &self.quen_rules,
            &bout.options,
            Some(&bout.attacker.view()),
            &bout.target.view(),
            &Sufferer::new(Some(&self.health), Some(&self.pain), Some(&self.quen)),
        )
    }

    /// Deals `strikes`, and returns the Pain gained.
    fn suffer(mut self, strikes: &[Strike], sheet: &CombatSheet) -> f64 {
        for strike in strikes {
            let (harm, falls) = (Amount::Points(strike.damage as f32), FallRules::default());
            let met = meet_shield(harm, Some(&mut self.quen), None, &self.quen_rules, &falls);
            let mut victim = Victim::new(Some(&mut self.health), Some(&mut self.pain), Some(sheet));
            wound(&PainRules::default(), Wound::new(met.passed, strike.part), &mut victim);
        }
        self.pain.level().into()
    }
}

/// One attack from the bout's starting state.
fn roll(bout: &mut Bout, dice: &mut Generator) -> Vec<Strike> {
    let before = [&bout.attacker, &bout.target].map(|side| (side.fighter, side.stamina));
    let strikes = bout.attack(dice).unwrap();
    [(bout.attacker.fighter, bout.attacker.stamina), (bout.target.fighter, bout.target.stamina)] =
        before;
    strikes
}

fn assert_count(what: &str, count: usize, trials: usize, chance: f64) {
    let expected = trials as f64 * chance;
    // A rare event's count is far from normal, so it has two to spare. An impossible one has none.
    let spare = if chance > 0.0 { 2.0 } else { 0.0 };
    let margin = STANDARD_ERRORS * (expected * (1.0 - chance)).sqrt() + spare;
    assert!(
        (count as f64 - expected).abs() <= margin,
        "{what}: {count}, not {expected} ± {margin}"
    );
}

fn assert_mean(what: &str, sample: &[f64], expected: f64) {
    let size = sample.len() as f64;
    let mean = sample.iter().sum::<f64>() / size;
    let variance = sample.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / size;
    // The second term is for values too rare to be in the sample.
    let margin = STANDARD_ERRORS * (variance / size).sqrt() + 20.0 / size;
    assert!((mean - expected).abs() <= margin, "{what}: {mean}, not {expected} ± {margin}");
}

fn check_strikes(case: &str, odds: &StrikeOdds, strikes: &[Strike]) {
    let check = |what: &str, chance, happened: &dyn Fn(&Strike) -> bool| {
        let count = strikes.iter().filter(|strike| happened(strike)).count();
        assert_count(&format!("{case}, {what}"), count, strikes.len(), chance);
    };
    check("dodged", odds.dodged, &|it| it.outcome == Outcome::Dodged);
    check("blocked", odds.blocked, &|it| it.outcome == Outcome::Blocked);
    check("absorbed", odds.absorbed, &|it| it.outcome == Outcome::Absorbed);
    check("hit", odds.hit, &|it| it.outcome == Outcome::Hit);
    check("any block", odds.any_block, &|it| it.blocked() > 0);
    check("partly blocked", odds.partly_blocked, &|it| it.blocked() > 0 && it.part.is_some());
    check("critical", odds.critical, &|it| it.critical);
    for &part in BodyPart::HUMANOID {
        check(part.name(), odds.part(part), &|it| it.part == Some(part));
    }
    let mut counts = BTreeMap::from_iter((0..=odds.max_damage()).map(|damage| (damage, 0)));
    strikes.iter().for_each(|strike| *counts.entry(strike.damage).or_default() += 1);
    for (damage, count) in counts {
        assert_count(&format!("{case}, {damage}"), count, strikes.len(), odds.chance_of(damage));
    }
}

fn check_attack(case: &str, bout: &mut Bout, flesh: &Flesh, trials: u32, dice: &mut Generator) {
    let odds = flesh.odds(bout).unwrap();
    let (mut damage, mut pain) = (Vec::new(), Vec::new());
    for _ in 0..trials {
        let strikes = roll(bout, dice);
        damage.push(strikes.iter().map(|strike| f64::from(strike.damage)).sum());
        pain.push(flesh.clone().suffer(&strikes, &bout.target.sheet));
    }
    assert_mean(&format!("{case}, damage"), &damage, odds.expected_damage);
    assert_mean(&format!("{case}, Pain"), &pain, odds.expected_pain);
}

fn for_each_bout(mut check: impl FnMut(&str, Bout, &mut Generator)) {
    for &preset in Preset::ALL {
        for seed in 0..MATCHUPS {
            let mut dice = Generator::new(seed + MATCHUPS * preset as u64);
            check(&format!("{preset:?} {seed}"), any_bout(preset, &mut dice), &mut dice);
        }
    }
}

#[test]
fn the_odds_of_a_strike_agree_with_the_rolls() {
    for_each_bout(|case, mut bout, dice| {
        let firsts = Vec::from_iter((0..TRIALS).map(|_| roll(&mut bout, dice)[0]));
        for odds in Flesh::new(40.0, 0.0, false).odds(&bout).unwrap().strikes {
            let of_limb = Vec::from_iter(firsts.iter().copied().filter(|it| it.arm == odds.limb));
            check_strikes(case, &odds, &of_limb);
        }
    });
}

#[test]
fn the_means_of_an_attack_agree_with_the_rolls() {
    for_each_bout(|case, mut bout, dice| {
        let (health, shield) = (pick(dice, &[2.5, 9.0, 200.0]), pick(dice, &[0.0, 1.0, 4.5]));
        let flesh = Flesh::new(health, shield, dice.below(2) == 0);
        check_attack(case, &mut bout, &flesh, TRIALS, dice);
    });
}

#[test]
fn a_second_strike_meets_the_guard_that_the_first_left() {
    let mut bout = Bout::new(&Person::default(), &Person::holding([long_sword()]));
    bout.rules.strike.repeat_block_factor = 10.0;
    let flesh = Flesh::new(40.0, 0.0, false);
    let odds = flesh.odds(&bout).unwrap();
    let apart: f64 = odds.strikes.iter().map(StrikeOdds::mean_damage).sum();
    assert!(odds.expected_damage < 0.99 * apart);
    check_attack("fists", &mut bout, &flesh, 200_000, &mut Generator::new(1));
}

#[test]
fn a_shield_that_stops_the_first_strike_leaves_the_pain_of_the_second() {
    let mut bout = Bout::new(&Person::default(), &Person::default());
    (bout.options.dodge, bout.options.damage_scale) = (Decision::Never, 3.0);
    let pain =
        |bout: &Bout, shield| Flesh::new(40.0, shield, false).odds(bout).unwrap().expected_pain;
    assert_near(pain(&bout, 1.0), pain(&bout, 0.0) / 2.0, 1e-9);
    bout.options.arm = Some(LEFT);
    assert_eq!(pain(&bout, 1.0), 0.0);
}

#[test]
fn a_distribution_agrees_with_its_summaries() {
    for_each_bout(|case, bout, _| {
        for odds in Flesh::new(40.0, 0.0, false).odds(&bout).unwrap().strikes {
            let runs = odds.distribution();
            assert!(runs.windows(2).all(|pair| pair[0].most < pair[1].least), "{case}");
            assert_eq!(runs.last().unwrap().most, odds.max_damage(), "{case}");
            let mut moments = [0.0; 3];
            for run in &runs {
                for damage in run.least..=run.most {
                    assert_near(run.chance_each, odds.chance_of(damage), 1e-12);
                    for (power, moment) in (0..).zip(&mut moments) {
                        *moment += run.chance_each * f64::from(damage).powi(power);
                    }
                }
            }
            assert_near(moments[0], 1.0, 1e-12);
            assert_near(moments[1], odds.mean_damage(), 1e-10);
            assert_near(moments[2], odds.mean_square_damage(), 1e-8);
        }
    });
}

#[test]
fn huge_damage_against_huge_armour_takes_few_runs() {
    let target = Person::wearing([(Slot::BODY, armour(1_000_000, ArmourClass::Bare))]);
    let mut bout = Bout::new(&Person::default(), &target);
    bout.options.damage_scale = 1e6;
    let flesh = Flesh::new(4e5, 1e5, true);
    let strike = flesh.odds(&bout).unwrap().strikes.remove(0);
    let runs = strike.distribution();
    assert!(strike.max_damage() > 1_000_000 && runs.len() < 2000);
    assert_near(runs.iter().map(DamageRun::chance).sum::<f64>(), 1.0, 1e-9);
    check_attack("giants", &mut bout, &flesh, 100_000, &mut Generator::new(1));
}

#[test]
fn damage_per_turn_follows_the_action_points() {
    let mut bout = Bout::new(&Person::holding([long_sword()]), &Person::default());
    let flesh = Flesh::new(40.0, 0.0, false);
    let odds = flesh.odds(&bout).unwrap();
    assert_eq!(odds.cost.action_points, 1250);
    assert_near(odds.damage_per_turn, odds.expected_damage / 1.25, 1e-12);

    bout.options.own_values = Some(OwnValues::new(10.0, 5.0));
    let odds = flesh.odds(&bout).unwrap();
    assert_eq!((odds.strikes[0].limb, odds.damage_per_turn), (None, odds.expected_damage));

    bout.target.stance.readiness = Readiness::Dead;
    assert_eq!(flesh.odds(&bout), Err(Refusal::TargetDead));
}
