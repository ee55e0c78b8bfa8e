//! A fight goes the same way however Bevy stores its fighters. With a sparse disabling component, a
//! table holds fighters that queries leave out.

use bevy::{ecs::change_detection::Tick, prelude::*};
use bevy_mettle::{prelude::*, rules::melee::Decision};

use crate::{sim::*, skirmish};

#[derive(Component)]
#[component(storage = "SparseSet")]
struct Shelved;

#[derive(Component)]
struct Boxed;

/// A game whose pool marks fighters with a `C`.
fn pooling<C: Component>() -> Sim {
    Sim::built(|app| {
        app.world_mut().register_disabling_component::<C>();
        app.add_plugins(MettlePlugins::default());
    })
}

fn both() -> [Sim; 2] {
    [pooling::<Shelved>(), pooling::<Boxed>()]
}

#[test]
fn a_sparse_disabling_component_changes_no_result() {
    assert_eq!(skirmish::run_in(pooling::<Shelved>()).hash, skirmish::PIN);
}

#[test]
fn a_disabled_fighter_is_not_struck_and_the_one_beside_it_is() {
    fn check(mut sim: Sim, mark: impl Bundle) {
        let [hero, pooled, other] = [(); 3].map(|()| sim.spawn(swordsman()));
        sim.insert(pooled, mark);
        sim.write(Attack::new(hero, pooled));
        sim.write(Attack::new(pooled, hero));
        sim.ask(Attack::new(hero, other));
        assert_eq!(sim.refusals(), [Refusal::TargetNotFighter, Refusal::AttackerNotFighter]);
        assert_eq!(sim.one::<Struck>().target, other);
    }
    check(pooling::<Shelved>(), Shelved);
    check(pooling::<Boxed>(), Boxed);
}

/// Whether the `Fighter`, `Stamina`, `Training` and `Dice` of each have changed `since`.
fn changes(sim: &mut Sim, fighters: [Entity; 3], since: Tick) -> [[bool; 4]; 3] {
    let now = sim.world_mut().change_tick();
    fighters.map(|fighter| {
        let own = sim.world().entity(fighter);
        [
            own.get_change_ticks::<Fighter>(),
            own.get_change_ticks::<Stamina>(),
            own.get_change_ticks::<Training>(),
            own.get_change_ticks::<Dice>(),
        ]
        .map(|ticks| ticks.unwrap().is_changed(since, now))
    })
}

#[test]
fn an_attack_marks_as_changed_just_what_it_changed() {
    for mut sim in both() {
        let all = [(); 3].map(|()| sim.spawn((swordsman(), Training::default())));
        let [hero, foe, _bystander] = all;
        sim.insert(foe, Guard::new(Decision::Never, Decision::Always));
        sim.frames(2);

        let since = sim.world_mut().increment_change_tick();
        sim.ask(Attack::new(hero, foe).scaled(f32::NAN));
        assert_eq!(changes(&mut sim, all, since), [[false; 4]; 3], "it was refused");

        sim.ask(Attack::new(hero, foe));
        let expected = [[false, true, true, true], [true, true, true, false], [false; 4]];
        assert_eq!(changes(&mut sim, all, since), expected);
    }
}

#[test]
fn an_edit_in_place_is_noticed_in_a_crowd() {
    for mut sim in both() {
        let crowd: Vec<_> = (0..37).map(|_| sim.spawn(swordsman())).collect();
        sim.frames(2);
        for &fighter in &crowd {
            sim.edit::<Arms>(fighter).right.strength = 30;
            sim.update();
            assert_eq!(sim.sheet(fighter).arm(Limb::RIGHT_ARM).strength, 30);
        }
    }
}

#[test]
fn fighters_in_many_tables_are_told_apart() {
    #[derive(Component)]
    struct Mark<const N: u8>;

    fn mark<const N: u8>(sim: &mut Sim, fighter: Entity) {
        sim.insert(fighter, Mark::<N>);
    }

    let marks = [mark::<0>, mark::<1>, mark::<2>, mark::<3>];
    let mut sim = Sim::new();
    let trap = sim.spawn(());
    let crowd: Vec<_> = (0..32).map(|_| sim.spawn(dummy())).collect();
    for (index, &fighter) in crowd.iter().enumerate() {
        sim.edit::<Attributes>(fighter).agility = 10 + index as u32;
        for (bit, mark) in marks.iter().enumerate() {
            if index >> bit & 1 == 1 {
                mark(&mut sim, fighter);
            }
        }
        sim.write(Attack::new(trap, fighter).with_values(10.0, 1.0));
    }
    sim.update();
    let met: Vec<_> = sim.take::<Struck>().iter().map(|struck| struck.dodge_value).collect();
    let own: Vec<_> = crowd.iter().map(|&it| sim.sheet(it).dodge_value as f32).collect();
    assert!(own.is_sorted_by(|a, b| a < b));
    assert_eq!(met, own);
}
