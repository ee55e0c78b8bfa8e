//! Defeat, rescue, looting and execution.

use bevy::prelude::*;
use bevy_mettle::{
    aftermath::AftermathPlugin,
    prelude::*,
    rules::dice::{Generator, Roll},
};

use crate::sim::*;

const HEROES: Faction = Faction(0);
const BANDITS: Faction = Faction(1);

fn creature(sim: &mut Sim, faction: Faction, x: f32, more: impl Bundle) -> Entity {
    let creature =
        sim.spawn((Fighter::default(), Pain::default(), faction, Transform::from_xyz(x, 0.0, 0.0)));
    sim.insert(creature, more);
    creature
}

fn riches() -> Inventory {
    let valuables = [("ring", 40), ("crown", 300), ("cup", 60)]
        .map(|(name, value)| Valuable::new(name, value, 100));
    valuables.into_iter().fold(Inventory::new(30, 50), Inventory::with_valuable)
}

fn knock_out(sim: &mut Sim, entity: Entity) {
    sim.ask(Harm::pain(entity, 105.0).silent());
}

fn move_to(sim: &mut Sim, entity: Entity, x: f32) {
    sim.edit::<Transform>(entity).translation.x = x;
}

#[test]
fn the_defeated_stay_down_until_the_fight_ends() {
    let mut sim = Sim::new();
    let [hero, _ally] = [0.0, 10.0].map(|x| creature(&mut sim, HEROES, x, ()));
    let bandit = creature(&mut sim, BANDITS, 5.0, ());
    knock_out(&mut sim, hero);
    assert_eq!(
        (sim.one::<WasDefeated>().entity, sim.cues()),
        (hero, vec![Cue::Blackout, Cue::Defeat])
    );
    sim.turns(20);
    assert!(sim.pain(hero) < 70.0 && sim.is_out(hero) && sim.has::<Defeated>(hero));

    sim.ask(Harm::new(bandit, 100.0));
    assert!(!sim.one::<FightEnded>().lost);
    assert_eq!((sim.one::<Woke>().entity, sim.has::<Defeated>(hero)), (hero, false));
}

#[test]
fn a_fight_goes_on_while_any_enemy_is_near_whichever_that_is() {
    let mut sim = Sim::new();
    let [hero, _ally] = [0.0, 1.0].map(|x| creature(&mut sim, HEROES, x, ()));
    let [first, second] = [5.0, 1000.0].map(|x| creature(&mut sim, BANDITS, x, ()));
    knock_out(&mut sim, hero);
    sim.frames(2);
    move_to(&mut sim, first, 1000.0);
    move_to(&mut sim, second, 5.0);
    sim.frames(2);
    assert!(sim.has::<Defeated>(hero) && sim.take::<FightEnded>().is_empty());

    sim.insert(second, HEROES);
    sim.frames(1);
    assert!(!sim.one::<FightEnded>().lost && !sim.has::<Defeated>(hero));
}

#[test]
fn in_a_wandering_crowd_just_those_with_a_conscious_enemy_near_are_defeated() {
    let (mut sim, mut dice) = (Sim::new(), Generator::new(5));
    let mut all = Vec::from_iter((0..120).map(|n| creature(&mut sim, Faction(n % 2), 0.0, ())));
    let mut verdicts = [0; 2];
    for round in 0..80 {
        for &one in &all {
            if round == 0 || dice.below(8) == 0 {
                move_to(&mut sim, one, dice.below(300) as f32 * 3.0);
            }
        }
        if round % 10 == 9 {
            sim.despawn(all.swap_remove(dice.below(all.len() as u64) as usize));
        }
        match all.iter().find(|&&one| !sim.is_out(one)) {
            Some(&one) => knock_out(&mut sim, one),
            None => sim.frames(1),
        }
        let view = |one| (*sim.get::<Faction>(one), sim.get::<Transform>(one).translation.x);
        for &fallen in all.iter().filter(|&&one| sim.is_out(one)) {
            let (side, x) = view(fallen);
            let mut conscious = all.iter().filter(|&&one| !sim.is_out(one)).map(|&one| view(one));
            let is_beset = conscious.any(|other| other.0 != side && (other.1 - x).abs() <= 20.0);
            assert_eq!(sim.has::<Defeated>(fallen), is_beset, "in round {round}");
            verdicts[usize::from(is_beset)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 300), "{verdicts:?}");
}

#[test]
fn nobody_is_defeated_when_exempt_or_outside_a_fight() {
    let mut sim = Sim::new();
    let exempt = creature(&mut sim, HEROES, 0.0, (Undefeatable, riches()));
    creature(&mut sim, BANDITS, 1.0, Looter::new(1000));
    let (alone, among_neutrals) =
        (creature(&mut sim, HEROES, 100.0, ()), creature(&mut sim, HEROES, 200.0, ()));
    creature(&mut sim, Faction(2), 201.0, ());
    sim.rules::<Standings>().set_mutual(HEROES, Faction(2), 10);
    [exempt, alone, among_neutrals].into_iter().for_each(|one| knock_out(&mut sim, one));
    sim.turns(3);
    assert_eq!((sim.take::<WasDefeated>(), sim.take::<Woke>().len()), (vec![], 3));
    assert_eq!(*sim.get::<Inventory>(exempt), riches());
}

#[test]
fn an_ally_within_reach_spends_a_dose_that_works() {
    let mut sim = Sim::new();
    let doses = Inventory::default()
        .with_doses(Medicine::analgesic(), 1)
        .with_doses(Medicine::painkiller(), 2);
    let (hero, ally) =
        (creature(&mut sim, HEROES, 0.0, ()), creature(&mut sim, HEROES, 5.0, doses));
    creature(&mut sim, BANDITS, 8.0, ());
    knock_out(&mut sim, hero);
    sim.turns(2);
    assert!(sim.is_out(hero));
    move_to(&mut sim, ally, 1.0);
    sim.turns(3);
    let rescued = sim.one::<Rescued>();
    assert_eq!(
        (rescued.entity, rescued.medic, rescued.medicine.as_str()),
        (hero, ally, "painkiller")
    );
    let left = ["analgesic", "painkiller"].map(|name| sim.get::<Inventory>(ally).dose_count(name));
    assert_eq!((left, sim.is_out(hero), sim.has::<Defeated>(hero)), ([1, 1], false, false));
}

#[test]
fn looters_take_in_order_up_to_their_greed_once_the_side_is_down() {
    for (greed, pouch, money, valuables) in [
        (20, 20, 0, vec![]),
        (60, 30, 30, vec![]),
        (180, 30, 50, vec!["cup", "ring"]),
        (440, 30, 50, vec!["crown", "cup"]),
    ] {
        let mut sim = Sim::new();
        let (hero, ally) = (
            creature(&mut sim, HEROES, 0.0, riches()),
            creature(&mut sim, HEROES, 9.0, Undefeatable),
        );
        let looter = creature(&mut sim, BANDITS, 1.0, Looter::new(greed));
        knock_out(&mut sim, hero);
        assert_eq!(sim.take::<Looted>(), []);
        knock_out(&mut sim, ally);
        sim.turns(10);

        let loot = sim.one::<Looted>().loot;
        assert_eq!(
            (
                loot.pouch,
                loot.money,
                loot.valuables.iter().map(|it| it.name.as_str()).collect::<Vec<_>>()
            ),
            (pouch, money, valuables)
        );
        assert_eq!(
            sim.sheet(looter).carried_weight,
            pouch + money + 100 * loot.valuables.len() as u64
        );
        assert_eq!(sim.sheet(looter).carried_weight + sim.sheet(hero).carried_weight, 380);
        assert!(sim.one::<FightEnded>().lost && sim.cues().contains(&Cue::Loot));
        assert!(!sim.is_out(hero), "the fight is over, so healing wakes it");
    }
}

#[test]
fn the_hated_and_the_marked_are_executed_in_a_turn_within_reach() {
    for (standing, marked, dies) in [(-10, false, false), (-60, false, true), (-10, true, true)] {
        let mut sim = Sim::new();
        sim.rules::<Standings>().set(BANDITS, HEROES, standing);
        let hero = creature(&mut sim, HEROES, 0.0, Quen::new(100.0));
        if marked {
            sim.insert(hero, WantedDead::default());
        }
        let bandit = creature(&mut sim, BANDITS, 5.0, ());
        knock_out(&mut sim, hero);
        sim.turns(1);
        move_to(&mut sim, bandit, 1.0);
        sim.frames(5);
        assert_eq!((sim.has::<Executing>(bandit), sim.has::<Dead>(hero)), (dies, false));
        sim.turns(2);
        let deaths: Vec<_> =
            sim.take::<Died>().iter().map(|died| (died.killer, died.kind)).collect();
        assert_eq!(
            deaths,
            Vec::from_iter(dies.then_some((Some(bandit), Some(HarmKind::Execution))))
        );
        assert_eq!(
            (sim.take::<Executed>().len() == 1, sim.cues().contains(&Cue::Execution)),
            (dies, dies)
        );
    }
}

#[test]
fn allies_can_prevent_an_execution() {
    for by_medicine in [true, false] {
        let mut sim = Sim::new();
        sim.insert_resource(TurnClock::default());
        let hero = creature(&mut sim, HEROES, 0.0, WantedDead::by(BANDITS));
        let ally = creature(&mut sim, HEROES, -1.0, ());
        let bandit = creature(&mut sim, BANDITS, 1.0, ());
        knock_out(&mut sim, hero);
        sim.frames(40);
        assert_near(sim.get::<Executing>(bandit).progress(), 40.0 / 60.0, 0.01);
        match by_medicine {
            true => sim.insert(ally, Inventory::default().with_doses(Medicine::stimulant(), 1)),
            false => knock_out(&mut sim, bandit),
        }
        sim.frames(60);
        assert!(!sim.has::<Dead>(hero) && !sim.has::<Executing>(bandit));
        assert_eq!(sim.is_out(hero), !by_medicine);
    }
}

#[test]
fn a_game_without_transforms_says_who_fights() {
    let mut sim = Sim::new();
    let [hero, elsewhere] = [(); 2].map(|()| sim.spawn((Pain::default(), HEROES, riches())));
    let bandit = sim.spawn((BANDITS, Looter::new(10)));
    sim.spawn(Fight::new([hero, bandit]));
    knock_out(&mut sim, elsewhere);
    knock_out(&mut sim, hero);
    assert_eq!((sim.one::<WasDefeated>().entity, sim.one::<Looted>().entity), (hero, hero));
}

#[test]
fn a_game_can_take_only_the_decisions_or_none() {
    for disabled in [false, true] {
        let plugins = MettlePlugins::default().build();
        let mut sim =
            Sim::with(if disabled { plugins.disable::<AftermathPlugin>() } else { plugins });
        sim.rules::<AftermathRules>().carry_out = disabled;
        let hero = creature(&mut sim, HEROES, 0.0, (riches(), WantedDead::default()));
        let looter = creature(&mut sim, BANDITS, 1.0, Looter::new(50));
        knock_out(&mut sim, hero);
        sim.turns(2);
        let decisions = (
            sim.take::<WasDefeated>().len(),
            sim.take::<Executed>().len(),
            sim.take::<Looted>().first().map(|looted| looted.loot.value()),
        );
        assert_eq!(decisions, if disabled { (0, 0, None) } else { (1, 1, Some(50)) });
        assert!(
            *sim.get::<Inventory>(hero) == riches()
                && sim.get::<Inventory>(looter).coins() == 0
                && !sim.has::<Dead>(hero)
        );
    }
}

#[test]
fn a_stun_does_not_end_a_fight() {
    let mut sim = Sim::new();
    let hero = creature(&mut sim, HEROES, 0.0, riches());
    let ally = creature(&mut sim, HEROES, 10.0, ());
    let bandit = creature(&mut sim, BANDITS, 1.0, Looter::new(50));
    knock_out(&mut sim, hero);
    for stunned in [ally, bandit] {
        sim.edit::<Conditions>(stunned).helpless = true;
        sim.frames(2);
        sim.edit::<Conditions>(stunned).helpless = false;
    }
    assert!(sim.has::<Defeated>(hero));
    assert_eq!((sim.take::<FightEnded>(), sim.take::<Looted>()), (vec![], vec![]));
}

#[test]
fn forced_wakefulness_and_the_hospital_rouse_the_defeated() {
    for by_modifier in [true, false] {
        let mut sim = Sim::new();
        let [hero, _ally] = [0.0, 10.0].map(|x| creature(&mut sim, HEROES, x, ()));
        creature(&mut sim, BANDITS, 5.0, ());
        knock_out(&mut sim, hero);
        sim.turns(60);
        assert!(sim.is_out(hero) && sim.pain(hero) == 0.0);
        let rage = modifier("rage", Some(5), |rage| rage.wakefulness = true);
        match by_modifier {
            true => sim.ask(ModifyPain::add(hero, rage)),
            false => sim.ask(VisitHospital::new(hero)),
        }
        assert!(!sim.is_out(hero) && !sim.has::<Defeated>(hero));
    }
}

#[test]
fn a_creature_wakes_if_the_game_takes_off_its_defeat_as_the_enemy_leaves() {
    let mut sim = Sim::new();
    let [hero, _ally] = [0.0, 10.0].map(|x| creature(&mut sim, HEROES, x, ()));
    let bandit = creature(&mut sim, BANDITS, 5.0, ());
    knock_out(&mut sim, hero);
    sim.turns(20);
    sim.remove::<Defeated>(hero);
    sim.despawn(bandit);
    sim.turns(2);
    assert!(!sim.is_out(hero));
}

#[test]
fn a_looter_who_paces_in_and_out_of_the_fight_loots_once() {
    let mut sim = Sim::new();
    let hero = creature(&mut sim, HEROES, 0.0, Inventory::new(500, 0));
    let looter = creature(&mut sim, BANDITS, 19.0, Looter::new(10));
    knock_out(&mut sim, hero);
    for x in [21.0, 19.0].repeat(19) {
        move_to(&mut sim, looter, x);
        sim.update();
    }
    assert_eq!((sim.take::<WasDefeated>().len(), sim.get::<Inventory>(looter).coins()), (1, 10));
}

#[test]
fn a_defeat_is_inserted_once_though_the_fight_is_lost_later() {
    #[derive(Resource, Default)]
    struct Inserts(u32);

    let mut sim = Sim::new();
    sim.init_resource::<Inserts>();
    sim.add_observer(|_: On<Insert, Defeated>, mut inserts: ResMut<Inserts>| inserts.0 += 1);
    let [first, second, _] =
        [HEROES, HEROES, BANDITS].map(|side| creature(&mut sim, side, 0.0, ()));
    for fallen in [first, second] {
        knock_out(&mut sim, fallen);
        assert_eq!(sim.get::<Defeated>(first).fight_lost(), fallen == second);
    }
    assert_eq!(sim.rules::<Inserts>().0, 2);
}
