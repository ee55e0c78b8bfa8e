//! Healing and reviving.

use bevy::prelude::*;
use mettle_rules::refusal::Refusal;

use super::{Credit, Dead, Vitals};
use crate::{
    cues::Cue,
    outcomes::Announce,
    requests::{Request, Requests, taggable},
};

/// Asks that a living entity regain Health. It does nothing for Pain.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::prelude::*;
/// fn regenerate(troll: Entity, time: &Time, heals: &mut MessageWriter<Heal>) {
///     heals.write(Heal::new(troll, 2.0 * time.delta_secs()).silent());
/// }
/// ```
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Heal {
    /// Who is healed.
    pub target: Entity,
    /// By how many points of Health, at most.
    pub points: f32,
    /// Whether it has no cue, as suits a regeneration that comes every tick.
    pub silent: bool,
    /// The caller's tag.
    pub tag: u64,
}

impl Heal {
    /// Heals `target` by up to `points`.
    pub fn new(target: Entity, points: f32) -> Self {
        Self { target, points, silent: false, tag: 0 }
    }

    /// The same, with no cue.
    #[must_use]
    pub fn silent(self) -> Self {
        Self { silent: true, ..self }
    }
}

/// Written when a [`Heal`] is done.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Healed {
    /// Who was healed.
    pub entity: Entity,
    /// The points of Health really gained.
    pub points: f32,
    /// The request's tag.
    pub tag: u64,
}

/// Asks that a dead entity live again, awake and with no Pain.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Revive {
    /// Who is revived.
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
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Revived {
    /// Who lives again.
    pub entity: Entity,
    /// The request's tag.
    pub tag: u64,
}

taggable!(Heal, Revive);

pub(super) fn revive_and_heal(
    mut revivals: Requests<Revive>,
    mut heals: Requests<Heal>,
    mut vitals: Vitals,
    mut healed: MessageWriter<Healed>,
) {
    let Vitals { lives, reports, .. } = &mut vitals;
    for Revive { target, fraction, tag } in revivals.drain() {
        let result = lives.get_mut(target).map_err(|_| Refusal::NoHealth).and_then(|mut life| {
            let change = life.operate(|victim| victim.revive(fraction))?;
            Ok((change, life.health.map_or(0.0, |health| health.current())))
        });
        match result {
            Ok((change, points)) => {
                reports.commands.entity(target).try_remove::<Dead>();
                if let Some(change) = change {
                    reports.pain_changed(target, change, Credit::to(None, tag));
                }
                reports.commands.announce(Revived { entity: target, tag });
                reports.cues.write(target, Cue::Heal, None, points);
            }
            Err(reason) => reports.refusals.refuse(Request::Revive, None, target, reason, tag),
        }
    }
    for Heal { target, points, silent, tag } in heals.drain() {
        let health = lives.get_mut(target).ok().and_then(|life| life.health);
        match health.ok_or(Refusal::NoHealth).and_then(|mut health| health.heal(points)) {
            Ok(points) => {
                healed.write(Healed { entity: target, points, tag });
                if points > 0.0 && !silent {
                    reports.cues.write(target, Cue::Heal, None, points);
                }
            }
            Err(reason) => reports.refusals.refuse(Request::Heal, None, target, reason, tag),
        }
    }
}
