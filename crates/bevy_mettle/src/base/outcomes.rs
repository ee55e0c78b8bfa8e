//! The one way to tell the game of an outcome.

use bevy::prelude::*;

pub(crate) trait Announce {
    /// Writes `outcome` and triggers it on its entity, after the commands queued before it.
    fn announce<O>(&mut self, outcome: O)
    where
        O: Message + EntityEvent + Clone,
        for<'a> O::Trigger<'a>: Default;
}

impl Announce for Commands<'_, '_> {
    fn announce<O>(&mut self, outcome: O)
    where
        O: Message + EntityEvent + Clone,
        for<'a> O::Trigger<'a>: Default,
    {
        self.queue(move |world: &mut World| {
            world.write_message(outcome.clone());
            world.trigger(outcome);
        });
    }
}
