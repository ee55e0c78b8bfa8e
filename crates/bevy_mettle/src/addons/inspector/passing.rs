//! Editing what passes in play, such as current Health, and writing into one entity. None of it is saved.

use std::sync::Arc;

use bevy::{ecs::component::Mutable, prelude::*};
use bevy_inspector_egui::egui::Ui;
use mettle_rules::{
    effects::{Effect, Effects},
    plumbing::{Aspect, Visitor, visit_creature, visit_item},
};

use super::{
    choosers::{self, Offer},
    fields::{View, fields},
    rows::row,
    tuning::{Step, Write, edit},
    vocabulary::Vocabulary,
};
use crate::{
    base::Refresh,
    combat::{ModifyEffects, effects::modify_now},
};

pub(super) trait Editable: Component<Mutability = Mutable> + Clone + PartialEq {}
impl<C: Component<Mutability = Mutable> + Clone + PartialEq> Editable for C {}

pub(super) fn is_passing<A: Aspect>(field: &str) -> bool {
    matches!(
        (A::TITLE, field),
        ("Health" | "Nutrition" | "Poise", "current")
            | ("Pain" | "Fatigue", "level")
            | ("Quen", "remaining")
            | ("Item", "broken")
            | ("Conditions", _)
    )
}

/// How many of the fields of an `A` pass in play, or how many do not.
pub(super) fn count<A: Aspect>(passing: bool) -> usize {
    let mut count = 0;
    if let Some(tunable) = A::default().tunable() {
        tunable.fields(&mut |info, _| count += usize::from(is_passing::<A>(info.name) == passing));
    }
    count
}

/// The component is marked as changed only by a real edit.
pub(super) fn write<C: Editable>(commands: &mut Commands, entity: Entity, before: &C, edited: C) {
    write_keeping(commands, entity, before, edited, |_, _, _| {});
}

/// As `write`, but `keep` carries over what has happened in play by the time of an undo or a redo.
pub(super) fn write_keeping<C: Editable>(
    commands: &mut Commands,
    entity: Entity,
    before: &C,
    edited: C,
    keep: fn(&mut C, &C, Option<&C>),
) {
    let put = |old: C, value: C| -> Write {
        Arc::new(move |world| {
            let Ok(mut own) = world.get_entity_mut(entity) else { return };
            let mut next = value.clone();
            match own.get_mut::<C>() {
                Some(mut live) => {
                    if *live != old {
                        keep(&mut next, &live, Some(&old));
                    }
                    *live = next;
                }
                None => _ = own.insert(next),
            }
            world.write_message(Refresh(entity));
        })
    };
    if edited != *before {
        let writes = vec![[put(before.clone(), edited.clone()), put(edited, before.clone())]];
        commands.queue(edit(|_| Step { writes, ..default() }));
    }
}

pub(super) fn draw(ui: &mut Ui, entity: EntityRef, words: &Vocabulary, commands: &mut Commands) {
    let mut rows = Rows { ui, entity, commands: commands.reborrow() };
    visit_item(&mut rows);
    visit_creature(&mut rows);
    let mut ask = |request| commands.queue(move |world: &mut World| modify_now(world, request));
    if let Some(name) = choosers::new(ui, "Apply one", Offer::Listed, || words.names::<Effect>()) {
        ask(ModifyEffects::add(entity.id(), name.as_str()));
    }
    for effect in entity.get::<Effects>().into_iter().flat_map(Effects::iter) {
        row(ui, &format!("{} in force", effect.name), |ui| {
            ui.label(format!("{} ×{}", effect.name, effect.stacks));
            if ui.small_button("End").clicked() {
                ask(ModifyEffects::remove(entity.id(), effect.name));
            }
        });
    }
}

struct Rows<'a> {
    ui: &'a mut Ui,
    entity: EntityRef<'a>,
    commands: Commands<'a, 'a>,
}

impl Visitor for Rows<'_> {
    fn aspect<A: Aspect>(&mut self) {
        let Some(before) = self.entity.get::<A>().filter(|_| count::<A>(true) > 0) else { return };
        let (mut edited, view) =
            (before.clone(), View { shown: Some(&is_passing::<A>), ..default() });
        self.ui.weak(A::TITLE);
        self.ui.push_id(A::TITLE, |ui| {
            edited.tunable().into_iter().for_each(|it| fields(ui, it, view))
        });
        write(&mut self.commands, self.entity.id(), before, edited);
    }
}
