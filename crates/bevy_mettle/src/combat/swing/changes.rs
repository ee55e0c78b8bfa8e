//! Adding and removing the `Swinging`s of a tick from one list, which is quicker than a command for each.

use bevy::{
    ecs::{
        system::{SystemBuffer, SystemMeta},
        world::DeferredWorld,
    },
    prelude::*,
};
use mettle_rules::plumbing::{Course, Timeline};

use super::Swinging;

/// Each fighter's new move, or `None` for the end of one.
#[derive(Default)]
pub(super) struct Changes(Vec<(Entity, Option<Swinging>)>);

impl Changes {
    pub fn end(&mut self, fighter: Entity) {
        self.0.push((fighter, None));
    }

    /// Adds a `Swinging` for each move, even one that is over at once, so that observers see them all.
    pub fn show(&mut self, fighter: Entity, timeline: Timeline, course: Course) {
        self.0.push((fighter, Some(Swinging(timeline))));
        if !course.goes_on() {
            self.end(fighter);
        }
    }

    /// Not as a batch, in which what one observer commands would wait until all had run.
    fn carry_out(&mut self, world: &mut World) {
        for (fighter, swing) in self.0.drain(..) {
            let Ok(mut fighter) = world.get_entity_mut(fighter) else { continue };
            match swing {
                Some(swing) => fighter.insert(swing),
                None => fighter.remove::<Swinging>(),
            };
        }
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
