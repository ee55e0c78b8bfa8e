//! What happens outside a session's frames, and so would be undone by the next rollback.

use bevy::{
    ecs::{entity_disabling::Disabled, schedule::ScheduleLabel},
    prelude::*,
};
use bevy_ggrs::{GgrsSchedule, RollbackFrameCount, RollbackId};
use mettle_rules::{definitions::Definitions, duel::RuleSet, health::Health, melee::Item};

use super::NewestFrame;
use crate::{
    addons::rule_set::AllRules,
    base::{Warned, Warnings},
    combat::MadeLate,
    space::{FallTracker, Missile, PhysicsSchedules},
};

/// No rollback goes back this many frames.
const FRAMES_KEPT: i32 = 1024;

type Laws = (RuleSet, Definitions);

/// Changes of rules and definitions between frames, as by a file or the panel. It is not rolled back.
#[derive(Resource, Default)]
pub(super) struct RuleChanges {
    /// The rules as the session last left them.
    left: Option<Laws>,
    /// Each new set, with the first frame that has it.
    changes: Vec<(i32, Laws)>,
}

pub(super) fn remember_rules(
    rules: AllRules,
    definitions: Res<Definitions>,
    mut changes: ResMut<RuleChanges>,
) {
    changes.left = Some((rules.get(), definitions.clone()));
}

pub(super) fn notice_new_rules(
    (rules, definitions): (AllRules, Res<Definitions>),
    mut changes: ResMut<RuleChanges>,
    newest: Res<NewestFrame>,
    warned: Res<Warned>,
) {
    if changes.left.take().is_some_and(|left| left.0 != rules.get() || left.1 != *definitions) {
        let now = (rules.get(), definitions.clone());
        changes.changes.retain(|&(frame, _)| frame > newest.0 - FRAMES_KEPT && frame <= newest.0);
        changes.changes.push((newest.0 + 1, now));
        let text = "the rules changed in the middle of a rollback session, and other peers may not \
                    have them in the same frame: load rules files before the session starts";
        warned.of_setup("late rules", text);
    }
}

pub(super) fn replay_new_rules(
    (mut rules, mut definitions): (AllRules, ResMut<Definitions>),
    changes: Res<RuleChanges>,
    frame: Res<RollbackFrameCount>,
) {
    if let Some((_, new)) = changes.changes.iter().find(|&&(from, _)| from == frame.0) {
        rules.set(new.0.clone());
        definitions.set_if_neq(new.1.clone());
    }
}

pub(super) fn warn_of_late_fighter(
    late: On<MadeLate>,
    rolled_back: Query<(), With<RollbackId>>,
    newest: Res<NewestFrame>,
    warnings: Warnings,
) {
    if newest.0 > 0 && rolled_back.contains(late.0) {
        let text = "its file arrived in the middle of a rollback session, and other peers may not \
                    have it in the same frame: load files before the session starts";
        warnings.of_setup(late.0, "late file", text);
    }
}

pub(super) fn warn_of_pooling(
    add: On<Add, Disabled>,
    rolled_back: Query<
        (),
        (With<RollbackId>, Or<(With<Health>, With<Item>, With<Missile>)>, Allow<Disabled>),
    >,
    warnings: Warnings,
) {
    if rolled_back.contains(add.entity) {
        let text = "bevy_ggrs does not roll back what is `Disabled`, and spawns it a second time: \
                    use `despawn_rollback()` and spawn it anew, or pool it with a marker of your own";
        warnings.of_setup(add.entity, "pooled in a session", text);
    }
}

pub(super) fn warn_of_outside_physics(
    schedules: Option<Res<PhysicsSchedules>>,
    trackers: Query<Entity, (With<FallTracker>, With<RollbackId>)>,
    warnings: Warnings,
    mut warned: Local<bool>,
) {
    let schedules = schedules.iter().flat_map(|schedules| &schedules.0);
    let outside = schedules.copied().find(|&schedule| schedule != GgrsSchedule.intern());
    if let Some((schedule, tracker)) = outside.filter(|_| !*warned).zip(trackers.iter().next()) {
        *warned = true;
        let text = format_args!(
            "physics runs in {schedule:?}, so each rollback undoes its falls: run it in `GgrsSchedule`"
        );
        warnings.of_setup(tracker, "outside physics", text);
    }
}
