//! What becomes of someone who blacks out in a fight: defeat, rescue, looting and execution.
//!
//! Only creatures with a `Faction` take part. Two are in the same fight if one [`Fight`] lists
//! both, or if neither is listed and their transforms are within `AftermathRules::fight_radius`.

mod components;
mod crowd;
mod execute;
mod judge;
mod loot;
mod messages;
mod rescue;
mod roster;
mod witnesses;

use bevy::{ecs::schedule::InternedScheduleLabel, prelude::*};
pub(crate) use components::Downed;
pub use components::{Defeated, Executing, Fight, Looter, Undefeatable, WantedDead};
pub use messages::{Executed, FightEnded, Looted, Rescued, WasDefeated};

use super::turn::DueTurns;
use crate::base::{MettleSystems, Step};

/// Decides defeat, rescue, looting and execution, and carries them out. A game with its own
/// inventory or AI can disable it, or clear `AftermathRules::carry_out` and take only its messages.
#[derive(Clone, Copy, Debug, Default)]
pub struct AftermathPlugin;

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let rescue_then_execute = (
        rescue::rescue.run_if(rescue::is_due),
        execute::execute.run_if(any_with_component::<Executing>),
    );
    app.init_resource::<DueTurns>()
        .add_message::<WasDefeated>()
        .add_message::<FightEnded>()
        .add_message::<Rescued>()
        .add_message::<Looted>()
        .add_message::<Executed>()
        .add_observer(judge::let_up)
        .add_systems(
            schedule,
            (
                rescue_then_execute.chain_ignore_deferred().in_set(Step::ActOnDefeated),
                judge::judge_fights.run_if(judge::is_due).in_set(MettleSystems::Aftermath),
            ),
        );
}
