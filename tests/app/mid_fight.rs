//! A save that 0.1.1 made in the middle of a fight, and how that version went on from it.

use std::fs;

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bevy_mettle::{
    action::{Effects, Staggered},
    prelude::*,
};

use crate::{engine, sim::*};

const FOLDER: &str = "tests/fixtures/v1-action";
const TICKS: u32 = 12 * 64;

fn game() -> Sim {
    let mut sim = Sim::built(|app| {
        let assets = AssetPlugin { file_path: FOLDER.into(), ..default() };
        app.add_plugins((assets, MettlePlugins::default(), MettleAssetsPlugin));
        app.register_type::<Name>().register_type::<Transform>();
        engine::add_fixed(app, 64.0, 1);
    });
    sim.tick_rate(64.0);
    sim
}

fn state_of(sim: &Sim, fighter: Entity) -> String {
    let (rules, pain) = (sim.world().resource::<PainRules>(), sim.get::<Pain>(fighter));
    let effects = sim.world().get::<Effects>(fighter).into_iter().flat_map(Effects::iter);
    format!(
        "Health {:.3}, Pain {:.3} × {}, {:?} of {}, effects {:?}, move {:?}, staggered {}",
        sim.health(fighter),
        pain.level(),
        pain.effective_sensitivity(),
        pain.stage(),
        pain.thresholds(rules).blackout,
        Vec::from_iter(effects.map(|effect| (effect.name, effect.stacks))),
        sim.world().get::<Swinging>(fighter).map(Swinging::with_move),
        sim.has::<Staggered>(fighter),
    )
}

/// Loads `save`, has everyone swing whenever it is idle, and lists each change of each fighter.
fn sequel(save: &str) -> String {
    let mut sim = game();
    sim.load(save, &mut EntityHashMap::default());
    let mut cast = sim.all::<With<Fighter>>();
    cast.sort_by_key(|&fighter| sim.get::<Name>(fighter).to_string());
    cast.iter().for_each(|&fighter| sim.insert(fighter, engine::Collider::ball(0.3)));

    let (mut story, mut states) = (String::new(), vec![String::new(); cast.len()]);
    for tick in 1..=TICKS {
        for &fighter in &cast {
            if !sim.has::<Swinging>(fighter) {
                sim.write(Swing::new(fighter));
            }
        }
        sim.update();
        for (&fighter, known) in cast.iter().zip(&mut states) {
            let state = state_of(&sim, fighter);
            if state != *known {
                story += &format!("{tick} {}: {state}\n", sim.get::<Name>(fighter));
                *known = state;
            }
        }
    }
    story
}

#[test]
fn a_save_from_the_middle_of_a_fight_goes_on_as_it_did() {
    let read = |name| fs::read_to_string(format!("{FOLDER}/{name}")).unwrap();
    let (found, expected) = (sequel(&read("mid_fight.ron")), read("mid_fight.sequel.txt"));
    found.lines().zip(expected.lines()).for_each(|(found, expected)| assert_eq!(found, expected));
    assert_eq!(found.lines().count(), expected.lines().count());
}
