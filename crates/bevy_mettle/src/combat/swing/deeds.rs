//! What a move does to its own fighter, and the cues of its moments.

use bevy::prelude::*;
use mettle_rules::{
    action::Deed, effects::Actor, inventory::Inventory, names::Name, plumbing::Moment, quen::Quen,
    refusal::Refusal,
};

use super::{Landing, Landings};
use crate::{
    base::{Cue, Request},
    combat::inventory::spend_dose,
    life::{Credit, Manner, Vitals},
};

pub(super) fn perform(
    landings: Res<Landings>,
    mut inventories: Query<&mut Inventory>,
    mut shields: Query<&mut Quen>,
    mut vitals: Vitals,
) {
    for landing @ &Landing { attacker: fighter, ref timeline, moment, .. } in &landings.0 {
        let travel = timeline.way().map_or(0.0, |way| way.travel);
        match moment {
            Moment::Charges => vitals.reports.cues.on(fighter, Cue::Charging),
            Moment::Lands if travel != 0.0 => {
                vitals.reports.cues.write(fighter, Cue::Dash, None, travel.abs());
            }
            _ => {}
        }
        for deed in landing.deeds() {
            let credit = Credit::to(Some(fighter), timeline.tag());
            let (request, result) = match *deed {
                Deed::Quen { capacity, seconds } => {
                    cast(fighter, Quen::cast(capacity, seconds), &mut shields, &mut vitals);
                    continue;
                }
                Deed::Dose(name) => {
                    (Request::UseDose, drink(fighter, name, credit, &mut inventories, &mut vitals))
                }
                Deed::Effect(name) => {
                    let started = vitals.bear(fighter, Manner::Aloud, credit, |bearer, _| {
                        bearer.apply(name, Some(Actor::from(fighter)))
                    });
                    (Request::ModifyEffects, started.unwrap_or(Ok(())))
                }
                _ => continue,
            };
            if let Err(reason) = result {
                vitals.reports.refusals.refuse(request, fighter, fighter, reason, credit.tag);
            }
        }
    }
}

fn cast(fighter: Entity, shield: Quen, shields: &mut Query<&mut Quen>, vitals: &mut Vitals) {
    vitals.reports.cues.write(fighter, Cue::ShieldCast, None, shield.capacity());
    // In place where it can be, since an insert would count as the game's, and override its file.
    match shields.get_mut(fighter) {
        Ok(mut old) => *old = shield,
        Err(_) => _ = vitals.reports.commands.entity(fighter).try_insert(shield),
    }
}

fn drink(
    fighter: Entity,
    medicine: Name,
    credit: Credit,
    inventories: &mut Query<&mut Inventory>,
    vitals: &mut Vitals,
) -> Result<(), Refusal> {
    let mut inventory = inventories.get_mut(fighter).map_err(|_| Refusal::NoDose)?;
    let position = inventory.stack_of(medicine).ok_or(Refusal::NoDose)?;
    spend_dose(&mut inventory, position, fighter, credit, vitals)
}
