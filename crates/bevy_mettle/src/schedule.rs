//! The stages of a combat tick.

use bevy::{ecs::schedule::InternedScheduleLabel, prelude::*};

use crate::requests::AddRequest;

/// The stages of a combat tick, in order. A game's rules go in the three `Edit` stages, which hold
/// no system of the plugin's.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MettleSystems {
    /// Runs in rapier's schedule, right before its step, and notes where each tracked body is.
    PrepareFalls,
    /// Runs in rapier's schedule, right after its writeback. By its end each `FallTracker` is up to
    /// date. Where combat shares that schedule, the other stages follow it.
    MeasureFalls,
    /// Senseless values are clamped and sheets are refreshed. A network client runs this too.
    Prepare,
    /// The parent of all the stages below. A network client switches it off.
    Resolve,
    /// Edited Health and Pain have taken effect, and this tick's attacks and landing swings are in
    /// `PendingAttacks`.
    CollectAttacks,
    /// Change, drop or add to `PendingAttacks` here. Nothing has been spent on them.
    EditAttacks,
    /// Attacks are resolved, and `Struck` is written.
    Strike,
    /// `PendingHarm` holds the harm from melee, falls, executions and the game, in that order.
    CollectHarm,
    /// Change, drop or add to `PendingHarm` here, before the shield. A fall is still a height.
    EditHarm,
    /// Quen has taken its share, and falls have been through the four tiers.
    Shield,
    /// Change, drop or add to `PendingHarm` here, after the shield and before Health.
    EditWounds,
    /// Health and Pain have taken the rest, and `Harmed` and `Died` are written.
    Wound,
    /// Reviving, healing, modifiers, medicine and the hospital are done, in that order.
    Treat,
    /// Defeat, the end of fights and looting are decided.
    Aftermath,
    /// The turns that were due have ended.
    EndTurn,
}

/// The order among the plugins' systems within a stage.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    CheckValues,
    RefreshSheets,
    SettleEdits,
    CountTurns,
    Swings,
    TakeAttacks,
    ChargeFalls,
    ActOnDefeated,
    TakeHarm,
    Restore,
    Medicate,
    Spend,
}

#[derive(Resource)]
pub(crate) struct CombatSchedule(pub InternedScheduleLabel);

/// Whether each tick looks for components that were edited in place. That takes a few nanoseconds
/// for each idle fighter; a game with very many can switch it off and write [`Refresh`] instead.
/// Inserts, equipment changes, breakage, training and changes of rules are noticed either way.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Default)]
#[type_path = "bevy_mettle"]
#[non_exhaustive]
pub enum EditScan {
    /// Edits take effect by themselves.
    #[default]
    On,
    /// Edits take effect when asked.
    Off,
}

/// Asks that edits to a creature and its items take effect, while [`EditScan`] is off. An
/// equipped item stands for its owner.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refresh(pub Entity);

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    use MettleSystems::*;
    let stages = (
        CollectAttacks,
        EditAttacks,
        Strike,
        CollectHarm,
        EditHarm,
        Shield,
        EditWounds,
        Wound,
        Treat,
        Aftermath,
        EndTurn,
    );
    app.insert_resource(CombatSchedule(schedule))
        .init_resource::<EditScan>()
        .add_request::<Refresh>()
        .configure_sets(
            schedule,
            (
                (MeasureFalls, Prepare, Resolve).chain(),
                stages.chain().in_set(Resolve),
                (Step::CheckValues, Step::RefreshSheets).chain().in_set(Prepare),
                (Step::SettleEdits, Step::CountTurns, Step::Swings, Step::TakeAttacks)
                    .chain()
                    .in_set(CollectAttacks),
                (Step::ChargeFalls, Step::ActOnDefeated, Step::TakeHarm)
                    .chain()
                    .in_set(CollectHarm),
                (Step::Restore, Step::Medicate, Step::Spend).chain().in_set(Treat),
            ),
        );
}
