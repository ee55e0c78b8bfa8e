//! Healing and reviving.

use bevy::prelude::*;
use mettle_rules::{harm::Settled, pain::PainChange};

use super::{Credit, Vitals};
use crate::{
    prelude::*,
    requests::{Request, Requests, taggable},
};

/// Asks that a living entity regain Health. It does nothing for Pain.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Heal {
    /// Who is healed.
    pub target: Entity,
    /// By how many points of Health, at most.
    pub points: f32,
    /// The caller's tag.
    pub tag: u64,
}

impl Heal {
    /// Heals `target` by up to `points`.
    pub fn new(target: Entity, points: f32) -> Self {
        Self { target, points, tag: 0 }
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
    mut revived: MessageWriter<Revived>,
    mut healed: MessageWriter<Healed>,
) {
    let Vitals { lives, reports, .. } = &mut vitals;
    for Revive { target, fraction, tag } in revivals.drain() {
        let result = lives.get_mut(target).map_err(|_| Refusal::NoHealth).and_then(|mut life| {
            let change: Option<PainChange> = life.operate(|victim| victim.revive(fraction))?;
            Ok((change, life.health.map_or(0.0, |health| health.current())))
        });
        match result {
            Ok((change, points)) => {
                let mut settled = Settled::default();
                settled.pain = change;
                reports.commands.entity(target).try_remove::<Dead>();
                reports.settled(target, settled, Credit::to(None, tag));
                reports.commands.trigger(Revived { entity: target, tag });
                revived.write(Revived { entity: target, tag });
                reports.cues.write(target, Cue::Heal, None, points);
            }
            Err(reason) => {
                _ = reports.refusals.write(Request::Revive.refused(None, target, reason, tag))
            }
        }
    }
    for Heal { target, points, tag } in heals.drain() {
        let health = lives.get_mut(target).ok().and_then(|life| life.health);
        match health.ok_or(Refusal::NoHealth).and_then(|mut health| health.heal(points)) {
            Ok(points) => {
                healed.write(Healed { entity: target, points, tag });
                if points > 0.0 {
                    reports.cues.write(target, Cue::Heal, None, points);
                }
            }
            Err(reason) => {
                _ = reports.refusals.write(Request::Heal.refused(None, target, reason, tag))
            }
        }
    }
}
