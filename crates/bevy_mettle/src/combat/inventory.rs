//! Spending from an `Inventory`: doses of medicine, and a hospital's fee.

use bevy::{
    ecs::{entity::MapEntities, schedule::InternedScheduleLabel},
    prelude::*,
};
use mettle_rules::{
    aftermath::AftermathRules, inventory::Inventory, names::Name, plumbing::Timeline,
    real_time::RealTimeRules, refusal::Refusal,
};

use super::swinging::Swinging;
use crate::{
    base::{
        AddRequest, EquippedBy, Places, Refresh, Request, Step, Taken, gather, gathered, taggable,
        within,
    },
    life::{Credit, Treated, Vitals},
};

/// Carries out [`UseDose`] and [`VisitHospital`]. A game with its own inventory can disable it.
#[derive(Clone, Copy, Debug, Default)]
pub struct InventoryPlugin;

pub(crate) fn build(app: &mut App, schedule: InternedScheduleLabel) {
    let systems = (
        gather::<UseDose>(),
        gather::<VisitHospital>(),
        use_doses.run_if(gathered::<UseDose>),
        visit_hospitals.run_if(gathered::<VisitHospital>),
    );
    app.add_request::<UseDose>()
        .add_request::<VisitHospital>()
        .add_systems(schedule, systems.chain_ignore_deferred().in_set(Step::Spend));
}

/// Asks that a medic spend a dose from its `Inventory`. It must be able to act, and within
/// `AftermathRules::reach` of the patient if both have transforms.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_mettle::prelude::*;
/// fn help(medic: Entity, friend: Entity, doses: &mut MessageWriter<UseDose>) {
///     doses.write(UseDose::new(medic, "painkiller").on(friend));
/// }
/// ```
#[derive(Message, Clone, Debug, PartialEq, MapEntities)]
#[non_exhaustive]
pub struct UseDose {
    /// Who carries the dose.
    #[entities]
    pub medic: Entity,
    /// Who gets it.
    #[entities]
    pub patient: Entity,
    /// The medicine's name.
    pub medicine: String,
    /// The caller's tag.
    pub tag: u64,
    /// Whether it keeps the medic busy for a turn's time, as a network client's does.
    pub(crate) takes_a_turn: bool,
}

impl UseDose {
    /// `medic` takes a dose of `medicine` itself.
    pub fn new(medic: Entity, medicine: impl Into<String>) -> Self {
        Self { medic, patient: medic, medicine: medicine.into(), tag: 0, takes_a_turn: false }
    }

    /// The same, given to another.
    #[must_use]
    pub fn on(self, patient: Entity) -> Self {
        Self { patient, ..self }
    }
}

/// Asks that a patient's Pain be removed as far as the money in its `Inventory` goes. The game
/// decides where hospitals are, and a patient may be carried in unconscious.
#[derive(Message, Clone, Copy, Debug, PartialEq, MapEntities)]
#[non_exhaustive]
pub struct VisitHospital {
    /// Who is treated, and pays.
    #[entities]
    pub patient: Entity,
    /// The caller's tag.
    pub tag: u64,
}

impl VisitHospital {
    /// A visit by `patient`.
    pub fn new(patient: Entity) -> Self {
        Self { patient, tag: 0 }
    }
}

taggable!(UseDose, VisitHospital);

/// Gives the patient one dose from the stack at `position`, and spends it only if that worked.
pub(crate) fn spend_dose(
    inventory: &mut Mut<Inventory>,
    position: usize,
    patient: Entity,
    credit: Credit,
    vitals: &mut Vitals,
) -> Result<(), Refusal> {
    vitals.medicate(patient, &inventory.doses[position].medicine, credit)?;
    inventory.doses[position].count -= 1;
    if let Some(medic) = credit.source {
        vitals.reports.commands.write_message(Refresh(medic));
    }
    Ok(())
}

fn use_doses(
    mut requests: ResMut<Taken<UseDose>>,
    mut inventories: Query<&mut Inventory>,
    mut vitals: Vitals,
    places: Places,
    items: Query<&EquippedBy>,
    (rules, real_time): (Res<AftermathRules>, Res<RealTimeRules>),
) {
    for UseDose { medic, patient, medicine, tag, takes_a_turn } in requests.drain(..) {
        let result = vitals.readiness(medic).can_act().and_then(|()| {
            let mut inventory = inventories.get_mut(medic).map_err(|_| Refusal::NoDose)?;
            let position = inventory.stack_of(Name::looked_up(&medicine)).ok_or(Refusal::NoDose)?;
            let bearer = items.get(patient).map_or(patient, EquippedBy::owner);
            if !within(places.of(medic), places.of(bearer), rules.reach) {
                return Err(Refusal::OutOfReach);
            }
            spend_dose(&mut inventory, position, patient, Credit::to(Some(medic), tag), &mut vitals)
        });
        if let Err(reason) = result {
            vitals.reports.refusals.refuse(Request::UseDose, medic, patient, reason, tag);
        } else if takes_a_turn {
            let busy = Swinging(Timeline::recovering(real_time.turn_seconds));
            vitals.reports.commands.entity(medic).try_insert(busy);
        }
    }
}

fn visit_hospitals(
    mut requests: ResMut<Taken<VisitHospital>>,
    mut inventories: Query<&mut Inventory>,
    mut vitals: Vitals,
) {
    for VisitHospital { patient, tag } in requests.drain(..) {
        let money = inventories.get(patient).map_or(0, Inventory::coins);
        match vitals.change_pain(patient, |pain, rules| pain.treat_in_hospital(money, rules)) {
            Ok(bill) => {
                if let Ok(mut inventory) = inventories.get_mut(patient) {
                    inventory.take_coins(bill.fee);
                    vitals.reports.commands.write_message(Refresh(patient));
                }
                let (relief, fee) = (bill.relief, bill.fee);
                vitals.report_treatment(Treated {
                    entity: patient,
                    medic: None,
                    medicine: None,
                    relief,
                    fee,
                    tag,
                });
            }
            Err(reason) => {
                vitals.reports.refusals.refuse(Request::VisitHospital, None, patient, reason, tag)
            }
        }
    }
}
