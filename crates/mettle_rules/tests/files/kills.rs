//! Hits to kill.

use mettle_rules::{
    dice::{Generator, Roll},
    health::Health,
    melee::{AttackOptions, Fighter, FighterView, OwnValues, Stamina, Stance},
    odds::{AttackOdds, Sufferer},
    quen::Quen,
};

use crate::parse;

/// The odds of a blow of `damage` on a knight, and the hits in which it kills one with such Health and shield.
fn hits(rules: &str, damage: f64, (health, shield): (f32, f32)) -> (AttackOdds, Option<f64>) {
    let file = parse(&format!("rules: ({rules})")).unwrap();
    let (rules, health, quen) = (file.rules(), Health::new(health), Quen::new(shield));
    let sheet = file.fighter("knight").unwrap().sheet(rules);
    let target =
        FighterView::new(&sheet, Fighter::default(), Stamina::default(), Stance::default());
    let (mut options, sufferer) =
        (AttackOptions::default(), Sufferer::new(Some(&health), None, Some(&quen)));
    options.own_values = Some(OwnValues::new(30.0, damage));
    let odds =
        AttackOdds::new(&rules.melee, &rules.pain, &rules.quen, &options, None, &target, &sufferer)
            .unwrap();
    let hits = odds.hits_to_kill(&rules.quen, &sufferer);
    (odds, hits)
}

/// Every hit deals just what the blow does.
const NO_LUCK: &str = "melee: (
    strike: (success_sides: 1, critical_one_in: 0, extra_damage: 0, armour_fixed_share: 0, armour_rolled_share: 0),
    wielding: (capability_divisor: 1000000000),
)";

#[test]
fn even_hits_are_counted_through_the_shield() {
    let overflowing = format!("{NO_LUCK}, quen: (overflow: true)");
    for (rules, points, expected) in [
        (NO_LUCK, (30.0, 0.0), 3.0),
        (NO_LUCK, (30.5, 0.0), 4.0),
        (NO_LUCK, (25.0, 5.0), 4.0),
        (&overflowing, (25.0, 5.0), 3.0),
    ] {
        assert!((hits(rules, 10.0, points).1.unwrap() - expected).abs() < 1e-9, "{points:?}");
    }
    assert_eq!(hits(NO_LUCK, 0.0, (30.0, 0.0)).1, None);
}

#[test]
fn uneven_hits_agree_with_drawing_them_at_any_size() {
    const KILLS: u32 = 3000;
    for (damage, health) in [(25.0, 50.0), (90.0, 9000.0), (9000.0, 40_000.0)] {
        let (odds, reckoned) = hits("", damage, (health, 0.0));
        let (runs, mut dice) = (odds.strikes[0].distribution(), Generator::new(1));
        let mut draw = || {
            let mut roll = dice.below(1 << 40) as f64 / (1u64 << 40) as f64;
            let run = runs.iter().find(|run| {
                roll -= run.chance();
                roll < 0.0
            });
            run.map_or(0, |run| run.least + dice.below(u64::from(run.most - run.least) + 1) as u32)
        };
        let counts = Vec::from_iter((0..KILLS).map(|_| {
            let (mut left, mut count) = (health, 0.0);
            while left > 0.0 {
                let dealt = draw();
                (left, count) = (left - dealt as f32, count + f64::from(dealt.min(1)));
            }
            count
        }));
        let mean = counts.iter().sum::<f64>() / f64::from(KILLS);
        let error =
            counts.iter().map(|it| (it - mean).powi(2)).sum::<f64>().sqrt() / f64::from(KILLS);
        assert!((reckoned.unwrap() - mean).abs() < 4.5 * error, "{reckoned:?} against {mean}");
    }
}
