//! What runs by the clock in a fight: effects, poise, a stagger, and a shield that was given seconds.

use std::time::Duration;

use super::duellist::{Duellist, NEVER};
use crate::{
    authored::{Definitions, Effects},
    base::nanos_in,
    combat::{Bearer, EffectEvent},
    life::{Amount, Ward, Wound, meet_defences},
};

impl Duellist<'_> {
    /// The lengths of a turn in nanoseconds and in action points.
    fn turn(&self) -> (u128, u128) {
        let action_points = self.rules.melee.speed.action_points_per_turn.max(1);
        (nanos_in(self.rules.real_time.turn()).into(), action_points.into())
    }

    /// The action points after which `nanos` have passed.
    pub fn action_points_in(&self, nanos: u64) -> u64 {
        let (length, action_points) = self.turn();
        u64::try_from((u128::from(nanos) * action_points).div_ceil(length)).unwrap_or(NEVER)
    }

    /// Notes when the first of its timers runs out.
    pub fn set_alarm(&mut self) {
        let on_items = self.spec.equipment.iter().flat_map(|it| &it.gear.effects);
        let effects = self.effects.iter().chain(on_items).filter_map(Effects::due_in);
        let shield = self.quen.as_ref().and_then(|quen| quen.nanos_left);
        let first = effects.chain(shield).chain(Some(self.stagger.left).filter(|&it| it > 0)).min();
        self.due_at =
            first.map_or(NEVER, |it| self.clock.saturating_add(self.action_points_in(it).max(1)));
    }

    fn run_timers(&mut self, now: u64) {
        let (length, action_points) = self.turn();
        let [from, to] = [self.clock, now].map(|at| u128::from(at) * length / action_points);
        let passed = Duration::from_nanos(u64::try_from(to - from).unwrap_or(u64::MAX));
        self.clock = now;
        self.stagger.pass(passed);
        self.poise.iter_mut().for_each(|poise| poise.pass(passed, &self.rules.real_time));
        self.quen.as_mut().map(|quen| quen.pass(passed));
        self.effects.as_mut().map(|effects| effects.pass(passed));
        if self
            .spec
            .equipment
            .iter()
            .flat_map(|it| &it.gear.effects)
            .all(|it| it.due_in().is_none())
        {
            return;
        }
        let (turn, unheeded) = (self.rules.real_time.turn(), &mut Vec::new());
        for effects in self.spec.to_mut().equipment.iter_mut().flat_map(|it| &mut it.gear.effects) {
            if effects.pass(passed) {
                let mut bearer = Bearer::new(effects, self.definitions, turn, unheeded);
                bearer.update();
                self.outdated |= bearer.sheet_outdated;
            }
        }
    }

    /// Lets its timers run up to `now`, and then operates on its effects.
    #[cold]
    pub fn bear(
        &mut self,
        now: u64,
        definitions: &Definitions,
        operation: impl FnOnce(&mut Bearer),
    ) {
        self.run_timers(now);
        let (effects, turn) = (self.effects.get_or_insert_default(), self.rules.real_time.turn());
        let mut bearer = Bearer::new(effects, definitions, turn, &mut self.events);
        (bearer.health, bearer.pain) = (Some(&mut self.health), self.pain.as_mut());
        bearer.sheet = Some(&self.sheet);
        operation(&mut bearer);
        self.outdated |= bearer.sheet_outdated;
        self.set_alarm();
    }

    /// Does what is due when a timer has run out.
    pub fn wake(&mut self, now: u64, watch: impl FnMut(EffectEvent)) {
        self.bear(now, self.definitions, |bearer| bearer.update());
        self.catch_up(now, watch);
        self.resume(now);
    }

    /// Lets a strike break its guard or wear its poise down, and says whether that staggers it.
    #[cold]
    pub fn shake(&mut self, now: u64, broke_guard: bool, health_lost: f32, impact: f32) -> bool {
        self.run_timers(now);
        let (rules, stagger) = (&self.rules.real_time, &mut self.stagger);
        let staggered = (broke_guard && stagger.start(rules))
            || self.poise.as_mut().is_some_and(|it| it.take(health_lost, impact, stagger, rules));
        self.set_alarm();
        self.resume(now);
        staggered
    }

    /// A stun or a stagger ends the attack that is under way, and its end begins one.
    fn resume(&mut self, now: u64) {
        if self.lands_at == NEVER || self.combatant().stance.readiness.can_act().is_err() {
            self.begin_attack(now);
        }
    }

    /// Carries out what its effects have done, and makes its sheet anew if that is outdated.
    #[inline]
    pub fn catch_up(&mut self, now: u64, mut watch: impl FnMut(EffectEvent)) {
        while self.outdated || !self.events.is_empty() {
            if self.outdated {
                self.refresh(now);
            }
            if !self.events.is_empty() {
                self.feel_effects(now, &mut watch);
            }
        }
    }

    #[cold]
    fn feel_effects(&mut self, now: u64, watch: &mut dyn FnMut(EffectEvent)) {
        let rules = self.rules;
        for event in std::mem::take(&mut self.events) {
            watch(event);
            match event {
                EffectEvent::Harms { points, damage_type, .. } => {
                    let factor = Ward::new(Some(&self.sheet), None, None).factor(damage_type, None);
                    let harm = Amount::Points(points);
                    let met = meet_defences(harm, factor, None, None, &rules.quen, &rules.falls);
                    self.take(Wound::new(met.passed, None));
                }
                EffectEvent::Heals { points, .. } => {
                    let healed = self.victim().heal(points, false);
                    self.outdated |= healed.is_ok_and(|healed| !healed.limbs.is_empty());
                }
                _ => {}
            }
        }
        let settled = self.victim().settle(&rules.pain);
        self.note(settled);
        self.resume(now);
    }
}
