//! What a collider or a character controller of rapier's collides with.

use super::bevy_rapier::rapier::prelude::{InteractionGroups, QueryFilterFlags};
use crate::space::Filter;

#[derive(Clone, Copy, Default)]
pub(crate) struct Groups {
    pub collision: InteractionGroups,
    pub solver: InteractionGroups,
    /// The flag that excludes its kind of body.
    pub kind: QueryFilterFlags,
    /// A controller's own filter, by which it is stopped whatever its collider's groups say.
    pub controller: Option<(QueryFilterFlags, Option<InteractionGroups>)>,
}

impl Filter for Groups {
    fn notices(&self, other: &Self) -> bool {
        self.collision.test(other.collision)
    }

    fn is_stopped_by(&self, other: &Self) -> bool {
        match self.controller {
            Some((flags, groups)) => {
                !flags.intersects(other.kind | QueryFilterFlags::EXCLUDE_SOLIDS)
                    && groups.is_none_or(|groups| other.collision.test(groups))
            }
            None => self.notices(other) && self.solver.test(other.solver),
        }
    }
}
