//! Moves, combos and the course of a swing.

use mettle_rules::{
    action::Move,
    definitions::Definitions,
    dice::Generator,
    melee::{AttackOptions, Decision, Outcome},
    names::Name,
    odds::StrikeOdds,
    plumbing::{Pace, SwingOrder, SwingState},
    real_time::RealTimeRules,
    refusal::Refusal,
    tunable::Tunable,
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

/// A boxer, whose plain swing lands after 0.4 s and is over after 1 s.
struct Boxer {
    bout: Bout,
    real_time: RealTimeRules,
    definitions: Definitions,
}

impl Boxer {
    fn new() -> Self {
        let mut definitions = Definitions::default();
        for (name, then) in [("one", Some("two")), ("two", Some("three")), ("three", None)] {
            let way = Move::default().with(|way| way.then = then.map(Name::new));
            definitions.define_move(name, way).unwrap();
        }
        let bout = Bout::new(&Person::default(), &Person::default());
        Self { bout, real_time: RealTimeRules::default(), definitions }
    }

    fn pace(&self) -> Pace<'_> {
        Pace::new(&self.bout.rules, &self.real_time, &self.definitions)
    }

    /// A swing that began `seconds` ago.
    fn swing(&self, order: SwingOrder, seconds: f32) -> SwingState {
        let mut swing =
            SwingState::start(order, &mut self.bout.attacker.view(), &self.pace()).unwrap();
        swing.advance(seconds, &self.pace(), || None);
        swing
    }
}

fn order(name: &str) -> SwingOrder {
    SwingOrder::new(with_move(name), false, 0)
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
    assert_eq!([heavy.action_points, heavy.stamina, bout.strike(&[]).rolled], [1875, 1600, 6 + 1]);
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

#[test]
fn a_swing_pays_at_its_start_and_lands_once() {
    let boxer = Boxer::new();
    let mut view = boxer.bout.attacker.view();
    let mut swing = SwingState::start(order("heavy"), &mut view, &boxer.pace()).unwrap();
    assert_eq!((view.stamina.current(), swing.options().prepaid), (100_000 - 1600, true));
    let steps = [0.7, 0.05, 0.7, 0.1].map(|it| swing.advance(it, &boxer.pace(), || Some(view)));
    assert_eq!(steps.map(|it| it.landed), [false, true, false, false]);
    assert_eq!(steps.map(|it| it.over), [false, false, false, true]);
}

#[test]
fn asking_again_in_the_recovery_runs_through_a_combo() {
    let (boxer, mut next) = (Boxer::new(), order("one"));
    for follower in ["two", "three"] {
        assert_eq!(
            boxer.swing(next, 0.3).ask_again(order("one"), &boxer.pace()),
            Err(Refusal::TooSoon)
        );
        let mut swing = boxer.swing(next, 0.45);
        swing.ask_again(order("one"), &boxer.pace()).unwrap();
        assert!(swing.advance(0.6, &boxer.pace(), || None).over);
        let (waiting, late) = swing.next().unwrap();
        assert_eq!(waiting.options.with_move, Some(follower.into()));
        assert_near(late, 0.05, 1e-6);
        next = waiting;
    }
    assert_eq!(
        boxer.swing(next, 0.45).ask_again(order("one"), &boxer.pace()),
        Err(Refusal::TooSoon)
    );
}

#[test]
fn only_a_move_asked_for_in_the_last_quarter_second_waits() {
    let boxer = Boxer::new();
    let asked = |seconds, again| {
        let mut swing = boxer.swing(order("one"), seconds);
        swing.ask_again(again, &boxer.pace()).map(|()| swing.next().unwrap().0)
    };
    assert_eq!(asked(0.74, order("heavy")), Err(Refusal::TooSoon));
    assert_eq!(asked(0.76, order("heavy")), Ok(order("heavy")));
    assert_eq!(asked(0.76, SwingOrder::default()), Err(Refusal::TooSoon));
    assert_eq!(asked(0.76, order("pirouette")), Err(Refusal::UnknownMove));
}

#[test]
fn cancelling_drops_the_swing_that_waits() {
    let boxer = Boxer::new();
    let mut swing = boxer.swing(order("one"), 0.5);
    swing.ask_again(order("one"), &boxer.pace()).unwrap();
    swing.cancel();
    assert!(swing.advance(0.0, &boxer.pace(), || None).over && swing.next().is_none());
}

#[test]
fn a_swing_that_the_game_lands_recovers_only_with_a_move() {
    let boxer = Boxer::new();
    for (options, recovers) in [(AttackOptions::default(), false), (with_move("one"), true)] {
        let mut swing = boxer.swing(SwingOrder::new(options, true, 0), 9.0);
        assert_eq!(swing.recovery(), None);
        swing.land_now();
        let step = swing.advance(0.5, &boxer.pace(), || None);
        assert_eq!((step.landed, step.over), (true, !recovers));
        assert!(swing.advance(0.11, &boxer.pace(), || None).over);
    }
}
