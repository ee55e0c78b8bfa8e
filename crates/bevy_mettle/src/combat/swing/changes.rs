//! Adding and removing the `Swinging`s of a tick together, which is quicker than a command for each.

use bevy::{
    ecs::{
        system::{SystemBuffer, SystemMeta},
        world::DeferredWorld,
    },
    prelude::*,
};
use mettle_rules::plumbing::{Course, Timeline};

use super::Swinging;

/// They are carried out in the order of these fields.
#[derive(Default)]
pub(super) struct Changes {
    ended: Vec<Entity>,
    begun: Vec<(Entity, Swinging)>,
    over_at_once: Vec<Entity>,
}

impl Changes {
    pub fn end(&mut self, fighter: Entity) {
        self.ended.push(fighter);
    }

    /// Adds a `Swinging` for each move, even one that is over at once, so that observers see them all.
    pub fn show(&mut self, fighter: Entity, timeline: Timeline, course: Course) {
        self.begun.push((fighter, Swinging(timeline)));
        self.over_at_once.extend((!course.goes_on()).then_some(fighter));
    }

    fn carry_out(&mut self, world: &mut World) {
        let end = |world: &mut World, fighter: Entity| {
            if let Ok(mut fighter) = world.get_entity_mut(fighter) {
                fighter.remove::<Swinging>();
            }
        };
        self.ended.drain(..).for_each(|fighter| end(world, fighter));
        // It fails only for those who have been despawned.
        _ = world.try_insert_batch(self.begun.drain(..));
        world.flush();
        self.over_at_once.drain(..).for_each(|fighter| end(world, fighter));
    }
}

impl SystemBuffer for Changes {
    fn apply(&mut self, _: &SystemMeta, world: &mut World) {
        self.carry_out(world);
    }

    fn queue(&mut self, _: &SystemMeta, mut world: DeferredWorld) {
        let mut changes = std::mem::take(self);
        world.commands().queue(move |world: &mut World| changes.carry_out(world));
    }
}
