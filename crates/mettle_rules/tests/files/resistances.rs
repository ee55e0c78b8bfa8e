//! Damage types and resistances.

use mettle_rules::{
    anatomy::{BodyPart, Limb},
    damage::{DamageType, Resistances},
    dice::{Generator, Roll},
    falls::Landing,
    files::Catalogue,
    harm::Amount,
    health::Health,
    melee::*,
    odds::StrikeOdds,
    plumbing::{Ward, meet_defences, *},
    quen::Quen,
};

use crate::{mistakes::refused, parse};

fn bestiary() -> Catalogue {
    parse(r#"
    effects: {
        "silver oil": (seconds: 120, damage_type: "silver"),
        "flames": (damage_type: "fire"),
        "ward": (stacks: 2, resistances: { "fire": 0.5 }),
    },
    items: {
        "nine": (like: "iron long sword", weapon: (damage: 8)),
        "oiled": (like: "nine", effects: ["silver oil"]),
        "hood": (weight: 1, strength: 0, resistances: { "fire": 0.5, "slashing": 0.3 }),
        "charm": (weight: 1, strength: 50, worn: ["ward"], resistances: { "cold": 0 }),
        "plate": (weight: 1, strength: 9, resistances: { "slashing": 2.5 }),
    },
    fighters: {
        "hero": (equipment: (right_hand: "nine")),
        "witcher": (effects: ["flames"], equipment: (right_hand: "oiled", left_hand: "iron dagger")),
        "skeleton": (resistances: { "slashing": 0.5, "blunt": 1.5 }),
        "ghost": (resistances: { "silver": 1, "otherwise": 0 }),
        "mage": (
            resistances: { "fire": 0.8 },
            equipment: (helmet: "hood", body_armour: "plate", right_ring: "charm", amulet: "charm"),
        ),
    }"#).unwrap()
}

/// Each die shows its highest face: no luck, critical, dodge or block, and the extra point.
struct Highest;

impl Roll for Highest {
    fn below(&mut self, sides: u64) -> u64 {
        sides - 1
    }
}

fn sheets(names: [&str; 2]) -> [CombatSheet; 2] {
    let file = bestiary();
    names.map(|name| file.fighter(name).unwrap().sheet(file.rules()))
}

/// The right arm's strike, and what the attacker learned from it.
fn strike(
    sheets: &[CombatSheet; 2],
    mut options: AttackOptions,
    dice: &mut impl Roll,
) -> (Strike, Training) {
    let (mut states, mut training) =
        ([(Fighter::default(), Stamina::default()); 2], Training::default());
    let [(a, a_stamina), (b, b_stamina)] = &mut states;
    let mut attacker = Combatant::new(&sheets[0], a, a_stamina, Stance::default());
    let mut target = Combatant::new(&sheets[1], b, b_stamina, Stance::default());
    (attacker.training, options.arm) = (Some(&mut training), Some(Limb::RIGHT_ARM));
    let mut struck = Strike::default();
    resolve_attack(
        &MeleeRules::default(),
        &options,
        Some(&mut attacker),
        &mut target,
        dice,
        |it, _| struck = *it,
    )
    .unwrap();
    (struck, training)
}

#[test]
fn a_strike_of_nine_has_the_worked_values() {
    let nine = |names| {
        let (it, training) = strike(&sheets(names), AttackOptions::default(), &mut Highest);
        assert_eq!((it.rolled, it.absorbed()), (9, 0));
        (it.outcome, it.damage, it.resisted, training != Training::default())
    };
    assert_eq!(nine(["hero", "skeleton"]), (Outcome::Hit, 5, 4, true));
    assert_eq!(nine(["hero", "ghost"]), (Outcome::Resisted, 0, 9, false));
    assert_eq!(nine(["witcher", "ghost"]), (Outcome::Hit, 9, 0, true));
}

#[test]
fn the_attacks_type_comes_before_an_effects_and_the_weapons() {
    let both = sheets(["witcher", "skeleton"]);
    let types = Vec::from_iter(
        both.iter().flat_map(|it| it.arms.iter()).map(|(_, arm)| arm.damage_type.name()),
    );
    assert_eq!(types, ["silver", "fire", "physical", "physical"]);
    let mut options = AttackOptions::default();
    options.damage_type = Some("blunt".into());
    let (pommel, _) = strike(&both, options, &mut Highest);
    assert_eq!((pommel.damage_type.name(), pommel.damage, pommel.resisted), ("blunt", 14, -5));
}

#[test]
fn a_creatures_its_items_and_its_effects_multiply() {
    let [mage, _] = sheets(["mage"; 2]);
    let factor = |name: &str, part| Ward::new(Some(&mage), None, None).factor(name.into(), part);
    assert_eq!(
        [Some(BodyPart::HEAD), Some(BodyPart::TORSO), None].map(|it| factor("fire", it)),
        [0.1, 0.2, 0.2]
    );
    assert_eq!(factor("cold", None), 0.0);
    assert_eq!(mage.body.part(BodyPart::TORSO).resistance, 10, "a ring is no armour");
}

#[test]
fn the_odds_agree_with_the_rolls() {
    const TRIALS: usize = 40_000;
    let (mut options, mut dice) = (AttackOptions::default(), Generator::new(5));
    for (target, scale, part) in [
        ("skeleton", 1.0, None),
        ("ghost", 1.0, None),
        ("mage", 1.0, None),
        ("mage", 0.4, Some(BodyPart::HEAD)),
    ] {
        (options.damage_scale, options.part) = (scale, part);
        let both = sheets(["hero", target]);
        let [a, b] = both.each_ref().map(|it| {
            FighterView::new(it, Fighter::default(), Stamina::default(), Stance::default())
        });
        let odds =
            StrikeOdds::new(&MeleeRules::default(), &options, Some(Limb::RIGHT_ARM), Some(&a), &b);
        let strikes = Vec::from_iter((0..TRIALS).map(|_| strike(&both, options, &mut dice).0));
        let check = |chance: f64, happened: &dyn Fn(&Strike) -> bool| {
            let (count, expected) =
                (strikes.iter().filter(|it| happened(it)).count(), TRIALS as f64 * chance);
            let margin = 4.5 * (expected * (1.0 - chance)).sqrt();
            assert!((count as f64 - expected).abs() <= margin, "{target}: {count}, not {expected}");
        };
        check(odds.resisted, &|it| it.outcome == Outcome::Resisted);
        check(odds.absorbed, &|it| it.outcome == Outcome::Absorbed);
        check(odds.hit, &|it| it.outcome == Outcome::Hit);
        (0..40).for_each(|damage| check(odds.chance_of(damage), &|it| it.damage == damage));
    }
}

#[test]
fn resistance_comes_before_the_shield_but_after_a_falls_tiers() {
    let (rules, health) = (mettle_rules::duel::RuleSet::default(), Health::new(30.0));
    let barrel = Resistances::default().otherwise(0.5);
    let factor = Ward::new(None, Some(&barrel), None).factor(DamageType::FALL, None);
    let meet = |harm, mut shield: Quen| {
        let met = meet_defences(
            harm,
            factor,
            Some(&mut shield),
            Some(&health),
            &rules.quen,
            &rules.falls,
        );
        (met.passed, met.resisted, shield.remaining())
    };
    assert_eq!(meet(Amount::Points(8.0), Quen::new(10.0)), (Amount::Points(0.0), 4.0, 6.0));
    let lethal = Amount::Fall { height: 20.0, landing: Landing::Plain };
    assert_eq!(meet(lethal, Quen::new(10.0)), (Amount::Fraction(0.5), 15.0, 0.0));
    assert_eq!(meet(Amount::Pain(8.0), Quen::new(10.0)), (Amount::Pain(8.0), 0.0, 10.0));
}

#[test]
fn a_senseless_factor_is_refused_or_mended() {
    use mettle_rules::plumbing::Aspect;

    refused(r#"fighters: { "a": (resistances: { "fire": ^-1 }) }"#, "a number from 0 to 1000");
    let mut odd = Resistances::default().with("fire", f64::NAN).otherwise(-2.0);
    let paths = Vec::from_iter(odd.mend().into_iter().map(|repair| repair.path));
    assert_eq!(paths, ["Resistances.fire", "Resistances.otherwise"]);
    assert_eq!(odd, Resistances::default().with("fire", 1.0).otherwise(0.0));
}
