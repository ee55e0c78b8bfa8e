//! Changing Health and Pain, and reporting what follows.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use mettle_rules::{
    harm::{Settled, Victim},
    melee::Readiness,
    pain::Consciousness,
};

use crate::{checks::Touched, cues::Cues, prelude::*};

/// What led to a change.
#[derive(Clone, Copy, Default)]
pub(crate) struct Credit {
    pub source: Option<Entity>,
    pub kind: Option<HarmKind>,
    pub tag: u64,
}

impl Credit {
    pub fn to(source: Option<Entity>, tag: u64) -> Self {
        Self { source, kind: None, tag }
    }
}

#[derive(SystemParam)]
pub(crate) struct Reports<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub cues: Cues<'w, 's>,
    pub refusals: MessageWriter<'w, Refused>,
    stages: MessageWriter<'w, PainStageChanged>,
    blackouts: MessageWriter<'w, BlackedOut>,
    wakings: MessageWriter<'w, Woke>,
    deaths: MessageWriter<'w, Died>,
    treatments: MessageWriter<'w, Treated>,
}

impl Reports<'_, '_> {
    #[inline]
    pub fn settled(&mut self, entity: Entity, settled: Settled, credit: Credit) {
        if settled != Settled::default() {
            self.changes(entity, settled, credit);
        }
    }

    #[cold]
    fn changes(&mut self, entity: Entity, settled: Settled, Credit { source, kind, tag }: Credit) {
        if let Some(change) = settled.pain {
            let (from, to) = (change.from, change.to);
            if from != to {
                self.stages.write(PainStageChanged { entity, from, to, tag });
                self.commands.trigger(PainStageChanged { entity, from, to, tag });
            }
            match change.consciousness {
                Some(Consciousness::Lost) => {
                    self.blackouts.write(BlackedOut { entity, source, tag });
                    self.commands.entity(entity).try_remove::<Asleep>();
                    self.commands.trigger(BlackedOut { entity, source, tag });
                    self.cues.on(entity, Cue::Blackout);
                }
                Some(Consciousness::Regained) => {
                    self.wakings.write(Woke { entity, tag });
                    self.commands.trigger(Woke { entity, tag });
                    self.cues.on(entity, Cue::Wake);
                }
                None if to < from => self.cues.on(entity, Cue::PainEased(to)),
                None if to < PainStage::Blackout => self.cues.on(entity, Cue::PainWorsened(to)),
                None => {}
            }
        }
        if let Some(cause) = settled.died {
            let died = Died { entity, cause, killer: source, kind, tag };
            self.deaths.write(died);
            self.commands.entity(entity).try_insert(Dead).try_remove::<Asleep>();
            self.commands.trigger(died);
            self.cues.on(entity, Cue::Death);
        }
    }
}

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Life {
    pub health: Option<&'static mut Health>,
    pub pain: Option<&'static mut Pain>,
    pub sheet: Option<&'static CombatSheet>,
    pub asleep: Has<Asleep>,
}

impl LifeItem<'_, '_> {
    /// Runs an operation of the rules, and marks as changed only what it changed.
    #[inline]
    pub fn operate<T>(&mut self, operation: impl FnOnce(&mut Victim) -> T) -> T {
        let gist = |pain: &Pain| (pain.level(), pain.stage(), pain.is_blacked_out());
        let health_before = self.health.as_deref().cloned();
        let pain_before = self.pain.as_deref().map(gist);
        let result = operation(&mut Victim::new(
            self.health.as_mut().map(Mut::bypass_change_detection),
            self.pain.as_mut().map(Mut::bypass_change_detection),
            self.sheet,
        ));
        if let Some(health) =
            self.health.as_mut().filter(|health| Some(health.as_ref()) != health_before.as_ref())
        {
            health.set_changed();
        }
        if let Some(pain) = self.pain.as_mut().filter(|pain| Some(gist(pain)) != pain_before) {
            pain.set_changed();
        }
        result
    }
}

/// Every creature's Health and Pain.
#[derive(SystemParam)]
pub(crate) struct Vitals<'w, 's> {
    pub lives: Query<'w, 's, Life>,
    pub rules: Res<'w, PainRules>,
    pub reports: Reports<'w, 's>,
    conditions: Query<'w, 's, &'static Conditions>,
}

impl Vitals<'_, '_> {
    /// One who is gone counts as dead.
    pub fn readiness(&self, entity: Entity) -> Readiness {
        self.lives.get(entity).map_or(Readiness::Dead, |life| {
            Readiness::of(life.health, life.pain, self.conditions.get(entity).ok(), life.asleep)
        })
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
        self.reports.commands.trigger(treated.clone());
        self.reports.treatments.write(treated);
        self.settle(patient, credit);
    }
}

/// Lets death and the stage of Pain follow what the game or the inspector did to the numbers.
pub(super) fn settle_edits(
    scan: Res<EditScan>,
    touched: Res<Touched>,
    rules: Res<PainRules>,
    mut creatures: ParamSet<(
        Query<(Entity, Life, Has<Dead>), Or<(Changed<Health>, Changed<Pain>)>>,
        Query<(Entity, Life, Has<Dead>), Or<(With<Health>, With<Pain>)>>,
    )>,
    mut reports: Reports,
) {
    let mut settle = |(entity, mut life, marked_dead): (Entity, LifeItem, bool)| {
        let (settled, dead) = life.operate(|victim| (victim.settle(&rules), victim.is_dead()));
        reports.settled(entity, settled, Credit::default());
        if marked_dead && !dead {
            reports.commands.entity(entity).try_remove::<Dead>();
        } else if dead && !marked_dead && settled.died.is_none() {
            reports.commands.entity(entity).try_insert(Dead);
        }
    };
    if rules.is_changed() {
        creatures.p1().iter_mut().for_each(settle);
    } else if *scan == EditScan::On {
        creatures.p0().iter_mut().for_each(settle);
    } else {
        let mut all = creatures.p1();
        let mut due = all.iter_many_mut(&touched.due);
        while let Some(creature) = due.fetch_next() {
            settle(creature);
        }
    }
}
