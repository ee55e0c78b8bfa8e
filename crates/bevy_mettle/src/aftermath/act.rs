//! Allies rescuing the defeated, and enemies executing them. Rescue comes first.

use bevy::prelude::*;
use mettle_rules::aftermath::Attitude;

use super::roster::{Member, Roster, nearest};
use crate::{
    harm::{Credit, Vitals},
    inventory::spend_dose,
    prelude::*,
    turn::DueTurns,
};

/// Progress is summed from many ticks, and must not need one more for its rounding.
const DONE: f32 = 1.0 - 1e-4;

pub(super) fn rescue_and_execute(
    mut roster: Roster,
    mut vitals: Vitals,
    turns: Res<DueTurns>,
    defeated: Query<(), With<Defeated>>,
    mut executions: Query<(Entity, &mut Executing)>,
    mut inventories: Query<&mut Inventory>,
    mut harm: ResMut<PendingHarm>,
    mut rescues: MessageWriter<Rescued>,
    mut blows: MessageWriter<Executed>,
    mut have_acted: Local<Vec<Entity>>,
) {
    if defeated.is_empty() && executions.is_empty() {
        return;
    }
    roster.call(&vitals);
    let carry_out = roster.rules.carry_out;
    let down = || roster.members().iter().filter(|member| defeated.contains(member.entity));

    have_acted.clear();
    for patient in down() {
        let remedy = |medic: &Member| {
            let pain = vitals.pain(patient.entity)?;
            let doses = &inventories.get(medic.entity).ok()?.doses;
            doses
                .iter()
                .position(|doses| doses.count > 0 && doses.medicine.would_wake(pain, &vitals.rules))
        };
        let able = roster.reaching(patient, Attitude::Ally).filter(|medic| {
            turns.ends_for(medic.entity)
                && !have_acted.contains(&medic.entity)
                && remedy(medic).is_some()
        });
        let Some((medic, position)) =
            nearest(patient, able).and_then(|medic| Some((medic.entity, remedy(medic)?)))
        else {
            continue;
        };
        let Ok(mut inventory) = inventories.get_mut(medic) else { continue };
        let medicine = inventory.doses[position].medicine.name.clone();
        let credit = Credit::to(Some(medic), 0);
        if !carry_out
            || spend_dose(&mut inventory, position, patient.entity, credit, &mut vitals).is_ok()
        {
            have_acted.push(medic);
            let rescued = Rescued { entity: patient.entity, medic, medicine };
            vitals.reports.commands.trigger(rescued.clone());
            rescues.write(rescued);
        }
    }

    have_acted.clear();
    for victim in down() {
        let entity = victim.entity;
        if !vitals.pain(entity).is_some_and(Pain::is_blacked_out) {
            continue;
        }
        for executioner in roster.reaching(victim, Attitude::WantsDead).map(|member| member.entity)
        {
            let executing = executions.get_mut(executioner).ok();
            let Some((_, mut executing)) =
                executing.filter(|(_, executing)| executing.victim == entity)
            else {
                continue;
            };
            have_acted.push(executioner);
            if executing.progress >= DONE {
                continue;
            }
            let step = turns.progress_of(executioner) / roster.rules.execution_turns as f32;
            executing.progress = (executing.progress.max(0.0) + step).min(1.0);
            if executing.progress >= DONE {
                blows.write(Executed { entity, executioner });
                vitals.reports.commands.trigger(Executed { entity, executioner });
                if carry_out {
                    vitals.reports.cues.on(entity, Cue::Execution);
                    let blow = Harm::of(entity, Amount::Fraction(1.0)).of_kind(HarmKind::Execution);
                    harm.push(blow.by(executioner).unshielded());
                    // If the game's edits stop the blow, the executioner begins again.
                    have_acted.pop();
                }
            }
        }
    }
    for (executioner, _) in
        executions.iter().filter(|(executioner, _)| !have_acted.contains(executioner))
    {
        vitals.reports.commands.entity(executioner).try_remove::<Executing>();
    }
}
