//! What holds for any body plan.

use mettle_rules::{
    anatomy::Slot,
    definitions::Definitions,
    dice::{Generator, Roll},
    duel::{Duel, FighterSpec, RuleSet},
    harm::Wounds,
    melee::*,
    odds::StrikeOdds,
    pain::Pain,
    plan::*,
    tunable::Tunable,
};

use crate::support::*;

fn any_plan(dice: &mut Generator) -> BodyPlan {
    let mut plan = BodyPlan::default();
    for number in 0..=dice.below(6) {
        let name = if number == 1 { "head".to_owned() } else { format!("part{number}") };
        let mut part = PartPlan::new(&name, pick(dice, Role::ALL), pick(dice, &[0.001, 3.0, 1e6]));
        (part.count, part.toughness) = (pick(dice, &[1, 1, 2, 5]), pick(dice, &[0, 100, 100_000]));
        part.slots = pick(dice, &[vec![], vec![Slot::BODY, Slot::HELMET]]);
        let weapon = NaturalWeapon::new(pick(dice, Style::ALL), pick(dice, &[0, 600, 1_000_000]));
        plan = plan.with_part(part).with_weapon(format!("weapon {number}"), weapon.on(name));
    }
    plan
}

fn any_creature(dice: &mut Generator) -> FighterSpec {
    let (mut spec, mut definitions) = (FighterSpec::default(), Definitions::default());
    definitions.define_body("any", any_plan(dice)).unwrap();
    spec.definitions = definitions.into();
    spec.body = Body::of_plan("any").with(|body| {
        (body.volume, body.flying) = (pick(dice, &[1, 5000, 1_000_000_000]), dice.below(2) == 0);
        (body.head, body.right_leg) = (dice.below(2) == 0, pick(dice, LimbState::ALL));
    });
    spec.attributes = Attributes::all(pick(dice, &[1, 10, 1000]));
    (spec.wounds, spec.pain) = (Some(Wounds::default()), Some(Pain::default()));
    spec.training = Some(Training::default());
    spec.equip(Slot::RIGHT_HAND, "sword", long_sword());
    spec
}

#[test]
fn any_plan_gives_finite_odds_that_add_up_and_a_fight_that_ends() {
    for seed in 0..500 {
        let dice = &mut Generator::new(seed);
        let mut rules = RuleSet::default().with(|it| it.melee = pick(dice, Preset::ALL).rules());
        rules.melee.strike.part_choice = pick(dice, PartChoice::ALL);
        let specs = [any_creature(dice), any_creature(dice)];
        let sheets = specs.each_ref().map(|spec| spec.sheet(&rules));
        let [a, b] = sheets.each_ref().map(|sheet| {
            FighterView::new(sheet, Fighter::default(), Stamina::default(), Stance::default())
        });
        assert!(b.sheet.dodge_value.is_finite() && (0.0..=1.0).contains(&b.sheet.walk_factor));
        for weapon in a.sheet.natural_weapons() {
            let mut options = AttackOptions::default();
            options.weapon = Some(weapon.name);
            let odds = StrikeOdds::new(&rules.melee, &options, None, Some(&a), &b);
            let on_parts: f64 = odds.parts().map(|(_, chance)| chance).sum();
            assert_near(odds.dodged + odds.blocked + on_parts, 1.0, 1e-9);
            assert!(odds.mean_damage().is_finite(), "{seed}");
        }
        let result = Duel::new(&rules, &specs[0], &specs[1]).with_turn_limit(30).fight(seed);
        assert!(result.health.iter().chain(&result.pain).all(|it| it.is_finite()), "{seed}");
    }
}

#[test]
fn either_choice_of_part_agrees_with_its_odds() {
    const TRIALS: usize = 20_000;
    for &choice in PartChoice::ALL {
        let rules = MeleeRules::default().with(|rules| rules.strike.part_choice = choice);
        let mut bout = Bout::under(rules, &Person::default(), &Person::of_plan("arachnid"));
        (bout.options.arm, bout.options.prepaid) = (Some(RIGHT), true);
        let (attacker, target) = (bout.attacker.view(), bout.target.view());
        let odds =
            StrikeOdds::new(&bout.rules, &bout.options, Some(RIGHT), Some(&attacker), &target);
        let mut dice = Generator::new(3);
        let struck = Vec::from_iter((0..TRIALS).map(|_| bout.attack(&mut dice).unwrap()[0].part));
        for (part, chance) in odds.parts() {
            let count = struck.iter().filter(|&&it| it == Some(part)).count();
            let expected = TRIALS as f64 * chance;
            assert_near(count as f64, expected, 4.5 * (expected * (1.0 - chance)).sqrt());
        }
    }
}

#[test]
fn the_order_of_loading_never_picks_among_conflicting_plans() {
    let ooze = |share| BodyPlan::default().with_part(PartPlan::new("mass", Role::Vital, share));
    let files = [("a.ron", 1.0), ("b.ron", 2.0)].map(|(path, share)| {
        let mut file = Definitions::default();
        file.define_body("ooze", ooze(share)).unwrap();
        (path, file)
    });
    for order in [[0, 1], [1, 0]] {
        let mut all = Definitions::default();
        order.into_iter().for_each(|index| all.set_file(files[index].0, &files[index].1));
        assert_eq!(all.body("ooze"), Some(&ooze(1.0)));
        assert_eq!(all.conflicts()[0].loser, "b.ron");
        all.set_file("a.ron", &Definitions::default());
        assert_eq!((all.body("ooze"), all.conflicts()), (Some(&ooze(2.0)), vec![]));
    }
}
