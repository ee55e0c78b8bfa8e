//! Sparing the scan for edits what the plugin itself has written, and has already dealt with.

use std::any::TypeId;

use bevy::{
    ecs::{
        change_detection::Tick,
        schedule::ScheduleConfigs,
        system::{ScheduleSystem, SystemChangeTick},
    },
    prelude::*,
};
use mettle_rules::{effects::Effects, harm::Wounds, health::Health, melee::Training, pain::Pain};

use super::Edits;
use crate::base::schedule::EditScan;

/// How far the changes to the components that fights write have been dealt with.
#[derive(Default)]
pub(super) struct Vouched {
    /// No change up to this tick needs a scan.
    until: Tick,
    /// What that was when the present scan began.
    scan_from: Tick,
    /// Whether nothing has changed between `until` and the start of the system that now runs.
    is_unbroken: bool,
}

impl Vouched {
    pub fn begin_scan(&mut self, now: Tick) {
        self.scan_from = std::mem::replace(&mut self.until, now);
    }

    /// The tick after which the present scan must look at a change to a `C`, if fights write that.
    pub fn scan_from<C: Component>(&self) -> Option<Tick> {
        let written = [
            TypeId::of::<Health>(),
            TypeId::of::<Pain>(),
            TypeId::of::<Wounds>(),
            TypeId::of::<Effects>(),
            TypeId::of::<Training>(),
        ];
        written.contains(&TypeId::of::<C>()).then_some(self.scan_from)
    }
}

/// `system`, which leaves all that it writes in range, settled, and with its sheet seen to. The next
/// scan passes over its writes, unless they may hide someone else's.
pub(crate) fn vouched<M>(system: impl IntoSystem<(), (), M>) -> ScheduleConfigs<ScheduleSystem> {
    look_back.pipe(system).pipe(vouch).into_configs()
}

fn look_back(
    (health, pain, wounds): (Query<Ref<Health>>, Query<Ref<Pain>>, Query<Ref<Wounds>>),
    (effects, training): (Query<Ref<Effects>>, Query<Ref<Training>>),
    (mut edits, mode): (ResMut<Edits>, Res<EditScan>),
) {
    fn rests<C: Component>(values: &Query<Ref<C>>, since: Tick) -> bool {
        values.contiguous_iter().is_ok_and(|mut tables| {
            tables.all(|it| are_older(it.changed_ticks_slice(), since, it.this_run_tick()))
        })
    }
    let since = edits.vouched.until;
    edits.vouched.is_unbroken = *mode == EditScan::On
        && rests(&health, since)
        && rests(&pain, since)
        && rests(&wounds, since)
        && rests(&effects, since)
        && rests(&training, since);
}

fn vouch(mut edits: ResMut<Edits>, ticks: SystemChangeTick) {
    if edits.vouched.is_unbroken {
        edits.vouched.until = ticks.this_run();
    }
}

/// Whether none of `ticks` is after `since`. This reads many at once, where a filter reads one.
pub(super) fn are_older(ticks: &[Tick], since: Tick, now: Tick) -> bool {
    let age = |tick: Tick| now.get().wrapping_sub(tick.get());
    let least = age(since);
    ticks.iter().fold(true, |all_old, &tick| all_old & (age(tick) >= least))
}
