//! What becomes of someone who blacks out in a fight: defeat, rescue, looting and execution.
//!
//! Only creatures with a `Faction` take part. Two are in the same fight if one [`Fight`] lists
//! both, or if neither is listed and their transforms are within `AftermathRules::fight_radius`.

mod act;
mod components;
mod judge;
mod messages;
mod roster;

use bevy::prelude::*;
pub use components::{Defeated, Executing, Fight, Looter, Undefeatable, WantedDead};
pub use messages::{Executed, FightEnded, Looted, Rescued, WasDefeated};

use crate::{
    plugins::combat_schedule,
    schedule::{MettleSystems, Step},
    turn::DueTurns,
};

/// Decides defeat, rescue, looting and execution, and carries them out. A game with its own
/// inventory or AI can disable it, or clear `AftermathRules::carry_out` and take only its messages.
#[derive(Clone, Copy, Debug, Default)]
pub struct AftermathPlugin;

impl Plugin for AftermathPlugin {
    fn build(&self, app: &mut App) {
        let schedule = combat_schedule(app);
        app.init_resource::<DueTurns>()
            .add_message::<WasDefeated>()
            .add_message::<FightEnded>()
            .add_message::<Rescued>()
            .add_message::<Looted>()
            .add_message::<Executed>()
            .add_systems(
                schedule,
                (
                    act::rescue_and_execute.in_set(Step::ActOnDefeated),
                    judge::judge_fights.in_set(MettleSystems::Aftermath),
                ),
            );
    }
}
