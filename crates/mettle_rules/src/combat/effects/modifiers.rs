//! Timed Pain modifiers. Each is an effect that lasts for turns, and does nothing but change Pain.

use crate::{
    authored::{Active, Effect, Effects},
    life::Pain,
};

impl Effects {
    /// Starts each timed modifier that `pain` was given. A permanent one stays with it, and takes
    /// the place of a timed one from the same source. Says whether that has changed anything.
    pub(super) fn start_modifiers(&mut self, pain: &mut Pain) -> bool {
        let mut changed = false;
        for permanent in pain.modifiers().iter().filter(|modifier| modifier.turns.is_none()) {
            changed |= self.end_modifier(&permanent.source);
        }
        for modifier in pain.take_timed_modifiers() {
            changed = true;
            match self
                .borne
                .active
                .iter_mut()
                .find(|active| active.is_modifier_from(&modifier.source))
            {
                Some(running) => running.effect.pain.extend(modifier),
                None => {
                    let effect = Effect { pain: modifier, ..Effect::default() };
                    self.borne.active.push(Active::of_modifier(effect));
                }
            }
        }
        changed
    }

    /// Says whether there was one.
    pub(super) fn end_modifier(&mut self, source: &str) -> bool {
        let before = self.active().len();
        self.borne.active.retain(|active| !active.is_modifier_from(source));
        self.active().len() < before
    }

    /// Ages the modifiers by a turn, and leaves `pain` in line with those that remain.
    pub(crate) fn end_turn(&mut self, pain: &mut Pain) {
        self.start_modifiers(pain);
        self.borne.active.retain_mut(|active| {
            let turns = active.is_modifier.then(|| active.effect.pain.turns.as_mut());
            turns.flatten().is_none_or(|turns| {
                *turns = turns.saturating_sub(1);
                *turns > 0
            })
        });
        self.impose_on_pain(pain);
    }
}
