//! What a game can say about a fall, and ask about one.

use bevy::{
    ecs::{entity_disabling::Disabled, system::RunSystemOnce},
    prelude::*,
};
use bevy_mettle::prelude::*;

use super::{Kind, Lab, engine::*};
use crate::{
    logs,
    sim::{Sim, assert_near, assert_same},
};

#[test]
fn a_fall_can_be_ended_or_suspended() {
    Lab::for_both(|lab| {
        lab.floor(0.0);
        let [grabs, flies] = [0.0, 3.0].map(|x| lab.body([x, 20.0, 0.0]));
        lab.edit::<FallTracker>(flies).set_suspended(true);
        lab.fall_to(grabs, 5.0);
        let height = lab.feet(grabs);
        lab.edit::<FallTracker>(grabs).end_fall();
        lab.run(1.5);
        lab.expect(grabs, &[height]);
        lab.edit::<FallTracker>(flies).set_suspended(false);
        lab.run(0.5);
        lab.expect(flies, &[]);
        lab.put_feet(flies, 6.0);
        lab.run(2.0);
        lab.expect(flies, &[6.0]);
    });
}

#[test]
fn a_landing_waits_in_a_pool_unless_the_fall_is_ended_there() {
    for (kind, respawns) in Kind::BOTH.into_iter().flat_map(|kind| [(kind, false), (kind, true)]) {
        // Here a landing is measured after the frame's combat tick.
        let mut lab = Lab::by_frames(kind);
        lab.floor(0.0);
        let [body, _bystander] = [[0.0, 3.0, 0.0], [3.0, 0.0, 0.0]].map(|feet| lab.body(feet));
        lab.fall_to(body, 1.0);
        while lab.get::<FallTracker>(body).is_airborne() {
            lab.update();
        }
        lab.expect(body, &[]);
        lab.insert(body, Disabled);
        lab.run(0.1);
        lab.remove::<Disabled>(body);
        if respawns {
            lab.edit::<FallTracker>(body).end_fall();
        }
        lab.run(0.2);
        lab.expect(body, if respawns { &[] } else { &[3.0] });
    }
}

#[test]
fn rolls_own_rules_and_immunity_spare_a_lethal_fall() {
    Lab::for_both(|lab| {
        lab.floor(0.0);
        let bodies @ [plain, rolls, cat, ghost] =
            [0.0, 3.0, 6.0, 9.0].map(|x| lab.body([x, 9.5, 0.0]));
        bodies.into_iter().for_each(|body| lab.insert(body, Health::new(10.0)));
        lab.edit::<FallTracker>(rolls).set_landing(Landing::Roll);
        lab.insert(
            cat,
            OwnFallRules(
                FallRules::default()
                    .with(|rules| (rules.plain.injury_base, rules.plain.death_base) = (30.0, 40.0)),
            ),
        );
        lab.insert(ghost, FallImmune);
        lab.run(2.0);
        assert_eq!(lab.one::<Died>().entity, plain);
        assert_eq!([rolls, cat, ghost].map(|body| lab.health(body)), [10.0; 3]);
        lab.put_feet(rolls, 9.5);
        lab.run(2.0);
        assert_eq!(lab.one::<Died>().entity, rolls, "a roll is for one landing");
    });
}

#[test]
fn a_shove_off_a_cliff_credits_the_kill_unless_it_was_long_ago() {
    for (wait, credited) in [(0.1, true), (3.0, false)] {
        Lab::for_both(|lab| {
            lab.floor(0.0);
            lab.block([-2.0, 0.0, -2.0], [0.5, 12.0, 2.0]);
            let (body, bully) = (lab.body([0.0, 12.02, 0.0]), lab.spawn(()));
            lab.insert(body, Health::default());
            lab.run(0.3);
            lab.edit::<FallTracker>(body).blame(bully);
            lab.run(wait);
            lab.run_with(3.0, |lab| lab.steer(body, |own| own.x = 3.0));
            let died = lab.one::<Died>();
            assert_eq!((died.killer, died.kind), (credited.then_some(bully), Some(HarmKind::Fall)));
        });
    }
}

#[test]
fn a_floor_on_health_holds_short_of_the_death_height() {
    let mut sim = Sim::new();
    sim.rules::<FallRules>().health_floor = 0.1;
    let body = sim.spawn(Health::new(100.0).with_current(30.0));
    sim.ask(Harm::fall(body, 9.0));
    assert_same(sim.health(body), 10.0);
    sim.ask(Harm::fall(body, 9.2));
    assert!(sim.has::<Dead>(body));
}

#[test]
fn the_fall_so_far_and_its_tier_can_be_read_in_mid_air() {
    Lab::for_both(|lab| {
        let body = lab.body([0.0, 0.0, 0.0]);
        lab.insert(body, Quen::new(10.0).with_remaining(1.0));
        for (y, tier) in [
            (-3.0, FallTier::Harmless),
            (-7.2, FallTier::Absorbed),
            (-8.0, FallTier::Injuring),
            (-9.2, FallTier::Lethal),
        ] {
            lab.fall_to(body, y);
            assert_near(lab.get::<FallTracker>(body).height(), -lab.feet(body), 0.05);
            let cost = lab
                .world_mut()
                .run_system_once(move |forecast: FallForecast| forecast.so_far(body))
                .unwrap();
            assert_eq!(cost.map(|cost| cost.tier), Some(tier));
        }
    });
}

#[test]
fn a_tracker_that_cannot_work_gets_one_warning() {
    let mut lab = Lab::new(Kind::Dynamic);
    let name = |fault| format!("on {ENGINE} without {fault}");
    let tracker = |fault| (Name::new(name(fault)), FallTracker::default());
    lab.spawn((tracker("a collider"), RigidBody::Dynamic));
    lab.spawn((tracker("a body"), ball(1.0)));
    let [weightless, sound] = [3.0, 6.0].map(|x| lab.body([x, 0.0, 0.0]));
    lab.insert(weightless, (tracker("weight"), GravityScale(0.0), Hover::new(1.2)));
    lab.insert(sound, tracker("a fault"));
    lab.frames(200);
    logs::assert_one(&name("a collider"), "`Collider`");
    logs::assert_one(&name("a body"), "RigidBody::Dynamic");
    logs::assert_one(&name("weight"), "OwnGravity");
    assert_eq!(logs::about(&name("a fault")), [""; 0]);
}
