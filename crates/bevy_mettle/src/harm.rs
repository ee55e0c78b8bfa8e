//! The one pipeline for all harm: the game's edits, resistances, Quen, more edits, Health, Pain,
//! wounds to parts, and death.

mod apply;
mod bearing;
mod life;
mod outcomes;
mod reports;
mod request;
mod restore;
mod sequels;
mod settle;
mod tiers;
mod vitals;
mod wards;

use bevy::{ecs::schedule::InternedScheduleLabel, prelude::*};
pub use life::Dead;
pub use outcomes::{Died, Harmed, LimbChanged};
pub use request::{Bypass, Harm, HarmKind, PendingHarm};
pub use restore::{Heal, Healed, Revive, Revived};

pub(crate) use self::{
    bearing::Manner,
    life::{Awareness, Life},
    reports::{Credit, Reports},
    sequels::{Caught, Sequels, Shock},
    tiers::FallRulesOf,
    vitals::Vitals,
    wards::Wards,
};
use crate::{
    edits::Edits,
    requests::{AddRequest, take, waiting},
    schedule::{MettleSystems, Step},
};

/// Types that the pipeline needs, and that games know from other modules.
pub(crate) mod shared {
    pub use super::{
        life::Asleep,
        outcomes::{BlackedOut, EffectEnded, EffectStarted, PainStageChanged, Treated, Woke},
        sequels::StaggerCause,
        tiers::{FallImmune, OwnFallRules},
    };
}

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let any_pending = |pending: Res<PendingHarm>| !pending.is_empty();
    let any_edit = |edits: Res<Edits>| !edits.vitals.is_empty();
    app.init_resource::<PendingHarm>()
        .init_resource::<Sequels>()
        .add_request::<Harm>()
        .add_request::<Heal>()
        .add_request::<Revive>()
        .add_message::<Harmed>()
        .add_message::<Died>()
        .add_message::<LimbChanged>()
        .add_message::<outcomes::EffectStarted>()
        .add_message::<outcomes::EffectEnded>()
        .add_message::<Healed>()
        .add_message::<Revived>()
        .add_message::<outcomes::PainStageChanged>()
        .add_message::<outcomes::BlackedOut>()
        .add_message::<outcomes::Woke>()
        .add_message::<outcomes::Treated>()
        .add_systems(
            schedule,
            (
                settle::settle_edits.run_if(any_edit).in_set(Step::SettleEdits),
                take::<Harm, PendingHarm>.run_if(waiting::<Harm>).in_set(Step::TakeHarm),
                apply::meet_shields.run_if(any_pending).in_set(MettleSystems::Shield),
                apply::deal_wounds.run_if(any_pending).in_set(Step::DealWounds),
                restore::revive_and_heal
                    .run_if(waiting::<Revive>.or_else(waiting::<Heal>))
                    .in_set(Step::Restore),
            ),
        );
}
