//! Editing the rules, with presets, Save and Load.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_inspector_egui::egui::{self, Ui};
use mettle_rules::{files::RuleSet, melee::Preset, slips::Slip};

use super::{InspectorPanel, fields::fields, files::Files};
use crate::rule_set::AllRules;

#[derive(Default)]
struct Memory {
    search: String,
    /// The rules as they were before the panel changed them.
    original: Option<RuleSet>,
}

#[derive(SystemParam)]
pub(super) struct RulesEditor<'w, 's> {
    rules: AllRules<'w>,
    files: Files<'w, 's>,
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
        self.files.draw(ui, panel, &mut rules);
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
