//! Changing the effects on a creature or an item, and carrying out what they then do.

use bevy::{
    ecs::{
        entity::EntityIndexMap,
        entity_disabling::Disabled,
        system::{SystemBuffer, SystemMeta, SystemParam},
        world::DeferredWorld,
    },
    prelude::*,
};
use mettle_rules::{
    damage::Resistances,
    definitions::Definitions,
    effects::{Actor, EffectEnd, EffectEvent, Effects},
    melee::Item,
    pain::{Modifier, Pain, PainRules},
    plumbing::Bearer,
    real_time::RealTimeRules,
    refusal::Refusal,
};

use super::{
    Credit, Harm, HarmKind, Healed, PendingHarm, Vitals,
    outcomes::{EffectEnded, EffectStarted},
};
use crate::base::{Announce, Cue, Outdated, Outdating, Refresh, Warnings};

/// Whether the start and the end of an effect have cues.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Manner {
    Aloud,
    /// For what comes with a spawn, a ring or a hot reload.
    Quietly,
}

/// What a system's changes to effects leave for its end.
#[derive(Default)]
struct Aftereffects {
    /// The `Effects` of those who had none when it began.
    fresh: EntityIndexMap<Effects>,
    /// Those whose sheets are to follow.
    outdated: Vec<Entity>,
}

impl SystemBuffer for Aftereffects {
    fn apply(&mut self, meta: &SystemMeta, world: &mut World) {
        if !(self.fresh.is_empty() && self.outdated.is_empty()) {
            self.queue(meta, world.into());
            world.flush();
        }
    }

    fn queue(&mut self, _: &SystemMeta, mut world: DeferredWorld) {
        for (entity, effects) in self.fresh.drain(..) {
            world.commands().entity(entity).try_insert(effects);
        }
        if !self.outdated.is_empty() {
            world
                .commands()
                .trigger(Outdated(std::mem::take(&mut self.outdated), Outdating::Effects));
        }
    }
}

type Parts = (Option<&'static mut Effects>, Option<&'static Resistances>, Has<Item>);

#[derive(SystemParam)]
pub(super) struct Bearers<'w, 's> {
    after: Deferred<'s, Aftereffects>,
    parts: Query<'w, 's, Parts, Allow<Disabled>>,
    definitions: Res<'w, Definitions>,
    real_time: Res<'w, RealTimeRules>,
    harm: ResMut<'w, PendingHarm>,
    warnings: Warnings<'w, 's>,
    events: Local<'s, Vec<EffectEvent>>,
}

impl Vitals<'_, '_> {
    pub fn effects(&self, entity: Entity) -> Option<&Effects> {
        let own = self.bearers.parts.get(entity).ok().and_then(|(effects, ..)| effects);
        own.or_else(|| self.bearers.after.fresh.get(&entity))
    }

    /// Whether it has effects or a timed modifier, or what effects did before the game removed them.
    pub fn is_affected(&self, entity: Entity) -> bool {
        let is_passing = |it: &Modifier| it.turns.is_some() || it.source == Pain::EFFECTS;
        self.effects(entity).is_some()
            || self.lives.get(entity).is_ok_and(|life| {
                life.health.is_some_and(|health| health.max() != health.base_max())
                    || life.pain.is_some_and(|pain| pain.modifiers().iter().any(is_passing))
            })
    }

    /// Operates on the effects of `entity`, and reports what follows. `None` if it is gone.
    pub fn bear<T>(
        &mut self,
        entity: Entity,
        manner: Manner,
        credit: Credit,
        operation: impl FnOnce(&mut Bearer, &PainRules) -> T,
    ) -> Option<T> {
        let result = self.affect(entity, manner, credit, operation)?;
        self.settle(entity, credit);
        Some(result)
    }

    /// The same, but death and the stage of Pain follow only at the next [`Self::settle`].
    pub(super) fn affect<T>(
        &mut self,
        entity: Entity,
        manner: Manner,
        credit: Credit,
        operation: impl FnOnce(&mut Bearer, &PainRules) -> T,
    ) -> Option<T> {
        let Bearers { after, parts, definitions, real_time, events, .. } = &mut self.bearers;
        let mut life = self.lives.get_mut(entity).ok()?;
        let (mut live, resistances, is_item) = parts.get_mut(entity).ok()?;
        let is_lifeless_item = is_item && life.health.is_none();
        let mut new = None;
        let effects = match &mut live {
            Some(live) => live.bypass_change_detection(),
            None => after.fresh.get_mut(&entity).unwrap_or_else(|| new.insert(Effects::default())),
        };
        let (was_full, pain_before) = (effects.is_full(), life.pain.as_deref().cloned());
        let (result, outdated, revised) = life.operate(|victim| {
            let mut bearer = Bearer::new(effects, definitions, real_time, events);
            (bearer.health, bearer.pain) =
                (victim.health.as_deref_mut(), victim.pain.as_deref_mut());
            (bearer.sheet, bearer.resistances) = (victim.sheet, resistances);
            (operation(&mut bearer, &self.rules), bearer.sheet_outdated, bearer.revised)
        });

        // A worn effect that found no room finds some now.
        if was_full && !effects.is_full() {
            self.reports.commands.write_message(Refresh(entity));
        }
        let eventful = events.iter().any(|event| !matches!(event, EffectEvent::Failed { .. }));
        let changed = outdated || eventful || revised;
        if let Some(pain) =
            life.pain.as_mut().filter(|pain| Some(pain.as_ref()) != pain_before.as_ref())
        {
            pain.set_changed();
        }
        match live {
            Some(mut live) if changed => live.set_changed(),
            None if changed => after.fresh.extend(new.map(|new| (entity, new))),
            _ => {}
        }
        if outdated {
            after.outdated.push(entity);
        }
        for index in 0..self.bearers.events.len() {
            match self.bearers.events[index] {
                // Poison on a blade harms no blade.
                EffectEvent::Harms { .. } | EffectEvent::Heals { .. } if is_lifeless_item => {}
                event => self.carry_out(entity, event, manner, credit),
            }
        }
        self.bearers.events.clear();
        Some(result)
    }

    fn carry_out(&mut self, entity: Entity, event: EffectEvent, manner: Manner, credit: Credit) {
        let (reports, tag, aloud) = (&mut self.reports, credit.tag, manner == Manner::Aloud);
        match event {
            EffectEvent::Started { name: effect, stacks, renewed, source } => {
                let source = source.and_then(Actor::entity);
                reports.commands.announce(EffectStarted {
                    entity,
                    effect,
                    stacks,
                    renewed,
                    source,
                    tag,
                });
                if aloud {
                    reports.cues.write(entity, Cue::EffectStarted, None, stacks as f32);
                }
            }
            EffectEvent::Ended { name: effect, cause } => {
                reports.commands.announce(EffectEnded { entity, effect, cause, tag });
                if aloud && cause != EffectEnd::Death {
                    reports.cues.on(entity, Cue::EffectEnded);
                }
            }
            EffectEvent::Harms { name, points, damage_type, source } => {
                let mut harm = Harm::new(entity, points).of_kind(HarmKind::Effect).unshielded();
                (harm.damage_type, harm.means, harm.impact) = (damage_type, Some(name), 0.0);
                harm.source = source.and_then(Actor::entity);
                self.bearers.harm.push(harm);
            }
            EffectEvent::Heals { points, source, .. } => {
                let credit = Credit::to(source.and_then(Actor::entity), 0);
                let restored = self.restore(entity, credit, |victim| victim.heal(points, false));
                // A troll that is whole would otherwise be healed of nothing in each turn.
                if let Some(points) = restored.ok().map(|it| it.points).filter(|&it| it > 0.0) {
                    self.healed.write(Healed { entity, points, tag: credit.tag });
                }
            }
            EffectEvent::Failed { reason: Refusal::Immune, .. } => {}
            EffectEvent::Failed { name, reason } => {
                let text = format_args!("the effect \"{name}\" did not start: {reason}");
                self.bearers.warnings.once(entity, name.text(), text);
            }
            _ => {}
        }
    }
}
