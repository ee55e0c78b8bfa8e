//! Editing one creature with its items, or one item.

use std::any::Any;

use bevy::{
    ecs::{resource::IsResource, system::SystemParam},
    prelude::*,
};
use bevy_inspector_egui::egui::{self, Ui};
use mettle_rules::{
    action::{Move, Moves},
    anatomy::Slot,
    damage::{DamageType, Resistances},
    effects::Effects,
    falls::Surface,
    health::Health,
    melee::{Body, Fighter, Item, Weapon},
    plumbing::{Aspect, Visitor, visit_creature, visit_item},
    tunable::Tunable,
};

use super::{
    bodies::draw_body,
    fields::{View, fields},
    homes::Home,
    origin::Origin,
    passing,
    passing::Editable,
    phases,
    pickers::Names,
    rows::row,
    tuning::edit,
    vocabulary::Vocabulary,
};
use crate::{
    addons::assets::MettleFile,
    combat::{Armoury, Equipment, EquippedBy, Given, MadeFrom, armoury},
    space::{Hover, OwnFallRules},
};

/// The sections that start open.
const OPEN: [&str; 5] = ["Weapon", "Armour", "Item", "Arms", "Surface"];

const NOT_SAVED: &str = "An edit changes this entity alone, and Save does not keep it";

#[derive(SystemParam)]
pub(super) struct CreatureEditor<'w, 's> {
    entities: Query<'w, 's, EntityRef<'static>, Without<IsResource>>,
    equipment: Query<'w, 's, &'static Equipment>,
    items: Query<'w, 's, &'static EquippedBy>,
    makers: Query<'w, 's, (Entity, &'static MadeFrom)>,
    files: Option<Res<'w, Assets<MettleFile>>>,
    armoury: Option<Res<'w, Armoury>>,
    /// Whether edits leave the entries alone.
    only_this: Local<'s, bool>,
    names: Names<'w, 's>,
    words: Vocabulary<'w, 's>,
    commands: Commands<'w, 's>,
}

impl CreatureEditor<'_, '_> {
    pub fn draw(&mut self, ui: &mut Ui, subject: Entity) {
        row(ui, "scope", |ui| match self.origin(subject) {
            Some(Origin { name, .. }) => {
                let tip =
                    "An edit changes its entry, and so all who are made from that. Save keeps it";
                ui.selectable_value(&mut *self.only_this, false, format!("Every {name}"))
                    .on_hover_text(tip);
                ui.selectable_value(&mut *self.only_this, true, "Only this one")
                    .on_hover_text(NOT_SAVED);
            }
            None => _ = ui.weak("It has no entry, so edits to it are not saved."),
        });
        if let Some(fighter) = self.entities.get(subject).ok().filter(|it| it.contains::<Fighter>())
        {
            phases::of_fighter(ui, fighter);
        }
        self.sections(ui, subject);
        for &slot in Slot::ALL {
            let equipment = self.equipment.get(subject).ok();
            let Some(item) = equipment.and_then(|equipment| equipment.in_slot(slot, &self.items))
            else {
                continue;
            };
            let header = egui::CollapsingHeader::new(format!("{slot}: {}", self.names.of(item)))
                .id_salt(slot);
            header.show(ui, |ui| self.sections(ui, item));
        }
    }

    fn origin(&self, entity: Entity) -> Option<Origin> {
        let made_with =
            || self.makers.iter().find(|(_, made)| made.items.iter().any(|it| it.entity == entity));
        let (maker, _) = self.makers.get(entity).ok().or_else(made_with)?;
        Origin::of(entity, self.entities.get(maker).ok()?, |home| match home {
            Home::File(id) => Some(&self.files.as_ref()?.get(id)?.0),
            Home::Own => Some(armoury(self.armoury.as_deref())),
        })
    }

    fn sections(&mut self, ui: &mut Ui, entity: Entity) {
        let origin = self.origin(entity).filter(|_| !*self.only_this);
        let Ok(entity) = self.entities.get(entity) else { return };
        let (words, commands) = (&self.words, self.commands.reborrow());
        let mut sections = Sections { ui, entity, origin, words, commands };
        visit_item(&mut sections);
        visit_creature(&mut sections);
        if entity.contains::<Fighter>() {
            let about =
                ("known", "The moves that its Tactics and the chance of winning pick among.");
            sections.draw_aspect(|ui, edited: &mut Moves, words| {
                words.list::<Move>(ui, about, (&mut edited.0, None))
            });
        }
        if entity.contains::<Health>() || entity.contains::<Item>() {
            sections.draw_aspect(|ui, edited: &mut Resistances, words| {
                words.resistances(ui, (edited, None))
            });
            let about = ("own", "The effects that it has by nature, such as a troll's healing.");
            sections.draw_aspect(|ui, edited: &mut Effects, words| {
                words.effects(ui, about, (&mut edited.own, None))
            });
        }
        sections.draw_live("Own fall rules", |own: &mut OwnFallRules| &mut own.0);
        sections.draw_live("Hover", |hover: &mut Hover| hover);
        sections.draw_live("Surface", |surface: &mut Surface| surface);
        let Sections { ui, commands, .. } = &mut sections;
        ui.collapsing("Right now", |ui| {
            ui.push_id(entity.id(), |ui| passing::draw(ui, entity, words, commands))
        })
        .header_response
        .on_hover_text(NOT_SAVED);
    }
}

/// Draws a collapsing section for each component of one entity.
struct Sections<'a, 'w, 's> {
    ui: &'a mut Ui,
    entity: EntityRef<'a>,
    /// The entry that edits go to, if any.
    origin: Option<Origin>,
    words: &'a Vocabulary<'w, 's>,
    commands: Commands<'a, 'a>,
}

impl Sections<'_, '_, '_> {
    fn section(&mut self, title: &str, is_apart: bool, contents: impl FnOnce(&mut Ui)) {
        let heading = if is_apart { format!("{title} (only this one)") } else { title.to_owned() };
        let header = egui::CollapsingHeader::new(heading).id_salt(title);
        // So that a half-typed value never passes to another entity's field.
        let id = self.entity.id();
        header.default_open(OPEN.contains(&title)).show(self.ui, |ui| ui.push_id(id, contents));
    }

    /// For a component that no entry can have.
    fn draw_live<C: Editable>(&mut self, title: &str, tunable: fn(&mut C) -> &mut dyn Tunable) {
        let Some(before) = self.entity.get::<C>() else { return };
        let mut edited = before.clone();
        self.section(title, self.origin.is_some(), |ui| {
            fields(ui, tunable(&mut edited), View::default())
        });
        passing::write(&mut self.commands, self.entity.id(), before, edited);
    }

    /// One who lacks the component gets it with the first edit.
    fn draw_aspect<A: Aspect>(&mut self, form: impl FnOnce(&mut Ui, &mut A, &Vocabulary)) {
        let (live, words) = (self.entity.get::<A>(), self.words);
        // What the game has given it is not its entry's.
        let is_given = self.entity.get::<Given>().is_some_and(|given| given.has(A::TITLE));
        let listed = self.origin.as_ref().filter(|_| !is_given).and_then(|origin| {
            origin.get::<A>().or_else(|| A::default().tunable().is_none().then(A::default))
        });
        let before = listed.clone().or(live.cloned()).unwrap_or_default();
        let mut edited = before.clone();
        self.section(A::TITLE, self.origin.is_some() && listed.is_none(), |ui| {
            form(ui, &mut edited, words)
        });
        match self.origin.as_ref().filter(|_| listed.is_some() && edited != before) {
            Some(origin) => {
                let step = origin.set(edited);
                self.commands.queue(edit(|_| step));
            }
            None => passing::write_keeping(
                &mut self.commands,
                self.entity.id(),
                &before,
                edited,
                A::keep_progress,
            ),
        }
    }
}

/// The fields of a component that hold names, and so have no slider.
fn draw_names(ui: &mut Ui, component: &mut dyn Any, words: &Vocabulary) {
    if let Some(body) = component.downcast_mut::<Body>() {
        draw_body(ui, body, words);
    } else if let Some(Weapon { damage_type, on_wound, .. }) = component.downcast_mut::<Weapon>() {
        words.edge(ui, (damage_type, on_wound), None, DamageType::PHYSICAL.name());
    } else if let Some(item) = component.downcast_mut::<Item>() {
        let about = ("worn", "The effects that it gives while it is worn, or held as a weapon.");
        words.effects(ui, about, (&mut item.worn, None));
    }
}

impl Visitor for Sections<'_, '_, '_> {
    fn aspect<A: Aspect>(&mut self) {
        if self.entity.contains::<A>() && passing::count::<A>(false) > 0 {
            self.draw_aspect(|ui, edited: &mut A, words| {
                let view =
                    View { shown: Some(&|name| !passing::is_passing::<A>(name)), ..default() };
                edited.tunable().into_iter().for_each(|it| fields(ui, it, view));
                draw_names(ui, edited, words);
            });
        }
    }
}
