//! Allies waking the defeated with medicine.

use std::hash::{BuildHasher, Hash, Hasher};

use bevy::{platform::hash::FixedHasher, prelude::*};
use mettle_rules::{aftermath::Attitude, inventory::Inventory, melee::Readiness};

use super::{
    Defeated, Rescued,
    crowd::{Crowd, Range},
    roster::{Member, Relations, Roster},
};
use crate::{
    base::{Announce, Mirror},
    combat::{inventory::spend_dose, turn::DueTurns},
    life::{Credit, Vitals},
};

pub(super) fn is_due(turns: Res<DueTurns>, defeated: Query<(), With<Defeated>>) -> bool {
    turns.any_ends() && !defeated.is_empty()
}

/// Medics of one faction with the same medicines can help the same patients. `None` if it has none.
fn kind_of(medic: &Member, kit: &Inventory) -> Option<u64> {
    let mut medicines = kit.doses.iter().filter(|doses| doses.count > 0).peekable();
    medicines.peek()?;
    let mut hasher = FixedHasher.build_hasher();
    medic.faction.hash(&mut hasher);
    for medicine in medicines.map(|doses| &doses.medicine) {
        let figures = [medicine.relief, medicine.sensitivity].map(f32::to_bits);
        (&medicine.name, figures, medicine.wakefulness, medicine.turns).hash(&mut hasher);
    }
    Some(hasher.finish())
}

pub(super) fn rescue(
    mut creatures: ParamSet<(Roster, Vitals)>,
    relations: Relations,
    turns: Res<DueTurns>,
    defeated: Query<Entity, (With<Defeated>, Without<Mirror>)>,
    mut inventories: Query<(Entity, &mut Inventory)>,
    (mut medics, mut patients): (Local<Crowd>, Local<Vec<Member>>),
) {
    let mut roster = creatures.p0();
    roster.seat_everyone();
    medics.reset(Range::Reach(relations.rules.reach));
    let mut any_medic = false;
    for (entity, kit) in inventories.iter().filter(|&(entity, _)| turns.ends_for(entity)) {
        let medic = roster.member(entity).filter(|medic| medic.readiness == Readiness::Ready);
        if let Some((medic, kind)) = medic.and_then(|medic| Some((medic, kind_of(&medic, kit)?))) {
            medics.add(medic, kind);
            any_medic = true;
        }
    }
    if !any_medic {
        return;
    }
    medics.sort();
    patients.clear();
    patients.extend(defeated.iter().filter_map(|entity| roster.member(entity)));
    patients.sort_unstable_by_key(Member::rank);

    let mut vitals = creatures.p1();
    // All are matched before any dose is spent, since one medic's kit stands for its whole kind.
    let mut matches = Vec::new();
    for patient in patients.iter() {
        let remedy = |medic: &Member| {
            let (pain, (_, kit)) =
                (vitals.pain(patient.entity)?, inventories.get(medic.entity).ok()?);
            (kit.doses.iter())
                .position(|doses| doses.count > 0 && doses.medicine.would_wake(pain, &vitals.rules))
        };
        let willing = |medic: &Member| {
            relations.attitude(medic, patient) == Attitude::Ally && remedy(medic).is_some()
        };
        let medic =
            medics.take_nearest(patient, willing, |medic| relations.reaches(medic, patient));
        matches
            .extend(medic.and_then(|medic| Some((patient.entity, medic.entity, remedy(&medic)?))));
    }
    for (entity, medic, position) in matches {
        let Ok((_, mut kit)) = inventories.get_mut(medic) else { continue };
        let medicine = kit.doses[position].medicine.name.clone();
        let credit = Credit::to(Some(medic), 0);
        if !relations.rules.carry_out
            || spend_dose(&mut kit, position, entity, credit, &mut vitals).is_ok()
        {
            vitals.reports.commands.announce(Rescued { entity, medic, medicine });
        }
    }
}
