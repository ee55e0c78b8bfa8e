//! The stages of a combat tick.

use std::time::Duration;

use bevy::{
    ecs::{
        entity::MapEntities,
        schedule::{InternedScheduleLabel, ScheduleLabel, SingleThreadedExecutor},
        system::SystemParam,
    },
    prelude::*,
};

/// The stages of a combat tick, in order. A game's rules go in the three `Edit` stages, which hold
/// no system of the plugin's.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::prelude::*;
/// fn halve_all_harm(mut pending: ResMut<PendingHarm>) {
///     pending.iter_mut().for_each(|harm| harm.scale(0.5));
/// }
///
/// App::new()
///     .add_plugins(MettlePlugins::default())
///     .add_systems(FixedUpdate, halve_all_harm.in_set(MettleSystems::EditHarm));
/// ```
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MettleSystems {
    /// Runs in the physics engine's schedule, right before its step, and notes where tracked bodies are.
    PrepareFalls,
    /// Runs in that schedule, right after its writeback. By its end each `FallTracker` is up to
    /// date. Where combat shares that schedule, the other stages follow it.
    MeasureFalls,
    /// Senseless values are clamped and sheets are refreshed. A network client runs this too.
    Prepare,
    /// The parent of all the stages below. A network client switches it off.
    Resolve,
    /// Tactics have decided, edited Health and Pain have taken effect, and this tick's attacks, landing swings and missiles
    /// are in `PendingAttacks`.
    CollectAttacks,
    /// Change, drop or add to `PendingAttacks` here. Nothing has been spent on them.
    EditAttacks,
    /// Attacks are resolved, and `Struck` and `MissileLanded` are written.
    Strike,
    /// `PendingHarm` holds the harm from strikes, falls, blasts, effects, executions and the game, in
    /// that order. Pushes are applied.
    CollectHarm,
    /// Change, drop or add to `PendingHarm` here, before the shield. A fall is still a height.
    EditHarm,
    /// Resistances and Quen have taken their share, and falls have been through the four tiers.
    Shield,
    /// Change, drop or add to `PendingHarm` here, after the shield and before Health.
    EditWounds,
    /// Health, Pain, parts and poise have taken the rest, and `Harmed` and `Died` are written.
    Wound,
    /// Reviving, healing, effects, modifiers, medicine and the hospital are done, in that order.
    Treat,
    /// Defeat, the end of fights and looting are decided.
    Aftermath,
    /// The turns that were due have ended.
    EndTurn,
}

/// The order among the plugins' systems within a stage.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    NoticeEdits,
    RefreshSheets,
    Think,
    HearClients,
    TakeSwings,
    FollowEffects,
    SettleEdits,
    CountTime,
    RaiseGuards,
    PaceSwings,
    Perform,
    FollowCuts,
    TraceClips,
    SweepBlades,
    FlyMissiles,
    FindTargets,
    Launch,
    LandSwings,
    LandCuts,
    FollowMissiles,
    AnswerClients,
    TakeAttacks,
    ResolveAttacks,
    LandMissiles,
    ChargeFalls,
    TakeBlasts,
    FindBlasted,
    DealBlasts,
    Nudge,
    Steer,
    Shove,
    PassTime,
    AgeEffects,
    ActOnDefeated,
    TakeStaggers,
    TakeHarm,
    DealWounds,
    Shake,
    Provoke,
    Restore,
    Afflict,
    Expose,
    Medicate,
    Spend,
    /// On a network client, after all the stages.
    #[cfg(feature = "replicon")]
    DiscardRequests,
}

/// The schedule that combat runs in.
#[derive(Resource)]
pub(crate) struct CombatSchedule(pub InternedScheduleLabel);

/// How a frame stands to the combat ticks.
#[derive(SystemParam)]
pub(crate) struct Lag<'w> {
    schedule: Res<'w, CombatSchedule>,
    fixed: Option<Res<'w, Time<Fixed>>>,
}

impl Lag<'_> {
    /// How long ago the last tick was. That is known only in Bevy's fixed schedules.
    pub fn since_tick(&self) -> Duration {
        let all = [
            FixedFirst.intern(),
            FixedPreUpdate.intern(),
            FixedUpdate.intern(),
            FixedPostUpdate.intern(),
            FixedLast.intern(),
        ];
        self.fixed
            .as_ref()
            .filter(|_| all.contains(&self.schedule.0))
            .map_or(Duration::ZERO, |it| it.overstep())
    }

    /// The seconds of a fixed tick, by which physics may move a body in one frame.
    pub fn tick(&self) -> f32 {
        self.fixed.as_ref().map_or(0.0, |it| it.timestep().as_secs_f32())
    }
}

/// The work of [`MettleSystems::Prepare`]. It runs outside ticks too, so that what is derived is right
/// in a pause and after a rollback.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CatchUp;

pub(crate) fn catch_up(world: &mut World) {
    // It is absent only if the core plugin is.
    _ = world.try_run_schedule(CatchUp);
}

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
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq, MapEntities)]
pub struct Refresh(#[entities] pub Entity);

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
    // Each point at which commands are applied stops all threads, so steps share one where they can.
    let collect_attacks = (
        (Step::Think, Step::HearClients, Step::TakeSwings, Step::FollowEffects, Step::SettleEdits)
            .chain_ignore_deferred(),
        (
            Step::CountTime,
            Step::RaiseGuards,
            Step::PaceSwings,
            Step::Perform,
            Step::FollowCuts,
            Step::TraceClips,
            Step::SweepBlades,
            Step::FlyMissiles,
            Step::FindTargets,
            Step::Launch,
            Step::LandSwings,
            Step::LandCuts,
            Step::FollowMissiles,
        )
            .chain_ignore_deferred(),
        (Step::AnswerClients, Step::TakeAttacks).chain_ignore_deferred(),
    );
    let collect_harm = (
        Step::ChargeFalls,
        Step::TakeBlasts,
        Step::FindBlasted,
        Step::DealBlasts,
        Step::Nudge,
        Step::Steer,
        Step::Shove,
        Step::PassTime,
        Step::AgeEffects,
        Step::ActOnDefeated,
        Step::TakeStaggers,
    );
    app.insert_resource(CombatSchedule(schedule))
        .configure_sets(
            schedule,
            (
                (MeasureFalls, Prepare, Resolve).chain(),
                stages.chain().in_set(Resolve),
                Step::NoticeEdits.in_set(Prepare),
                collect_attacks.chain().in_set(CollectAttacks),
                (Step::ResolveAttacks, Step::LandMissiles).chain_ignore_deferred().in_set(Strike),
                (collect_harm.chain_ignore_deferred(), Step::TakeHarm).chain().in_set(CollectHarm),
                (Step::DealWounds, Step::Shake, Step::Provoke)
                    .chain_ignore_deferred()
                    .in_set(Wound),
                (Step::Restore, Step::Afflict, Step::Expose, Step::Medicate, Step::Spend)
                    .chain()
                    .in_set(Treat),
            ),
        )
        .edit_schedule(CatchUp, |catch_up| {
            let steps = (Step::NoticeEdits, Step::RefreshSheets).chain();
            catch_up.set_executor(SingleThreadedExecutor::new()).configure_sets(steps);
        });
}
