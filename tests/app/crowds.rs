//! The limits that keep a crowd's work in proportion. `./dev bench` times the growth itself.

use bevy::prelude::*;
use bevy_mettle::prelude::*;

use crate::sim::*;

#[test]
fn only_so_many_looters_search_one_victim() {
    let mut sim = Sim::new();
    let hero = sim.spawn((Pain::default(), Faction(0), Inventory::new(500, 0)));
    let looters: Vec<_> = (0..50).map(|_| sim.spawn((Faction(1), Looter::new(1)))).collect();
    sim.spawn(Fight::new(looters.iter().copied().chain([hero])));
    sim.ask(Harm::pain(hero, 105.0));
    let searchers: Vec<_> = sim.take::<Looted>().iter().map(|looted| looted.looter).collect();
    assert_eq!(searchers, looters[..16]);
}

#[test]
fn a_creature_takes_only_so_many_modifiers() {
    let mut sim = Sim::new();
    let hero = sim.spawn(Pain::default());
    for index in 0..1000 {
        sim.write(ModifyPain::add(hero, Modifier::permanent(format!("charm {index}"))));
    }
    sim.update();
    assert_eq!((sim.get::<Pain>(hero).modifiers().len(), sim.refusals().len()), (64, 936));
}
