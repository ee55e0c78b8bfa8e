//! rules.csv: single calls.

use mettle_rules::{
    melee::{
        Arms, Attributes, Body, CombatSheet, MeleeRules, SheetInputs, Skills, Stamina, Vigour,
    },
    tunable::Tunable,
};

use crate::{
    arms::burden_state,
    matchup::LEARNING_RATE,
    table::{Row, check_each},
};

fn experience(row: &Row, rules: &MeleeRules) {
    let (rules, before) = (&rules.training, row.get("in1"));
    let rate = if row.flag("in5") { 1.0 } else { LEARNING_RATE };
    let after = rules.train(before, row.get("in2"), row.get("in3"), row.get::<f64>("in4") * rate);
    row.expect_float("out1", after);
    row.expect("out2", i64::from(rules.level(after)) - i64::from(rules.level(before)));
}

fn stamina_spend(row: &Row, rules: &MeleeRules) {
    let attributes = Attributes::default().with(|it| it.endurance = row.get("in1"));
    let (arms, body, skills) = (Arms::default(), Body::default(), Skills::default());
    let sheet = CombatSheet::new(rules, &SheetInputs::new(&arms, &attributes, &body, &skills));
    let mut stamina = crate::matchup::stamina(row, "in2", sheet.max_stamina);
    row.expect("out2", vigour_code(&stamina, rules));
    stamina.exert(row.get("in3"), &rules.stamina);
    row.expect("out1", stamina.current());
}

fn vigour_code(stamina: &Stamina, rules: &MeleeRules) -> u8 {
    match stamina.vigour(&rules.stamina) {
        Vigour::Fainting => 0,
        Vigour::Exhausted => 1,
        Vigour::Fresh => 2,
        other => panic!("IVAN has no {other:?}"),
    }
}

#[test]
fn every_call_has_the_recorded_result() {
    let rules = MeleeRules::ivan();
    check_each("rules.csv", |row| match row.text("rule") {
        "class_skill" => {
            let level = rules.skills.class_level(0, row.get("in1"));
            row.expect("out1", level);
            row.expect("out2", rules.skills.class_bonus(level));
        }
        "specific_skill" => {
            let level = rules.skills.specific_level(0, row.get("in1"));
            row.expect("out1", level);
            row.expect("out2", rules.skills.specific_bonus(level));
        }
        "experience" => experience(row, &rules),
        "stamina_spend" => stamina_spend(row, &rules),
        "stamina_cost" => {
            row.expect("out1", rules.stamina.attack_cost(row.get("in1")));
            row.expect_blank("out2");
        }
        "stamina_regen" => {
            let per_turn = rules.stamina_per_turn(burden_state(row, "in1"));
            row.expect("out1", f64::from(per_turn) / f64::from(rules.stamina.ticks_per_turn));
            row.expect_blank("out2");
        }
        "break" => {
            let chance = rules.items.break_chance(row.get("in1"), row.get("in2"));
            row.expect_count("out1", chance, row.get("in3"));
            row.expect_blank("out2");
        }
        other => panic!("{row}: unknown rule {other:?}"),
    });
}
