//! The one pipeline for all harm: the game's edits, Quen, more edits, Health, Pain and death.

mod apply;
mod outcomes;
mod request;
mod restore;
mod vitals;

use bevy::prelude::*;
pub use outcomes::{Dead, Died, Harmed};
pub use request::{Bypass, Harm, HarmKind, PendingHarm};
pub use restore::{Heal, Healed, Revive, Revived};
pub(crate) use vitals::{Credit, Life, Reports, Vitals};

use crate::{
    pain::{BlackedOut, PainStageChanged, Treated, Woke},
    plugins::combat_schedule,
    requests::AddRequest,
    schedule::{MettleSystems, Step},
};

pub(crate) fn build(app: &mut App) {
    let schedule = combat_schedule(app);
    app.init_resource::<PendingHarm>()
        .add_request::<Harm>()
        .add_request::<Heal>()
        .add_request::<Revive>()
        .add_message::<Harmed>()
        .add_message::<Died>()
        .add_message::<Healed>()
        .add_message::<Revived>()
        .add_message::<PainStageChanged>()
        .add_message::<BlackedOut>()
        .add_message::<Woke>()
        .add_message::<Treated>()
        .add_systems(
            schedule,
            (
                vitals::settle_edits.in_set(Step::SettleEdits),
                apply::take_harm.in_set(Step::TakeHarm),
                apply::meet_shields.in_set(MettleSystems::Shield),
                apply::deal_wounds.in_set(MettleSystems::Wound),
                restore::revive_and_heal.in_set(Step::Restore),
            ),
        );
}
