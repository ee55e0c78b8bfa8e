//! What `Action` does otherwise than the other presets about blocks, staggers and stuns.

use mettle_rules::{
    action::Stagger,
    anatomy::Limb,
    dice::Generator,
    duel::{Duel, RuleSet, Side},
    files::Catalogue,
    melee::*,
    plumbing::{Combatant, Shock, resolve_attack},
};

use crate::parse;

/// A blow that a guarding swordsman with a shield blocks, and the stamina that this costs him.
fn block(rules: &RuleSet, damage: f64, seed: u64) -> (Strike, u32) {
    let sheet = Catalogue::armoury().fighter("knight").unwrap().sheet(rules);
    let (mut fighter, mut stamina) = (Fighter::default(), Stamina::new(sheet.max_stamina));
    let (mut stance, mut options) = (Stance::default(), AttackOptions::default());
    stance.guard = Guard::new(Decision::Never, Decision::Always);
    options.own_values = Some(OwnValues::new(10.0, damage));
    let (mut target, mut strike) =
        (Combatant::new(&sheet, &mut fighter, &mut stamina, stance), None);
    let dice = &mut Generator::new(seed);
    resolve_attack(&rules.melee, &options, None, &mut target, dice, |it, _| strike = Some(*it))
        .unwrap();
    (strike.unwrap(), stamina.max() - stamina.current())
}

#[test]
fn a_shield_blocks_alone_and_no_ordinary_blow_breaks_it() {
    for (rules, is_action) in [(RuleSet::default(), false), (RuleSet::action(), true)] {
        let blocks = Vec::from_iter((0..100).map(|seed| block(&rules, 38.0, seed).0.blocks));
        assert!(blocks.iter().all(|it| it[Limb::RIGHT_ARM].is_none() == is_action));
        let broke =
            blocks.iter().flat_map(|it| it.iter()).any(|(_, it)| it.is_some_and(|it| it.broke));
        assert_eq!(broke, !is_action);
    }
}

#[test]
fn a_block_costs_by_what_it_stops() {
    let [small, large] = [2.0, 9.0].map(|damage| block(&RuleSet::action(), damage, 1));
    let per_point = |(strike, cost): (Strike, u32)| cost / strike.blocked();
    assert!(large.1 > 2 * small.1 && per_point(small).abs_diff(per_point(large)) <= 1);
}

#[test]
fn a_parry_staggers_one_whom_wounds_have_just_staggered() {
    for (rules, is_action) in [(RuleSet::default(), false), (RuleSet::action(), true)] {
        let mut stagger = Stagger::default();
        stagger.start(&rules.real_time);
        stagger.pass(std::time::Duration::from_millis(1200));
        assert_eq!(stagger.take(Shock::Sure, None, &rules.real_time), is_action);
    }
}

#[test]
fn a_stunning_dagger_no_longer_locks_a_buffalo() {
    let wins = |is_on: bool| {
        let file = parse(&format!(
            r#"rules: (preset: Action, real_time: (immunity_after_helplessness: {is_on}), melee: (items: (armoury: Ivan), stamina: (must_afford: false))),
            effects: {{ "stun": (seconds: 1.2, conditions: (helpless: true)) }},
            items: {{ "sting": (like: "iron dagger", weapon: (damage: 9, on_wound: ["stun"])) }},
            fighters: {{ "thief": (like: "human", equipment: (right_hand: "sting")) }}"#
        ));
        let file = file.unwrap();
        let [thief, buffalo] = ["thief", "buffalo"].map(|name| file.fighter(name).unwrap());
        let duel = Duel::new(file.rules(), thief, buffalo);
        (0..200).filter(|&seed| duel.fight(seed).winner == Some(Side::A)).count()
    };
    assert!(wins(false) > 160 && wins(true) < 40, "{} and {}", wins(false), wins(true));
}
