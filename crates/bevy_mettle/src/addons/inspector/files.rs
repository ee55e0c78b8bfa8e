//! The bar with Save, Load, Undo and Redo, and the tab of unsaved edits and warnings.

use std::sync::mpsc::{Receiver, Sender, channel};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_inspector_egui::egui::{
    Button, Key, KeyboardShortcut, Label, Modifiers, RichText, TextEdit, Ui,
};
use mettle_rules::files::{Catalogue, FileError, Warning};

#[cfg(target_family = "wasm")]
use super::browser::load;
#[cfg(not(target_family = "wasm"))]
use super::disk::load;
use super::{
    InspectorPanel,
    homes::Home,
    rows::row,
    storage::mistakes,
    tuning::{Step, Tuning, edit, with_tuning},
};
use crate::addons::assets::MettleFile;

/// A file's name, and what it holds.
pub(super) type Read = (String, Result<Catalogue, FileError>);

/// A browser answers frames later, so files come by a channel.
struct Loads {
    sender: Sender<Read>,
    receiver: Receiver<Read>,
    /// Those of the file that was last loaded.
    warnings: Vec<Warning>,
}

impl Default for Loads {
    fn default() -> Self {
        let (sender, receiver) = channel();
        Self { sender, receiver, warnings: Vec::new() }
    }
}

#[derive(SystemParam)]
pub(super) struct Files<'w, 's> {
    pub tuning: Res<'w, Tuning>,
    assets: Option<Res<'w, Assets<MettleFile>>>,
    server: Res<'w, AssetServer>,
    loads: Local<'s, Loads>,
    commands: Commands<'w, 's>,
}

impl Files<'_, '_> {
    /// Those of the game's assets, and of the file that the panel has loaded.
    pub fn warnings(&self) -> Vec<String> {
        let assets = self.assets.iter().flat_map(|files| files.iter());
        let all = assets.flat_map(|(_, file)| file.warnings()).chain(&self.loads.warnings);
        let mut texts = Vec::from_iter(all.map(ToString::to_string));
        texts.sort();
        texts.dedup();
        texts
    }

    pub fn queue(&mut self, action: impl FnOnce(&mut Tuning, &mut World) + Send + 'static) {
        self.commands.queue(|world: &mut World| with_tuning(world, action));
    }

    pub fn draw_bar(&mut self, ui: &mut Ui, panel: &mut InspectorPanel) {
        if ui
            .button("Save")
            .on_hover_text("Writes each edit into the file that its value came from")
            .clicked()
        {
            let file = panel.file.clone();
            self.queue(move |tuning, world| tuning.save(&file, world));
        }
        if ui.button("Load").on_hover_text("Takes over all that a file states").clicked() {
            load(&panel.file, self.loads.sender.clone());
        }
        // The longer shortcut first, since egui takes the shorter for it too.
        let shift = Modifiers::COMMAND | Modifiers::SHIFT;
        let is_free = !ui.ctx().egui_wants_keyboard_input();
        let [redo, undo] = [shift, Modifiers::COMMAND].map(|keys| {
            is_free && ui.input_mut(|it| it.consume_shortcut(&KeyboardShortcut::new(keys, Key::Z)))
        });
        for (title, is_redo, by_key) in [("Undo", false, undo), ("Redo", true, redo)] {
            let steps = if is_redo { &self.tuning.undone } else { &self.tuning.done };
            if ui.add_enabled(!steps.is_empty(), Button::new(title)).clicked() || by_key {
                self.queue(move |tuning, world| tuning.go_back(is_redo, world));
            }
        }
        let mut path = panel.file.display().to_string();
        let field = ui.add(TextEdit::singleline(&mut path).desired_width(f32::INFINITY));
        if field
            .on_hover_text(
                "The panel's own file: Load reads it, and Save puts there what came from code",
            )
            .changed()
        {
            panel.file = path.into();
        }
        while let Ok((name, read)) = self.loads.receiver.try_recv() {
            self.loads.warnings = read.iter().flat_map(Catalogue::warnings).cloned().collect();
            self.queue(move |tuning, world| match read {
                Ok(file) => tuning.load(&name, &file, world),
                Err(error) => tuning.report = Some(Err(mistakes(error))),
            });
        }
    }

    /// One line, which leaves all else where it is. Its whole text shows under the pointer.
    pub fn draw_report(&self, ui: &mut Ui) {
        let text = match &self.tuning.report {
            Some(Ok(done)) => RichText::new(done),
            Some(Err(cause)) => RichText::new(cause).color(ui.visuals().error_fg_color),
            None => RichText::new(format!("Unsaved edits: {}", self.tuning.count())).weak(),
        };
        ui.add(Label::new(text).truncate());
    }

    pub fn draw_edits(&mut self, ui: &mut Ui, panel: &InspectorPanel) {
        if let Some(Err(cause)) = &self.tuning.report {
            ui.colored_label(ui.visuals().error_fg_color, cause);
        }
        for warning in self.warnings() {
            ui.colored_label(ui.visuals().warn_fg_color, warning);
        }
        if self.tuning.unsaved.is_empty() {
            ui.weak("There are no unsaved edits.");
        }
        for (&home, edits) in &self.tuning.unsaved {
            let path = if let Home::File(id) = home { self.server.get_path(id) } else { None };
            ui.strong(
                path.map_or_else(|| panel.file.display().to_string(), |path| path.to_string()),
            );
            for one in edits {
                row(ui, &format!("{home:?} {}", one.path), |ui| {
                    if ui.small_button("⟲").on_hover_text("Resets this one").clicked() {
                        let back = Step::of(home, vec![one.clone()]).reversed();
                        self.commands.queue(edit(|_| back));
                    }
                    let [old, new] = [&one.old, &one.new].map(|it| it.as_deref().unwrap_or("none"));
                    ui.add(Label::new(format!("{}: {old} ➡ {new}", one.path)).wrap());
                });
            }
        }
    }
}
