//! Carrying on the executions that have begun.

use bevy::prelude::*;
use mettle_rules::{aftermath::Attitude, harm::Amount, pain::Pain};

use super::{
    Defeated, Executed, Executing,
    roster::{Member, Relations, Roster},
};
use crate::{
    base::{Announce, Cue, Cues, Mirror},
    combat::turn::DueTurns,
    life::{Harm, HarmKind, PendingHarm},
};

/// Progress is summed from many ticks, and must not need one more for its rounding.
const DONE: f32 = 1.0 - 1e-4;

pub(super) fn execute(
    mut roster: Roster,
    relations: Relations,
    turns: Res<DueTurns>,
    defeated: Query<&Pain, With<Defeated>>,
    mut executions: Query<(Entity, &mut Executing), Without<Mirror>>,
    mut harm: ResMut<PendingHarm>,
    mut cues: Cues,
    mut commands: Commands,
    mut blows: Local<Vec<[Member; 2]>>,
) {
    roster.seat_everyone();
    for (entity, mut executing) in &mut executions {
        let pair = roster.member(executing.victim).zip(roster.member(entity));
        let Some(pair) = pair.filter(|(victim, executioner)| {
            defeated.get(victim.entity).is_ok_and(Pain::is_blacked_out)
                && relations.reaches(executioner, victim)
                && relations.attitude(executioner, victim) == Attitude::WantsDead
        }) else {
            commands.entity(entity).try_remove::<Executing>();
            continue;
        };
        if executing.progress >= DONE {
            continue;
        }
        let step = turns.progress_of(entity) / relations.rules.execution_turns as f32;
        executing.progress = (executing.progress.max(0.0) + step).min(1.0);
        if executing.progress >= DONE {
            blows.push(pair.into());
        }
    }

    blows.sort_unstable_by_key(|pair| pair.map(|member| member.rank()));
    for [entity, executioner] in blows.drain(..).map(|pair| pair.map(|member| member.entity)) {
        commands.announce(Executed { entity, executioner });
        if relations.rules.carry_out {
            cues.on(entity, Cue::Execution);
            let blow = Harm::of(entity, Amount::Fraction(1.0)).of_kind(HarmKind::Execution);
            harm.push(blow.by(executioner).unshielded());
            // If the game's edits stop the blow, the executioner begins again.
            commands.entity(executioner).try_remove::<Executing>();
        }
    }
}
