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

use super::{Edits, changed::rests};
use crate::base::schedule::EditScan;

/// How far the changes to the components that fights write have been dealt with.
#[derive(Default)]
pub(super) struct Vouched {
    /// No change up to this tick needs a scan.
    until: Tick,
    /// What that was when the present scan began.
    pub scan_from: Tick,
    /// Whether nothing has changed between `until` and the start of the system that now runs.
    is_unbroken: bool,
}

impl Vouched {
    pub fn begin_scan(&mut self, now: Tick) {
        self.scan_from = std::mem::replace(&mut self.until, now);
    }
}

/// `system`, which leaves all that it writes in range, settled, and with its sheet seen to. The next
/// scan passes over its writes, unless they may hide someone else's.
pub(crate) fn vouched<M>(system: impl IntoSystem<(), (), M>) -> ScheduleConfigs<ScheduleSystem> {
    look_back.pipe(system).pipe(vouch).into_configs()
}

/// Declares the components that fights write.
macro_rules! written_by_fights {
    ($($values:ident: $kind:ty),+) => {
        pub(super) fn is_written_by_fights(kind: TypeId) -> bool {
            [$(TypeId::of::<$kind>()),+].contains(&kind)
        }

        fn look_back($($values: Query<Ref<$kind>>,)+ mut edits: ResMut<Edits>, mode: Res<EditScan>) {
            let since = edits.vouched.until;
            edits.vouched.is_unbroken = *mode == EditScan::On $(&& rests(&$values, since))+;
        }
    };
}
written_by_fights!(health: Health, pain: Pain, wounds: Wounds, effects: Effects, training: Training);

fn vouch(mut edits: ResMut<Edits>, ticks: SystemChangeTick) {
    if edits.vouched.is_unbroken {
        edits.vouched.until = ticks.this_run();
    }
}
