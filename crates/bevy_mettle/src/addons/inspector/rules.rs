//! Editing the rules, against the preset in force.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_inspector_egui::egui::{self, Ui};
use mettle_rules::{files::RuleSet, melee::Preset, plumbing::Lint};

use super::{
    InspectorPanel,
    fields::{View, fields},
    files::Files,
    rows::{marked, row},
    stored::Stored,
};
use crate::addons::rule_set::AllRules;

#[derive(Default)]
struct Memory {
    search: String,
    only_changed: bool,
    /// The rules as they were before the panel changed them.
    original: Option<RuleSet>,
    preset: Preset,
    /// The rules as an edit in the panel left them. Any others have their preset found anew.
    edited: Option<RuleSet>,
}

#[derive(SystemParam)]
pub(super) struct RulesEditor<'w, 's> {
    pub rules: AllRules<'w>,
    pub files: Files<'w, 's>,
    memory: Local<'s, Memory>,
}

fn nearest_preset(rules: &RuleSet) -> Preset {
    let own = Stored::of(rules);
    let distance = |preset: &Preset| own.differences(&Stored::of(&RuleSet::preset(*preset)));
    Preset::ALL.iter().copied().min_by_key(distance).unwrap_or_default()
}

impl RulesEditor<'_, '_> {
    pub fn draw_files(&mut self, ui: &mut Ui, panel: &mut InspectorPanel) {
        let mut rules = self.rules.get();
        self.files.draw(ui, panel, &mut rules);
        self.set(rules);
    }

    pub fn draw(&mut self, ui: &mut Ui, panel: &mut InspectorPanel) {
        self.draw_files(ui, panel);
        let (mut rules, memory) = (self.rules.get(), &mut *self.memory);
        if memory.edited.as_ref() != Some(&rules) {
            memory.preset = nearest_preset(&rules);
        }
        let reset = row(ui, "presets", |ui| memory.presets(ui, &mut rules));
        let base = Stored::of(&RuleSet::preset(memory.preset));
        row(ui, "search", |ui| {
            let search = egui::TextEdit::singleline(&mut memory.search).hint_text("Find a rule");
            ui.add(search.desired_width(170.0));
            let count = Stored::of(&rules).differences(&base);
            let text = marked(format!("Changed from {:?}: {count}", memory.preset), count > 0);
            ui.checkbox(&mut memory.only_changed, text).on_hover_text("Shows only these");
        });
        let search = memory.search.trim().to_lowercase();
        fields(
            ui,
            &mut rules,
            View { search: &search, base: Some(&base), only_changed: memory.only_changed },
        );
        for lint in Lint::of_pain_rules(&rules.pain) {
            ui.colored_label(ui.visuals().warn_fg_color, lint.to_string());
        }

        memory.edited = Some(rules.clone());
        match memory.original.take_if(|_| reset) {
            Some(original) => self.rules.set(original),
            None => self.set(rules),
        }
    }

    fn set(&mut self, rules: RuleSet) {
        let before = self.rules.get();
        if rules != before {
            self.memory.original.get_or_insert(before);
            self.rules.set(rules);
        }
    }
}

impl Memory {
    /// Returns whether Reset was clicked.
    fn presets(&mut self, ui: &mut Ui, rules: &mut RuleSet) -> bool {
        ui.label("Preset");
        for &preset in Preset::ALL {
            if ui.selectable_label(self.preset == preset, format!("{preset:?}")).clicked() {
                // Only `Action` has rules other than melee's, so only a change to or from it sets those.
                match [preset, self.preset].contains(&Preset::Action) {
                    true => *rules = RuleSet::preset(preset),
                    false => rules.melee = preset.rules(),
                }
                self.preset = preset;
            }
        }
        let button = ui.add_enabled(self.original.is_some(), egui::Button::new("Reset"));
        button.on_hover_text("Undoes all that this panel has done to the rules").clicked()
    }
}
