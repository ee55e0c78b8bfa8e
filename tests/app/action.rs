//! Moves, guards, poise and pushes, in a real physics world under the `Action` preset.

use bevy::prelude::*;
use bevy_mettle::{action::*, prelude::*, rules::duel::RuleSet};

use super::{
    engine::*,
    falls::{Kind, Lab},
    hunting::{hunting_ground, hunting_ground_from, standing},
};
use crate::sim::*;

/// A swordsman at the origin, and one who neither dodges nor blocks in front of him.
fn duel() -> (Lab, Entity, Entity) {
    let mut lab = hunting_ground(60.0);
    let hero = lab.spawn((swordsman(), Health::new(1e6), standing(0.0, 0.0)));
    let open = Guard::new(Decision::Never, Decision::Never);
    let foe = lab.spawn((swordsman(), Health::new(1e6), open, standing(0.0, -1.2)));
    lab.update();
    (lab, hero, foe)
}

fn moves(lab: &mut Lab) -> Vec<&'static str> {
    lab.take::<Swung>().iter().map(|swung| swung.with_move.unwrap().text()).collect()
}

fn run_until(lab: &mut Lab, hero: Entity, reached: impl Fn(&Swinging) -> bool) {
    assert!((0..600).any(|_| {
        lab.update();
        reached(lab.get(hero))
    }));
}

#[test]
fn one_line_sets_every_group_of_rules_and_stamina_returns_smoothly() {
    let mut sim = Sim::with(MettlePlugins::default().with_preset(Preset::Action));
    let action = RuleSet::action();
    assert!(*sim.rules::<MeleeRules>() == action.melee && *sim.rules::<PainRules>() == action.pain);
    assert!(
        *sim.rules::<FallRules>() == action.falls
            && *sim.rules::<RealTimeRules>() == action.real_time
    );
    sim.insert_resource(TurnClock::default());
    let hero = sim.spawn(Fighter::default());
    sim.edit::<Stamina>(hero).spend(u32::MAX);
    // It waits for 0.6 s, and then takes 8.
    for frame in -35..=480 {
        sim.update();
        assert_near(sim.get::<Stamina>(hero).fraction(), frame.max(0) as f32 / 480.0, 1e-3);
    }
}

#[test]
fn one_button_plays_a_combo_whose_finisher_opens_a_wound() {
    let (mut lab, hero, foe) = duel();
    lab.run_with(3.0, |lab| lab.write(Swing::new(hero).with_move("slash")));
    assert_eq!(moves(&mut lab)[..3], ["slash", "finisher", "slash"]);
    assert_eq!(
        lab.get::<Effects>(foe).get("bleeding").unwrap().source.unwrap().entity(),
        Some(hero)
    );
}

#[test]
fn a_swing_waits_only_at_the_end_of_a_recovery_and_is_paid_when_it_starts() {
    let (mut lab, hero, _) = duel();
    lab.write(Swing::new(hero).with_move("heavy"));
    run_until(&mut lab, hero, |swing| swing.recovery().is_some());
    lab.ask(Swing::new(hero).with_move("light"));
    run_until(&mut lab, hero, |swing| swing.recovery() > Some(0.85));
    lab.ask(Swing::new(hero).with_move("lihgt"));
    lab.ask(Swing::new(hero).with_move("thrust"));
    let stamina = lab.get::<Stamina>(hero).current();
    run_until(&mut lab, hero, |swing| swing.with_move() == Some("thrust".into()));
    assert!(lab.get::<Stamina>(hero).current() < stamina);
    lab.run(2.0);
    assert_eq!(lab.refusals(), [Refusal::TooSoon, Refusal::UnknownMove]);
    assert_eq!(moves(&mut lab), ["heavy", "thrust"]);
}

#[test]
fn a_move_has_its_own_arc_and_count_and_allies_are_spared() {
    let (mut lab, hero, foe) = duel();
    let [flank, ally] = [1.4, -1.4].map(|x| lab.spawn((dummy(), standing(x, 0.1))));
    let behind = lab.spawn((dummy(), standing(0.0, -2.1)));
    [hero, ally].into_iter().for_each(|one| lab.insert(one, Faction(1)));
    let mut struck_by = |way| {
        lab.write(Swing::new(hero).with_move(way));
        lab.run(2.5);
        Vec::from_iter(lab.take::<Struck>().iter().map(|struck| struck.target))
    };
    assert_eq!(struck_by("thrust"), [foe]);
    assert_eq!(struck_by("sweep"), [foe, flank, behind]);
}

#[test]
fn a_marked_door_is_struck_and_covers_what_is_behind_it() {
    let (mut lab, hero, _) = duel();
    let door = lab.block([-2.0, 0.0, -0.65], [2.0, 3.0, -0.6]);
    lab.insert(door, Health::new(2.0));
    lab.ask(Attack::new(hero, door));
    assert_eq!(lab.refusals(), [Refusal::TargetNotFighter]);
    lab.insert(door, Attackable);
    assert_eq!(lab.odds(Attack::new(hero, door)).unwrap().strikes[0].hit, 1.0);
    lab.write(Swing::new(hero));
    lab.run(1.5);
    assert_eq!((lab.one::<Struck>().target, lab.one::<Died>().entity), (door, door));
}

#[test]
fn a_long_beast_bites_from_its_front() {
    let mut lab = hunting_ground(60.0);
    let body = (cuboid(0.2, 0.3, 0.5), at(0.0, 0.5, 0.0));
    let wolf = lab.spawn((BuiltIn::fighter("wolf"), body));
    lab.spawn((dummy(), standing(0.0, -1.1)));
    lab.write(Swing::new(wolf));
    lab.run(1.0);
    assert_eq!(lab.one::<Struck>().strike.weapon, Some("bite".into()));
}

fn set_guard(lab: &mut Lab, fighter: Entity, up: bool) {
    let block = if up { Decision::Always } else { Decision::Never };
    lab.insert(fighter, Guard::new(Decision::Never, block).with(|guard| guard.parry = 0.2));
}

#[test]
fn a_guard_that_has_just_gone_up_parries_and_staggers() {
    let (mut lab, hero, foe) = duel();
    lab.write(Swing::new(hero).with_move("heavy"));
    run_until(&mut lab, hero, |swing| swing.wind_up() > 0.85);
    set_guard(&mut lab, foe, true);
    lab.run(0.3);
    assert_eq!(lab.one::<Struck>().outcome, Outcome::Parried);
    let WasStaggered { entity, cause, source, .. } = lab.one();
    assert_eq!((entity, cause, source), (hero, StaggerCause::Parried, Some(foe)));
    assert_eq!(lab.cues(), [Cue::Swing, Cue::Parry, Cue::Stagger]);
    assert!(lab.has::<Staggered>(hero) && !lab.has::<Swinging>(hero));
    assert_eq!(lab.get::<Stamina>(foe).fraction(), 1.0);
    let riposte = &lab.odds(Attack::new(foe, hero)).unwrap().strikes[0];
    assert_eq!((riposte.dodged, riposte.any_block), (0.0, 0.0));

    lab.run(1.0);
    assert!(!lab.has::<Staggered>(hero));
    lab.ask(Attack::new(hero, foe));
    assert!(lab.one::<Struck>().blocked() > 0);
}

#[test]
fn mashing_guard_never_parries() {
    for period in [1, 4, 14] {
        let (mut lab, hero, foe) = duel();
        set_guard(&mut lab, foe, true);
        lab.run(0.3);
        for frame in 0..120 {
            set_guard(&mut lab, foe, frame / period % 2 == 1);
            lab.ask(Attack::new(hero, foe).with_values(10.0, 1.0));
        }
        let strikes = lab.take::<Struck>();
        assert!(strikes.len() == 120 && strikes.iter().all(|it| it.outcome != Outcome::Parried));
    }
}

#[test]
fn a_guard_has_a_front_in_strikes_and_in_the_odds() {
    let (mut lab, hero, foe) = duel();
    lab.insert(foe, Guard::new(Decision::Never, Decision::Always));
    let rogue = lab.spawn((swordsman(), standing(0.0, -2.4)));
    lab.update();
    for (attacker, blocked) in [(hero, true), (rogue, false)] {
        let chance = lab.odds(Attack::new(attacker, foe)).unwrap().strikes[0].any_block;
        lab.ask(Attack::new(attacker, foe));
        assert_eq!((lab.one::<Struck>().blocked() > 0, chance > 0.5), (blocked, blocked));
    }
}

#[test]
fn a_block_that_exhausts_breaks_the_guard() {
    let (mut lab, hero, foe) = duel();
    lab.insert(foe, Guard::new(Decision::Never, Decision::Always));
    lab.edit::<Stamina>(foe).spend(74_000);
    lab.ask(Attack::new(hero, foe));
    assert_eq!(lab.one::<WasStaggered>().cause, StaggerCause::GuardBroken);
}

#[test]
fn three_attackers_cannot_keep_a_creature_staggered() {
    let (mut lab, hero, foe) = duel();
    lab.insert(foe, Poise::new(1.0));
    let others = [1.1, -1.1].map(|x| {
        let pose = facing(at(x, 0.9, -1.2), Vec3::NEG_X * x);
        lab.spawn((swordsman(), Faction(1), pose))
    });
    lab.insert(hero, Faction(1));
    let mut staggered = Vec::new();
    lab.run_with(12.0, |lab| {
        [hero, others[0], others[1]]
            .into_iter()
            .for_each(|one| lab.write(Swing::new(one).with_move("light")));
        staggered.push(lab.has::<Staggered>(foe));
    });
    assert!(lab.take::<WasStaggered>().len() >= 3);
    let spells = Vec::from_iter(staggered.chunk_by(|a, b| a == b));
    for spell in &spells[1..spells.len() - 1] {
        assert!(if spell[0] { spell.len() <= 61 } else { spell.len() >= 119 }, "{}", spell.len());
    }
}

pub fn push_off_a_ledge(prepare: fn(&mut Lab, Entity)) {
    let mut lab = hunting_ground_from(View::Side, 60.0);
    lab.block([-3.0, 0.0, -2.0], [3.0, 20.0, 3.0]);
    let troll = lab.spawn((BuiltIn::fighter("brute"), at(0.0, 20.9, 0.0)));
    let victim = lab.body([0.0, 20.0, -1.3]);
    lab.insert(victim, (dummy(), Guard::new(Decision::Never, Decision::Never)));
    prepare(&mut lab, victim);
    lab.write(Swing::new(troll).with_move("sweep"));
    lab.run(6.0);
    assert!(lab.one::<Pushed>().velocity.abs_diff_eq(seen(Vec3::NEG_Z * 8.0), 1e-3));
    let died = lab.one::<Died>();
    assert_eq!((died.kind, died.killer), (Some(HarmKind::Fall), Some(troll)));
}

#[test]
fn a_push_throws_a_body_off_a_ledge_and_gets_the_credit() {
    push_off_a_ledge(|_, _| {});
}

#[test]
fn a_push_wakes_a_sleeper() {
    push_off_a_ledge(|lab, victim| {
        lab.insert(victim, may_sleep());
        lab.run(6.0);
        assert!(is_asleep(lab.world().entity(victim)));
    });
}

#[test]
fn a_character_is_pushed_only_by_its_game_and_the_fall_is_credited() {
    let mut lab = hunting_ground_from(View::Side, 60.0);
    lab.kind = Kind::Controller;
    lab.block([-3.0, 0.0, -2.0], [3.0, 20.0, 3.0]);
    let (victim, bomber) = (lab.body([0.0, 20.02, -1.3]), lab.spawn(()));
    lab.insert(victim, Health::new(1e3));
    lab.run(0.3);
    lab.ask(Blast::new("bomb", seen(Vec3::Y * 20.9)).by(bomber));
    assert_near(lab.velocity(victim).z, 0.0, 1e-3);
    let pushed = lab.one::<Pushed>();
    lab.steer(victim, |own| *own += unseen(pushed.velocity));
    lab.run(3.0);
    let died = lab.one::<Died>();
    assert_eq!((died.kind, died.killer), (Some(HarmKind::Fall), Some(bomber)));
}
