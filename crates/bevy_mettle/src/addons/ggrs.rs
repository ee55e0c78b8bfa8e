//! Rollback with `bevy_ggrs`.
//!
//! Add `MettlePlugins::new(GgrsSchedule)` and [`MettleGgrsPlugin`], give fighters
//! `Rollback`, and write requests from `GgrsSchedule`, before `MettleSystems::Prepare`.

mod cues;
mod holdings;
mod outside;
mod requests;
mod respawned;

use std::hash::{Hash, Hasher};

use bevy::prelude::*;
use bevy_ggrs::{
    AdvanceWorld, AdvanceWorldSystems, LoadWorld, LoadWorldSystems, Rollback, RollbackApp,
    RollbackFrameCount, checksum_hasher,
};
pub use cues::ReplayedCues;
use mettle_rules::{
    dice::{Dice, Roll, WorldSeed},
    health::Health,
    melee::Stamina,
    pain::Pain,
    quen::Quen,
};
use respawned::{Respawned, find_respawned, map_entities};

use super::{
    markers, state,
    state::{Audience, State, StateVisitor, visit},
};
use crate::{
    base::{Edits, catch_up},
    space::{Probe, Still, blades::Peers},
};

/// Registers all of the plugin's state for rollback, and its dice, Health, Pain, Quen and stamina
/// for checksums. Peers of different versions of the plugin differ in their first checksum. Add it
/// after `GgrsPlugin`.
#[derive(Clone, Copy, Debug, Default)]
pub struct MettleGgrsPlugin;

impl Plugin for MettleGgrsPlugin {
    fn build(&self, app: &mut App) {
        // A frame begins and ends with fresh sheets, whether it follows a rollback or another frame.
        let before_frame = (
            outside::notice_new_rules,
            outside::replay_new_rules,
            outside::warn_of_outside_physics,
            cues::begin_frame,
            note_newest,
            catch_up,
        );
        app.init_resource::<Respawned>()
            .init_resource::<Peers>()
            .init_resource::<outside::RuleChanges>()
            .add_observer(outside::warn_of_late_fighter)
            .add_observer(outside::warn_of_pooling)
            .add_systems(
                LoadWorld,
                (
                    outside::notice_new_rules.before(LoadWorldSystems::Data),
                    find_respawned.in_set(LoadWorldSystems::Data),
                    (outside::remember_rules, |mut edits: ResMut<Edits>| edits.touch_all())
                        .in_set(LoadWorldSystems::Mapping),
                ),
            )
            .add_systems(
                AdvanceWorld,
                (
                    before_frame.chain().in_set(AdvanceWorldSystems::First),
                    (catch_up, outside::remember_rules).chain().in_set(AdvanceWorldSystems::Last),
                ),
            );
        visit(&mut Register(app));
        markers::pass_on::<Rollback>(app);
        let version = checksum(state::version());
        app.rollback_component_with_copy::<Probe>()
            .rollback_component_with_copy::<Still>()
            .insert_resource(Version(version))
            .checksum_resource::<Version>(|version| version.0);
        app.init_resource::<NewestFrame>().add_systems(Last, forget_ended_session);
        cues::build(app);
        requests::build(app);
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

#[derive(Resource)]
struct Version(u64);

/// The last frame that ran for the first time. It is not rolled back.
#[derive(Resource, Default)]
struct NewestFrame(i32);

/// bevy_ggrs counts frames from 0 again between two sessions.
fn forget_ended_session(
    frame: Res<RollbackFrameCount>,
    mut newest: ResMut<NewestFrame>,
    mut changes: ResMut<outside::RuleChanges>,
    mut backlog: ResMut<crate::base::backlog::Backlog>,
) {
    if frame.0 == 0 {
        (newest.0, *changes, *backlog) = (0, default(), default());
    }
}

fn note_newest(frame: Res<RollbackFrameCount>, mut newest: ResMut<NewestFrame>) {
    newest.0 = newest.0.max(frame.0);
}

fn checksum(value: impl Hash) -> u64 {
    let mut hasher = checksum_hasher();
    value.hash(&mut hasher);
    hasher.finish()
}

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
        holdings::build(self.0);
    }
}
