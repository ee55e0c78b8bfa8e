//! What the strikes, blasts and effects of one tick do to those whom they meet.

use smallvec::SmallVec;

use super::{Blasted, Field};
use crate::{
    analysis::GroupEvent,
    base::NameList,
    combat::{EffectEvent, Shock},
};

/// A wound, for the stagger and the effects that follow.
pub(super) struct Hurt {
    attacker: usize,
    target: usize,
    /// In points.
    health_lost: f32,
    impact: f32,
    on_wound: NameList,
}

impl Field<'_> {
    /// Deals the harm of strikes, then that of blasts, and then that of effects.
    pub(super) fn wound(&mut self, watch: &mut impl FnMut(GroupEvent)) {
        for attack in &mut self.attacks {
            let (attacker, target, impact) = (attack.attacker, attack.target, attack.impact);
            attack.deal(|strike| {
                let done = self.all[target].suffer(strike.damage as f32, strike.part);
                let (health_lost, on_wound) = (done.health_lost, strike.on_wound);
                self.hurts.push(Hurt { attacker, target, health_lost, impact, on_wound });
                done
            });
        }
        if !self.attacks.is_empty() {
            let (tick, at) = (self.ticks, self.action_points());
            watch(GroupEvent::Attacks { tick, at, attacks: &self.attacks });
        }
        for Blasted { attacker, target, kind, name, hit } in std::mem::take(&mut self.blasts) {
            let wound = self.all[target].suffer(hit.damage, None);
            let (health_lost, impact, on_wound) = (wound.health_lost, kind.impact, kind.on_wound);
            self.hurts.push(Hurt { attacker, target, health_lost, impact, on_wound });
            let (tick, at) = (self.ticks, self.action_points());
            watch(GroupEvent::Blasted { attacker, target, tick, at, blast: name, wound });
        }
        if self.hurts.iter().any(|hurt| hurt.health_lost > 0.0) {
            self.last_progress = self.turns;
        }
        self.tell_of_effects(watch);
    }

    pub(super) fn shake(&mut self, watch: &mut impl FnMut(GroupEvent)) {
        let mut shocks = SmallVec::<[_; 4]>::new();
        for attack in &self.attacks {
            for strike in attack.strikes() {
                shocks.extend(strike.staggers_attacker.then_some((attack.attacker, Shock::Sure)));
                shocks.extend(strike.broke_guard.then_some((attack.target, Shock::Sure)));
            }
        }
        shocks.extend(
            self.hurts.iter().map(|it| (it.target, Shock::Wound(it.health_lost * it.impact))),
        );
        for (fighter, shock) in shocks {
            if self.all[fighter].shake(shock) {
                let (tick, at) = (self.ticks, self.action_points());
                watch(GroupEvent::Staggered { fighter, tick, at });
            }
        }
    }

    /// Starts the effects of this tick's wounds.
    pub(super) fn afflict(&mut self, watch: &mut impl FnMut(GroupEvent)) {
        for hurt in self.hurts.iter().filter(|hurt| !hurt.on_wound.is_empty()) {
            let attacker = (hurt.attacker, self.all[hurt.attacker].definitions);
            self.all[hurt.target].catch(hurt.on_wound, hurt.health_lost, attacker);
        }
        self.tell_of_effects(watch);
    }

    /// Deals the harm that effects have come to, and makes the sheets that this stage has outdated.
    fn tell_of_effects(&mut self, watch: &mut impl FnMut(GroupEvent)) {
        for fighter in 0..self.all.len() {
            for event in std::mem::take(&mut self.all[fighter].events) {
                let (tick, at) = (self.ticks, self.action_points());
                watch(GroupEvent::Effect { fighter, tick, at, event });
                if let EffectEvent::Harms { points, damage_type, .. } = event {
                    self.all[fighter].suffer_effect(points, damage_type);
                    self.last_progress = self.turns;
                }
            }
            self.all[fighter].reshape();
        }
    }
}
