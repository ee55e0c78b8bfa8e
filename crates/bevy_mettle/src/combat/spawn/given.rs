//! What the game has given an entity itself, which comes before what its entry says.

use std::any::Any;

use bevy::{
    ecs::{
        archetype::Archetype,
        component::{ComponentId, Components},
    },
    prelude::*,
};
use mettle_rules::{
    effects::Effects,
    plumbing::{Aspect, Visitor, visit_creature, visit_item},
};
use serde::{Deserialize, Serialize};

use super::Occasion;
use crate::base::Equipment;

/// The names of the components that the game has given.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default)]
#[type_path = "bevy_mettle"]
pub(crate) struct Given(Vec<String>);

impl Given {
    pub(super) const EQUIPMENT: &str = "Equipment";

    /// For an entity that is first made, all that it has. For one that is made anew, what was
    /// inserted `beside` the request.
    pub fn of(entity: &EntityWorldMut, beside: &[ComponentId]) -> Self {
        let is_a_clone =
            entity.world().component_id::<Self>().is_some_and(|id| beside.contains(&id));
        if let Some(originals) = entity.get::<Self>().filter(|_| is_a_clone) {
            return originals.clone();
        }
        let beside = (Occasion::of(entity) == Occasion::Again).then_some(beside);
        let mut survey = Survey { entity, beside, given: Self::default() };
        visit_creature(&mut survey);
        visit_item(&mut survey);
        if survey.counts::<Equipment>() {
            survey.given.add(Self::EQUIPMENT);
        }
        survey.given
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|given| given == name)
    }

    pub(super) fn add(&mut self, name: &str) {
        if !self.has(name) {
            self.0.push(name.to_owned());
        }
    }

    /// Notes a component of an entity in `archetype`, unless it is a default that another, such as
    /// `Fighter`, brings along unasked.
    pub fn note<A: Aspect>(&mut self, component: &A, archetype: &Archetype, all: &Components) {
        let is_brought = || {
            let others = archetype.components().iter().filter_map(|&id| all.get_info(id));
            let mut required = others.flat_map(|it| it.required_components().iter_ids());
            all.component_id::<A>().is_some_and(|own| required.any(|id| id == own))
        };
        let is_chosen = || *component != A::default() || !is_brought();
        // The plugin inserts `Effects` too, but never any that a creature has by nature.
        let effects = (component as &dyn Any).downcast_ref::<Effects>();
        if effects.map_or_else(is_chosen, |effects| !effects.own.is_empty()) {
            self.add(A::TITLE);
        }
    }
}

struct Survey<'a, 'w> {
    entity: &'a EntityWorldMut<'w>,
    beside: Option<&'a [ComponentId]>,
    given: Given,
}

impl Survey<'_, '_> {
    fn counts<C: Component>(&self) -> bool {
        let id = || self.entity.world().component_id::<C>();
        self.entity.contains::<C>()
            && self.beside.is_none_or(|beside| id().is_some_and(|id| beside.contains(&id)))
    }
}

impl Visitor for Survey<'_, '_> {
    fn aspect<A: Aspect>(&mut self) {
        if let Some(component) = self.entity.get::<A>().filter(|_| self.counts::<A>()) {
            self.given.note(component, self.entity.archetype(), self.entity.world().components());
        }
    }
}
