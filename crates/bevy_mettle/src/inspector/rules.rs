//! Editing the rules, with presets, Save and Load.

use std::{error::Error, io::Write, path::Path};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_inspector_egui::egui::{self, Ui};
use mettle_rules::{
    files::{Catalogue, RuleSet},
    melee::Preset,
};

use super::{InspectorPanel, fields::fields};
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
            ui.label("Melee preset");
            for preset in Preset::ALL {
                if ui
                    .selectable_label(rules.melee == preset.rules(), format!("{preset:?}"))
                    .clicked()
                {
                    rules.melee = preset.rules();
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
        fields(ui, &mut rules, &memory.search.trim().to_lowercase());

        if let Some(original) = memory.original.take_if(|_| reset) {
            self.rules.set(original);
        } else if rules != before {
            memory.original.get_or_insert(before);
            self.rules.set(rules);
        }
    }
}

/// Writes a file beside `path` and renames it, so that `path` is never half written.
fn save(rules: &RuleSet, path: &Path) -> Result<(), Box<dyn Error>> {
    if path.exists() && Catalogue::read(path)?.rules().to_ron().as_bytes() != std::fs::read(path)? {
        return Err(
            "it has been written by hand, and that would be lost; choose another name".into()
        );
    }
    let path = std::path::absolute(path)?;
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    file.write_all(rules.to_ron().as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_loads_back_and_replaces_only_an_earlier_save() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tuned.mettle.ron");
        let mut rules = RuleSet::default();
        save(&rules, &path).unwrap();
        rules.pain.healing = 3.25;
        save(&rules, &path).unwrap();
        assert_eq!(*Catalogue::read(&path).unwrap().rules(), rules);

        let by_hand = format!("// Mine.\n{}", rules.to_ron());
        std::fs::write(&path, &by_hand).unwrap();
        assert!(save(&RuleSet::default(), &path).unwrap_err().to_string().contains("by hand"));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), by_hand);
        assert!(save(&rules, &folder.path().join("missing/tuned.mettle.ron")).is_err());
        assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
