//! Healing and reviving.

use bevy::{ecs::entity::MapEntities, prelude::*};
use serde::{Deserialize, Serialize};

use super::{Credit, Dead, Manner, Vitals};
use crate::base::{
    Announce, Cue, Request, Taken,
    derives::{apply, outcome},
    taggable,
};

/// Asks that a living entity regain Health, and its wounded parts in proportion. It does nothing for Pain.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::prelude::*;
/// fn regenerate(troll: Entity, time: &Time, heals: &mut MessageWriter<Heal>) {
///     heals.write(Heal::new(troll, 2.0 * time.delta_secs()).silent());
/// }
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq, MapEntities)]
#[non_exhaustive]
pub struct Heal {
    /// Who is healed.
    #[entities]
    pub target: Entity,
    /// By how many points of Health, at most.
    pub points: f32,
    /// Whether it has no cue, as suits a regeneration that comes every tick.
    pub silent: bool,
    /// Whether lost limbs return too.
    pub regrow: bool,
    /// The caller's tag.
    pub tag: u64,
}

impl Heal {
    /// Heals `target` by up to `points`.
    pub fn new(target: Entity, points: f32) -> Self {
        Self { target, points, silent: false, regrow: false, tag: 0 }
    }

    /// The same, with no cue.
    #[must_use]
    pub fn silent(self) -> Self {
        Self { silent: true, ..self }
    }

    /// The same, bringing back lost limbs.
    #[must_use]
    pub fn regrowing(self) -> Self {
        Self { regrow: true, ..self }
    }
}

/// Written when a [`Heal`] is done, and when an effect heals.
#[derive(Message, Clone, Copy, Debug, PartialEq, Serialize, Deserialize, MapEntities)]
#[non_exhaustive]
pub struct Healed {
    /// Who was healed.
    #[entities]
    pub entity: Entity,
    /// The points of Health really gained.
    pub points: f32,
    /// The request's tag.
    pub tag: u64,
}

/// Asks that a dead entity live again, awake, with no Pain and with every limb.
#[derive(Message, Clone, Copy, Debug, PartialEq, MapEntities)]
#[non_exhaustive]
pub struct Revive {
    /// Who is revived.
    #[entities]
    pub target: Entity,
    /// With what fraction of maximum Health: above 0, up to 1.
    pub fraction: f32,
    /// The caller's tag.
    pub tag: u64,
}

impl Revive {
    /// Revives `target` with `fraction` of its maximum Health.
    pub fn new(target: Entity, fraction: f32) -> Self {
        Self { target, fraction, tag: 0 }
    }
}

/// Written and triggered when a [`Revive`] is done.
#[apply(outcome!)]
pub struct Revived {
    /// Who lives again.
    #[entities]
    pub entity: Entity,
    /// The request's tag.
    pub tag: u64,
}

taggable!(Heal, Revive);

pub(super) fn revive_and_heal(
    mut revivals: ResMut<Taken<Revive>>,
    mut heals: ResMut<Taken<Heal>>,
    mut vitals: Vitals,
) {
    for Revive { target, fraction, tag } in revivals.drain(..) {
        let credit = Credit::to(None, tag);
        // One that was pooled as it died still has the effects that death ends.
        if vitals.effects(target).is_some() {
            vitals.bear(target, Manner::Quietly, credit, |bearer, _| bearer.update());
        }
        let result = vitals.restore(target, credit, |victim| victim.bring_back(fraction));
        let reports = &mut vitals.reports;
        match result {
            Ok(restored) => {
                reports.commands.entity(target).try_remove::<Dead>();
                if let Some(change) = restored.pain {
                    reports.pain_changed(target, change, credit);
                }
                reports.commands.announce(Revived { entity: target, tag });
                reports.cues.write(target, Cue::Heal, None, restored.points);
            }
            Err(reason) => reports.refusals.refuse(Request::Revive, None, target, reason, tag),
        }
    }
    for Heal { target, points, silent, regrow, tag } in heals.drain(..) {
        match vitals.heal(target, points, regrow, Credit::to(None, tag)) {
            Ok(points) if points > 0.0 && !silent => {
                vitals.reports.cues.write(target, Cue::Heal, None, points);
            }
            Ok(_) => {}
            Err(reason) => vitals.reports.refusals.refuse(Request::Heal, None, target, reason, tag),
        }
    }
}
