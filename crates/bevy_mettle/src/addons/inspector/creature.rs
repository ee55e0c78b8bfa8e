//! Editing one creature with its items, or one item.

use std::any::Any;

use bevy::{
    ecs::{component::Mutable, resource::IsResource, system::SystemParam},
    prelude::*,
};
use bevy_inspector_egui::egui::{self, Ui};
use mettle_rules::{
    anatomy::Slot,
    damage::{DamageType, Resistances},
    effects::{Effect, Effects},
    falls::Surface,
    health::Health,
    melee::{Body, Item, Weapon},
    plumbing::{Aspect, Visitor, visit_creature, visit_item},
    tunable::Tunable,
};

use super::{
    bodies::draw_body,
    choosers::{self, Offer},
    fields::{View, fields},
    rows::row,
    vocabulary::Vocabulary,
};
use crate::{
    base::Refresh,
    combat::{Equipment, EquippedBy, ModifyEffects},
    space::{Hover, OwnFallRules},
};

/// The sections that start open.
const OPEN: [&str; 5] = ["Weapon", "Armour", "Item", "Arms", "Surface"];

#[derive(SystemParam)]
pub(super) struct CreatureEditor<'w, 's> {
    entities: Query<'w, 's, EntityRef<'static>, Without<IsResource>>,
    equipment: Query<'w, 's, &'static Equipment>,
    items: Query<'w, 's, &'static EquippedBy>,
    names: Names<'w, 's>,
    words: Vocabulary<'w, 's>,
    commands: Commands<'w, 's>,
}

#[derive(SystemParam)]
pub(super) struct Names<'w, 's>(Query<'w, 's, NameOrEntity>);

impl Names<'_, '_> {
    pub fn exists(&self, entity: Entity) -> bool {
        self.0.contains(entity)
    }

    pub fn of(&self, entity: Entity) -> String {
        self.0.get(entity).map_or_else(|_| entity.to_string(), |name| name.to_string())
    }
}

impl CreatureEditor<'_, '_> {
    pub fn draw(&mut self, ui: &mut Ui, subject: Entity) {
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

    fn sections(&mut self, ui: &mut Ui, entity: Entity) {
        let Ok(entity) = self.entities.get(entity) else { return };
        let (words, commands) = (&self.words, self.commands.reborrow());
        let mut sections = Sections { ui, entity, words, commands };
        visit_item(&mut sections);
        visit_creature(&mut sections);
        if entity.contains::<Health>() || entity.contains::<Item>() {
            sections.draw_resistances();
            sections.draw_effects();
        }
        sections.draw("Own fall rules", |own: &mut OwnFallRules| Some(&mut own.0));
        sections.draw("Hover", |hover: &mut Hover| Some(hover));
        sections.draw("Surface", |surface: &mut Surface| Some(surface));
    }
}

/// Draws a collapsing section for each component of one entity.
struct Sections<'a, 'w, 's> {
    ui: &'a mut Ui,
    entity: EntityRef<'a>,
    words: &'a Vocabulary<'w, 's>,
    commands: Commands<'a, 'a>,
}

impl Sections<'_, '_, '_> {
    fn draw<C>(&mut self, title: &str, tunable: fn(&mut C) -> Option<&mut dyn Tunable>)
    where
        C: Component<Mutability = Mutable> + Clone + PartialEq,
    {
        let Some(before) = self.entity.get::<C>().cloned() else { return };
        let mut edited = before.clone();
        if tunable(&mut edited).is_some() {
            let header = egui::CollapsingHeader::new(title).default_open(OPEN.contains(&title));
            header.show(self.ui, |ui| {
                tunable(&mut edited).into_iter().for_each(|it| fields(ui, it, View::default()));
                draw_names(ui, &mut edited, self.words);
            });
            self.write(&before, edited);
        }
    }

    /// One who has none gets the component with the first edit.
    fn draw_resistances(&mut self) {
        let before = self.entity.get::<Resistances>().cloned().unwrap_or_default();
        let mut edited = before.clone();
        self.ui.collapsing("Resistances", |ui| self.words.resistances(ui, (&mut edited, None)));
        self.write(&before, edited);
    }

    fn draw_effects(&mut self) {
        let before = self.entity.get::<Effects>().cloned().unwrap_or_default();
        let (mut edited, entity) = (before.clone(), self.entity.id());
        self.ui.collapsing("Effects", |ui| {
            let about = ("own", "The effects that it has by nature, such as a troll's healing.");
            self.words.effects(ui, about, (&mut edited.own, None));
            let known = || self.words.names::<Effect>();
            if let Some(name) = choosers::new(ui, "Apply one", Offer::Listed, known) {
                self.commands.write_message(ModifyEffects::add(entity, name.as_str()));
            }
            for effect in before.iter() {
                row(ui, &format!("{} in force", effect.name), |ui| {
                    ui.label(format!("{} ×{}", effect.name, effect.stacks));
                    if ui.small_button("End").clicked() {
                        self.commands.write_message(ModifyEffects::remove(entity, effect.name));
                    }
                });
            }
        });
        self.write(&before, edited);
    }

    /// The component is marked as changed only by a real edit.
    fn write<C: Component<Mutability = Mutable> + PartialEq>(&mut self, before: &C, edited: C) {
        if edited != *before {
            let entity = self.entity.id();
            self.commands.entity(entity).queue_silenced(|mut entity: EntityWorldMut| match entity
                .get_mut::<C>()
            {
                Some(mut live) => *live = edited,
                None => _ = entity.insert(edited),
            });
            self.commands.write_message(Refresh(entity));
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
        self.draw(A::TITLE, A::tunable);
    }
}
