//! Treating any creature, and reporting what follows.

use bevy::{
    ecs::{entity_disabling::Disabled, system::SystemParam},
    prelude::*,
};
use mettle_rules::{
    melee::{Conditions, Readiness},
    pain::{Medicine, Pain, PainRules},
    refusal::Refusal,
};

use super::{Credit, Life, Reports, outcomes::Treated};
use crate::{cues::Cue, outcomes::Announce};

/// Every creature's Health and Pain. A game may treat one that waits `Disabled` in a pool.
#[derive(SystemParam)]
pub(crate) struct Vitals<'w, 's> {
    pub lives: Query<'w, 's, Life, Allow<Disabled>>,
    pub rules: Res<'w, PainRules>,
    pub reports: Reports<'w, 's>,
    enabled: Query<'w, 's, Option<&'static Conditions>>,
}

impl Vitals<'_, '_> {
    /// One who is gone or disabled counts as dead.
    pub fn readiness(&self, entity: Entity) -> Readiness {
        match (self.lives.get(entity), self.enabled.get(entity)) {
            (Ok(life), Ok(conditions)) => {
                Readiness::of(life.health, life.pain, conditions, life.asleep)
            }
            _ => Readiness::Dead,
        }
    }

    pub fn pain(&self, entity: Entity) -> Option<&Pain> {
        self.lives.get(entity).ok()?.pain
    }

    /// Changes a living creature's Pain. The stage follows at the next [`Self::settle`].
    pub fn change_pain<T>(
        &mut self,
        entity: Entity,
        change: impl FnOnce(&mut Pain, &PainRules) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let mut life = self.lives.get_mut(entity).map_err(|_| Refusal::FeelsNoPain)?;
        if life.operate(|victim| victim.is_dead()) {
            return Err(Refusal::TargetDead);
        }
        change(life.pain.as_deref_mut().ok_or(Refusal::FeelsNoPain)?, &self.rules)
    }

    pub fn settle(&mut self, entity: Entity, credit: Credit) {
        if let Ok(mut life) = self.lives.get_mut(entity) {
            let settled = life.operate(|victim| victim.settle(&self.rules));
            self.reports.settled(entity, settled, credit);
        }
    }

    pub fn medicate(
        &mut self,
        patient: Entity,
        medicine: &Medicine,
        credit: Credit,
    ) -> Result<(), Refusal> {
        let relief = self.change_pain(patient, |pain, rules| medicine.give(pain, rules))?;
        let medicine = Some(medicine.name.clone());
        self.report_treatment(Treated {
            entity: patient,
            medic: credit.source,
            medicine,
            relief,
            fee: 0,
            tag: credit.tag,
        });
        Ok(())
    }

    pub fn report_treatment(&mut self, treated: Treated) {
        let (patient, credit) = (treated.entity, Credit::to(treated.medic, treated.tag));
        self.reports.cues.write(patient, Cue::Treatment, None, treated.relief);
        self.reports.commands.announce(treated);
        self.settle(patient, credit);
    }
}
