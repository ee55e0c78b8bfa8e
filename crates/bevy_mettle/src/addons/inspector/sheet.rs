//! A fighter's derived values.

use bevy_inspector_egui::egui::{Grid, Response, Ui};
use mettle_rules::{
    anatomy::{Limb, Slot},
    damage::Resistances,
    melee::{ArmSheet, CombatSheet},
    plumbing::{Line, Subject},
};

use super::choosers::spell;

/// A row of the table of arms: its name, what it means, and its value for one arm.
type Row = (&'static str, &'static str, fn(&ArmSheet) -> String);

const ARM_ROWS: [Row; 7] = [
    ("to-hit", "Against the target's dodge and block values", |arm| format!("{:.1}", arm.to_hit)),
    ("damage", "Before luck, blocks and armour", |arm| {
        format!("{:.1} {}", arm.damage, arm.damage_type)
    }),
    ("action points", "The time that a strike takes", |arm| arm.action_points.to_string()),
    ("block", "How likely it is to block, and the most that a block stops", |arm| {
        format!("{:.1}, up to {}", arm.block_value, arm.block_capability)
    }),
    ("strength, dexterity", "With training, effects and gauntlet", |arm| {
        format!("{}, {}", arm.strength, arm.dexterity)
    }),
    ("strength to spare", "At 0 or less, the item is too heavy to use", |arm| {
        arm.held.map_or("–".into(), |held| held.hit_strength.to_string())
    }),
    ("skill", "The class and its level", |arm| format!("{:?} {}", arm.class, arm.class_level)),
];

/// Shows how the values of `subject` come about, while the pointer is on `response`.
fn explain(response: Response, terms: &[Line], subject: Subject) {
    response.on_hover_ui(|ui| {
        for line in terms.iter().filter(|line| line.subject == subject && !line.terms.is_empty()) {
            ui.label(format!("{}: {}", line.name, line.terms));
        }
    });
}

pub(super) fn draw(ui: &mut Ui, sheet: &CombatSheet, terms: &[Line]) {
    let kilograms = sheet.carried_weight as f64 / 1000.0;
    let whole = ui.label(format!(
        "Dodge value {:.1}. Carries {kilograms:.1} kg: {:?}.",
        sheet.dodge_value, sheet.burden
    ));
    let stamina = format!(
        "An attack costs {} of {} stamina. Walks at ×{:.2}.",
        sheet.attack_stamina, sheet.max_stamina, sheet.walk_factor
    );
    explain(whole | ui.label(stamina), terms, Subject::Fighter);
    Grid::new("sheet").striped(true).show(ui, |ui| {
        if sheet.body.has_slot(Slot::RIGHT_HAND) {
            arms(ui, sheet, terms);
        }
        if !sheet.natural_weapons().is_empty() {
            headings(ui, ["", "to-hit, damage", "action points"]);
        }
        for weapon in sheet.natural_weapons() {
            explain(ui.label(weapon.name.text()), terms, Subject::Weapon(weapon.name));
            ui.label(format!("{:.1}, {:.1} {}", weapon.to_hit, weapon.damage, weapon.damage_type));
            ui.label(weapon.action_points.to_string());
            ui.end_row();
        }
        headings(ui, ["", "resistance", "against Pain"]);
        for (part, values) in sheet.body.parts() {
            ui.label(part.name());
            explain(ui.label(values.resistance.to_string()), terms, Subject::Part(part));
            ui.label(format!("{:?}", values.armour_class));
            ui.end_row();
        }
    });
    let whole = sheet.resistances(None);
    if whole.iter().next().is_some() {
        ui.label(format!("Takes {}.", factors(whole)));
    }
    for (part, _) in sheet.body.parts().filter(|&(part, _)| sheet.resistances(Some(part)) != whole)
    {
        ui.label(format!("Its {part} takes {}.", factors(sheet.resistances(Some(part)))));
    }
}

fn factors(resistances: &Resistances) -> String {
    spell(resistances.iter().map(|(damage_type, factor)| format!("×{factor:.2} {damage_type}")))
}

fn headings(ui: &mut Ui, headings: [&str; 3]) {
    headings.into_iter().for_each(|heading| _ = ui.strong(heading));
    ui.end_row();
}

fn arms(ui: &mut Ui, sheet: &CombatSheet, terms: &[Line]) {
    ui.label("");
    for &limb in Limb::HUMANOID {
        explain(ui.strong(limb.name()), terms, Subject::Arm(limb));
    }
    ui.end_row();
    for (name, meaning, value) in ARM_ROWS {
        ui.label(name).on_hover_text(meaning);
        sheet.arms.iter().for_each(|(_, arm)| _ = ui.label(value(arm)));
        ui.end_row();
    }
}
