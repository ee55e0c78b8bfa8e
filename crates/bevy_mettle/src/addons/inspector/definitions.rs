//! Editing the moves, effects, body plans, missiles and blasts that a game has.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_inspector_egui::egui::{Button, CollapsingHeader, TextEdit, Ui};
use mettle_rules::{
    action::{BlastKind, MissileKind, Move},
    definitions::Definitions,
    effects::Effect,
    plan::BodyPlan,
};

use super::{
    choosers::LONGEST_NAME,
    forms::Form,
    rows::{marked, row},
    vocabulary::Vocabulary,
};

/// A tab's title, and what draws it.
type Kind = (&'static str, fn(&mut DefinitionsEditor, &mut Ui));

const KINDS: [Kind; 5] = [
    ("Moves", |editor, ui| editor.list::<Move>(ui)),
    ("Effects", |editor, ui| editor.list::<Effect>(ui)),
    ("Bodies", |editor, ui| {
        editor.list::<BodyPlan>(ui);
        ui.weak("The humanoid is in the rules, under melee and body.");
    }),
    ("Missiles", |editor, ui| editor.list::<MissileKind>(ui)),
    ("Blasts", |editor, ui| editor.list::<BlastKind>(ui)),
];

#[derive(Default)]
struct Memory {
    /// A position in [`KINDS`].
    kind: usize,
    search: String,
    /// The name whose last edit was refused, and why.
    fault: Option<(String, String)>,
}

#[derive(SystemParam)]
pub(super) struct DefinitionsEditor<'w, 's> {
    words: Vocabulary<'w, 's>,
    memory: Local<'s, Memory>,
    commands: Commands<'w, 's>,
}

impl DefinitionsEditor<'_, '_> {
    pub fn draw(&mut self, ui: &mut Ui) {
        row(ui, "kinds", |ui| {
            for (kind, (title, _)) in KINDS.into_iter().enumerate() {
                if ui.selectable_label(self.memory.kind == kind, title).clicked() {
                    *self.memory = Memory { kind, ..default() };
                }
            }
        });
        let (title, list) = KINDS[self.memory.kind];
        ui.push_id(title, |ui| list(self, ui));
    }

    fn list<T: Form>(&mut self, ui: &mut Ui) {
        let (names, typed) = (self.words.names::<T>(), self.memory.search.trim().to_owned());
        row(ui, "search", |ui| {
            let is_new = !typed.is_empty() && !names.contains(&typed);
            if ui.add_enabled(is_new, Button::new("Add")).clicked() {
                self.tune(&typed, Some(T::blank()));
            }
            let search = TextEdit::singleline(&mut self.memory.search).char_limit(LONGEST_NAME);
            ui.add(search.hint_text("Find one, or name a new one").desired_width(f32::INFINITY));
        });
        self.fault(ui, &typed);
        if names.is_empty() {
            ui.weak(format!("The game defines no {}.", T::SECTION));
        }
        let wanted = typed.to_lowercase();
        for name in names.iter().filter(|name| name.to_lowercase().contains(&wanted)) {
            let is_tuned = T::tuned(&self.words.definitions, name).is_some();
            CollapsingHeader::new(marked(name, is_tuned)).show(ui, |ui| self.entry::<T>(ui, name));
        }
    }

    fn entry<T: Form>(&mut self, ui: &mut Ui, name: &str) {
        let all = &*self.words.definitions;
        let (tuned, base) = (T::tuned(all, name), T::untuned(all, name));
        let Some(before) = tuned.or(base) else { return };
        let mut edited = before.clone();
        edited.draw(ui, base, &self.words);
        let undo = Button::new(if base.is_some() { "Reset all" } else { "Delete" });
        if ui.add_enabled(tuned.is_some(), undo).clicked() {
            self.tune::<T>(name, None);
        } else if edited != *before {
            self.tune(name, Some(edited));
        }
        self.fault(ui, name);
    }

    fn fault(&self, ui: &mut Ui, name: &str) {
        if let Some((_, cause)) = self.memory.fault.as_ref().filter(|(of, _)| of == name) {
            ui.colored_label(ui.visuals().error_fg_color, format!("Refused: {cause}."));
        }
    }

    fn tune<T: Form>(&mut self, name: &str, thing: Option<T>) {
        let name = name.to_owned();
        self.memory.fault = thing.as_ref().and_then(|it| Some((name.clone(), it.fault(&name)?)));
        self.commands.queue(move |world: &mut World| {
            T::tune(&mut world.resource_mut::<Definitions>(), &name, thing);
        });
    }
}
