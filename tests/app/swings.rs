//! Real-time swings in a real physics world. Fighters face −Z.

use bevy::prelude::*;
use bevy_mettle::{action::Facing, prelude::*};

use super::{
    engine::*,
    falls::{Kind, Lab},
};
use crate::sim::*;

fn arena() -> (Lab, Entity) {
    let mut lab = Lab::new(Kind::Dynamic).seen_from(View::Above);
    let hero = lab.spawn((swordsman(), Pain::default(), capsule(0.5, 0.4), Transform::default()));
    (lab, hero)
}

fn target(lab: &mut Lab, x: f32, z: f32) -> Entity {
    lab.spawn((dummy(), capsule(0.5, 0.3), facing(at(x, 0.0, z), vec3(-x, 0.0, -z))))
}

fn swing(lab: &mut Lab, hero: Entity) -> Vec<Struck> {
    lab.write(Swing::new(hero));
    lab.run(1.5);
    lab.take()
}

#[test]
fn a_swing_attacks_each_target_in_its_arc_once_and_none_through_a_wall() {
    let (mut lab, hero) = arena();
    let ragdoll = lab.spawn((dummy(), FIXED, at(-0.7, 0.0, -0.9)));
    for part in 0..7 {
        lab.spawn((ChildOf(ragdoll), ball(0.15), at(0.0, 0.1 * part as f32 - 0.3, 0.0)));
    }
    let ahead = target(&mut lab, 0.0, -1.6);
    let [behind_a_wall, _behind, _too_far] =
        [(1.0, -1.2), (0.0, 1.0), (-1.0, -3.0)].map(|(x, z)| target(&mut lab, x, z));
    let wall = lab.block([0.35, -1.0, -0.7], [1.5, 1.0, -0.65]);
    let targets =
        |strikes: Vec<Struck>| strikes.iter().map(|struck| struck.target).collect::<Vec<_>>();
    assert_eq!(targets(swing(&mut lab, hero)), [ragdoll, ahead]);
    lab.despawn(wall);
    assert_eq!(targets(swing(&mut lab, hero)), [ragdoll, behind_a_wall, ahead]);
}

#[test]
fn a_model_that_faces_the_other_way_says_so() {
    let (mut lab, hero) = arena();
    let [_, behind] = [-1.0, 1.0].map(|z| target(&mut lab, 0.0, z));
    lab.insert(hero, Facing(seen(Vec3::Z)));
    assert_eq!(Vec::from_iter(swing(&mut lab, hero).iter().map(|it| it.target)), [behind]);
}

#[test]
fn reach_comes_from_the_weapon() {
    let (mut lab, hero) = arena();
    target(&mut lab, 0.0, -1.8);
    assert_eq!(swing(&mut lab, hero).len(), 1);
    let weapon = lab.item(hero, Slot::RIGHT_HAND).unwrap();
    lab.edit::<Item>(weapon).size = 30;
    assert_eq!(swing(&mut lab, hero).len(), 0);
}

#[test]
fn stamina_is_paid_once_hit_or_miss() {
    for targets in [0, 2] {
        let (mut lab, hero) = arena();
        (0..targets).for_each(|index| _ = target(&mut lab, index as f32 - 0.5, -1.0));
        swing(&mut lab, hero);
        let stamina = *lab.get::<Stamina>(hero);
        assert_eq!(
            (lab.one::<Swung>().targets, stamina.max() - stamina.current()),
            (targets, lab.sheet(hero).attack_stamina)
        );
    }
}

#[test]
fn a_target_does_not_see_a_swing_from_behind() {
    let (mut lab, hero) = arena();
    let troll = target(&mut lab, 0.0, -1.0);
    let in_sight = swing(&mut lab, hero)[0].to_hit;
    lab.turn_to(troll, Vec3::NEG_Z);
    assert_same(swing(&mut lab, hero)[0].to_hit, 2.0 * in_sight);
}

#[test]
fn a_swing_is_paced_by_its_action_points() {
    let (mut lab, hero) = arena();
    lab.write(Swing::new(hero));
    lab.ask(Swing::new(hero));
    assert_eq!(lab.refusals(), [Refusal::TooSoon]);
    let ticks = 60.0 * lab.sheet(hero).arm(Limb::RIGHT_ARM).action_points as f32 / 1000.0;
    let mut wind_ups = Vec::new();
    while let Some(swinging) = lab.world().get::<Swinging>(hero) {
        wind_ups.push(swinging.wind_up());
        lab.update();
    }
    assert!(wind_ups.is_sorted());
    assert_near(wind_ups.len() as f32, ticks, 1.01);
    assert_near(wind_ups.iter().filter(|&&share| share < 1.0).count() as f32, 0.4 * ticks, 1.01);
}

#[test]
fn the_game_can_time_or_cancel_a_swing_and_a_blackout_ends_it() {
    let (mut lab, hero) = arena();
    target(&mut lab, 0.0, -1.0);
    let endings: [(fn(&mut Lab, Entity), usize); 3] = [
        (|lab, hero| lab.write(SwingSignal::Land(hero)), 1),
        (|lab, hero| lab.write(SwingSignal::Cancel(hero)), 0),
        (|lab, hero| lab.write(Harm::pain(hero, 110.0)), 0),
    ];
    for (end, strikes) in endings {
        lab.write(Swing::new(hero).timed_by_game());
        lab.run(3.0);
        assert!(lab.has::<Swinging>(hero) && lab.take::<Struck>().is_empty());
        end(&mut lab, hero);
        lab.frames(2);
        assert_eq!((lab.take::<Struck>().len(), lab.has::<Swinging>(hero)), (strikes, false));
    }
}

#[test]
fn a_cancel_ends_the_swing_under_way_and_not_the_one_asked_for_with_it() {
    for mid_swing in [false, true] {
        let (mut lab, hero) = arena();
        target(&mut lab, 0.0, -1.0);
        if mid_swing {
            lab.write(Swing::new(hero).tagged(1));
        }
        lab.frames(10);
        lab.write(SwingSignal::Cancel(hero));
        lab.write(Swing::new(hero).tagged(2));
        lab.run(2.0);
        assert_eq!((lab.one::<Struck>().tag, lab.refusals()), (2, vec![]));
    }
}

#[test]
fn a_swing_with_its_own_values_takes_a_turn() {
    let (mut lab, wolf) = arena();
    target(&mut lab, 0.0, -1.0);
    let mut bite = Swing::new(wolf);
    bite.options = Attack::new(wolf, wolf).with_values(20.0, 5.0).options;
    let bites_in = |lab: &mut Lab, seconds| {
        lab.run_with(seconds, |lab| {
            if !lab.has::<Swinging>(wolf) {
                lab.write(bite);
            }
        });
        lab.take::<Struck>().len()
    };
    assert_eq!([bites_in(&mut lab, 0.3), bites_in(&mut lab, 4.7)], [0, 5]);
}

#[test]
fn a_swing_takes_the_options_of_an_attack() {
    let (mut lab, hero) = arena();
    let troll = target(&mut lab, 0.0, -1.0);
    lab.spawn((shield(), EquippedBy::new(troll, Slot::LEFT_HAND)));
    lab.insert(troll, Guard::new(Decision::Always, Decision::Always));
    let swing = Swing::new(hero).with_values(1.0, 100.0).scaled(10.0).on(BodyPart::HEAD);
    lab.write(swing.forced().unblockable());
    lab.run(1.5);
    let struck = lab.one::<Struck>();
    assert!(struck.part == Some(BodyPart::HEAD) && struck.damage > 700, "{struck:?}");
}
