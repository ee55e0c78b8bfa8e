//! Files that are right.

use mettle_rules::{
    anatomy::Slot,
    dice::{Generator, Roll},
    files::{Catalogue, RuleSet},
    melee::{Arm, MeleeRules},
    tunable::{Tunable, Value},
};

use crate::parse;

#[test]
fn a_file_with_only_a_version_is_the_built_in_catalogue() {
    assert_eq!(parse("").unwrap(), Catalogue::built_in());
    assert!(!parse("").unwrap().has_rules());
    assert!(parse("rules: ()").unwrap().has_rules());
}

#[test]
fn rules_lie_over_their_preset_wherever_it_is_named() {
    let catalogue = parse("rules: (melee: (strike: (critical_one_in: 7)), preset: Ivan)").unwrap();
    let expected = MeleeRules::ivan().with(|rules| rules.strike.critical_one_in = 7);
    assert_eq!(*catalogue.rules(), RuleSet::default().with(|rules| rules.melee = expected));
}

#[test]
fn an_item_can_state_its_damage_and_strength() {
    let catalogue = parse(
        r#"items: {
            "a": (strength: 12, weapon: (damage: Some(7.5))),
            "b": (strength: None, like: "a", weapon: None),
        }"#,
    )
    .unwrap();
    let rules = &catalogue.rules().melee.items;
    let [a, b] = ["a", "b"].map(|name| catalogue.item(name).unwrap());
    assert_eq!((a.base_damage(rules), a.item.strength_value(rules)), (7.5, 12));
    assert_eq!((&b.weapon, b.item.strength_value(rules)), (&None, 5));
}

#[test]
fn a_number_may_be_spelt_in_any_way_that_ron_allows() {
    let item = |fields| {
        parse(&format!(r#"items: {{ "a": ({fields}) }}"#)).unwrap().item("a").unwrap().clone()
    };
    assert_eq!(
        item("size: 0x50, weight: 1_000, roundness: 0b11, weapon: (speed: 0.5f32, damage: 7u8)"),
        item("size: 80, weight: 1000, roundness: 3, weapon: (speed: 0.5, damage: 7)")
    );
}

#[test]
fn a_fighter_edits_the_one_that_it_is_like() {
    let catalogue = parse(
        r#"fighters: { "hero": (
            like: "knight",
            arms: (left: (dexterity: 3), both: (strength: 20, dexterity: 9)),
            health: (max: 80),
            pain: (level: 5, modifiers: { "bionic": (blackout_threshold: 20) }),
            quen: (capacity: 20, remaining: 5, turns: 30),
            nutrition: (capacity: 900),
            inventory: (pouch: 3, valuables: [(name: "ring", value: 9)], doses: { "tea": 2 }),
            equipment: (right_hand: "stick", left_hand: None),
        ) },
        medicines: { "tea": (like: "painkiller", turns: 4) },
        items: { "stick": (weight: 300) }"#,
    )
    .unwrap();
    let hero = catalogue.fighter("hero").unwrap();
    assert_eq!((&hero.arms.right, &hero.arms.left), (&Arm::new(20, 9), &Arm::new(20, 3)));
    assert_eq!(hero.skills, catalogue.fighter("knight").unwrap().skills);
    assert_eq!((hero.health.current(), hero.health.max()), (80.0, 80.0));
    let (pain, quen) = (hero.pain.as_ref().unwrap(), hero.quen.as_ref().unwrap());
    assert_eq!((pain.level(), pain.thresholds(&catalogue.rules().pain).blackout), (5.0, 120.0));
    assert_eq!((quen.fraction(), quen.turns_left()), (0.25, Some(30)));
    assert_eq!(hero.nutrition.as_ref().unwrap().current, 900.0);
    let inventory = hero.inventory.as_ref().unwrap();
    assert_eq!((inventory.pouch, inventory.valuables[0].value), (3, 9));
    assert_eq!((inventory.dose_count("tea"), inventory.doses[0].medicine.relief), (2, 30.0));
    assert_eq!(hero.in_slot(Slot::RIGHT_HAND).unwrap().gear.item.weight, 300);
    assert_eq!(hero.in_slot(Slot::LEFT_HAND), None);
    assert_eq!(hero.in_slot(Slot::HELMET).unwrap().name, "iron helmet");
}

#[test]
fn a_file_replaces_a_built_in_item_also_in_built_in_hands() {
    let text = r#"items: { "iron long sword": (like: "iron long sword", enchantment: 3) }"#;
    let catalogue = parse(text).unwrap();
    assert_eq!(catalogue.fighter("swordsman").unwrap().equipment[0].gear.item.enchantment, 3);
}

#[test]
fn files_saved_on_windows_read_as_the_clean_one() {
    let clean =
        "// Épée\n(\n version: 1, // première\n items: { \"épée\": (size: 90) },\n)\n// fin";
    let expected = Catalogue::parse("f", clean.as_bytes()).unwrap();
    assert_eq!(expected.item("épée").unwrap().item.size, 90);
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(bytes).collect();
    for bytes in [windows.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(Catalogue::parse("f", &bytes).unwrap(), expected);
    }
}

fn scramble(group: &mut dyn Tunable, dice: &mut Generator) {
    group.fields(&mut |info, value| {
        let share = [0.0, 1.0, dice.below(1 << 30) as f64 / f64::from(1 << 30)];
        let number =
            (info.min + share[dice.below(3) as usize] * (info.max - info.min)).min(info.max);
        match value {
            Value::Number(field) => field.set(number),
            Value::Optional(field) => *field = dice.chance(0.5).then_some(number),
            Value::Table(table) => table.fill(number as u32),
            Value::Flag(flag) => *flag = dice.chance(0.5),
            Value::Choice(choice) => choice.choose(dice.below(3) as usize),
            Value::Group(inner) => scramble(inner, dice),
            _ => panic!("{} is of a kind that this test does not set", info.name),
        }
    });
}

#[test]
fn written_rules_read_back_equal() {
    let (mut rules, mut dice) = (RuleSet::default(), Generator::new(1));
    assert!(rules.to_ron().contains("// Where Hurt begins. [0 to 10000 %]\n"));
    for _ in 0..30 {
        assert_eq!(*Catalogue::parse("f", rules.to_ron().as_bytes()).unwrap().rules(), rules);
        scramble(&mut rules, &mut dice);
    }
}

#[test]
fn senseless_rules_are_written_repaired() {
    let rules = RuleSet::default().with(|rules| rules.pain.healing = f32::NAN);
    assert_eq!(rules.to_ron(), RuleSet::default().to_ron());
}
