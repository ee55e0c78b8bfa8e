//! Editing the rules, against the game's own.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_inspector_egui::egui::{self, Ui};
use mettle_rules::{
    files::{Edit, RuleSet},
    melee::Preset,
    plumbing::Lint,
};

use super::{
    fields::{View, fields, has_match},
    homes::Home,
    rows::{marked, row},
    stored::Stored,
    tuning::{Step, Tuning, edit},
};
use crate::addons::rule_set::AllRules;

#[derive(Default)]
struct Memory {
    search: String,
    only_changed: bool,
}

#[derive(SystemParam)]
pub(super) struct RulesEditor<'w, 's> {
    pub rules: AllRules<'w>,
    tuning: Res<'w, Tuning>,
    memory: Local<'s, Memory>,
    commands: Commands<'w, 's>,
}

fn nearest_preset(rules: &RuleSet) -> Preset {
    let own = Stored::of(rules);
    let distance = |preset: &Preset| own.differences(&Stored::of(&RuleSet::preset(*preset)));
    Preset::ALL.iter().copied().min_by_key(distance).unwrap_or_default()
}

impl RulesEditor<'_, '_> {
    pub fn draw(&mut self, ui: &mut Ui) {
        let (before, memory) = (self.rules.get(), &mut *self.memory);
        let (mut rules, base) =
            (before.clone(), Stored::of(self.tuning.rules_before.as_ref().unwrap_or(&before)));
        row(ui, "presets", |ui| presets(ui, &mut rules));
        row(ui, "search", |ui| {
            let search = egui::TextEdit::singleline(&mut memory.search).hint_text("Find a rule");
            ui.add(search.desired_width(170.0));
            let count = Stored::of(&rules).differences(&base);
            let text = marked(format!("Changed: {count}"), count > 0);
            ui.checkbox(&mut memory.only_changed, text).on_hover_text("Shows only these");
        });
        // A path, as in a file or after `--set`, is found by its last name.
        let search = memory.search.trim().to_lowercase().replace('_', " ");
        let search = search.rsplit('.').find(|name| !name.is_empty()).unwrap_or_default();
        if !has_match(&mut rules, search) {
            ui.weak("No rule has that in its name or its meaning.");
        }
        fields(
            ui,
            &mut rules,
            View { search, base: Some(&base), only_changed: memory.only_changed, ..default() },
        );
        for lint in Lint::of_pain_rules(&rules.pain) {
            ui.colored_label(ui.visuals().warn_fg_color, lint.to_string());
        }
        if rules != before {
            let edits = Edit::of_rules(&before, &rules);
            self.commands
                .queue(edit(|world| Step::of(Home::of(world, ("rules", ""), false), edits)));
        }
    }
}

fn presets(ui: &mut Ui, rules: &mut RuleSet) {
    ui.label("Preset");
    let in_force = nearest_preset(rules);
    for &preset in Preset::ALL {
        if ui.selectable_label(in_force == preset, format!("{preset:?}")).clicked()
            && preset != in_force
        {
            // Only `Action` has rules other than melee's, so only a change to or from it sets those.
            match [preset, in_force].contains(&Preset::Action) {
                true => *rules = RuleSet::preset(preset),
                false => rules.melee = preset.rules(),
            }
        }
    }
}
