//! Editing the rules, with presets, Save and Load.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_inspector_egui::egui::{self, Ui};
use mettle_rules::{
    files::{Catalogue, RuleSet},
    melee::Preset,
    slips::Slip,
};

use super::{InspectorPanel, fields::fields, save::save};
use crate::rule_set::AllRules;

#[derive(Default)]
struct Memory {
    search: String,
    /// The rules as they were before the panel changed them.
    original: Option<RuleSet>,
    /// What came of the last Save or Load.
    report: Option<Result<String, String>>,
}

#[derive(SystemParam)]
pub(super) struct RulesEditor<'w, 's> {
    rules: AllRules<'w>,
    memory: Local<'s, Memory>,
}

impl RulesEditor<'_, '_> {
    pub fn draw(&mut self, ui: &mut Ui, panel: &mut InspectorPanel) {
        let (before, memory) = (self.rules.get(), &mut *self.memory);
        let (mut rules, mut reset) = (before.clone(), false);
        ui.horizontal(|ui| {
            ui.label("Preset");
            for preset in Preset::ALL {
                let whole = RuleSet::preset(*preset);
                if ui.selectable_label(rules.melee == whole.melee, format!("{preset:?}")).clicked()
                {
                    // Only `Action` has rules other than melee's, so only a change to or from it sets those.
                    match *preset == Preset::Action || rules.melee == Preset::Action.rules() {
                        true => rules = whole,
                        false => rules.melee = whole.melee,
                    }
                }
            }
            let button = ui.add_enabled(memory.original.is_some(), egui::Button::new("Reset"));
            reset =
                button.on_hover_text("Undoes all that this panel has done to the rules").clicked();
        });
        ui.horizontal(|ui| {
            let file = panel.file.display();
            if ui.button("Save").clicked() {
                memory.report = Some(
                    save(&rules, &panel.file)
                        .map(|()| format!("Saved {file}"))
                        .map_err(|error| format!("{file} was not saved: {error}")),
                );
            }
            if ui.button("Load").clicked() {
                memory.report = Some(match Catalogue::read(&panel.file) {
                    Ok(catalogue) if catalogue.has_rules() => {
                        rules = catalogue.rules().clone();
                        Ok(format!("Loaded {file}"))
                    }
                    Ok(_) => Err(format!("{file} has no rules")),
                    Err(error) => Err(error.to_string()),
                });
            }
            let mut path = file.to_string();
            if ui.add(egui::TextEdit::singleline(&mut path).desired_width(f32::INFINITY)).changed()
            {
                panel.file = path.into();
            }
        });
        match &memory.report {
            Some(Ok(done)) => _ = ui.weak(done),
            Some(Err(cause)) => _ = ui.colored_label(ui.visuals().error_fg_color, cause),
            None => {}
        }
        ui.add(
            egui::TextEdit::singleline(&mut memory.search)
                .hint_text("Find a rule")
                .desired_width(f32::INFINITY),
        );
        for slip in Slip::of_pain_rules(&rules.pain) {
            ui.colored_label(ui.visuals().warn_fg_color, slip.to_string());
        }
        fields(ui, &mut rules, &memory.search.trim().to_lowercase());

        if let Some(original) = memory.original.take_if(|_| reset) {
            self.rules.set(original);
        } else if rules != before {
            memory.original.get_or_insert(before);
            self.rules.set(rules);
        }
    }
}
