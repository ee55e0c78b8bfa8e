//! The scenes of the `hunt` example show what their titles say.

#[path = "../../examples/hunt.rs"]
#[expect(dead_code, reason = "its `main` only prints")]
mod example;

use bevy::prelude::*;
use bevy_mettle::{action::*, prelude::*};

#[derive(Resource, Default)]
struct Shown(u32);

/// How many of a scene's outcomes are such as `shows` asks for.
fn count<M: Message + Clone>(title: &str, shows: fn(&World, &M) -> bool) -> u32 {
    let (_, foes, play) = example::SCENES.into_iter().find(|scene| scene.0 == title).unwrap();
    let watch = move |mut outcomes: MessageReader<M>, world: &World| {
        outcomes.read().filter(|outcome| shows(world, outcome)).count() as u32
    };
    let add = |In(more): In<u32>, mut shown: ResMut<Shown>| shown.0 += more;
    let mut app = App::new();
    app.init_resource::<Shown>().add_systems(Last, watch.pipe(add));
    example::perform(&mut app, foes, play).unwrap();
    app.world().resource::<Shown>().0
}

fn has<C: Component>(world: &World, entity: Entity) -> bool {
    world.get::<C>(entity).is_some()
}

fn is(world: &World, entity: Entity, name: &str) -> bool {
    world.get::<Name>(entity).is_some_and(|own| own.as_str() == name)
}

#[test]
fn the_hunter_has_a_combo_a_parry_and_a_riposte() {
    assert!(count("A combo", |_, it: &Swung| it.with_move == Some("finisher".into())) > 0);
    assert!(count("A parry and a riposte", |_, it: &Struck| it.outcome == Outcome::Parried) > 0);
    let riposte = |world: &World, it: &Harmed| {
        is(world, it.target, "skeleton") && has::<Staggered>(world, it.target)
    };
    assert!(count("A parry and a riposte", riposte) > 0);
}

#[test]
fn wolves_bite_him_and_not_each_other() {
    assert!(count("A wolf pack", |world, it: &Struck| is(world, it.target, "hunter")) > 2);
    let friendly = |world: &World, it: &Struck| {
        [it.attacker, it.target].iter().all(|&one| is(world, one, "grey wolf"))
    };
    assert_eq!(count("A wolf pack", friendly), 0);
    assert_eq!(count("A wolf pack", |world, it: &Died| is(world, it.entity, "grey wolf")), 3);
}

#[test]
fn the_troll_throws_him_into_his_quen() {
    let thrown = |world: &World, it: &Harmed| {
        it.tier == Some(FallTier::Absorbed) && it.source.is_some_and(|by| is(world, by, "troll"))
    };
    assert_eq!(count("Off the ledge", thrown), 1);
}

#[test]
fn silver_venom_and_wounds_do_their_work() {
    assert_eq!(count("Silver on a ghost", |_, it: &Died| it.kind == Some(HarmKind::Melee)), 1);
    assert!(count("Venom", |_, it: &Harmed| it.means == Some("venom".into())) > 0);
    assert!(count("A crippled leg", |_, it: &LimbChanged| it.part.name().starts_with("leg")) > 0);
}

#[test]
fn an_arrow_outlives_its_archer_and_a_bomb_kills() {
    let shot = |world: &World, it: &Harmed| {
        it.kind == HarmKind::Missile && it.source.is_some_and(|archer| has::<Dead>(world, archer))
    };
    assert_eq!(count("A dead archer's arrow", shot), 1);
    assert!(count("A bomb", |_, it: &Died| it.kind == Some(HarmKind::Blast)) > 0);
}
