//! The balance tool's duels, replayed in an `App`.

use bevy::prelude::*;
use bevy_mettle::{
    action::BuiltIn,
    prelude::*,
    rules::{
        duel::{Duel, DuelEvent, GroupEvent, GroupFight},
        files::Catalogue,
    },
};

use crate::sim::Sim;

#[test]
fn a_duels_attacks_have_the_same_outcomes_in_an_app() {
    let sandbox = Catalogue::read("tests/fixtures/v1/sandbox.mettle.ron").unwrap();
    let matchups = [
        (&sandbox, ["player", "two blades"]),
        (&sandbox, ["greatsword", "shieldbearer"]),
        (&Catalogue::built_in(), ["brute", "knight"]),
    ];
    for (catalogue, names) in matchups {
        let [a, b] = names.map(|name| catalogue.fighter(name).unwrap());
        let duel = Duel::new(catalogue.rules(), a, b).with_turn_limit(150);
        let mut sim =
            Sim::with((AssetPlugin::default(), MettlePlugins::default(), MettleAssetsPlugin));
        let file = sim.rules::<Assets<MettleFile>>().add(MettleFile(catalogue.clone()));
        sim.insert_resource(RulesFrom(file.clone()));
        for seed in 0..5 {
            let fighters = [0, 1].map(|side| {
                sim.spawn((
                    FighterFrom::new(file.clone(), names[side]),
                    Dice::seeded(Duel::dice_seeds(seed)[side]),
                ))
            });
            let mut attacks = 0;
            let result = duel.fight_with(seed, |event| match event {
                DuelEvent::Attack { side, strikes, .. } => {
                    sim.ask(Attack::new(fighters[side.index()], fighters[side.other().index()]));
                    assert_eq!(
                        sim.take::<Struck>().iter().map(|struck| struck.strike).collect::<Vec<_>>(),
                        strikes
                    );
                    attacks += 1;
                }
                _ => sim.turns(1),
            });
            assert!(attacks > 2);
            assert_eq!(fighters.map(|one| sim.health(one)), result.health);
            assert_eq!(fighters.map(|one| sim.pain(one)), result.pain);
            assert_eq!(fighters.map(|one| sim.get::<Stamina>(one).current()), result.stamina);
        }
    }
}

#[test]
fn a_group_fight_has_the_same_outcomes_in_an_app() {
    let (armoury, names) =
        (Catalogue::built_in(), ["knight", "brute", "wolf", "swordsman", "wolf"]);
    let specs = names.map(|name| armoury.fighter(name).unwrap());
    let [a, b] = [&specs[..2], &specs[2..]].map(|side| side.iter().copied());
    let fight = GroupFight::new(armoury.rules(), a, b).unwrap().with_turn_limit(100);
    let mut sim = Sim::new();
    for seed in 0..4 {
        let cast = names.into_iter().zip(fight.dice_seeds(seed));
        let cast = Vec::from_iter(
            cast.map(|(name, seed)| sim.spawn((BuiltIn::fighter(name), Dice::seeded(seed)))),
        );
        let result = fight.fight_with(seed, |event| match event {
            GroupEvent::Attacks { attacks, .. } => {
                attacks
                    .iter()
                    .for_each(|it| sim.write(Attack::new(cast[it.attacker], cast[it.target])));
                sim.update();
                let strikes =
                    Vec::from_iter(sim.take::<Struck>().iter().map(|struck| struck.strike));
                assert_eq!(
                    strikes,
                    Vec::from_iter(attacks.iter().flat_map(|it| it.strikes()).copied())
                );
            }
            GroupEvent::TurnEnded { .. } => sim.turns(1),
            _ => {}
        });
        assert!(result.winner.is_some());
        assert_eq!(Vec::from_iter(cast.iter().map(|&one| sim.health(one))), result.health);
    }
}
