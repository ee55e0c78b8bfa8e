//! What a move does to an attack.

use mettle_rules::{
    definitions::Definitions,
    dice::Generator,
    melee::{AttackOptions, Decision, Outcome},
    odds::StrikeOdds,
    real_time::RealTimeRules,
    refusal::Refusal,
};

use crate::support::*;

fn with_move(name: &str) -> AttackOptions {
    let mut options = AttackOptions::default();
    options.with_move = Some(name.into());
    options
}

fn prepared(name: &str) -> AttackOptions {
    with_move(name).prepared(&Definitions::default(), &RealTimeRules::default()).unwrap()
}

fn swordsmen() -> Bout {
    Bout::new(&Person::holding([long_sword()]), &Person::holding([long_sword(), shield()]))
}

#[test]
fn a_move_scales_time_stamina_and_damage() {
    let mut bout = swordsmen();
    let plain = bout.options.cost(Some(&bout.attacker.view())).unwrap();
    let rolled = bout.strike(&[]).rolled;
    bout.options = prepared("heavy");
    let heavy = bout.options.cost(Some(&bout.attacker.view())).unwrap();
    assert_eq!([plain.action_points, plain.stamina, rolled], [1250, 1000, 3 + 1]);
    // 0.4 × 1.8 + 0.6 × 1.3 of the time, and 1.7 × 3.81 damage.
    assert_eq!([heavy.action_points, heavy.stamina, bout.strike(&[]).rolled], [1875, 1920, 6 + 1]);
    assert_eq!(bout.options.prepared(&Default::default(), &Default::default()), Ok(bout.options));
}

#[test]
fn an_unknown_or_unprepared_move_is_refused() {
    let unknown = with_move("pirouette").prepared(&Default::default(), &Default::default());
    assert_eq!(unknown, Err(Refusal::UnknownMove));
    let mut bout = swordsmen();
    bout.options = with_move("heavy");
    assert_eq!(bout.attack(&mut Generator::new(0)), Err(Refusal::UnknownMove));
}

#[test]
fn a_kick_passes_a_guard_and_pushes_unless_it_is_dodged() {
    let mut bout = swordsmen();
    (bout.options, bout.target.stance.guard.block) = (prepared("kick"), Decision::Always);
    let kick = bout.strike(&[]);
    assert_eq!((kick.weapon, kick.blocked(), kick.push), (Some("kick".into()), 0, 4.0));
    let dodged = bout.strike(DODGE);
    assert_eq!((dodged.outcome, dodged.push), (Outcome::Dodged, 0.0));
}

#[test]
fn the_odds_of_a_move_are_those_of_its_rolls() {
    const ROLLS: u32 = 40_000;
    for (name, limb) in [("light", Some(RIGHT)), ("heavy", Some(RIGHT)), ("kick", None)] {
        let mut bout = Bout::new(&Person::holding([long_sword()]), &Person::default());
        (bout.rules, bout.options) = (mettle_rules::melee::MeleeRules::action(), prepared(name));
        let (attacker, target) = (bout.attacker.view(), bout.target.view());
        let odds = StrikeOdds::new(&bout.rules, &bout.options, limb, Some(&attacker), &target);
        let (dice, fresh) = (&mut Generator::new(3), bout.attacker.stamina);
        let dealt = (0..ROLLS).map(|_| {
            bout.attacker.stamina = fresh;
            bout.attack(dice).unwrap()[0].damage
        });
        let mean = f64::from(dealt.sum::<u32>()) / f64::from(ROLLS);
        let variance = odds.mean_square_damage() - odds.mean_damage().powi(2);
        assert_near(mean, odds.mean_damage(), 4.5 * (variance / f64::from(ROLLS)).sqrt());
    }
}
