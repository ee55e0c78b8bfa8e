//! Warnings that are given once.

use std::{
    fmt::Display,
    sync::{Mutex, PoisonError},
};

use bevy::{
    ecs::{entity_disabling::Disabled, system::SystemParam},
    platform::collections::HashSet,
    prelude::*,
};

/// The entities and topics that have been warned of. The lock lets any system warn without an order
/// among them.
#[derive(Resource, Default)]
pub(crate) struct Warned(Mutex<HashSet<(Option<Entity>, String)>>);

impl Warned {
    /// Past this many, the memory of entities starts over rather than grow without end.
    const REMEMBERED: usize = 4096;

    fn is_new(&self, entity: Option<Entity>, topic: &str) -> bool {
        let mut given = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if given.len() >= Self::REMEMBERED {
            given.retain(|(entity, _)| entity.is_none());
        }
        given.insert((entity, topic.to_owned()))
    }

    /// Warns of how the app is set up.
    pub fn of_setup(&self, topic: &str, text: impl Display) {
        if self.is_new(None, topic) {
            warn!("{text}");
        }
    }
}

/// Warns, from a component's hook, that the plugin which serves the component is absent.
pub(crate) fn warn_of_missing_plugin(world: &World, text: &str) {
    match world.get_resource::<Warned>() {
        Some(warned) => warned.of_setup(text, text),
        None => warn!("{text}"),
    }
}

/// Warns about entities, by their names.
#[derive(SystemParam)]
pub(crate) struct Warnings<'w, 's> {
    names: Query<'w, 's, &'static Name, Allow<Disabled>>,
    warned: Res<'w, Warned>,
}

impl Warnings<'_, '_> {
    /// Warns once for each entity and topic.
    pub fn once(&self, entity: Entity, topic: &str, text: impl Display) {
        if self.warned.is_new(Some(entity), topic) {
            self.warn(entity, text);
        }
    }

    /// Warns of a fault of the whole app once, naming the first entity that met it.
    pub fn of_setup(&self, entity: Entity, topic: &str, text: impl Display) {
        if self.warned.is_new(None, topic) {
            self.warn(entity, text);
        }
    }

    /// Warns once of something that is no one entity's fault.
    pub fn of_app(&self, text: &str) {
        self.warned.of_setup(text, text);
    }

    fn warn(&self, entity: Entity, text: impl Display) {
        match self.names.get(entity) {
            Ok(name) => warn!("{:?} ({entity}): {text}", name.as_str()),
            Err(_) => warn!("{entity}: {text}"),
        }
    }
}
