//! Beasts, body plans and wounds to parts, in a whole `App`.

use bevy::prelude::*;
use bevy_mettle::{action::*, prelude::*, rules::odds::StrikeOdds};

use crate::{
    content::{Game, HUNT},
    logs,
    sim::*,
};

/// Asserts that the strikes between such pairs as `spawn` makes have the frequencies of their odds.
#[track_caller]
pub fn assert_odds_hold(sim: &mut Sim, mut spawn: impl FnMut(&mut Sim) -> Attack) {
    let attacks: Vec<_> = (0..100).map(|_| spawn(sim)).collect();
    for attack in &attacks {
        sim.insert(attack.target, Health::new(1e6));
        sim.remove::<(Pain, Wounds)>(attack.target);
        let items =
            [attack.attacker, attack.target].map(|it| sim.world().get::<Equipment>(it).cloned());
        for item in items.iter().flatten().flat_map(Equipment::iter) {
            sim.edit::<Item>(item).breakable = false;
        }
    }
    sim.update();
    let odds = sim.odds(attacks[0]).unwrap();
    for _ in 0..80 {
        for &attack in &attacks {
            sim.insert(attack.attacker, Stamina::default());
            sim.insert(attack.target, Stamina::default());
            *sim.edit::<Fighter>(attack.target) = default();
            sim.write(attack);
        }
        sim.update();
    }

    let strikes = sim.take::<Struck>();
    let count = strikes.len() as f64;
    assert_eq!(count, 8000.0);
    let mean = |of: &dyn Fn(&StrikeOdds) -> f64| {
        odds.strikes.iter().map(of).sum::<f64>() / odds.strikes.len() as f64
    };
    let agree = |what: &dyn std::fmt::Debug, found: f64, expected: f64, variance: f64| {
        let within = 4.5 * (variance.max(0.0) / count).sqrt() + 1e-9;
        assert!(
            (found / count - expected).abs() <= within,
            "{what:?}: {found} of {count}, {expected}"
        );
    };
    let outcomes: [(_, fn(&StrikeOdds) -> f64); 5] = [
        (Outcome::Dodged, |it| it.dodged),
        (Outcome::Blocked, |it| it.blocked),
        (Outcome::Absorbed, |it| it.absorbed),
        (Outcome::Resisted, |it| it.resisted),
        (Outcome::Hit, |it| it.hit),
    ];
    for (outcome, chance) in outcomes {
        let (found, chance) =
            (strikes.iter().filter(|it| it.outcome == outcome).count(), mean(&chance));
        agree(&outcome, found as f64, chance, chance * (1.0 - chance));
    }
    for (part, _) in odds.strikes[0].parts() {
        let found = strikes.iter().filter(|it| it.part == Some(part)).count();
        let chance = mean(&|it| it.part(part));
        agree(&part, found as f64, chance, chance * (1.0 - chance));
    }
    let struck = sim.take::<Harmed>().into_iter().filter(|it| it.kind != HarmKind::Effect);
    let lost = struck.map(|it| f64::from(it.health_lost)).sum();
    let variance = mean(&StrikeOdds::mean_square_damage) - odds.expected_damage.powi(2);
    assert!(odds.expected_damage > 0.0);
    agree(&"damage", lost, odds.expected_damage, variance);
}

#[test]
fn beasts_and_men_match_their_odds() {
    for names in [["wolf", "knight"], ["swordsman", "giant spider"], ["cave bear", "knight"]] {
        assert_odds_hold(&mut Sim::new(), |sim| {
            let [attacker, target] = names.map(|name| sim.spawn(BuiltIn::fighter(name)));
            Attack::new(attacker, target)
        });
    }
}

#[test]
fn a_plan_from_a_file_matches_its_odds() {
    let mut game = Game::new(HUNT);
    let file = game.file.clone();
    assert_odds_hold(&mut game, |sim| {
        let [attacker, target] =
            ["hunter", "scorpion"].map(|it| sim.spawn(FighterFrom::new(file.clone(), it)));
        Attack::new(attacker, target).with_move("heavy")
    });
}

fn maimable(strength: u32) -> String {
    format!(
        r#"(version: 1, fighters: {{ "hero": (
            like: "swordsman", arms: (both: (strength: {strength})), wounds: (), pain: None,
        ) }})"#
    )
}

fn striking_arms(sim: &mut Sim, attacker: Entity) -> Vec<Option<Limb>> {
    let target = sim.spawn(dummy());
    sim.ask(Attack::new(attacker, target));
    sim.take::<Struck>().iter().map(|struck| struck.arm).collect()
}

#[test]
fn a_swordsman_with_a_crippled_arm_goes_on_with_the_other_until_he_is_healed() {
    let mut game = Game::new(&maimable(10));
    let hero = game.fighter("hero");
    game.ask(Harm::new(hero, 9.0).on(BodyPart::RIGHT_ARM).tagged(4));
    let LimbChanged { part, from, to, dropped, tag, .. } = game.one();
    assert_eq!((part, from, to), (BodyPart::RIGHT_ARM, LimbState::Usable, LimbState::Unusable));
    assert_eq!((dropped, tag, game.sheet(hero).arm(Limb::RIGHT_ARM).damage), (None, 4, 0.0));
    assert!(game.cues().contains(&Cue::LimbDisabled));
    assert_eq!(striking_arms(&mut game, hero), [Some(Limb::LEFT_ARM)]);

    game.reload(&maimable(14));
    assert_eq!(game.sheet(hero).arm(Limb::LEFT_ARM).strength, 14);
    assert_eq!(striking_arms(&mut game, hero), [Some(Limb::LEFT_ARM)]);

    let hero = game.save_and_load(hero);
    assert_eq!(striking_arms(&mut game, hero), [Some(Limb::LEFT_ARM)]);

    game.ask(Heal::new(hero, 100.0));
    assert_eq!(game.one::<LimbChanged>().to, LimbState::Usable);
    assert_eq!(*game.get::<Wounds>(hero), Wounds::default());
    assert_eq!(striking_arms(&mut game, hero), [Some(Limb::RIGHT_ARM)]);
}

#[test]
fn a_lost_arm_drops_its_item_and_returns_only_when_asked() {
    let mut sim = Sim::new();
    sim.insert_resource(MeleeRules::ivan());
    let hero = sim.spawn((swordsman(), Wounds::default()));
    let sword = sim.item(hero, Slot::RIGHT_HAND).unwrap();
    sim.write(Harm::new(hero, 9.0).on(BodyPart::RIGHT_ARM));
    sim.ask(Harm::new(hero, 1.0).on(BodyPart::RIGHT_ARM));
    let changes = Vec::from_iter(sim.take::<LimbChanged>().iter().map(|it| (it.to, it.dropped)));
    assert_eq!(changes, [(LimbState::Unusable, None), (LimbState::Missing, Some(sword))]);
    assert!(sim.exists(sword) && !sim.has::<EquippedBy>(sword));

    let arm = |sim: &Sim| sim.sheet(hero).body.part(BodyPart::RIGHT_ARM).state;
    sim.ask(Heal::new(hero, 100.0));
    assert_eq!(arm(&sim), LimbState::Missing);
    sim.ask(Heal::new(hero, 0.0).regrowing());
    assert_eq!(arm(&sim), LimbState::Usable);
}

#[test]
fn a_crippled_leg_slows_the_walk() {
    let mut sim = Sim::new();
    let hero = sim.spawn((Fighter::default(), Wounds::default()));
    sim.ask(Harm::new(hero, 12.0).on(BodyPart::LEFT_LEG));
    assert_eq!(sim.sheet(hero).walk_factor, 0.75);
    let parts = sim.get::<Wounds>(hero).parts(sim.sheet(hero), sim.get(hero));
    let hurt = Vec::from_iter(parts.filter(|it| it.badly_hurt).map(|it| (it.part, it.state)));
    assert_eq!(hurt, [(BodyPart::LEFT_LEG, LimbState::Unusable)]);
}

#[test]
fn an_item_in_a_slot_that_the_plan_lacks_is_unequipped_and_kept() {
    let mut sim = Sim::new();
    let wolf = sim.spawn(BuiltIn::fighter("wolf"));
    let misfit =
        sim.spawn((sword(), Name::new("wolf's sword"), EquippedBy::new(wolf, Slot::RIGHT_HAND)));
    let maimed =
        sim.spawn((swordsman(), Arms::default().with(|it| it.right.state = LimbState::Missing)));
    sim.frames(2);
    assert!(sim.exists(misfit) && !sim.has::<EquippedBy>(misfit));
    logs::assert_one("wolf's sword", "has no right hand");
    assert!(sim.item(maimed, Slot::RIGHT_HAND).is_some());
}

#[test]
fn a_beast_falls_blacks_out_is_looted_and_executed() {
    let mut sim = Sim::new();
    let own = (Pain::default(), Faction(1), WantedDead::default(), Inventory::new(5, 0));
    let wolf = sim.spawn((BuiltIn::fighter("wolf"), own, Training::default()));
    let hero = sim.spawn((dummy(), Faction(2), Looter::new(50)));
    sim.spawn(Fight::new([wolf, hero]));
    (0..30).for_each(|_| sim.ask(Attack::new(wolf, hero)));
    assert_ne!(*sim.get::<Training>(wolf), Training::default());
    sim.ask(Harm::fall(wolf, 8.6));
    assert!(sim.is_out(wolf));
    sim.turns(2);
    assert_eq!(sim.get::<Inventory>(hero).coins(), 5);
    assert_eq!(sim.one::<Died>().kind, Some(HarmKind::Execution));
}

#[test]
fn a_built_in_needs_no_file_and_keeps_what_the_game_gives_beside_it() {
    let mut sim = Sim::new();
    let knight = sim.spawn((BuiltIn::fighter("knight"), Health::new(80.0)));
    let axe = sim.spawn((BuiltIn::item("iron axe"), EquippedBy::new(knight, Slot::RIGHT_HAND)));
    assert_eq!(
        (sim.health(knight), sim.sheet(knight).arm(Limb::RIGHT_ARM).class),
        (80.0, WeaponClass::Axes)
    );
    assert_eq!(sim.get::<Name>(axe).as_str(), "iron axe");

    sim.write(ModifyEffects::add(knight, "venom"));
    sim.ask(Harm::new(knight, 10.0));
    sim.insert(knight, BuiltIn::fighter("knight"));
    assert!(sim.health(knight) == 50.0 && !sim.has::<Effects>(knight));

    sim.spawn(BuiltIn::fighter("wlof"));
    logs::assert_one("wlof", "wolf");
}
