//! Editing one creature with its items, or one item.

use bevy::{
    ecs::{component::Mutable, resource::IsResource, system::SystemParam},
    prelude::*,
};
use bevy_inspector_egui::{
    bevy_egui::EguiContext,
    egui::{self, Ui},
};
use mettle_rules::{
    anatomy::Slot,
    creature::{Aspect, Visitor, visit_creature, visit_item},
    falls::Surface,
    tunable::Tunable,
};

use super::fields::fields;
use crate::{
    falls::{Hover, OwnFallRules},
    melee::{Equipment, EquippedBy},
    schedule::Refresh,
};

/// The sections that start open.
const OPEN: [&str; 5] = ["Weapon", "Armour", "Item", "Arms", "Surface"];

#[derive(SystemParam)]
pub(super) struct CreatureEditor<'w, 's> {
    entities: Query<'w, 's, EntityRef<'static>, (Without<IsResource>, Without<EguiContext>)>,
    equipment: Query<'w, 's, &'static Equipment>,
    items: Query<'w, 's, &'static EquippedBy>,
    names: Names<'w, 's>,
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
        let mut sections = Sections { ui, entity, commands: self.commands.reborrow() };
        visit_item(&mut sections);
        visit_creature(&mut sections);
        sections.draw("Own fall rules", |own: &mut OwnFallRules| Some(&mut own.0));
        sections.draw("Hover", |hover: &mut Hover| Some(hover));
        sections.draw("Surface", |surface: &mut Surface| Some(surface));
    }
}

/// Draws a collapsing section for each component of one entity.
struct Sections<'a> {
    ui: &'a mut Ui,
    entity: EntityRef<'a>,
    commands: Commands<'a, 'a>,
}

impl Sections<'_> {
    /// The component is marked as changed only by a real edit.
    fn draw<C>(&mut self, title: &str, tunable: fn(&mut C) -> Option<&mut dyn Tunable>)
    where
        C: Component<Mutability = Mutable> + Clone + PartialEq,
    {
        let Some(value) = self.entity.get::<C>() else { return };
        let mut edited = value.clone();
        let Some(tunable) = tunable(&mut edited) else { return };
        let header = egui::CollapsingHeader::new(title).default_open(OPEN.contains(&title));
        header.show(self.ui, |ui| fields(ui, tunable, ""));
        if edited != *value {
            let entity = self.entity.id();
            self.commands.entity(entity).entry::<C>().and_modify(|mut live| *live = edited);
            self.commands.write_message(Refresh(entity));
        }
    }
}

impl Visitor for Sections<'_> {
    fn aspect<A: Aspect>(&mut self) {
        self.draw(A::TITLE, A::tunable);
    }
}
