//! No value causes a panic. Once repaired, none leads to NaN or to a negative amount either.

use mettle_rules::{
    anatomy::{BodyPart, Slot},
    dice::{Generator, Roll},
    falls::{Fall, FallRules, FallSample, Footing, Landing, Surface},
    harm::Amount,
    health::Health,
    melee::*,
    odds::{AttackOdds, DamageRun, Sufferer},
    pain::{Fatigue, Medicine, Modifier, Nutrition, Pain, PainRules, PainStage},
    plumbing::{Resting, Victim, Wound, end_turn, meet_shield, wound},
    quen::{Quen, QuenRules},
    tunable::{FieldInfo, Tunable, Value},
};

use crate::support::*;

const CASES: u64 = 2000;
const WILD: [f64; 12] = [
    f64::NAN,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::MAX,
    3e38,
    -3e38,
    1e-44,
    0.0,
    -1.0,
    0.5,
    8.0,
    1e9,
];

/// A source of senseless values.
struct Chaos {
    dice: Generator,
    /// One field in this many is changed.
    one_in: u64,
    repairs: bool,
}

impl Chaos {
    fn float(&mut self) -> f32 {
        let tame = self.dice.below(200) as f64 / 10.0;
        (if self.dice.below(self.one_in) == 0 { pick(&mut self.dice, &WILD) } else { tame }) as f32
    }

    fn number(&mut self, info: &FieldInfo) -> f64 {
        let within = info.min + (info.max - info.min) * self.dice.below(1000) as f64 / 1000.0;
        let wild = pick(&mut self.dice, &WILD);
        pick(&mut self.dice, &[info.min, info.max, within, wild, wild])
    }

    fn scramble(&mut self, tunable: &mut dyn Tunable) {
        tunable.fields(&mut |info, value| match value {
            Value::Group(group) => self.scramble(group),
            _ if self.dice.below(self.one_in) > 0 => {}
            Value::Number(number) => number.set(self.number(info)),
            Value::Optional(number) => *number = Some(self.number(info)),
            Value::Table(table) => table.fill_with(|| self.number(info) as u32),
            Value::Flag(flag) => *flag = !*flag,
            Value::Choice(it) => it.choose(self.dice.below(it.names().len() as u64 + 1) as usize),
            _ => panic!("{} is of a kind that this test does not know", info.name),
        });
    }

    fn any<T: Tunable + Default>(&mut self) -> T {
        let mut value = T::default();
        self.scramble(&mut value);
        if self.repairs {
            assert_eq!(value.is_sensible(), value.repair().is_empty());
            assert!(value.is_sensible());
        }
        value
    }

    fn person(&mut self) -> Person {
        let mut equipment = Vec::new();
        for &slot in Slot::HUMANOID {
            let mut gear = Gear::weapon(self.any(), self.any());
            gear.armour = Some(self.any());
            equipment.extend((self.dice.below(2) == 0).then_some((slot, gear)));
        }
        let mut training: Training = self.any();
        training.set_gained(Trained::Strength(RIGHT), pick(&mut self.dice, &WILD));
        training.set_item_hits(RIGHT, self.float() as u32);
        let (arms, attributes, body, skills) = (self.any(), self.any(), self.any(), self.any());
        let load = self.float() as u64;
        Person { arms, attributes, body, skills, training, load, equipment, ..Person::default() }
    }

    fn pain(&mut self) -> Pain {
        self.any::<Pain>().with_modifier(self.any::<Modifier>())
    }

    #[track_caller]
    fn assert_finite(&self, values: &[f64]) {
        assert!(!self.repairs || values.iter().all(|it| it.is_finite()), "{values:?}");
    }

    #[track_caller]
    fn assert_amounts<T: Into<f64> + Copy>(&self, values: &[T]) {
        let values = Vec::from_iter(values.iter().map(|&value| value.into()));
        self.assert_finite(&values);
        assert!(!self.repairs || values.iter().all(|&it| it >= 0.0), "{values:?}");
    }
}

fn for_each_case(mut check: impl FnMut(&mut Chaos)) {
    for seed in 0..CASES {
        // Shown if the case fails.
        println!("seed {seed}");
        let mut dice = Generator::new(seed);
        check(&mut Chaos { one_in: pick(&mut dice, &[1, 4, 30]), repairs: seed % 4 > 0, dice });
    }
}

fn check_odds(chaos: &mut Chaos, bout: &Bout) -> Option<AttackOdds> {
    let (health, pain, quen) = (chaos.any(), chaos.pain(), chaos.any());
    let odds = AttackOdds::new(
        &bout.rules,
        &chaos.any(),
        &chaos.any(),
        &bout.options,
        Some(&bout.attacker.view()),
        &bout.target.view(),
        &Sufferer::new(Some(&health), Some(&pain), Some(&quen)),
    )
    .ok()?;
    chaos.assert_amounts(&[odds.expected_damage, odds.expected_pain, odds.damage_per_turn]);
    for it in &odds.strikes {
        let outcomes = [it.dodged, it.blocked, it.absorbed, it.hit];
        let whole: f64 = it.distribution().iter().map(DamageRun::chance).sum();
        chaos.assert_amounts(&outcomes);
        chaos.assert_amounts(&[it.mean_square_damage(), it.part(BodyPart::HEAD)]);
        if chaos.repairs {
            assert_near(outcomes.iter().sum::<f64>(), 1.0, 1e-9);
            assert_near(whole, 1.0, 1e-6);
        }
    }
    Some(odds)
}

#[test]
fn melee_survives_any_values() {
    let mut strikes = 0;
    for_each_case(|chaos| {
        let mut bout = Bout::under(chaos.any(), &chaos.person(), &chaos.person());
        let sheet = &bout.attacker.sheet;
        chaos.assert_amounts(&[sheet.dodge_value]);
        for (_, arm) in sheet.arms.iter() {
            chaos.assert_finite(&[arm.to_hit, arm.damage, arm.block_value]);
        }
        let own = OwnValues::new(pick(&mut chaos.dice, &WILD), pick(&mut chaos.dice, &WILD));
        bout.options.own_values = (chaos.dice.below(3) == 0).then_some(own);
        bout.options.damage_scale = chaos.float();
        bout.target.fighter = Fighter::having_blocked(chaos.float() as u32);
        let pain_rules: PainRules = chaos.any();
        for side in [&mut bout.attacker, &mut bout.target] {
            side.stamina.spend(chaos.float() as u32);
            side.stance.guard = chaos.any();
            side.stance.confused = chaos.dice.below(2) == 0;
            side.stance.sees_opponent = chaos.dice.below(2) == 0;
            side.stance.accuracy = pain_rules.accuracy(pick(&mut chaos.dice, PainStage::ALL));
        }

        let odds = check_odds(chaos, &bout);
        let rolled = bout.attack(&mut chaos.dice).unwrap_or_default();
        assert_eq!(rolled.len(), odds.map_or(0, |odds| odds.strikes.len()));
        for strike in &rolled {
            chaos.assert_finite(&[strike.to_hit.into(), strike.dodge_value.into()]);
            assert_eq!(strike.damage > 0, strike.outcome == Outcome::Hit);
        }
        strikes += rolled.len() as u64;
    });
    assert!(strikes > CASES / 4, "nearly every attack was refused");
}

#[test]
fn harm_and_healing_survive_any_values() {
    for_each_case(|chaos| {
        let (melee, rules): (MeleeRules, PainRules) = (chaos.any(), chaos.any());
        let (quen_rules, fall_rules): (QuenRules, FallRules) = (chaos.any(), chaos.any());
        let sheet = chaos.person().sheet_under(&melee);
        let (mut health, mut pain, mut quen): (Health, _, Quen) =
            (chaos.any(), chaos.pain(), chaos.any());
        let (mut nutrition, mut fatigue): (Nutrition, Fatigue) = (chaos.any(), chaos.any());
        let mut deaths = 0;
        for _ in 0..8 {
            let (value, landing) = (chaos.float(), pick(&mut chaos.dice, Landing::ALL));
            let fall = Amount::Fall { height: value, landing };
            let harms = [Amount::Points(value), Amount::Fraction(value), Amount::Pain(value), fall];
            let (harm, before) = (pick(&mut chaos.dice, &harms), health.current());
            let met = meet_shield(harm, Some(&mut quen), Some(&health), &quen_rules, &fall_rules);
            let part = pick(&mut chaos.dice, &[None, Some(BodyPart::HEAD)]);
            let mut victim = Victim::new(Some(&mut health), Some(&mut pain), Some(&sheet));
            let done = wound(&rules, Wound::new(met.passed, part), &mut victim).unwrap_or_default();
            let mut resting = Resting::default();
            (resting.nutrition, resting.fatigue) = (Some(&mut nutrition), Some(&mut fatigue));
            let turn = end_turn(&melee, &rules, &mut victim, resting);
            deaths += [done.settled, turn.settled].iter().filter(|it| it.died.is_some()).count();
            assert!(health.current() <= before && deaths <= 1);

            let healed = health.heal(chaos.float()).unwrap_or_default();
            let relieved = chaos.any::<Medicine>().give(&mut pain, &rules).unwrap_or_default();
            let bill = pain.treat_in_hospital(chaos.float() as u64, &rules);
            nutrition.eat(chaos.float());
            chaos.assert_amounts(&[done.health_lost, done.fraction, done.pain_gained]);
            chaos.assert_amounts(&[healed, relieved, bill.map_or(0.0, |bill| bill.relief)]);
            let state: [&dyn Tunable; 5] = [&health, &pain, &quen, &nutrition, &fatigue];
            assert!(!chaos.repairs || state.iter().all(|it| it.is_sensible()));
        }
    });
}

#[test]
fn falls_survive_any_motion() {
    for_each_case(|chaos| {
        let (rules, surface): (FallRules, Surface) = (chaos.any(), chaos.any());
        let mut fall = Fall::default();
        for _ in 0..12 {
            let mut step = FallSample::default();
            [step.seconds, step.gravity, step.descent] = [(); 3].map(|()| chaos.float());
            [step.speed_before, step.speed_after, step.ground_speed] =
                [(); 3].map(|()| chaos.float());
            step.footing = pick(
                &mut chaos.dice,
                &[Footing::Air, Footing::Air, Footing::Glancing, Footing::Ground],
            );
            let landed = fall.advance(&step, &rules).unwrap_or_default();
            let cost = rules.cost(surface.soften(landed.height), Landing::Plain, chaos.float());
            chaos.assert_amounts(&[landed.height, landed.drop, landed.speed]);
            chaos.assert_amounts(&[cost.health, 1.0 - cost.health, cost.shield, 1.0 - cost.shield]);
            let state = format!("{fall:?}");
            assert!(!state.contains("NaN") && !state.contains("inf"), "{state}");
        }
    });
}
