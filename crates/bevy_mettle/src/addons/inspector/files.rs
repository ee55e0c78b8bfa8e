//! Save and Load, and the warnings of the files in use.

use std::sync::mpsc::{Receiver, Sender, channel};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_inspector_egui::egui::{self, Ui};
use mettle_rules::{
    definitions::Definitions,
    files::{Catalogue, RuleSet, Warning},
};

#[cfg(target_family = "wasm")]
use super::browser::{load, save};
#[cfg(not(target_family = "wasm"))]
use super::disk::{load, save};
use super::{InspectorPanel, transfer::Transfer};
use crate::addons::rule_set::GamePreset;

/// A browser answers frames later, so results come by a channel.
struct Transfers {
    sender: Sender<Transfer>,
    receiver: Receiver<Transfer>,
    /// What came of the last one.
    report: Option<Result<String, String>>,
    /// Those of the file that was last loaded.
    warnings: Vec<Warning>,
}

impl Default for Transfers {
    fn default() -> Self {
        let (sender, receiver) = channel();
        Self { sender, receiver, report: None, warnings: Vec::new() }
    }
}

#[derive(SystemParam)]
pub(super) struct Files<'w, 's> {
    definitions: ResMut<'w, Definitions>,
    preset: Res<'w, GamePreset>,
    #[cfg(feature = "assets")]
    assets: Option<Res<'w, Assets<crate::addons::assets::MettleFile>>>,
    transfers: Local<'s, Transfers>,
}

impl Files<'_, '_> {
    /// Those of the game's assets, and of the file that the panel has loaded.
    pub fn warnings(&self) -> Vec<String> {
        let all = self.transfers.warnings.iter();
        #[cfg(feature = "assets")]
        let all = all.chain(
            self.assets.iter().flat_map(|files| files.iter()).flat_map(|(_, file)| file.warnings()),
        );
        let mut texts = Vec::from_iter(all.map(ToString::to_string));
        texts.sort();
        texts.dedup();
        texts
    }

    pub fn draw(&mut self, ui: &mut Ui, panel: &mut InspectorPanel, rules: &mut RuleSet) {
        ui.horizontal(|ui| {
            if ui.button("Save").on_hover_text("Writes the rules and the definitions").clicked() {
                self.save(panel, rules);
            }
            if ui.button("Load").on_hover_text("Reads a file's rules and definitions").clicked() {
                load(&panel.file, self.transfers.sender.clone());
            }
            let mut path = panel.file.display().to_string();
            if ui.add(egui::TextEdit::singleline(&mut path).desired_width(f32::INFINITY)).changed()
            {
                panel.file = path.into();
            }
        });
        while let Ok(transfer) = self.transfers.receiver.try_recv() {
            self.transfers.report = Some(match transfer {
                Transfer::Saved(sentence) => Ok(sentence),
                Transfer::Read(name, file) => self.apply(&name, &file, rules),
                Transfer::Failed(cause) => Err(cause),
            });
        }
        match &self.transfers.report {
            Some(Ok(done)) => _ = ui.label(done),
            Some(Err(cause)) => _ = ui.colored_label(ui.visuals().error_fg_color, cause),
            None => {}
        }
        for warning in self.warnings() {
            ui.colored_label(ui.visuals().warn_fg_color, warning);
        }
    }

    fn save(&self, panel: &InspectorPanel, rules: &RuleSet) {
        let (text, done) = (rules.to_ron_with(&self.definitions), self.transfers.sender.clone());
        // Code can define what a file cannot, such as a combo whose next move does not exist.
        match Catalogue::parse(&panel.file, text.as_bytes()) {
            Ok(_) => save(text, &panel.file, done),
            Err(error) => {
                _ = done.send(Transfer::Failed(format!("Not saved, as it would not load: {error}")))
            }
        }
    }

    fn apply(
        &mut self,
        name: &str,
        file: &Catalogue,
        rules: &mut RuleSet,
    ) -> Result<String, String> {
        self.transfers.warnings = file.warnings().to_vec();
        if file.has_rules() {
            rules.clone_from(file.rules_over(self.preset.0));
        } else if *file.definitions() == Definitions::default() {
            return Err(format!("{name} has no rules and no definitions"));
        }
        self.definitions.tune_to(file.definitions());
        Ok(format!("Loaded {name}"))
    }
}
