//! What goes by the second, and not by the turn.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};
use mettle_rules::{
    melee::{CombatSheet, MeleeRules, Stamina},
    quen::Quen,
    real_time::RealTimeRules,
};

use super::{DueTurns, TurnClock};
use crate::{
    base::{Cue, Cues, Mirror},
    life::Dead,
};

/// The time that passes in this tick: the game's, or where the clock is stopped, that of the turns
/// which end.
#[derive(SystemParam)]
pub(crate) struct Passing<'w> {
    time: Option<Res<'w, Time>>,
    clock: Res<'w, TurnClock>,
    due: Option<Res<'w, DueTurns>>,
    pub rules: Res<'w, RealTimeRules>,
}

impl Passing<'_> {
    /// The time that passes for everyone, unless turns are ended by hand.
    pub fn by_clock(&self) -> Option<Duration> {
        self.clock.running.then(|| self.time.as_ref().map_or(Duration::ZERO, |time| time.delta()))
    }

    /// Whether any passes for anyone.
    pub fn is_any(&self) -> bool {
        self.clock.running || self.due.as_ref().is_some_and(|due| due.any_ends())
    }

    pub fn of(&self, entity: Entity) -> Duration {
        self.by_clock().unwrap_or_else(|| {
            let turns = self.due.as_ref().map_or(0, |due| due.by_hand_for(entity));
            self.rules.turn().saturating_mul(turns.try_into().unwrap_or(u32::MAX))
        })
    }
}

pub(super) fn breathe(
    rules: Res<MeleeRules>,
    due: Res<DueTurns>,
    mut fighters: Query<(Entity, &CombatSheet, &mut Stamina), (Without<Dead>, Without<Mirror>)>,
) {
    fighters.iter_mut().for_each(|(entity, sheet, mut stamina)| {
        if stamina.current() < stamina.max() {
            let (mut next, mut span) = (*stamina, due.by_clock);
            span.to += due.by_hand_for(entity) as f64;
            span.recover_stamina(&rules, sheet, &mut next);
            stamina.set_if_neq(next);
        }
    });
}

pub(super) fn fade_shields(
    passing: Passing,
    mut shields: Query<(Entity, &mut Quen), Without<Mirror>>,
    mut cues: Cues,
) {
    for (entity, mut shield) in shields.iter_mut().filter(|(_, it)| it.seconds_left().is_some()) {
        let time = passing.of(entity);
        if !time.is_zero() && shield.pass(time) {
            cues.on(entity, Cue::ShieldFaded);
        }
    }
}
