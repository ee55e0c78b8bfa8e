//! The guard's front, the parry, a broken guard, and poise.

use std::time::Duration;

use mettle_rules::{
    action::{Poise, Stagger},
    melee::{Decision, Guard, MeleeRules, Outcome, Readiness},
    odds::StrikeOdds,
    plumbing::{GuardTimer, Standing},
    real_time::RealTimeRules,
    tunable::Tunable,
};

use crate::support::*;

const TICK: Duration = Duration::from_millis(10);

fn guard(up: bool) -> Guard {
    let block = if up { Decision::Always } else { Decision::Never };
    Guard::new(Decision::Never, block).with(|guard| (guard.parry, guard.arc) = (0.2, Some(90.0)))
}

/// The ticks in which a guard parries, if it is up in those that `is_up` picks.
fn parrying(is_up: impl Fn(u32) -> bool) -> Vec<u32> {
    let (mut timer, rules) = (GuardTimer::default(), RealTimeRules::default());
    let parries = |&tick: &u32| {
        timer.follow(Some(&guard(is_up(tick))), TICK, &rules);
        timer.is_parrying()
    };
    (0..500).filter(parries).collect()
}

/// An attack with a sword, from `bearing`, on a shield that went up `seconds` ago.
fn against_a_guard(seconds: f32, bearing: f32) -> Bout {
    let (mut timer, rules) = (GuardTimer::default(), RealTimeRules::default());
    for passed in [0.0, seconds] {
        timer.follow(Some(&guard(true)), Duration::from_secs_f32(passed), &rules);
    }
    let mut bout = Bout::new(&Person::holding([long_sword()]), &Person::holding([shield()]));
    let guard = guard(true);
    let standing =
        Standing { guard: Some(&guard), guard_timer: Some(&timer), ..Standing::default() };
    bout.target.stance = standing.stance(&Default::default(), &rules, || Some(bearing));
    bout
}

#[test]
fn a_guard_blocks_and_parries_only_within_its_arc() {
    let outcome = |seconds, bearing| against_a_guard(seconds, bearing).strike(&[]).outcome;
    assert_eq!(
        [44.0, -44.0, 46.0].map(|it| outcome(0.1, it)),
        [Outcome::Parried, Outcome::Parried, Outcome::Absorbed]
    );
    assert_eq!([44.0, -46.0].map(|it| outcome(0.3, it)), [Outcome::Blocked, Outcome::Absorbed]);
}

#[test]
fn a_dodge_holds_all_round() {
    let rolling = guard(true).with(|guard| guard.dodge = Decision::Always);
    let mut bout = against_a_guard(1.0, 0.0);
    let standing = Standing { guard: Some(&rolling), ..Standing::default() };
    bout.target.stance = standing.stance(&Default::default(), &Default::default(), || Some(180.0));
    assert_eq!(bout.strike(CRITICAL).outcome, Outcome::Dodged);
}

#[test]
fn a_parry_costs_the_defender_nothing_and_staggers_the_attacker() {
    let mut bout = against_a_guard(0.1, 0.0);
    bout.attacker =
        Bout::new(&Person::holding([long_sword(), long_sword()]), &Person::default()).attacker;
    let (attacker, target) = (bout.attacker.view(), bout.target.view());
    let odds = StrikeOdds::new(&bout.rules, &bout.options, Some(RIGHT), Some(&attacker), &target);
    assert_eq!((odds.parried, odds.chance_of(0)), (1.0, 1.0));
    let strike = bout.strike(CRITICAL);
    assert_eq!(
        (strike.outcome, strike.damage, strike.staggers_attacker),
        (Outcome::Parried, 0, true)
    );
    assert_eq!((bout.target.stamina.fraction(), bout.target.fighter.blocks()), (1.0, 0));
}

#[test]
fn the_helpless_do_not_parry_and_nobody_parries_the_unblockable() {
    let (mut helpless, mut unblockable) = (against_a_guard(0.1, 0.0), against_a_guard(0.1, 0.0));
    (helpless.target.stance.readiness, unblockable.options.block) =
        (Readiness::Helpless, Decision::Never);
    assert_eq!(
        [helpless, unblockable].map(|mut it| it.strike(&[]).outcome),
        [Outcome::Absorbed; 2]
    );
}

#[test]
fn a_guard_parries_only_as_it_goes_up() {
    assert_eq!(parrying(|tick| tick >= 30), Vec::from_iter(30..50));
    let twice = parrying(|tick| !(100..150).contains(&tick));
    assert_eq!(twice, Vec::from_iter((0..20).chain(150..170)));
}

#[test]
fn mashing_never_parries() {
    for period in [2, 7, 20, 49] {
        let after_the_first =
            parrying(|tick| tick % period == 0).into_iter().filter(|&it| it >= period);
        assert_eq!(after_the_first.count(), 0, "a press in every {period} ticks");
    }
}

#[test]
fn a_block_that_exhausts_breaks_the_guard_where_the_rules_say_so() {
    for (guard_break, spent, broke) in
        [(true, 73_000, false), (true, 74_500, true), (false, 74_500, false)]
    {
        let mut bout = against_a_guard(1.0, 0.0);
        bout.rules = MeleeRules::default().with(|rules| rules.stamina.guard_break = guard_break);
        bout.target.stamina.spend(spent);
        assert_eq!(bout.strike(&[]).broke_guard, broke, "{spent}");
    }
}

#[test]
fn wounds_wear_poise_down_and_it_refills_after_a_pause() {
    let (mut poise, mut stagger, rules) =
        (Poise::new(20.0), Stagger::default(), RealTimeRules::default());
    assert!(!poise.take(5.0, 3.0, &mut stagger, &rules));
    let levels = [2, 1, 9].map(|seconds| {
        poise.pass(Duration::from_secs(seconds), &rules);
        poise.current()
    });
    assert_eq!(levels, [5.0, 15.0, 20.0]);
    assert!(!poise.take(f32::NAN, 1.0, &mut stagger, &rules) && poise.is_full());
    assert!(poise.take(20.0, 1.0, &mut stagger, &rules));
    let standing = Standing { stagger: Some(&stagger), ..Standing::default() };
    assert_eq!(standing.readiness(), Readiness::Helpless);
    assert_eq!([999, 1].map(|it| stagger.pass(Duration::from_millis(it))), [false, true]);
}

#[test]
fn three_attackers_cannot_keep_a_creature_staggered() {
    let (mut poise, mut stagger, rules) =
        (Poise::new(5.0), Stagger::default(), RealTimeRules::default());
    let staggered = (0..3000).filter(|tick| {
        stagger.pass(TICK);
        poise.pass(TICK, &rules);
        for _ in [30, 50, 70].iter().filter(|&period| tick % period == 0) {
            poise.take(100.0, 4.0, &mut stagger, &rules);
        }
        stagger.is_staggered()
    });
    assert_eq!(staggered.count(), 1000, "one second in every three");
}
