//! Medicine, modifiers, sleep, and the messages that tell of Pain.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{
    harm::{Credit, Vitals},
    plugins::combat_schedule,
    prelude::*,
    requests::{AddRequest, Request, Requests, taggable},
    schedule::Step,
};

/// Carries out [`ModifyPain`] and [`Treat`].
#[derive(Clone, Copy, Debug, Default)]
pub struct PainPlugin;

impl Plugin for PainPlugin {
    fn build(&self, app: &mut App) {
        let schedule = combat_schedule(app);
        app.add_request::<ModifyPain>()
            .add_request::<Treat>()
            .add_systems(schedule, modify_and_treat.in_set(Step::Medicate));
    }
}

/// Puts a creature to sleep: it is helpless and blind, and its `Fatigue` falls each turn. The game
/// inserts and removes it; a wound, Pain or a blackout removes it too.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(Component, Default)]
#[type_path = "bevy_mettle"]
pub struct Asleep;

#[derive(Clone, Debug, PartialEq)]
enum Change {
    Add(Modifier),
    Remove(String),
}

/// Asks that a [`Modifier`] be added or removed. The stage follows at once.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct ModifyPain {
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
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Treat {
    /// Who is treated.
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

/// Written and triggered when a creature is given medicine or hospital care.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Treated {
    /// The patient.
    pub entity: Entity,
    /// Who spent the dose, if anyone did.
    pub medic: Option<Entity>,
    /// The medicine's name; `None` for a hospital.
    pub medicine: Option<String>,
    /// The Pain removed, in per cent.
    pub relief: f32,
    /// The coins paid to a hospital.
    pub fee: u64,
    /// The request's tag.
    pub tag: u64,
}

/// Written and triggered when a creature's stage of Pain changes, either way.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PainStageChanged {
    /// Whose.
    pub entity: Entity,
    /// The stage before.
    pub from: PainStage,
    /// The stage now.
    pub to: PainStage,
    /// The tag of the request that led to it.
    pub tag: u64,
}

/// Written and triggered when a creature blacks out. It alternates with [`Woke`].
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BlackedOut {
    /// Who.
    pub entity: Entity,
    /// The source of the harm that did it.
    pub source: Option<Entity>,
    /// The tag of the request that led to it.
    pub tag: u64,
}

/// Written and triggered when a blackout ends, or when one who died in a blackout is revived.
#[derive(Message, EntityEvent, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Woke {
    /// Who.
    pub entity: Entity,
    /// The tag of the request that led to it.
    pub tag: u64,
}

fn modify_and_treat(
    mut changes: Requests<ModifyPain>,
    mut treatments: Requests<Treat>,
    mut vitals: Vitals,
) {
    for ModifyPain { target, change, tag } in changes.drain() {
        let result = vitals.change_pain(target, |pain, _| match change {
            Change::Add(modifier) => pain.add_modifier(modifier),
            Change::Remove(source) => {
                pain.remove_modifier(&source);
                Ok(())
            }
        });
        match result {
            Ok(()) => vitals.settle(target, Credit::to(None, tag)),
            Err(reason) => {
                _ = vitals
                    .reports
                    .refusals
                    .write(Request::ModifyPain.refused(None, target, reason, tag))
            }
        }
    }
    for Treat { patient, medicine, tag } in treatments.drain() {
        if let Err(reason) = vitals.medicate(patient, &medicine, Credit::to(None, tag)) {
            vitals.reports.refusals.write(Request::Treat.refused(None, patient, reason, tag));
        }
    }
}
