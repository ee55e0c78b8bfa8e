//! The built-in armoury.

use std::collections::HashMap;

use mettle_rules::{
    anatomy::Limb,
    files::Catalogue,
    melee::WeaponClass,
    pain::{ArmourClass, Medicine},
};

#[test]
fn items_have_the_figures_recorded_from_the_game() {
    let catalogue = Catalogue::built_in();
    let rules = &catalogue.rules().melee.items;
    let mut table = csv::Reader::from_reader(include_str!("../data/items.csv").as_bytes());
    let rows: Vec<HashMap<String, String>> = table.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows.len(), catalogue.item_names().count());
    for row in rows {
        let (name, gear) = (&row["name"], catalogue.item(&row["name"]).unwrap());
        let two_handed = gear.weapon.as_ref().is_some_and(|weapon| weapon.two_handed);
        let category = match gear.class() {
            WeaponClass::SmallSwords => 4,
            WeaponClass::LargeSwords => 5,
            WeaponClass::Blunt => 6,
            WeaponClass::Axes => 7,
            WeaponClass::Polearms => 8,
            WeaponClass::Shields => 10,
            _ => 3,
        };
        for (column, value) in [
            ("category", category),
            ("weight", gear.item.weight),
            ("size", gear.item.length(rules)),
            ("roundness", gear.item.roundness),
            ("two_handed", two_handed.into()),
            ("strength_value", gear.item.strength_value(rules)),
            ("strength_requirement", gear.item.strength_requirement(rules)),
        ] {
            assert_eq!(value.to_string(), row[column], "{column} of {name}");
        }
        let recorded: f64 = row["base_damage"].parse().unwrap();
        assert!((gear.base_damage(rules) - recorded).abs() < 1e-11, "damage of {name}");
    }
}

#[test]
fn armour_has_its_classes() {
    let catalogue = Catalogue::built_in();
    let class = |name| catalogue.item(name).unwrap().armour.as_ref().unwrap().class;
    assert_eq!(class("leather boot"), ArmourClass::HeavyClothes);
    assert_eq!(class("iron helmet"), ArmourClass::Class2);
    assert_eq!(class("iron chain mail"), ArmourClass::Class3);
    assert_eq!(class("iron plate mail"), ArmourClass::Class4);
}

#[test]
fn medicines_are_the_ones_that_code_can_name() {
    let catalogue = Catalogue::built_in();
    for medicine in [Medicine::painkiller(), Medicine::analgesic(), Medicine::stimulant()] {
        assert_eq!(catalogue.medicine(&medicine.name), Ok(&medicine));
    }
}

#[test]
fn every_fighter_can_strike() {
    let catalogue = Catalogue::built_in();
    let names: Vec<&str> = catalogue.fighter_names().collect();
    assert_eq!(
        names.join(", "),
        "brute, buffalo, cave bear, giant spider, green snake, human, knight, swordsman, wolf"
    );
    for name in names {
        let sheet = catalogue.fighter(name).unwrap().sheet(catalogue.rules());
        let bites = sheet.natural_weapons().iter().any(|it| !it.when_asked && it.damage > 0.0);
        assert!(sheet.arm(Limb::RIGHT_ARM).damage > 0.0 || bites, "{name}");
    }
}
