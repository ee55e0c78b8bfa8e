//! A duel and a fall, with no window.

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_mettle::prelude::*;
use bevy_rapier3d::prelude::*;

fn main() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, MettlePlugins::default()))
        .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule())
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .add_systems(Update, (tell_of_strikes, tell_of_falls));

    let world = app.world_mut();
    let sword = || equipment![Slot::RIGHT_HAND => Weapon::new(WeaponClass::LargeSwords)];
    let [hero, troll] = [("Hero", 15), ("Troll", 10)].map(|(name, arms)| {
        world.spawn((Name::new(name), Fighter::default(), Arms::both(arms, arms), sword())).id()
    });
    let body = (RigidBody::Dynamic, Collider::ball(0.5), Transform::from_xyz(0.0, 9.5, 0.0));
    let ball =
        world.spawn((body, FallTracker::default(), Health::new(100.0), Quen::new(20.0))).id();
    world.spawn((Collider::cuboid(9.0, 0.5, 9.0), Transform::from_xyz(0.0, -0.5, 0.0)));

    // One exchange a second, until a fighter is dead.
    while [hero, troll].iter().all(|&fighter| app.world().get::<Dead>(fighter).is_none()) {
        app.world_mut().write_message_batch([Attack::new(hero, troll), Attack::new(troll, hero)]);
        (0..64).for_each(|_| app.update());
    }

    let world = app.world();
    assert!(world.entity(troll).contains::<Dead>(), "the stronger one wins");
    assert_eq!(world.get::<Health>(ball).map(Health::current), Some(100.0));
    assert!(
        world.get::<Quen>(ball).is_some_and(|shield| shield.fraction() < 1.0),
        "Quen took the fall"
    );
}

fn tell_of_strikes(mut hits: MessageReader<Struck>, fighters: Query<(&Name, &Health)>) -> Result {
    for hit in hits.read() {
        let [(attacker, _), (target, health)] = fighters.get_many([hit.attacker, hit.target])?;
        println!(
            "{attacker} strikes: {:?}. {target} has {} Health.",
            hit.outcome,
            health.current()
        );
    }
    Ok(())
}

fn tell_of_falls(mut landings: MessageReader<Landed>, shields: Query<&Quen>) -> Result {
    for landed in landings.read() {
        let left = 100.0 * shields.get(landed.entity)?.fraction();
        println!("A ball falls {:.1} m, and has {left:.0}% of its shield left.", landed.height);
    }
    Ok(())
}
