//! All the requests that wait for the next tick, as one value for a network to drop or roll back.
#![cfg_attr(not(feature = "ggrs"), expect(dead_code))]

use bevy::{
    ecs::entity::{EntityHashMap, MapEntities},
    prelude::*,
};

/// The requests of one kind.
trait Batch: Send + Sync {
    fn copy(&self) -> Box<dyn Batch>;
    fn map(&mut self, map: &mut EntityHashMap<Entity>);
    /// Puts them before those that wait.
    fn put_back(self: Box<Self>, world: &mut World);
}

impl<M: Message + Clone + MapEntities> Batch for Vec<M> {
    fn copy(&self) -> Box<dyn Batch> {
        Box::new(self.clone())
    }

    fn map(&mut self, map: &mut EntityHashMap<Entity>) {
        self.map_entities(map);
    }

    fn put_back(mut self: Box<Self>, world: &mut World) {
        let mut queue = world.resource_mut::<Messages<M>>();
        self.extend(queue.drain());
        queue.write_batch(*self);
    }
}

type Drain = fn(&mut World) -> Option<Box<dyn Batch>>;

/// How to empty each queue of requests.
#[derive(Resource, Default)]
struct Drains(Vec<Drain>);

pub(super) fn register<M: Message + Clone + MapEntities>(app: &mut App) {
    app.world_mut().get_resource_or_init::<Drains>().0.push(|world| {
        let waiting = Vec::from_iter(world.resource_mut::<Messages<M>>().drain());
        (!waiting.is_empty()).then(|| Box::new(waiting) as _)
    });
}

#[derive(Resource, Default)]
pub(crate) struct Backlog(Vec<Box<dyn Batch>>);

impl Clone for Backlog {
    fn clone(&self) -> Self {
        Self(self.0.iter().map(|batch| batch.copy()).collect())
    }
}

impl Backlog {
    /// Empties every queue.
    pub fn take(world: &mut World) -> Self {
        let drain = |world: &mut World, drains: Mut<Drains>| {
            drains.0.iter().filter_map(|drain| drain(world)).collect()
        };
        Self(world.try_resource_scope(drain).unwrap_or_default())
    }

    pub fn map(&mut self, map: &mut EntityHashMap<Entity>) {
        self.0.iter_mut().for_each(|batch| batch.map(map));
    }

    pub fn put_back(self, world: &mut World) {
        self.0.into_iter().for_each(|batch| batch.put_back(world));
    }
}
