//! beasts.csv: the sheets of creatures that are not humanoid.

use mettle_rules::{
    duel::{FighterSpec, RuleSet},
    melee::*,
    names::Name,
    plan::NaturalWeapon,
    tunable::Tunable,
};

use crate::table::{Row, check_each};

const STYLES: [(&str, Style); 3] =
    [("claw", Style::Claw), ("bite", Style::Bite), ("kick", Style::Kick)];

fn beast(row: &Row) -> FighterSpec {
    let mut beast = FighterSpec::default();
    beast.arms = Arms::both(row.get("in_strength"), 10);
    beast.attributes.agility = row.get("in_agility");
    beast.attributes.perception = row.get("in_perception");
    beast.burden.extra = row.get("in_carried_weight");
    beast.skills.claw = row.get("in_unarmed_level");
    beast.skills.kick = row.get("in_kick_level");
    beast.skills.bite = row.get("in_bite_level");
    beast.body = Body::of_plan("beast");
    (beast.body.size, beast.body.flying) = (row.get("in_size"), row.flag("in_flying"));
    for (name, style) in STYLES {
        let weapon = NaturalWeapon::new(style, row.get(&format!("in_base_{name}")));
        beast.body.weapons.insert(name.into(), weapon);
    }
    beast
}

#[test]
fn every_beast_has_the_recorded_sheet() {
    let rules = RuleSet::default().with(|rules| rules.melee = MeleeRules::ivan());
    check_each("beasts.csv", |row| {
        let sheet = beast(row).sheet(&rules);
        row.expect("out_burden_state", 3 - sheet.burden as u32);
        row.expect_float("out_dodge_value", sheet.dodge_value);
        for (name, _) in STYLES {
            let weapon = sheet.natural_weapon(Name::new(name)).unwrap();
            row.expect_float(&format!("out_{name}_damage"), weapon.damage);
            row.expect_float(&format!("out_{name}_to_hit"), weapon.to_hit);
            row.expect(&format!("out_{name}_ap_cost"), weapon.action_points);
            let stamina = (sheet.burden != BurdenState::Overloaded).then_some(weapon.stamina);
            row.expect_optional(&format!("out_{name}_stamina"), stamina);
        }
    });
}
