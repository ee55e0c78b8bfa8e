//! Treating any creature, and reporting what follows.

use bevy::{
    ecs::{entity_disabling::Disabled, system::SystemParam},
    prelude::*,
};
use mettle_rules::{
    action::Stagger,
    effects::Actor,
    harm::Wounds,
    melee::{Conditions, Readiness},
    pain::{Medicine, Pain, PainRules},
    plumbing::{Restored, Standing, Victim},
    refusal::Refusal,
};

use super::{Credit, Healed, Life, Manner, Reports, affect::Bearers, outcomes::Treated};
use crate::base::{Announce, Cue, Mirror};

/// Every creature's Health, Pain, wounds and effects. A game may treat one that waits `Disabled` in
/// a pool.
#[derive(SystemParam)]
pub(crate) struct Vitals<'w, 's> {
    // First, so that a creature has its new `Effects` and sheet by the time that the game hears of them.
    pub(super) bearers: Bearers<'w, 's>,
    pub lives: Query<'w, 's, Life, (Without<Mirror>, Allow<Disabled>)>,
    pub rules: Res<'w, PainRules>,
    pub reports: Reports<'w, 's>,
    pub(super) wounds: Query<'w, 's, &'static mut Wounds, Allow<Disabled>>,
    enabled: Query<'w, 's, (Option<&'static Conditions>, Option<&'static Stagger>)>,
    pub(super) healed: MessageWriter<'w, Healed>,
}

impl Vitals<'_, '_> {
    /// One who is gone or disabled counts as dead.
    pub fn readiness(&self, entity: Entity) -> Readiness {
        match (self.lives.get(entity), self.enabled.get(entity)) {
            (Ok(life), Ok((conditions, stagger))) => {
                let (health, pain, effects) = (life.health, life.pain, self.effects(entity));
                let asleep = life.asleep;
                Standing { health, pain, conditions, effects, stagger, asleep, ..default() }
                    .readiness()
            }
            _ => Readiness::Dead,
        }
    }

    /// Gives back Health and parts, and reports the limbs that this changes.
    pub(super) fn restore(
        &mut self,
        entity: Entity,
        credit: Credit,
        operation: impl FnOnce(&mut Victim) -> Result<Restored, Refusal>,
    ) -> Result<Restored, Refusal> {
        let mut life = self.lives.get_mut(entity).map_err(|_| Refusal::NoHealth)?;
        let live = self.wounds.get_mut(entity).ok();
        let mut wounds = live.as_deref().cloned();
        let restored = life.operate_with(wounds.as_mut(), operation)?;
        if let Some((mut live, wounds)) = live.zip(wounds) {
            live.set_if_neq(wounds);
        }
        for &change in &restored.limbs {
            self.reports.limb_changed(entity, change, credit);
        }
        Ok(restored)
    }

    /// Returns the points that were really gained.
    pub(super) fn heal(
        &mut self,
        entity: Entity,
        points: f32,
        regrow: bool,
        credit: Credit,
    ) -> Result<f32, Refusal> {
        let points = self.restore(entity, credit, |victim| victim.heal(points, regrow))?.points;
        self.healed.write(Healed { entity, points, tag: credit.tag });
        Ok(points)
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
        let source = credit.source.map(Actor::from);
        let relief = self.affect(patient, Manner::Aloud, credit, |bearer, rules| {
            bearer.take_dose(medicine, source, rules)
        });
        let gone =
            if medicine.effects.is_empty() { Refusal::FeelsNoPain } else { Refusal::NoHealth };
        let relief = relief.ok_or(gone)?.inspect_err(|_| self.settle(patient, credit))?;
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
