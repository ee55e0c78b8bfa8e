//! Rollback with `bevy_ggrs`.
//!
//! Add `MettlePlugins::new(GgrsSchedule)` and [`MettleGgrsPlugin`], give fighters and items
//! `Rollback`, and write requests from `GgrsSchedule`, before `MettleSystems::Prepare`.

use std::hash::{Hash, Hasher};

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bevy_ggrs::{
    GgrsComponentSnapshot, GgrsComponentSnapshots, GgrsSchedule, LoadWorld, LoadWorldSystems,
    RollbackApp, RollbackFrameCount, RollbackId, SaveWorld, SaveWorldSystems, checksum_hasher,
};
use mettle_rules::dice::Roll;

use crate::{
    cues::Muted,
    prelude::*,
    schedule::Step,
    state::{Audience, State, StateVisitor, visit},
};

/// Registers all of the plugin's state for rollback, and its dice, Health, Pain, Quen and stamina
/// for checksums. Add it after `GgrsPlugin`.
#[derive(Clone, Copy, Debug, Default)]
pub struct MettleGgrsPlugin;

impl Plugin for MettleGgrsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Respawned>().add_systems(
            LoadWorld,
            (
                find_respawned.in_set(LoadWorldSystems::Data),
                outdate_sheets.in_set(LoadWorldSystems::Mapping),
            ),
        );
        visit(&mut Register(app));
        #[cfg(feature = "rapier3d")]
        app.rollback_component_with_copy::<crate::falls::Probe>();
        app.init_resource::<ReplayedCues>()
            .init_resource::<NewestFrame>()
            .add_systems(Last, forget_ended_session)
            .add_systems(
                GgrsSchedule,
                mute_replays.in_set(MettleSystems::Prepare).before(Step::CheckValues),
            );
        app.checksum_component::<Health>(|health| {
            checksum((health.current().to_bits(), health.is_dead()))
        })
        .checksum_component::<Pain>(|pain| {
            checksum((pain.level().to_bits(), pain.is_blacked_out()))
        })
        .checksum_component::<Quen>(|quen| checksum(quen.remaining().to_bits()))
        .checksum_component::<Stamina>(|stamina| checksum(stamina.current()))
        .checksum_component::<Dice>(|dice| {
            dice.clone().rolling(&mut WorldSeed::default()).below(u64::MAX)
        });
    }
}

/// What becomes of the cues of a frame that is simulated again.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReplayedCues {
    /// They are left out, so that none plays twice.
    #[default]
    Muted,
    /// They are written again, for a game that sorts them out itself.
    Written,
}

/// The last frame that ran for the first time. It is not rolled back.
#[derive(Resource, Default)]
struct NewestFrame(i32);

/// bevy_ggrs counts frames from 0 again between two sessions.
fn forget_ended_session(frame: Res<RollbackFrameCount>, mut newest: ResMut<NewestFrame>) {
    if frame.0 == 0 {
        newest.0 = 0;
    }
}

fn mute_replays(
    frame: Res<RollbackFrameCount>,
    choice: Res<ReplayedCues>,
    mut muted: ResMut<Muted>,
    mut newest: ResMut<NewestFrame>,
) {
    muted.0 = frame.0 <= newest.0 && *choice == ReplayedCues::Muted;
    newest.0 = newest.0.max(frame.0);
}

fn checksum(value: impl Hash) -> u64 {
    let mut hasher = checksum_hasher();
    value.hash(&mut hasher);
    hasher.finish()
}

type Holdings = GgrsComponentSnapshots<EquippedBy>;

struct Register<'a>(&'a mut App);

impl StateVisitor for Register<'_> {
    fn component<C: State>(&mut self, _: Audience) {
        self.0
            .rollback_component_with_clone::<C>()
            .add_systems(LoadWorld, map_entities::<C>.in_set(LoadWorldSystems::Mapping));
    }

    fn resource<R: State + Resource + Default>(&mut self, _: Audience) {
        self.0.rollback_resource_with_clone::<R>();
    }

    fn equipment(&mut self) {
        let save = (Holdings::sync_depth, Holdings::discard_old_snapshots, save_holdings).chain();
        self.0
            .init_resource::<Holdings>()
            .add_systems(SaveWorld, save.in_set(SaveWorldSystems::Snapshot))
            .add_systems(
                LoadWorld,
                (
                    unequip_moved_items
                        .after(LoadWorldSystems::EntityResurrect)
                        .before(LoadWorldSystems::Entity),
                    equip_moved_items.in_set(LoadWorldSystems::Mapping),
                ),
            );
    }
}

/// The new entity of each one that a rollback has brought back. `RollbackEntityMap` forgets these
/// when the same frame is loaded twice.
#[derive(Resource, Default)]
struct Respawned(EntityHashMap<Entity>);

fn find_respawned(
    snapshots: Res<GgrsComponentSnapshots<Entity>>,
    entities: Query<(Entity, &RollbackId)>,
    mut respawned: ResMut<Respawned>,
) {
    let pairs = entities.iter().filter_map(|(now, id)| Some((*snapshots.get().get(id)?, now)));
    respawned.0 = pairs.filter(|(then, now)| then != now).collect();
}

fn map_entities<C: State>(
    mut components: Query<&mut C, With<RollbackId>>,
    mut respawned: ResMut<Respawned>,
) {
    if !respawned.0.is_empty() {
        components
            .iter_mut()
            .for_each(|mut component| C::map_entities(&mut component, &mut respawned.0));
    }
}

/// A change of rules refreshes every sheet.
fn outdate_sheets(mut rules: ResMut<MeleeRules>) {
    rules.set_changed();
}

fn save_holdings(
    mut holdings: ResMut<Holdings>,
    frame: Res<RollbackFrameCount>,
    items: Query<(&RollbackId, &EquippedBy)>,
) {
    holdings.push(
        frame.0,
        GgrsComponentSnapshot::new(items.iter().map(|(&id, &equipped)| (id, equipped))),
    );
}

/// Comes first, or an owner whom the rollback despawns would take older items with it.
fn unequip_moved_items(
    mut holdings: ResMut<Holdings>,
    frame: Res<RollbackFrameCount>,
    items: Query<(Entity, &RollbackId, &EquippedBy)>,
    mut commands: Commands,
) {
    let snapshot = holdings.rollback(frame.0).get();
    for (item, _, _) in items.iter().filter(|&(_, id, equipped)| snapshot.get(id) != Some(equipped))
    {
        commands.entity(item).try_remove::<EquippedBy>();
    }
}

fn equip_moved_items(
    holdings: Res<Holdings>,
    respawned: Res<Respawned>,
    items: Query<(Entity, &RollbackId), Without<EquippedBy>>,
    mut commands: Commands,
) {
    for (item, was) in items.iter().filter_map(|(item, id)| Some((item, holdings.get().get(id)?))) {
        let owner = respawned.0.get(&was.owner()).copied().unwrap_or(was.owner());
        commands.entity(item).try_insert(EquippedBy::new(owner, was.slot()));
    }
}
