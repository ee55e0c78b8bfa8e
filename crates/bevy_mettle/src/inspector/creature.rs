//! Editing one creature with its items, or one item.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use bevy_inspector_egui::egui::{self, Ui};

use super::fields::section;
use crate::prelude::*;

#[derive(QueryData)]
#[query_data(mutable)]
struct Parts {
    build: (
        Option<&'static mut Arms>,
        Option<&'static mut Attributes>,
        Option<&'static mut Body>,
        Option<&'static mut Skills>,
    ),
    life: (Option<&'static mut Health>, Option<&'static mut Quen>, Option<&'static mut Pain>),
    needs: (
        Option<&'static mut Nutrition>,
        Option<&'static mut Fatigue>,
        Option<&'static mut Training>,
    ),
    state:
        (Option<&'static mut Burden>, Option<&'static mut Conditions>, Option<&'static mut Guard>),
    falls: (Option<&'static mut OwnFallRules>, Option<&'static mut Surface>),
    gear: (Option<&'static mut Item>, Option<&'static mut Weapon>, Option<&'static mut Armour>),
}

#[derive(SystemParam)]
pub(super) struct CreatureEditor<'w, 's> {
    parts: Query<'w, 's, Parts>,
    equipment: Query<'w, 's, &'static Equipment>,
    items: Query<'w, 's, &'static EquippedBy>,
    names: Names<'w, 's>,
    refreshes: MessageWriter<'w, Refresh>,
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
        let mut edited = self.sections(ui, subject);
        for &slot in Slot::HUMANOID {
            let equipment = self.equipment.get(subject).ok();
            let Some(item) = equipment.and_then(|equipment| equipment.in_slot(slot, &self.items))
            else {
                continue;
            };
            let header = egui::CollapsingHeader::new(format!("{slot}: {}", self.names.of(item)))
                .id_salt(slot);
            header.show(ui, |ui| edited |= self.sections(ui, item));
        }
        if edited {
            self.refreshes
                .write(Refresh(self.items.get(subject).map_or(subject, EquippedBy::owner)));
        }
    }

    fn sections(&mut self, ui: &mut Ui, entity: Entity) -> bool {
        let Ok(PartsItem { build, life, needs, state, falls, gear }) = self.parts.get_mut(entity)
        else {
            return false;
        };
        [
            section(ui, "Weapon", true, gear.1),
            section(ui, "Armour", true, gear.2),
            section(ui, "Item", true, gear.0),
            section(ui, "Arms", true, build.0),
            section(ui, "Attributes", false, build.1),
            section(ui, "Health", false, life.0),
            section(ui, "Quen", false, life.1),
            section(ui, "Pain", false, life.2),
            section(ui, "Burden", false, state.0),
            section(ui, "Skills", false, build.3),
            section(ui, "Body", false, build.2),
            section(ui, "Conditions", false, state.1),
            section(ui, "Guard", false, state.2),
            section(ui, "Nutrition", false, needs.0),
            section(ui, "Fatigue", false, needs.1),
            section(ui, "Training", false, needs.2),
            section(
                ui,
                "Own fall rules",
                false,
                falls.0.map(|own| own.map_unchanged(|own| &mut own.0)),
            ),
            section(ui, "Surface", true, falls.1),
        ]
        .contains(&true)
    }
}
