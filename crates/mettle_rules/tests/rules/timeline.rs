//! The course of a move, combos, and what cuts a move short.

use std::time::Duration;

use mettle_rules::{
    action::{Move, Phase},
    definitions::Definitions,
    melee::{Body, CombatSheet, MeleeRules, Stamina},
    names::Name,
    plumbing::{Course, Moment, Mover, Pace, Standing, SwingOrder, Timeline},
    real_time::RealTimeRules,
    refusal::Refusal,
    tunable::Tunable,
};

use crate::support::*;

/// A boxer, whose plain swing lands after 0.4 s and is over after 1 s.
struct Boxer {
    melee: MeleeRules,
    real_time: RealTimeRules,
    definitions: Definitions,
    sheet: CombatSheet,
    body: Body,
    asleep: bool,
}

impl Boxer {
    fn new() -> Self {
        let (melee, mut definitions) = (MeleeRules::default(), Definitions::default());
        for (name, then) in [("one", Some("two")), ("two", Some("three")), ("three", None)] {
            let way = Move::default().with(|way| way.then = then.map(Name::new));
            definitions.define_move(name, way).unwrap();
        }
        let sheet = Person::default().sheet_under(&melee);
        Self {
            melee,
            real_time: RealTimeRules::default(),
            definitions,
            sheet,
            body: Body::default(),
            asleep: false,
        }
    }

    fn pace(&self) -> Pace<'_> {
        Pace { melee: &self.melee, real_time: &self.real_time, definitions: &self.definitions }
    }

    fn mover(&self) -> Mover<'_> {
        let standing = Standing { asleep: self.asleep, ..Standing::default() };
        let (sheet, body, stamina) = (&self.sheet, &self.body, Stamina::default());
        Mover { sheet, body, standing, inventory: None, stamina, cooldowns: None }
    }

    /// A swing that began `milliseconds` ago.
    fn swing(&self, order: SwingOrder, milliseconds: u64) -> Timeline {
        let mut swing = Timeline::start(order, &mut self.mover(), &self.pace()).unwrap();
        self.step(&mut swing, milliseconds);
        swing
    }

    /// How many blows land in a step, and where it leaves the swing.
    fn step(&self, swing: &mut Timeline, milliseconds: u64) -> (u32, Course) {
        let (time, mut blows) = (Duration::from_millis(milliseconds), 0);
        let course = swing.step(time, &mut self.mover(), &self.pace(), |_, moment| {
            blows += u32::from(moment == Moment::Lands)
        });
        (blows, course)
    }
}

const FOLLOWED: Course = Course::Followed { over: false };

fn order(name: &str) -> SwingOrder {
    let mut order = SwingOrder::default();
    order.options.with_move = Some(name.into());
    order
}

#[test]
fn a_swing_pays_at_its_start_and_lands_once() {
    let boxer = Boxer::new();
    let mut mover = boxer.mover();
    let mut swing = Timeline::start(order("heavy"), &mut mover, &boxer.pace()).unwrap();
    assert_eq!((mover.stamina.current(), swing.options().prepaid), (100_000 - 1920, true));
    assert_eq!(
        [700, 50, 700, 100].map(|time| boxer.step(&mut swing, time)),
        [(0, Course::GoesOn), (1, Course::GoesOn), (0, Course::GoesOn), (0, Course::Over)]
    );
}

#[test]
fn one_long_step_ends_where_many_short_ones_do() {
    let boxer = Boxer::new();
    let mut in_short_steps = boxer.swing(order("heavy"), 0);
    (0..333).for_each(|_| _ = boxer.step(&mut in_short_steps, 3));
    assert_eq!(in_short_steps, boxer.swing(order("heavy"), 999));
}

#[test]
fn asking_again_in_the_recovery_runs_through_a_combo() {
    let boxer = Boxer::new();
    let mut swing = boxer.swing(order("one"), 50);
    for follower in ["two", "three"] {
        boxer.step(&mut swing, 250);
        assert_eq!(swing.ask_again(order("one"), &boxer.pace()), Err(Refusal::TooSoon));
        boxer.step(&mut swing, 150);
        swing.ask_again(order("one"), &boxer.pace()).unwrap();
        assert_eq!(boxer.step(&mut swing, 600), (0, FOLLOWED));
        assert_eq!(swing.options().with_move, Some(follower.into()));
        // It begins with the 50 ms by which the last one was over.
        assert_near(swing.wind_up(), 0.05 / 0.4, 1e-6);
    }
    boxer.step(&mut swing, 400);
    assert_eq!(swing.ask_again(order("one"), &boxer.pace()), Err(Refusal::TooSoon));
}

#[test]
fn only_a_move_asked_for_in_the_last_quarter_second_waits() {
    let boxer = Boxer::new();
    let asked = |milliseconds, again| {
        let mut swing = boxer.swing(order("one"), milliseconds);
        swing.ask_again(again, &boxer.pace())?;
        assert_eq!(boxer.step(&mut swing, 250), (0, FOLLOWED));
        Ok(swing.options().with_move)
    };
    assert_eq!(asked(740, order("heavy")), Err(Refusal::TooSoon));
    assert_eq!(asked(760, order("heavy")), Ok(Some("heavy".into())));
    assert_eq!(asked(760, SwingOrder::default()), Err(Refusal::TooSoon));
    assert_eq!(asked(760, order("pirouette")), Err(Refusal::UnknownMove));
}

#[test]
fn one_who_cannot_act_loses_its_move_and_is_refused_the_next() {
    let mut boxer = Boxer::new();
    let [mut winding_up, mut recovering] = [390, 500].map(|time| boxer.swing(order("one"), time));
    recovering.ask_again(SwingOrder { tag: 7, ..order("one") }, &boxer.pace()).unwrap();
    boxer.asleep = true;
    assert_eq!(boxer.step(&mut winding_up, 20), (0, Course::Over));
    let refused = Course::Refused { reason: Refusal::ActorHelpless, tag: 7, over: true };
    assert_eq!(boxer.step(&mut recovering, 20), (0, refused));
}

#[test]
fn a_move_that_is_redefined_in_mid_swing_ends_as_it_began() {
    let mut boxer = Boxer::new();
    let mut swing = boxer.swing(order("one"), 100);
    let slow = Move::default().with(|way| way.wind_up = 50.0);
    boxer.definitions.define_move("one", slow).unwrap();
    assert_eq!(boxer.step(&mut swing, 901), (1, Course::Over));
}

#[test]
fn a_swing_that_the_game_lands_recovers_only_with_a_move() {
    let boxer = Boxer::new();
    for (order, after) in [(SwingOrder::default(), Course::Over), (order("one"), Course::GoesOn)] {
        let mut swing = boxer.swing(SwingOrder { timed_by_game: true, ..order }, 9000);
        assert_eq!(swing.recovery(), None);
        swing.land_now();
        assert_eq!(boxer.step(&mut swing, 500), (1, after));
        assert_eq!(boxer.step(&mut swing, 110), (0, Course::Over));
    }
}

#[test]
fn a_roll_cuts_a_recovery_short_and_one_that_cannot_be_paid_for_does_not() {
    let mut boxer = Boxer::new();
    let mut swing = boxer.swing(order("one"), 390);
    assert_eq!(swing.ask_again(order("roll"), &boxer.pace()), Err(Refusal::TooSoon));
    boxer.step(&mut swing, 20);
    swing.ask_again(order("roll"), &boxer.pace()).unwrap();
    assert_eq!(boxer.step(&mut swing, 169), (0, Course::GoesOn));
    assert_eq!(boxer.step(&mut swing.clone(), 2), (0, FOLLOWED));

    boxer.melee.stamina.must_afford = true;
    let mut spent = boxer.mover();
    spent.stamina.spend(90_000);
    let course = swing.step(Duration::from_millis(2), &mut spent, &boxer.pace(), |_, _| {});
    assert_eq!(course, Course::Refused { reason: Refusal::NoStamina, tag: 0, over: false });
    assert_eq!(boxer.step(&mut swing, 400), (0, Course::GoesOn));
}

#[test]
fn progress_is_smooth_between_steps() {
    let roll = Boxer::new().swing(order("roll"), 120);
    let ahead = |milliseconds| roll.progress(Duration::from_millis(milliseconds));
    assert_near(ahead(0).share, 0.2, 1e-6);
    assert_near(ahead(7).share, 0.22, 1e-6);
    assert_eq!([ahead(279).phase, ahead(281).phase], [Phase::Active, Phase::Recovery]);
}
