//! `mettle sheet`.

use crate::{Desk, assert_near, formula::evaluate};

#[test]
fn a_long_sword_has_the_worked_values() {
    let sheet = Desk::new().json("sheet swordsman");
    let rows = sheet["right_arm"].as_array().unwrap();
    let found = ["to-hit T", "block value", "block capability"].map(|name| {
        rows.iter().find(|row| row["name"] == name).unwrap()["value"].as_f64().unwrap()
    });
    assert_near(&found, &[4.84966, 1.16392, 5.0], 1e-5);
}

const ODD_FIGHTERS: &str = r#"
    items: {
        "runed": (like: "iron long sword", enchantment: 3),
        "cursed": (like: "iron dagger", enchantment: -4),
        "spiked": (like: "iron gauntlet", enchantment: 2),
        "stated": (strength: 9, weapon: (damage: 7)),
    },
    fighters: {
        "twin": (
            arms: (right: (strength: 25, dexterity: 15), left: (dexterity: 6)),
            skills: (large_swords: 4, specific: 2),
            burden: (extra: 30000),
            inventory: (pouch: 70),
            equipment: (right_hand: "runed", left_hand: "cursed", cloak: "stated", belt: "runed"),
        ),
        "boxer": (body: (flying: true), equipment: (right_gauntlet: "spiked")),
        "maimed": (
            arms: (left: (state: Missing), right: (state: Unusable, strength: 30)),
            body: (right_leg: Missing),
            equipment: (right_hand: "stated", left_hand: "iron shield"),
        ),
        "hound": (like: "wolf", body: (plan: "quadruped", hide: 2, right_leg: Missing), wounds: ()),
        "weak": (equipment: (right_hand: "iron halberd", left_hand: "broken iron long sword")),
    }"#;

#[test]
fn every_formula_gives_its_value() {
    for preset in ["Default", "Wiki", "Ivan"] {
        let desk = Desk::with_file(&format!("rules: (preset: {preset}), {ODD_FIGHTERS}"));
        for fighter in ["human", "knight", "brute", "twin", "boxer", "maimed", "weak", "hound"] {
            let (sheet, mut formulas) = (desk.json(&format!("sheet {fighter}")), 0);
            let tables = sheet.as_object().unwrap().values();
            for row in tables.filter_map(|table| table.as_array()).flatten() {
                let terms = row["terms"].as_str().unwrap_or_default();
                if [" × ", " / ", " + ", " - "].iter().any(|sign| terms.contains(sign)) {
                    let value = row["value"].as_f64().or(row["resistance"].as_f64()).unwrap();
                    // The terms are printed to five digits.
                    let error = (evaluate(terms) - value).abs();
                    assert!(error <= 1e-4 * value.abs(), "{preset} {fighter}: {row}");
                    formulas += 1;
                }
            }
            assert!(formulas >= 15, "{preset} {fighter}: {formulas}");
        }
    }
}

#[test]
fn a_beast_has_its_weapons_in_place_of_arms() {
    let desk = Desk::new();
    let sheet = desk.json("sheet buffalo");
    let tables = Vec::from_iter(sheet.as_object().unwrap().keys().map(String::as_str));
    assert_eq!(tables, ["fighter", "weapon_bite", "weapon_kick", "parts", "preset"]);
    assert_eq!(desk.json("odds human wolf --with kick")["attack"]["action_points"], 2000);
    desk.refuses("odds wolf human --with kick", r#"no natural weapon "kick"; it has ["bite"]"#);
}

#[test]
fn the_sheet_and_the_odds_know_effects_and_resistances() {
    let desk = Desk::with_file(
        r#"
        effects: { "ring": (add: (strength: 5)) },
        items: { "ring": (weight: 5, worn: ["ring"]) },
        fighters: {
            "hero": (like: "swordsman", equipment: (left_ring: "ring"), components: { "game::Hero": () }),
            "ghost": (resistances: { "silver": 1, "otherwise": 0 }),
        }"#,
    );
    let sheet = desk.json("sheet hero");
    let strength = serde_json::json!({ "name": "strength", "value": 15, "terms": "10 + ring 5" });
    assert_eq!((&sheet["right_arm"][0], &sheet["effects"][0]["stacks"]), (&strength, &1.into()));
    assert_eq!(desk.json("sheet ghost")["resistances"][1]["factor"], 0.0);
    let odds = desk.json("odds hero ghost");
    assert_eq!(odds["attack"]["expected_damage"], 0.0);
    assert!(odds["strikes"][0]["resisted"].as_f64().unwrap() > 0.5);
}
