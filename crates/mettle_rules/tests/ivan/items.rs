//! items.csv: what an item's figures come to.

use mettle_rules::{melee::*, tunable::Tunable};

use crate::table::{Row, check_each, read};

fn item(row: &Row) -> Item {
    Item::default().with(|item| {
        item.weight = row.get("weight");
        item.main_weight = row.get("main_weight");
        item.size = row.get("size");
        item.roundness = row.get("roundness");
        item.form_modifier = row.get("form_modifier");
        item.material_strength = row.get("material_strength");
        item.strength_modifier = row.get("strength_modifier");
    })
}

fn check(row: &Row, item: Item) {
    let rules = MeleeRules::ivan().items;
    row.expect("size", item.length(&rules));
    row.expect("strength_value", item.strength_value(&rules));
    row.expect("strength_requirement", item.strength_requirement(&rules));
    row.expect_float("base_damage", Gear::weapon(item, Weapon::default()).base_damage(&rules));
}

#[test]
fn every_item_has_the_recorded_values() {
    let all = read("items.csv");
    check_each("items.csv", |row| {
        check(row, item(row));
        // A broken item's row must also be what breaking makes of the whole one's.
        let whole_name = row.text("name").strip_prefix("broken ");
        if let Some(whole) = all.iter().find(|other| Some(other.text("name")) == whole_name) {
            check(row, item(whole).with(|item| item.broken = true));
        }
    });
}
