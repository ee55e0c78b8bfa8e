//! Medicine, modifiers, sleep, and the messages that tell of Pain.

use bevy::{
    ecs::{entity::MapEntities, schedule::InternedScheduleLabel},
    prelude::*,
};
use mettle_rules::{
    pain::{Medicine, Modifier},
    refusal::Refusal,
};

pub use crate::life::{Asleep, BlackedOut, PainStageChanged, Treated, Woke};
use crate::{
    base::{AddRequest, Request, Step, Taken, gather, gathered, taggable},
    life::{Credit, Manner, Vitals},
};

/// Carries out [`ModifyPain`] and [`Treat`].
#[derive(Clone, Copy, Debug, Default)]
pub struct PainPlugin;

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let meet = modify_and_treat.run_if(gathered::<ModifyPain>.or_else(gathered::<Treat>));
    let steps = (gather::<ModifyPain>(), gather::<Treat>(), meet).chain_ignore_deferred();
    app.add_request::<ModifyPain>()
        .add_request::<Treat>()
        .add_systems(schedule, steps.in_set(Step::Medicate));
}

#[derive(Clone, Debug, PartialEq)]
enum Change {
    Add(Modifier),
    Remove(String),
}

/// Asks that a [`Modifier`] be added or removed. The stage follows at once.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::prelude::*;
/// fn enrage(berserker: Entity, changes: &mut MessageWriter<ModifyPain>) {
///     let rage = Modifier::timed("rage", 10).with(|rage| rage.sensitivity = -0.5);
///     changes.write(ModifyPain::add(berserker, rage));
/// }
/// ```
#[derive(Message, Clone, Debug, PartialEq, MapEntities)]
pub struct ModifyPain {
    #[entities]
    target: Entity,
    change: Change,
    tag: u64,
}

impl ModifyPain {
    /// Adds `modifier`, or extends the one from the same source.
    pub fn add(target: Entity, modifier: Modifier) -> Self {
        Self { target, change: Change::Add(modifier), tag: 0 }
    }

    /// Removes the modifier from `source`, if there is one.
    pub fn remove(target: Entity, source: impl Into<String>) -> Self {
        Self { target, change: Change::Remove(source.into()), tag: 0 }
    }
}

/// Asks that a medicine take effect, with no dose or medic needed: for a spell, or for a game with
/// an inventory of its own. `UseDose` takes one from an `Inventory` instead.
#[derive(Message, Clone, Debug, PartialEq, MapEntities)]
#[non_exhaustive]
pub struct Treat {
    /// Who is treated.
    #[entities]
    pub patient: Entity,
    /// With what.
    pub medicine: Medicine,
    /// The caller's tag.
    pub tag: u64,
}

impl Treat {
    /// Gives `medicine` to `patient`.
    pub fn new(patient: Entity, medicine: Medicine) -> Self {
        Self { patient, medicine, tag: 0 }
    }
}

taggable!(ModifyPain, Treat);

fn modify_and_treat(
    mut changes: ResMut<Taken<ModifyPain>>,
    mut treatments: ResMut<Taken<Treat>>,
    mut vitals: Vitals,
) {
    for ModifyPain { target, change, tag } in changes.drain(..) {
        let credit = Credit::to(None, tag);
        let result = vitals.bear(target, Manner::Aloud, credit, |bearer, _| match change {
            Change::Add(modifier) => bearer.add_modifier(modifier),
            Change::Remove(source) => bearer.remove_modifier(&source),
        });
        if let Err(reason) = result.unwrap_or(Err(Refusal::FeelsNoPain)) {
            vitals.reports.refusals.refuse(Request::ModifyPain, None, target, reason, tag);
        }
    }
    for Treat { patient, medicine, tag } in treatments.drain(..) {
        if let Err(reason) = vitals.medicate(patient, &medicine, Credit::to(None, tag)) {
            vitals.reports.refusals.refuse(Request::Treat, None, patient, reason, tag);
        }
    }
}
