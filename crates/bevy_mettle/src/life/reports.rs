//! Telling the game what followed from a change to Health or Pain.

use bevy::{ecs::system::SystemParam, prelude::*};
use mettle_rules::{
    harm::{LimbChange, Settled},
    melee::LimbState,
    pain::{Consciousness, PainChange, PainStage},
};

use super::{
    Dead, Died, HarmKind,
    creature::Asleep,
    outcomes::{BlackedOut, LimbChanged, PainStageChanged, Woke},
};
use crate::base::{Announce, Cue, Cues, Equipment, EquippedBy, Outdated, Outdating, Refusals};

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
    pub refusals: Refusals<'w>,
}

impl Reports<'_, '_> {
    #[inline]
    pub fn settled(&mut self, entity: Entity, settled: Settled, credit: Credit) {
        if let Some(change) = settled.pain {
            self.pain_changed(entity, change, credit);
        }
        if let Some(cause) = settled.died {
            let Credit { source: killer, kind, tag } = credit;
            self.died(Died { entity, cause, killer, kind, tag });
        }
    }

    pub fn pain_changed(&mut self, entity: Entity, change: PainChange, credit: Credit) {
        let (from, to, Credit { source, tag, .. }) = (change.from, change.to, credit);
        if from != to {
            self.commands.announce(PainStageChanged { entity, from, to, tag });
        }
        match change.consciousness {
            Some(Consciousness::Lost) => {
                self.commands.entity(entity).try_remove::<Asleep>();
                self.commands.announce(BlackedOut { entity, source, tag });
                self.cues.on(entity, Cue::Blackout);
            }
            Some(Consciousness::Regained) => {
                self.commands.announce(Woke { entity, tag });
                self.cues.on(entity, Cue::Wake);
            }
            None if to < from => self.cues.on(entity, Cue::PainEased(to)),
            None if to < PainStage::Blackout => self.cues.on(entity, Cue::PainWorsened(to)),
            None => {}
        }
    }

    pub fn limb_changed(&mut self, entity: Entity, change: LimbChange, credit: Credit) {
        let (LimbChange { part, from, to, drops, .. }, Credit { source, tag, .. }) =
            (change, credit);
        let cue = match to {
            _ if to < from => Cue::LimbRestored,
            LimbState::Missing => Cue::LimbLost,
            _ => Cue::LimbDisabled,
        };
        self.cues.on(entity, cue);
        self.commands.queue(move |world: &mut World| {
            let mut items = world.get::<Equipment>(entity).into_iter().flat_map(Equipment::iter);
            let dropped = items.find(|&item| {
                world.get::<EquippedBy>(item).is_some_and(|held| Some(held.slot()) == drops)
            });
            drop(items);
            let mut commands = world.commands();
            if let Some(item) = dropped {
                commands.entity(item).try_remove::<EquippedBy>();
            }
            commands.trigger(Outdated(vec![entity], Outdating::Anything));
            commands.announce(LimbChanged { entity, part, from, to, dropped, source, tag });
            world.flush();
        });
    }

    fn died(&mut self, died: Died) {
        self.commands.entity(died.entity).try_insert(Dead).try_remove::<Asleep>();
        self.commands.announce(died);
        self.cues.on(died.entity, Cue::Death);
    }
}
