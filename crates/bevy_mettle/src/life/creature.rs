//! One creature's Health and Pain, and the markers beside them.

use bevy::{ecs::query::QueryData, prelude::*};
use mettle_rules::{
    action::Stagger,
    effects::Effects,
    harm::Wounds,
    health::Health,
    melee::{CombatSheet, Conditions, Guard},
    pain::Pain,
    plumbing::{GuardTimer, Standing, Victim},
};

use crate::base::derives::{apply, saved_marker};

/// Marks the dead, for query filters. The plugin keeps it in step with `Health::is_dead`, and never
/// despawns anyone.
#[apply(saved_marker!)]
pub struct Dead;

/// Puts a creature to sleep: it is helpless and blind, and its `Fatigue` falls each turn. The game
/// inserts and removes it; a wound, Pain or a blackout removes it too.
#[apply(saved_marker!)]
pub struct Asleep;

/// The components that say how a creature stands.
#[derive(QueryData)]
pub(crate) struct Awareness {
    health: Option<&'static Health>,
    pain: Option<&'static Pain>,
    conditions: Option<&'static Conditions>,
    effects: Option<&'static Effects>,
    stagger: Option<&'static Stagger>,
    guard: Option<&'static Guard>,
    guard_timer: Option<&'static GuardTimer>,
    asleep: Has<Asleep>,
}

impl<'w> AwarenessItem<'w, '_> {
    pub fn standing(&self) -> Standing<'w> {
        let Self { health, pain, conditions, effects, stagger, guard, guard_timer, asleep, .. } =
            *self;
        Standing {
            health,
            pain,
            conditions,
            effects,
            stagger,
            guard,
            guard_timer,
            asleep,
            timeline: None,
        }
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Life {
    pub health: Option<&'static mut Health>,
    pub pain: Option<&'static mut Pain>,
    pub sheet: Option<&'static CombatSheet>,
    pub asleep: Has<Asleep>,
}

impl LifeItem<'_, '_> {
    /// Runs an operation of the rules, and marks as changed only what it changed.
    pub fn operate<T>(&mut self, operation: impl FnOnce(&mut Victim) -> T) -> T {
        self.operate_with(None, operation)
    }

    /// The same on a creature with `wounds`, which the caller marks.
    #[inline]
    pub fn operate_with<T>(
        &mut self,
        wounds: Option<&mut Wounds>,
        operation: impl FnOnce(&mut Victim) -> T,
    ) -> T {
        let gist = |pain: &Pain| (pain.level(), pain.stage(), pain.is_blacked_out());
        let health_before = self.health.as_deref().cloned();
        let pain_before = self.pain.as_deref().map(gist);
        let mut victim = Victim::new(
            self.health.as_mut().map(Mut::bypass_change_detection),
            self.pain.as_mut().map(Mut::bypass_change_detection),
            self.sheet,
        );
        victim.wounds = wounds;
        let result = operation(&mut victim);
        if let Some(health) =
            self.health.as_mut().filter(|health| Some(health.as_ref()) != health_before.as_ref())
        {
            health.set_changed();
        }
        if let Some(pain) = self.pain.as_mut().filter(|pain| Some(gist(pain)) != pain_before) {
            pain.set_changed();
        }
        result
    }
}
