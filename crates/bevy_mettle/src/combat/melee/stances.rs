//! The passing conditions in which a fighter strikes or is struck.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use mettle_rules::{
    action::Stagger,
    effects::Effects,
    health::Health,
    melee::{Conditions, Decision, Guard, Stance},
    pain::{Pain, PainRules},
    plumbing::GuardTimer,
};
use serde::{Deserialize, Serialize};

use super::CannotSee;
use crate::{
    base::{RealTimeCopy, prefetch_row},
    life::Asleep,
};

/// What every fighter's [`Stance`] is read from.
#[derive(QueryData)]
// The derive calls a query's own form "mutable", even where it only reads.
#[query_data(contiguous(mutable))]
pub(crate) struct Standing {
    health: Option<&'static Health>,
    pain: Option<&'static Pain>,
    conditions: &'static Conditions,
    cannot_see: Option<&'static CannotSee>,
    asleep: Has<Asleep>,
}

impl StandingContiguousItem<'_, '_> {
    #[inline(always)]
    pub fn row<'s>(&self, row: usize) -> StandingItem<'_, 's> {
        StandingItem {
            health: self.health.map(|column| &column[row]),
            pain: self.pain.map(|column| &column[row]),
            conditions: &self.conditions[row],
            cannot_see: self.cannot_see.map(|column| &column[row]),
            asleep: self.asleep,
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, row: usize) {
        self.health.inspect(|column| prefetch_row(column, row));
        self.pain.inspect(|column| prefetch_row(column, row));
        prefetch_row(self.conditions, row);
    }
}

impl StandingItem<'_, '_> {
    #[inline]
    fn under(&self, conditions: &Conditions, meeting: Meeting, rules: &PainRules) -> Stance {
        let mut stance = Stance::new(rules, self.health, self.pain, conditions, self.asleep);
        stance.sees_opponent = !meeting.hidden
            && self.cannot_see.is_none_or(|unseen| !unseen.0.contains(&meeting.opponent));
        stance
    }
}

/// One fighter's side of an attack.
#[derive(Clone, Copy)]
pub(crate) struct Meeting {
    pub fighter: Entity,
    pub opponent: Entity,
    /// Whether this one attack hides the opponent from it.
    pub hidden: bool,
}

#[derive(QueryData)]
struct Extras {
    guard: Option<&'static Guard>,
    timer: Option<&'static GuardTimer>,
    effects: Option<&'static Effects>,
    stagger: Option<&'static Stagger>,
}

#[derive(SystemParam)]
pub(super) struct Stances<'w, 's> {
    pub pain_rules: Res<'w, PainRules>,
    pub real_time: Res<'w, RealTimeCopy>,
    extras: Query<'w, 's, Extras, Or<(With<Guard>, With<Effects>, With<Stagger>)>>,
}

impl Stances<'_, '_> {
    /// Whether [`Self::plain`] serves every fighter, since nobody has a guard, an effect or a stagger.
    pub fn are_plain(&self) -> bool {
        self.extras.is_empty() && self.real_time.guard_arc >= 360.0
    }

    #[inline]
    pub fn plain(&self, standing: &StandingItem, meeting: Meeting) -> Stance {
        standing.under(standing.conditions, meeting, &self.pain_rules)
    }

    /// `bearing` gives the angle in degrees at which the fighter is attacked.
    #[inline(never)]
    pub fn of(
        &self,
        standing: &StandingItem,
        meeting: Meeting,
        bearing: &dyn Fn() -> Option<f32>,
    ) -> Stance {
        let none = ExtrasItem { guard: None, timer: None, effects: None, stagger: None };
        let own = self.extras.get(meeting.fighter).unwrap_or(none);
        let conditions = standing.conditions.under(own.effects).staggered_by(own.stagger);
        let stance = standing.under(&conditions, meeting, &self.pain_rules);
        stance.guarded(own.guard, own.timer, &self.real_time, bearing)
    }
}

/// What a fighter's `Guard::block` was before a network client raised it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[reflect(Component, Default)]
#[type_path = "bevy_mettle"]
pub(crate) struct LoweredGuard(pub Decision);
