//! Blades that a game poses in its frames, in its ticks or with a clip, and a game's own hits.

use std::f32::consts::PI;

use bevy::{
    animation::{AnimatedBy, AnimationTargetId, animated_field},
    ecs::entity_disabling::Disabled,
    prelude::*,
};
use bevy_mettle::{
    action::*,
    prelude::*,
    swing::{Charge, MoveSeconds, Phase},
};

use super::{
    engine::*,
    falls::{Kind, Lab},
};
use crate::{logs, sim::*};

/// What turns the arm.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
pub enum Driver {
    Frames,
    Ticks,
    Clip,
}

const DRIVERS: [Driver; 3] = [Driver::Frames, Driver::Ticks, Driver::Clip];
const RATES: [f64; 4] = [20.0, 60.0, 144.0, 240.0];
/// How far the tip is from the shoulder.
const LENGTH: f32 = 1.6;

pub fn cut() -> Move {
    Move::default().with(|cut| {
        cut.seconds = MoveSeconds::new(0.31, 0.1, 0.4);
        cut.charge = Charge::default().with(|charge| charge.seconds = 1.0);
    })
}

/// From the right round to the left, and back in the recovery.
fn turn(share: f32) -> Quat {
    Quat::from_rotation_y(PI * share)
}

fn pose(
    own: Driver,
    ahead: std::time::Duration,
    arms: &mut Query<(&Driver, &ChildOf, &mut Transform)>,
    swings: &Query<&Swinging>,
) {
    for (_, fighter, mut arm) in arms.iter_mut().filter(|(driver, ..)| **driver == own) {
        let now = swings.get(fighter.parent()).map(|swing| swing.progress(ahead));
        arm.rotation = turn(now.map_or(0.0, |now| match now.phase {
            Phase::WindUp => 0.0,
            Phase::Active => now.share,
            _ => (2.0 - 2.0 * now.share).min(1.0),
        }));
    }
}

pub fn add_drivers(app: &mut App) {
    type Arms<'w, 's, 'a> = Query<'w, 's, (&'a Driver, &'a ChildOf, &'a mut Transform)>;
    let in_frames = |mut arms: Arms, swings: Query<&Swinging>, time: Res<Time<Fixed>>| {
        pose(Driver::Frames, time.overstep(), &mut arms, &swings);
    };
    let in_ticks = |mut arms: Arms, swings: Query<&Swinging>| {
        pose(Driver::Ticks, default(), &mut arms, &swings)
    };
    app.add_plugins((AssetPlugin::default(), AnimationPlugin))
        .add_systems(Update, in_frames)
        .add_systems(FixedUpdate, in_ticks.before(MettleSystems::Prepare));
}

fn yard(frames_a_second: f64) -> Lab {
    let mut lab = Lab::built(Kind::Dynamic, 64.0, |app| {
        add_fixed(app, 64.0, 1);
        add_drivers(app);
    });
    lab.frame_rate(frames_a_second);
    lab.rules::<Definitions>().define_move("cut", cut()).unwrap();
    lab
}

/// Gives a fighter an arm at a `height` above its middle, whose blade points to the right.
pub fn add_arm(sim: &mut Sim, fighter: Entity, driver: Driver, height: f32) -> Entity {
    let arm = sim.spawn((ChildOf(fighter), driver, Transform::from_xyz(0.0, height, 0.0)));
    let blade = Blade::new(Vec3::ZERO, Vec3::X * (LENGTH - 0.62), 0.02);
    let blade = sim.spawn((ChildOf(arm), blade, Transform::from_xyz(0.6, 0.0, 0.0)));
    if driver == Driver::Clip {
        let keys = [(0.0, 0.0), (0.5, 0.0), (0.625, 0.5), (0.75, 1.0), (1.0, 1.0)];
        let curve =
            AnimatableKeyframeCurve::new(keys.map(|(time, share)| (time, turn(share)))).unwrap();
        let (bone, mut clip) =
            (AnimationTargetId::from_name(&"arm".into()), AnimationClip::default());
        clip.add_curve_to_target(
            bone,
            AnimatableCurve::new(animated_field!(Transform::rotation), curve),
        );
        let (graph, node) =
            AnimationGraph::from_clip(sim.rules::<Assets<AnimationClip>>().add(clip));
        let graph = AnimationGraphHandle(sim.rules::<Assets<AnimationGraph>>().add(graph));
        sim.insert(arm, (AnimationPlayer::default(), graph, bone, AnimatedBy(arm)));
        sim.insert(fighter, MoveClips::default().with("cut", node, 0.5..0.75));
    }
    blade
}

fn swordsman_at(lab: &mut Lab, x: f32) -> Entity {
    lab.spawn((swordsman(), scenery(), capsule(0.5, 0.3), Transform::from_xyz(x, 0.0, 0.0)))
}

/// A fighter at the origin, and its blade.
fn hero(lab: &mut Lab, driver: Driver) -> [Entity; 2] {
    let hero = swordsman_at(lab, 0.0);
    [hero, add_arm(lab, hero, driver, 0.3)]
}

fn around(degrees: f32, metres: f32) -> Vec3 {
    turn(degrees / 180.0) * Vec3::X * metres
}

/// One that is 4 cm thick.
fn post(lab: &mut Lab, place: Vec3) -> Entity {
    let body = (scenery(), cylinder(1.0, 0.02), Transform::from_translation(place));
    lab.spawn((Attackable, Health::new(1e6), body))
}

fn ask(fighter: Entity) -> Swing {
    Swing::new(fighter).with_move("cut")
}

fn struck(lab: &mut Lab) -> Vec<Entity> {
    lab.take::<Struck>().iter().map(|it| it.target).collect()
}

fn swing(lab: &mut Lab, fighter: Entity) -> Vec<Entity> {
    lab.write(ask(fighter));
    lab.run(0.9);
    struck(lab)
}

#[test]
fn a_quick_blade_strikes_each_thin_post_in_its_path_once_and_no_other_at_any_frame_rate() {
    for (driver, rate) in DRIVERS.into_iter().flat_map(|driver| RATES.map(|rate| (driver, rate))) {
        let mut lab = yard(rate);
        let [hero, _] = hero(&mut lab, driver);
        let inside =
            Vec::from_iter((0..=36).map(|step| {
                post(&mut lab, around(5.0 * step as f32, [LENGTH, 1.1, 0.62][step % 3]))
            }));
        for step in 0..12 {
            post(&mut lab, around(15.0 * step as f32 + 7.5, LENGTH + 0.12));
        }
        for x in [-1.5, -0.9, 0.9, 1.5] {
            post(&mut lab, Vec3::new(x, 0.0, 0.14));
        }
        // Each begins at another point between two frames and two ticks.
        for _ in 0..3 {
            lab.frames(1);
            assert_eq!(swing(&mut lab, hero), inside, "{driver:?} at {rate}");
        }
        assert_eq!(lab.take::<Swung>().len(), 3);
    }
}

#[test]
fn a_blade_that_never_stops_turning_strikes_only_while_it_is_active() {
    for rate in RATES {
        let mut lab = yard(rate);
        let [hero, blade] = hero(&mut lab, Driver::Frames);
        let arm = lab.get::<ChildOf>(blade).parent();
        lab.remove::<Driver>(arm);
        lab.add_systems(
            Update,
            move |mut poses: Query<&mut Transform>,
                  swing: Single<&Swinging>,
                  time: Res<Time<Fixed>>| {
                let seconds = match swing.progress(default()) {
                    now if now.phase == Phase::WindUp => -swing.seconds_until_active(),
                    now if now.phase == Phase::Active => 0.1 * now.share,
                    now => 0.1 + 0.4 * now.share,
                };
                poses.get_mut(arm).unwrap().rotation =
                    turn(10.0 * (seconds + time.overstep().as_secs_f32()));
            },
        );
        let [_, first, last, _] =
            [-6.0, 1.0, 179.0, 186.0].map(|it| post(&mut lab, around(it, 1.4)));
        assert_eq!(swing(&mut lab, hero), [first, last], "{rate}");
    }
}

#[test]
fn a_cut_with_no_wind_up_and_a_combo_with_no_recovery_lose_nothing() {
    let mut lab = yard(20.0);
    let [hero, _] = hero(&mut lab, Driver::Clip);
    let sudden = cut().with(|cut| {
        cut.seconds = MoveSeconds::new(0.0, 0.1, 0.0);
        cut.then = Some("cut".into());
    });
    lab.rules::<Definitions>().define_move("cut", sudden).unwrap();
    let ends = [0.0, 180.0].map(|it| post(&mut lab, around(it, 1.4)));
    lab.ask(ask(hero));
    assert_eq!(swing(&mut lab, hero), ends.repeat(2));
}

#[test]
fn a_high_cut_passes_over_a_wolf_and_a_low_one_strikes_it_where_they_meet() {
    for (height, count) in [(0.4, 0), (-0.5, 1)] {
        let mut lab = yard(60.0);
        let hero = swordsman_at(&mut lab, 0.0);
        add_arm(&mut lab, hero, Driver::Clip, height);
        let body = (scenery(), cuboid(0.5, 0.35, 0.2), Transform::from_xyz(0.0, -0.55, -1.2));
        let wolf = lab.spawn((BuiltIn::fighter("wolf"), Health::new(1e3), body));
        lab.write(ask(hero).forced());
        lab.run(0.9);
        assert_eq!(struck(&mut lab), [wolf][..count]);
        let wounds =
            lab.take::<SoundCue>().into_iter().filter(|it| matches!(it.cue, Cue::Wound { .. }));
        let is_at_its_edge =
            |it: &SoundCue| it.place.unwrap().distance(Vec3::new(0.5, -0.5, -1.0)) < 0.03;
        assert_eq!(wounds.filter(is_at_its_edge).count(), count);
    }
}

#[test]
fn a_wall_ends_a_cut_and_says_so() {
    for driver in DRIVERS {
        let mut lab = yard(60.0);
        let [hero, blade] = hero(&mut lab, driver);
        lab.keep::<Rebounded>();
        // The wind-up leaves the blade in this one, with a post behind it.
        lab.block([0.9, -1.0, -0.3], [1.0, 1.0, 0.3]);
        let wall = lab.block([-0.2, -1.0, -3.0], [0.0, 1.0, -1.2]);
        let [_, before, _] = [5.0, 50.0, 130.0].map(|it| post(&mut lab, around(it, 1.4)));
        assert_eq!(swing(&mut lab, hero), [before], "{driver:?}");
        let rebounded = lab.one::<Rebounded>();
        assert!(
            rebounded.wall == wall
                && rebounded.place.x.abs() < 0.01
                && lab.cues().contains(&Cue::Rebound)
        );
        let path = lab.get::<BladePath>(blade);
        assert!(
            path.bearings.is_some_and(|[right, left]| right < -89.0 && left.abs() < 2.0),
            "{path:?}"
        );
    }
}

#[test]
fn targets_allies_and_hitboxes_count_as_for_any_swing() {
    let mut lab = yard(60.0);
    let [hero, _] = hero(&mut lab, Driver::Clip);
    lab.rules::<RealTimeRules>().strike_allies = false;
    lab.rules::<Definitions>().define_move("cut", cut().with(|cut| cut.targets = 1)).unwrap();
    let [_ally, foe, _] = [(0, 30.0), (1, 90.0), (1, 150.0)].map(|(side, degrees)| {
        let body = (
            scenery(),
            ball(0.1),
            Transform::from_translation(around(degrees, 1.2) + Vec3::Y * 0.3),
        );
        lab.spawn((dummy(), Faction(side), body, Hitbox::new(BodyPart::HEAD)))
    });
    lab.insert(hero, Faction(0));
    lab.write(ask(hero).forced());
    lab.run(0.9);
    let struck = lab.one::<Struck>();
    assert_eq!((struck.target, struck.strike.part), (foe, Some(BodyPart::HEAD)));
}

#[test]
fn only_the_blades_of_the_limbs_that_strike_count_and_with_none_the_arc_does() {
    let mut lab = yard(60.0);
    let [hero, blade] = hero(&mut lab, Driver::Clip);
    let [aside, ahead] = [around(0.0, 1.5), around(90.0, 0.45)].map(|it| post(&mut lab, it));
    let (held, own) = (lab.item(hero, Slot::RIGHT_HAND).unwrap(), *lab.get::<Blade>(blade));
    for (named, hit) in [(own.of_limb(Limb::RIGHT_ARM), aside), (own.of_weapon("bite"), ahead)] {
        lab.insert(blade, named);
        assert_eq!(swing(&mut lab, hero), [hit]);
    }
    lab.remove::<Blade>(blade);
    lab.insert(held, (ChildOf(blade), own));
    assert_eq!(swing(&mut lab, hero), [aside]);
    lab.ask(Swing::new(hero).with_arm(Limb::RIGHT_ARM));
    lab.run(1.5);
    assert_eq!(struck(&mut lab), [ahead]);
    lab.remove::<EquippedBy>(held);
    assert!(!swing(&mut lab, hero).contains(&aside));
}

fn run_into_the_cut(lab: &mut Lab, hero: Entity) {
    lab.write(ask(hero));
    while !lab
        .world()
        .get::<Swinging>(hero)
        .is_some_and(|it| it.progress(default()).share > 0.3 && it.phase() == Phase::Active)
    {
        lab.update();
    }
}

#[test]
fn a_teleport_a_pause_and_a_pool_sweep_nothing() {
    for driver in DRIVERS {
        let mut lab = yard(144.0);
        let [hero, _] = hero(&mut lab, driver);
        post(&mut lab, Vec3::new(10.0, 0.0, -1.0));
        let there = post(&mut lab, Vec3::X * 20.0 + around(170.0, 1.4));
        for paused in [false, true] {
            run_into_the_cut(&mut lab, hero);
            lab.set_paused(paused);
            lab.frames(2 * u32::from(paused));
            lab.edit::<Transform>(hero).translation.x = 20.0;
            lab.frames(5);
            lab.set_paused(false);
            lab.run(0.6);
            assert_eq!(struck(&mut lab), [there], "{driver:?}");
            lab.edit::<Transform>(hero).translation.x = 0.0;
        }
        run_into_the_cut(&mut lab, hero);
        lab.insert(hero, Disabled);
        lab.frames(3);
        lab.edit::<Transform>(hero).translation.x = 20.0;
        lab.remove::<Disabled>(hero);
        lab.run(0.6);
        assert_eq!(struck(&mut lab), [], "{driver:?}");
    }
}

#[test]
fn a_cut_that_is_saved_and_loaded_strikes_the_rest_once() {
    let mut lab = yard(64.0);
    let [hero, blade] = hero(&mut lab, Driver::Clip);
    let [first, last] = [10.0, 170.0].map(|it| post(&mut lab, around(it, 1.4)));
    run_into_the_cut(&mut lab, hero);
    let (all, seen) =
        ([hero, blade, first, last, lab.item(hero, Slot::RIGHT_HAND).unwrap()], struck(&mut lab));
    let save = lab.save(&all, &[]);
    assert_eq!(seen, [first]);
    for _ in 0..2 {
        lab.run(0.9);
        assert_eq!(struck(&mut lab), [last]);
        lab.load(&save, &mut all.map(|it| (it, it)).into_iter().collect());
    }
}

#[test]
fn a_clip_waits_through_a_charge_and_fades_after_a_stagger() {
    let mut lab = yard(60.0);
    let [hero, blade] = hero(&mut lab, Driver::Clip);
    let arm = lab.get::<ChildOf>(blade).parent();
    let times = |lab: &Lab| {
        Vec::from_iter(
            lab.get::<AnimationPlayer>(arm).playing_animations().map(|it| it.1.seek_time()),
        )
    };
    lab.write(ask(hero).held());
    lab.run(0.8);
    assert_eq!(times(&lab), [0.5]);
    lab.write(SwingSignal::Release(hero));
    lab.run(0.05);
    assert!(
        (0.55..0.7).contains(&times(&lab)[0])
            && lab.get::<Transform>(arm).rotation.angle_between(turn(0.0)) > 0.5
    );
    lab.write(ForceStagger::new(hero, 1.0));
    lab.run(0.3);
    assert!(times(&lab).is_empty());
}

#[test]
fn a_game_that_finds_its_own_hits_strikes_each_once_and_pays_once() {
    let mut lab = yard(64.0);
    let hero = swordsman_at(&mut lab, 0.0);
    let [far, late, _in_arc] =
        [Vec3::X * 9.0, Vec3::Z * 8.0, Vec3::NEG_Z].map(|place| post(&mut lab, place));
    lab.insert(hero, OwnHits);
    lab.write(ask(hero));
    lab.run_with(0.2, |lab| lab.write(SwingHit::new(hero, late)));
    let stamina = lab.get::<Stamina>(hero).current();
    lab.run_with(0.4, |lab| lab.write(SwingHit::new(hero, far)));
    lab.ask(SwingHit::new(hero, late));
    assert_eq!((struck(&mut lab), lab.get::<Stamina>(hero).current()), (vec![far], stamina));
}

#[test]
fn a_games_own_hit_counts_neither_through_a_wall_nor_on_a_sensor() {
    let mut lab = yard(64.0);
    let hero = swordsman_at(&mut lab, 0.0);
    lab.block([-1.0, -3.0, -1.1], [1.0, 3.0, -1.0]);
    let [behind, open] = [-2.0, 2.0].map(|z| post(&mut lab, Vec3::Z * z));
    let zone = lab.spawn((scenery(), ball(3.0), Sensor, Transform::default()));
    lab.insert(hero, OwnHits);
    lab.write(ask(hero));
    lab.run_with(0.6, |lab| {
        [zone, behind, open].into_iter().for_each(|it| lab.write(SwingHit::new(hero, it)))
    });
    assert_eq!(struck(&mut lab), [open]);
}

#[test]
fn a_sword_that_is_put_away_cuts_no_more_and_one_that_comes_late_does() {
    let mut lab = yard(64.0);
    let [hero, blade] = hero(&mut lab, Driver::Ticks);
    let (held, own) = (lab.item(hero, Slot::RIGHT_HAND).unwrap(), *lab.get::<Blade>(blade));
    let [first, last] = [10.0, 175.0].map(|it| post(&mut lab, around(it, 1.4)));
    run_into_the_cut(&mut lab, hero);
    lab.remove::<Blade>(blade);
    lab.frames(1);
    lab.insert(held, (ChildOf(blade), own));
    lab.run(0.9);
    assert_eq!(struck(&mut lab), [first, last]);
    run_into_the_cut(&mut lab, hero);
    lab.remove::<EquippedBy>(held);
    lab.run(0.9);
    assert_eq!(struck(&mut lab), [first]);
}

#[test]
fn each_of_two_swords_strikes_what_it_meets_itself() {
    let mut lab = yard(10.0);
    let [hero, right] = hero(&mut lab, Driver::Clip);
    let own = *lab.get::<Blade>(right);
    lab.insert(right, own.of_limb(Limb::RIGHT_ARM));
    let still = (own, ChildOf(hero), Transform::from_xyz(-1.5, -0.3, -0.8));
    let left = lab.spawn((Weapon::default(), EquippedBy::new(hero, Slot::LEFT_HAND), still));
    let [_, both] = [10.0, 145.0].map(|it| post(&mut lab, around(it, 1.4)));
    lab.write(ask(hero));
    lab.run(1.5);
    let hits = Vec::from_iter(
        lab.take::<Struck>().iter().map(|it| (it.target == both, it.weapon == Some(left))),
    );
    assert_eq!(hits, [(true, true), (false, false), (true, false)]);
}

#[test]
fn one_long_frame_loses_no_cut() {
    let mut lab = yard(60.0);
    let [hero, blade] = hero(&mut lab, Driver::Frames);
    let posts = [10.0, 90.0, 150.0].map(|it| post(&mut lab, around(it, 1.4)));
    // Two poses that are half a circle apart would not say which way it went.
    let arm = lab.get::<ChildOf>(blade).parent();
    lab.remove::<Driver>(arm);
    lab.add_systems(Update, move |mut poses: Query<&mut Transform>, swing: Single<&Swinging>| {
        let share = if swing.phase() == Phase::WindUp { 0.0 } else { 0.9 };
        poses.get_mut(arm).unwrap().rotation = turn(share);
    });
    lab.write(ask(hero));
    lab.run(0.27);
    lab.frame_rate(4.5);
    lab.update();
    lab.frame_rate(60.0);
    lab.run(0.5);
    assert_eq!(struck(&mut lab), posts);
}

#[test]
fn a_clip_fades_whatever_becomes_of_its_fighter() {
    type Upset = fn(&mut Lab, Entity);
    let upsets: [Upset; 3] = [
        |lab, hero| _ = lab.world_mut().entity_mut(hero).remove_with_requires::<MoveClips>(),
        |lab, hero| lab.edit::<MoveClips>(hero).blend_seconds = f32::INFINITY,
        |lab, hero| {
            // An avian body is linked to itself as its own collider, and would be cloned without end.
            lab.remove::<Collider>(hero);
            lab.world_mut()
                .entity_mut(hero)
                .clone_and_spawn_with_opt_out(|all| _ = all.linked_cloning(true));
        },
    ];
    for upset in upsets {
        let mut lab = yard(60.0);
        let [hero, _] = hero(&mut lab, Driver::Clip);
        run_into_the_cut(&mut lab, hero);
        upset(&mut lab, hero);
        lab.run(1.5);
        let players = lab.all::<With<AnimationPlayer>>();
        assert!(
            players.iter().all(|&it| lab
                .get::<AnimationPlayer>(it)
                .playing_animations()
                .next()
                .is_none())
        );
    }
}

#[test]
fn each_set_up_that_cannot_work_says_so_once() {
    type Spoil = fn(&mut Lab, [Entity; 3]) -> Entity;
    let cases: [(&str, Spoil); 7] = [
        ("add an `AnimationPlayer`", |lab, [hero, arm, _]| {
            lab.remove::<AnimationPlayer>(arm);
            hero
        }),
        ("add it to the `MoveClips`", |lab, [hero, ..]| {
            lab.insert(hero, MoveClips::default());
            hero
        }),
        ("name a node", |lab, [hero, ..]| {
            lab.edit::<MoveClips>(hero).clips[0].node = 9.into();
            hero
        }),
        ("within the clip", |lab, [hero, ..]| {
            lab.edit::<MoveClips>(hero).clips[0].cut.end = f32::NAN;
            hero
        }),
        ("a `radius`", |lab, [.., blade]| {
            lab.edit::<Blade>(blade).radius = f32::NAN;
            blade
        }),
        ("never moves", |lab, [hero, _, blade]| {
            lab.insert(blade, ChildOf(hero));
            blade
        }),
        ("add `OwnHits`", |lab, [hero, ..]| {
            lab.write(SwingHit::new(hero, hero));
            hero
        }),
    ];
    for (index, (advice, spoil)) in cases.into_iter().enumerate() {
        let (mut lab, name) = (yard(30.0), format!("spoilt {index} on {ENGINE}"));
        let [hero, blade] = hero(&mut lab, Driver::Clip);
        let arm = lab.get::<ChildOf>(blade).parent();
        let named = spoil(&mut lab, [hero, arm, blade]);
        lab.insert(named, Name::new(name.clone()));
        (0..2).for_each(|_| _ = swing(&mut lab, hero));
        logs::assert_one(&name, advice);
    }
}
