//! A save made on one engine, in mid-fall and mid-swing, loads on the other.

use std::any::TypeId;

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bevy_mettle::prelude::*;

use crate::sim::*;

/// The blows of the swing that is under way, once the fall has ended in a death that the hero caused.
fn ending(sim: &mut Sim, [hero, troll, faller]: [Entity; 3]) -> String {
    sim.frames(90);
    let (landed, struck) = (sim.one::<Landed>(), sim.one::<Struck>());
    assert_near(landed.height, 30.0, 0.05);
    assert_eq!((landed.entity, landed.cause, struck.target), (faller, Some(hero), troll));
    assert!(sim.has::<Dead>(faller));
    format!("{:?} {}", struck.strike, sim.health(troll))
}

/// Each engine's `Lab` is a type of its own.
macro_rules! carry_over {
    ($from:path => $to:path) => {{
        use $from as old;
        use $to as new;
        for kind in 0..2 {
            let mut before = old::falls::Lab::new(old::falls::Kind::BOTH[kind]);
            before.register_type::<Transform>();
            before.floor(0.0);
            let hero = before.spawn((swordsman(), old::hunting::standing(0.0, 0.0)));
            let troll = before.spawn((dummy(), old::hunting::standing(0.0, -1.2)));
            let faller = before.body([5.0, 30.0, 0.0]);
            before.insert(faller, Health::default());
            before.edit::<FallTracker>(faller).blame(hero);
            before.fall_to(faller, 15.0);
            before.ask(Swing::new(hero));
            let sword = before.item(hero, Slot::RIGHT_HAND).unwrap();
            let save = before.save(&[hero, sword, troll, faller], &[TypeId::of::<Transform>()]);

            let mut after = new::falls::Lab::new(new::falls::Kind::BOTH[kind]);
            after.register_type::<Transform>();
            after.floor(0.0);
            let mut map = EntityHashMap::default();
            after.load(&save, &mut map);
            let loaded = [hero, troll, faller].map(|entity| map[&entity]);
            loaded.into_iter().for_each(|one| after.insert(one, new::engine::capsule(0.5, 0.4)));
            after.embody(loaded[2]);
            after.steer(loaded[2], |own| *own = before.velocity(faller));

            assert_eq!(ending(&mut after, loaded), ending(&mut before, [hero, troll, faller]));
        }
    }};
}

mod on_rapier {
    pub(super) use crate::{engine, falls, hunting};
}

#[test]
fn from_rapier_to_avian() {
    carry_over!(on_rapier => crate::avian);
}

#[test]
fn from_avian_to_rapier() {
    carry_over!(crate::avian => on_rapier);
}
