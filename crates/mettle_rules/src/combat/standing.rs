//! The one place where a creature's components become what a strike, the odds and the timeline read.

use super::{
    melee::{Conditions, Decision, Guard, GuardTimer, Readiness, Stance},
    poise::Stagger,
    timeline::Timeline,
};
use crate::{
    authored::{Effects, RealTimeRules},
    life::{Health, Pain, PainRules},
    sheet::speed_under,
};

/// How a creature stands at this moment. It may lack any of these parts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Standing<'a> {
    /// Its Health.
    pub health: Option<&'a Health>,
    /// Its Pain.
    pub pain: Option<&'a Pain>,
    /// The conditions that the game has set.
    pub conditions: Option<&'a Conditions>,
    /// The effects that are on it.
    pub effects: Option<&'a Effects>,
    /// Its stagger.
    pub stagger: Option<&'a Stagger>,
    /// Its say in dodging and blocking.
    pub guard: Option<&'a Guard>,
    /// When its guard went up.
    pub guard_timer: Option<&'a GuardTimer>,
    /// The move that it is in.
    pub timeline: Option<&'a Timeline>,
    /// Whether it sleeps.
    pub asleep: bool,
}

impl Standing<'_> {
    /// Whether it can act.
    #[inline]
    pub fn readiness(&self) -> Readiness {
        Readiness::of(self.health, self.pain, Some(&self.all_conditions()), self.asleep)
    }

    /// What its effects multiply the speed of its moves by.
    #[inline(always)]
    pub fn speed(&self) -> f32 {
        self.effects.map_or(1.0, |effects| speed_under(effects.active()) as f32)
    }

    /// Its stance toward an opponent that it sees. `bearing` gives the angle in degrees between the
    /// way that it faces and the way to the attack, seen from above. Without one, that is its front.
    pub fn stance(
        &self,
        pain_rules: &PainRules,
        real_time: &RealTimeRules,
        bearing: impl FnOnce() -> Option<f32>,
    ) -> Stance {
        let conditions = self.all_conditions();
        let mut guard = self.guard.copied().unwrap_or_default();
        let arc = guard.arc.map_or(real_time.guard_arc, |arc| arc as f32);
        let is_flanked = arc < 360.0 && bearing().is_some_and(|angle| angle.abs() > arc / 2.0);
        let is_open = is_flanked || self.has_lowered_guard(real_time);
        if is_open {
            guard.block = Decision::Never;
        }
        Stance {
            readiness: Readiness::of(self.health, self.pain, Some(&conditions), self.asleep),
            confused: conditions.confused,
            busy: conditions.busy,
            sees_opponent: true,
            accuracy: self.pain.map_or(1.0, |pain| pain_rules.accuracy(pain.stage())),
            guard,
            parrying: !is_open && self.guard_timer.is_some_and(GuardTimer::is_parrying),
            invulnerable: self.timeline.is_some_and(Timeline::is_invulnerable),
            steadfast: self.timeline.is_some_and(Timeline::is_steadfast),
        }
    }

    pub(super) fn has_lowered_guard(&self, rules: &RealTimeRules) -> bool {
        rules.moves_lower_guard && self.timeline.is_some()
    }

    /// The game's conditions, with those that effects and a stagger bring.
    #[inline]
    fn all_conditions(&self) -> Conditions {
        let mut conditions = self.conditions.copied().unwrap_or_default();
        for active in self.effects.map_or(&[][..], Effects::active) {
            conditions.confused |= active.effect.conditions.confused;
            conditions.helpless |= active.effect.conditions.helpless;
        }
        conditions.helpless |= self.stagger.is_some_and(Stagger::is_staggered);
        conditions
    }
}
