//! Fighters who fight by themselves, in a world with physics.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_mettle::{
    action::*,
    prelude::*,
    rules::duel::RuleSet,
    swing::{Phase, When},
};

use super::{
    engine::*,
    falls::{Kind, Lab},
};
use crate::{
    content::{PLAYER, parse},
    logs,
    sim::*,
};

/// With no floor.
fn void(view: View) -> Lab {
    let (mut lab, rules) = (Lab::new(Kind::Dynamic).seen_from(view), RuleSet::action());
    lab.insert_resource(rules.melee)
        .insert_resource(rules.real_time)
        .insert_resource(TurnClock::default());
    lab.rules::<Definitions>().set_file("player", parse(PLAYER).definitions());
    lab
}

fn field() -> Lab {
    let mut lab = void(View::Above);
    lab.floor(0.0);
    lab
}

fn soldier(lab: &mut Lab, side: u32, [x, z]: [f32; 2]) -> Entity {
    let body = lab.body([x, 0.0, z]);
    lab.insert(body, (swordsman(), Health::new(1e4), Faction(side), Tactics::default()));
    body
}

/// One who stands where it is put, and takes every blow.
fn post(lab: &mut Lab, [x, z]: [f32; 2]) -> Entity {
    let pose = at(x, 0.9, z);
    lab.spawn((dummy(), Faction(0), scenery(), capsule(0.5, 0.4), pose))
}

fn apart(lab: &Lab, one: Entity, other: Entity) -> f32 {
    lab.place(one).xz().distance(lab.place(other).xz())
}

fn foe_of(lab: &Lab, fighter: Entity) -> Option<Entity> {
    lab.get::<Steering>(fighter).foe
}

#[test]
fn two_find_each_other_and_fight_to_the_end_with_no_refusal() {
    let mut lab = field();
    let both = [(0, 4.0), (1, -4.0)].map(|(side, x)| soldier(&mut lab, side, [x, 0.0]));
    for fighter in both {
        let kit = (Moves::new(["slash", "overhead", "roll"]), Poise::new(8.0));
        lab.insert(fighter, (kit, Tactics::skilled(60.0), Health::new(20.0)));
    }
    lab.run(25.0);
    let dead = lab.one::<Died>().entity;
    assert!(both.iter().all(|&it| *lab.get::<Steering>(it) == Steering::default()));
    assert!(lab.cues().contains(&Cue::Dash) && lab.velocity(dead).length() < 0.05);
    assert_eq!(lab.refusals(), []);
}

#[test]
fn six_take_turns_and_circle_without_piling_up() {
    let mut lab = field();
    let prey = post(&mut lab, [0.0, 0.0]);
    let pack = [0, 1, 2, 3, 4, 5].map(|index| soldier(&mut lab, 1, [index as f32 - 2.5, 6.0]));
    let (mut most, mut nearest, mut swerves, mut last) = (0, f32::MAX, 0, [Vec3::ZERO; 6]);
    lab.run_with(14.0, |lab| {
        let winds_up = |it: &&Entity| {
            lab.world().get::<Swinging>(**it).is_some_and(|it| it.phase() == Phase::WindUp)
        };
        most = most.max(pack.iter().filter(winds_up).count());
        for (index, &one) in pack.iter().enumerate() {
            nearest = pack[..index].iter().map(|&it| apart(lab, one, it)).fold(nearest, f32::min);
            let now = lab.velocity(one);
            swerves += usize::from(now.dot(std::mem::replace(&mut last[index], now)) < -0.1);
        }
    });
    let struck = lab.take::<Struck>();
    assert!(struck.iter().all(|it| it.target == prey));
    assert!(pack.iter().all(|&one| struck.iter().any(|it| it.attacker == one)));
    assert!(most == 2 && nearest > 0.78 && swerves < 12, "{most} {nearest} {swerves}");
    assert!(pack.iter().any(|&it| lab.place(it).z < -1.0), "nobody has gone round");
}

#[test]
fn an_archer_keeps_its_distance_hits_and_spares_a_friend_in_the_way() {
    let mut lab = field();
    lab.rules::<RealTimeRules>().strike_allies = true;
    let (mark, archer) = (post(&mut lab, [0.0, 0.0]), soldier(&mut lab, 1, [0.0, 3.0]));
    lab.insert(
        archer,
        (Moves::new(["shoot"]), Tactics::skilled(0.0).with(|it| it.keep = Some(12.0))),
    );
    lab.run(9.0);
    assert_near(apart(&lab, archer, mark), 11.7, 0.5);
    assert!(lab.take::<Struck>().len() >= 3);

    let friend = post(&mut lab, [0.0, 6.0]);
    lab.insert(friend, Faction(1));
    lab.run(1.5);
    lab.take::<Swung>();
    lab.run(4.0);
    assert_eq!(lab.take::<Swung>(), []);
}

#[test]
fn nobody_walks_or_rolls_off_a_cliff() {
    let mut lab = void(View::Side);
    lab.block([-2.0, -1.0, -2.0], [2.0, 0.0, 2.0]);
    let far = post(&mut lab, [0.0, -9.0]);
    let eager = soldier(&mut lab, 1, [0.0, 0.0]);
    lab.run(3.0);
    assert!(foe_of(&lab, eager) == Some(far) && (-2.0..-0.5).contains(&lab.place(eager).z));

    let nimble = soldier(&mut lab, 0, [1.0, 1.0]);
    lab.despawn(far);
    lab.insert(nimble, (Tactics::skilled(100.0), Moves::new(["roll", "light"])));
    lab.insert(eager, Moves::new(["heavy"]));
    lab.run(12.0);
    assert!(lab.feet(eager) > -0.1 && lab.feet(nimble) > -0.1 && !lab.take::<Swung>().is_empty());
}

#[test]
fn a_foe_is_the_nearest_in_sight_unless_one_harms_it_or_the_game_names_one() {
    let mut lab = field();
    lab.block([-3.0, 0.0, -2.2], [3.0, 3.0, -2.0]);
    let [_hidden, far] = [-3.0, 60.0].map(|z| post(&mut lab, [0.0, z]));
    let guard = soldier(&mut lab, 1, [0.0, 0.0]);
    lab.run(0.5);
    assert_eq!(foe_of(&lab, guard), None);
    lab.write(Harm::new(guard, 1.0).by(far));
    lab.run(0.5);
    assert!(foe_of(&lab, guard) == Some(far) && lab.place(guard).z > 0.5);

    let [near, nearer] = [9.0, -5.0].map(|x| post(&mut lab, [x, 1.0]));
    lab.run(0.3);
    assert_eq!(foe_of(&lab, guard), Some(far));
    lab.insert(guard, ChosenFoe(near));
    lab.run(0.3);
    assert_eq!(foe_of(&lab, guard), Some(near));
    lab.despawn(near);
    lab.run(0.3);
    assert_eq!(foe_of(&lab, guard), Some(nearer));
}

#[test]
fn one_whose_foe_has_gone_looks_farther_for_the_next() {
    let mut lab = field();
    let [near, far] = [-2.0, 22.0].map(|z| post(&mut lab, [0.0, z]));
    let guard = soldier(&mut lab, 1, [0.0, 0.0]);
    lab.run(0.3);
    lab.despawn(near);
    lab.run(0.3);
    assert_eq!(foe_of(&lab, guard), Some(far));
}

#[test]
fn one_whose_foe_is_out_of_sight_turns_on_who_harms_it() {
    let mut lab = field();
    let [first, second] = [-5.0, 9.0].map(|z| post(&mut lab, [0.0, z]));
    let guard = soldier(&mut lab, 1, [0.0, 0.0]);
    for (is_walled, foe) in [(false, first), (true, second)] {
        if is_walled {
            lab.block([-9.0, 0.0, -4.2], [9.0, 3.0, -4.0]);
        }
        lab.run(0.2);
        lab.write(Harm::new(guard, 1.0).by(second));
        lab.run(0.3);
        assert_eq!(foe_of(&lab, guard), Some(foe));
    }
}

#[test]
fn a_cornered_archer_fights_and_a_far_one_goes_on_shooting() {
    let mut lab = void(View::Side);
    lab.block([-2.0, -1.0, -2.0], [2.0, 0.0, 2.0]);
    let (mark, archer) = (post(&mut lab, [0.0, -1.0]), soldier(&mut lab, 1, [0.0, 1.3]));
    let shoot = lab.rules::<Definitions>().move_called("shoot").unwrap().clone();
    let shoot = shoot.with(|it| it.when = vec![When::Not(When::Within(3.0).into())]);
    lab.rules::<Definitions>().define_move("far shot", shoot).unwrap();
    let wary = Tactics::skilled(0.0).with(|it| (it.keep, it.notice) = (Some(8.0), 5.0));
    lab.insert(archer, (Moves::new(["far shot", "kick"]), wary));
    lab.run(4.0);
    assert!(lab.take::<Struck>().iter().any(|it| it.target == mark));
    lab.shift(mark, |place| place.z = -8.0);
    lab.run(3.0);
    lab.shift(mark, |place| place.z = -16.0);
    lab.run(3.0);
    assert_eq!(foe_of(&lab, archer), Some(mark));
}

#[test]
fn a_controller_turns_as_fast_at_any_frame_rate_and_travels_with_no_foe() {
    for rate in [16.0, 128.0] {
        let mut lab = field();
        lab.frame_rate(rate);
        let [mark, walker] = [9.0, 0.0].map(|z| post(&mut lab, [0.0, z]));
        lab.insert(walker, (Faction(1), Tactics::default()));
        let follow = |lab: &mut Lab| {
            let Steering { momentum, facing, .. } = *lab.get::<Steering>(walker);
            lab.edit::<Transform>(walker).translation += momentum / rate as f32;
            facing.into_iter().for_each(|way| lab.turn_to(walker, unseen(way)));
        };
        lab.run_with(0.5, follow);
        let turn = lab.get::<Transform>(walker).rotation;
        assert!(unseen(turn * seen(Vec3::NEG_Z)).z > 0.99, "{rate}");
        lab.despawn(mark);
        lab.write(Swing::new(walker).with_move("roll"));
        lab.run_with(1.5, follow);
        assert_near(lab.place(walker).z, 3.0, 0.5);
    }
}

#[test]
fn a_push_carries_one_who_walks_and_a_stagger_stops_it() {
    let mut lab = field();
    post(&mut lab, [0.0, -14.0]);
    let walker = soldier(&mut lab, 1, [0.0, 0.0]);
    lab.run(0.5);
    lab.write(ForceStagger::new(walker, 2.0));
    lab.run(0.2);
    let before = lab.place(walker);
    lab.write(Blast::new("nova", seen(before - Vec3::X * 1.4)));
    lab.run(1.5);
    // 4.8 m/s wear off at 8 m/s².
    assert_near((lab.place(walker) - before).distance(Vec3::X * 1.44), 0.0, 0.15);
}

#[test]
fn a_person_a_pause_and_a_pool_each_stop_it() {
    let mut lab = field();
    let mark = post(&mut lab, [0.0, -14.0]);
    let fighter = soldier(&mut lab, 1, [0.0, 0.0]);
    lab.run(0.5);
    lab.set_paused(true);
    lab.frames(2);
    let before = lab.place(fighter);
    lab.frames(20);
    assert_eq!(lab.place(fighter), before);
    lab.set_paused(false);
    lab.insert(fighter, Manual);
    lab.run(1.0);
    assert!(foe_of(&lab, fighter).is_none() && lab.place(fighter).distance(before) < 0.2);
    lab.remove::<Manual>(fighter);
    lab.run(0.3);
    assert_eq!(foe_of(&lab, fighter), Some(mark));

    lab.insert(fighter, Disabled);
    lab.shift(fighter, |place| place.z = 10.0);
    lab.frames(2);
    lab.remove::<Disabled>(fighter);
    lab.run(0.3);
    assert_eq!(foe_of(&lab, fighter), None);
}

#[test]
fn a_controller_that_reads_steering_fights_a_giant_and_a_rat() {
    for size in [40, 600] {
        let mut lab = field();
        let height = size as f32 / 100.0;
        let other =
            lab.shaped(capsule(0.3 * height, 0.2 * height), Vec3::new(5.0, height / 2.0, 0.0));
        let body = Body::default().with(|body| body.size = size);
        lab.insert(other, (dummy(), body, Faction(0), Tactics::default()));
        lab.kind = Kind::Controller;
        let walker = soldier(&mut lab, 1, [0.0, 0.0]);
        lab.run_with(6.0, |lab| {
            let Steering { velocity, momentum, facing, .. } = *lab.get::<Steering>(walker);
            lab.steer(walker, |own| *own = unseen(velocity + momentum).with_y(own.y));
            facing.into_iter().for_each(|way| lab.turn_to(walker, unseen(way)));
        });
        let struck = lab.take::<Struck>();
        assert!(struck.iter().any(|it| it.attacker == walker), "{size}");
        assert!(size < 100 || struck.iter().any(|it| it.attacker == other), "{size}");
    }
}

#[test]
fn a_loaded_game_decides_as_the_saved_one_did() {
    let mut lab = field();
    let both = [(0, 0.5), (1, -0.5)].map(|(side, z)| {
        let fighter = post(&mut lab, [0.0, z]);
        lab.turn_to(fighter, Vec3::NEG_Z * z);
        let guard = Guard::default().with(|guard| guard.parry = 0.2);
        lab.insert(
            fighter,
            (
                Faction(side),
                Tactics::skilled(70.0),
                guard,
                Moves::new(["overhead", "light", "quen"]),
            ),
        );
        fighter
    });
    lab.run(2.3);
    let save = lab.save(&both, &[]);
    let sequel = |lab: &mut Lab| {
        lab.cues();
        lab.frames(400);
        let cues = lab.cues();
        lab.load(&save, &mut both.map(|it| (it, it)).into_iter().collect());
        cues
    };
    let first = sequel(&mut lab);
    assert!(first.len() > 8, "{first:?}");
    assert_eq!(sequel(&mut lab), first);
}

#[test]
fn one_with_no_side_says_so() {
    let mut lab = field();
    let (loner, name) = (soldier(&mut lab, 0, [0.0, 0.0]), format!("loner on {ENGINE}"));
    lab.remove::<Faction>(loner);
    lab.insert(loner, Name::new(name.clone()));
    lab.run(0.5);
    logs::assert_one(&name, "add a `Faction`");
}
