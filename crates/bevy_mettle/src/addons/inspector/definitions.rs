//! Editing the moves, effects, body plans, missiles and blasts that a game has.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_inspector_egui::egui::{Button, CollapsingHeader, TextEdit, Ui};
use mettle_rules::{
    action::{BlastKind, MissileKind, Move},
    effects::Effect,
    files::Edit,
    plan::BodyPlan,
};

use super::{
    choosers::LONGEST_NAME,
    forms::Form,
    homes::Home,
    rows::{marked, row},
    tuning::{Step, Tuning, with_tuning},
    typed,
    vocabulary::Vocabulary,
};
use crate::addons::assets::MettleFile;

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
}

#[derive(SystemParam)]
pub(super) struct DefinitionsEditor<'w, 's> {
    words: Vocabulary<'w, 's>,
    tuning: Res<'w, Tuning>,
    files: Option<Res<'w, Assets<MettleFile>>>,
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
                self.tune(&typed, None, Some(T::blank()));
            }
            let search = TextEdit::singleline(&mut self.memory.search).char_limit(LONGEST_NAME);
            ui.add(search.hint_text("Find one, or name a new one").desired_width(f32::INFINITY));
        });
        if names.is_empty() {
            ui.weak(format!("The game defines no {}.", T::SECTION));
        }
        let wanted = typed.to_lowercase();
        let found =
            Vec::from_iter(names.iter().filter(|name| name.to_lowercase().contains(&wanted)));
        if found.is_empty() && !names.is_empty() {
            ui.weak("None has that in its name.");
        }
        for name in found {
            let is_edited =
                self.tuning.unsaved.values().flatten().any(|it| it.entry() == (T::SECTION, name));
            let header = CollapsingHeader::new(marked(name, is_edited)).id_salt(name);
            header.show(ui, |ui| self.entry::<T>(ui, name));
        }
    }

    fn entry<T: Form>(&mut self, ui: &mut Ui, name: &str) {
        let all = &*self.words.definitions;
        let Some(before) = T::tuned(all, name).or(T::untuned(all, name)).cloned() else { return };
        let in_file = self
            .files
            .iter()
            .flat_map(|files| files.iter())
            .find(|(_, it)| it.states(T::SECTION, name));
        let original = in_file.and_then(|(id, _)| self.tuning.originals.get(&id));
        let base = T::untuned(original.map_or(all, |it| it.file.definitions()), name).cloned();
        let mut edited = Some(before.clone());
        edited.iter_mut().for_each(|edited| edited.draw(ui, base.as_ref(), &self.words));
        let mut typed = Vec::new();
        for &about in T::TYPED {
            let text = |thing| Edit::of_field::<T>(name, thing, about.0);
            let usual = base.as_ref().and_then(text).and_then(|edit| edit.old);
            typed.extend(text(&before).and_then(|edit| typed::row(ui, about, edit, usual)));
        }
        // What is built in, or comes from code, would only come back.
        let can_go =
            base.is_none() || (in_file.is_some() && T::untuned(&default(), name).is_none());
        row(ui, "whole", |ui| {
            if ui
                .add_enabled(
                    base.as_ref().is_some_and(|it| *it != before),
                    Button::new("Reset all"),
                )
                .clicked()
            {
                edited = base;
            }
            edited.take_if(|_| can_go && ui.button("Delete").clicked());
        });
        if edited.as_ref() != Some(&before) {
            self.tune(name, Some(before), edited);
        } else if !typed.is_empty() {
            self.make::<T>(name, false, typed);
        }
    }

    fn tune<T: Form>(&mut self, name: &str, old: Option<T>, new: Option<T>) {
        match new.as_ref().and_then(|it| it.fault(name)) {
            Some(cause) => self.commands.queue(move |world: &mut World| {
                with_tuning(world, |tuning, _| {
                    tuning.report = Some(Err(format!("Refused: {cause}.")))
                });
            }),
            None => {
                let edits = Edit::of_definition(name, old.as_ref(), new.as_ref());
                self.make::<T>(name, old.is_none(), edits);
            }
        }
    }

    fn make<T: Form>(&mut self, name: &str, is_new: bool, edits: Vec<Edit>) {
        let name = name.to_owned();
        self.commands.queue(move |world: &mut World| {
            with_tuning(world, |tuning, world| {
                _ = tuning
                    .make(Step::of(Home::of(world, (T::SECTION, &name), is_new), edits), world);
            });
        });
    }
}
