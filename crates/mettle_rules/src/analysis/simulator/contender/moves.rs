//! A fighter's moves: asking for them, and what they do.

use std::{borrow::Cow, time::Duration};

use super::Contender;
use crate::{
    authored::{Actor, BlastKind, Deed, MissileKind},
    base::{Name, Refusal},
    combat::{
        AttackOptions, BlastHit, Course, Decision, Hold, Moment, Mover, Pace, RuleSet, Sighting,
        Standing, SwingOrder, Timeline, Wish,
    },
    life::{Doses, Quen, Ward},
};

/// A macro, for the same reason as `standing`.
macro_rules! mover {
    ($contender:expr) => {
        Mover {
            sheet: &$contender.sheet,
            body: &$contender.spec.body,
            standing: standing!($contender),
            inventory: $contender.spec.inventory.as_ref(),
            stamina: $contender.stamina,
            cooldowns: Some(Cow::Borrowed(&$contender.cooldowns)),
        }
    };
}

impl<'a> Contender<'a> {
    pub fn pace(&self) -> Pace<'a> {
        let RuleSet { melee, real_time, .. } = self.rules;
        Pace { melee, real_time, definitions: self.definitions }
    }

    /// It as one who makes moves, with the one that it is in.
    pub fn mover(&self) -> Mover<'_> {
        let mut mover = mover!(self);
        mover.standing.timeline = self.timeline.as_ref();
        mover
    }

    /// Presses the buttons that its tactics wish for.
    pub fn press(&mut self, wish: &Wish) {
        let lowered = self.spec.guard.unwrap_or_default().block;
        self.guard.get_or_insert_default().block =
            if wish.guard { Decision::Always } else { lowered };
        self.guard_timer.follow(self.guard.as_ref(), Duration::ZERO, &self.rules.real_time);
        self.order = wish.ask.map(|ask| ask.order());
        if let Some(timeline) = &mut self.timeline {
            wish.aim.into_iter().for_each(|toward| timeline.aim(toward));
            if wish.release {
                timeline.release();
            }
        }
    }

    /// Asks for a move, and steps its timeline. One without tactics asks in every tick.
    pub fn swing(
        &mut self,
        tick: Duration,
        serial: &mut u64,
        tell: impl FnMut(&mut Timeline, Moment),
    ) {
        let mut order = self.order.take();
        if self.mind.is_some() && order.is_none() && self.timeline.is_none() {
            return;
        }
        let (pace, mut mover) = (&self.pace(), mover!(self));
        if self.mind.is_none() {
            let order = order.insert(SwingOrder { hold: Hold::Held, ..SwingOrder::default() });
            order.options.with_move = self.picker.pick(&mover, pace);
        }
        let timeline = match (&mut self.timeline, order) {
            (Some(timeline), order) => {
                _ = order.map(|order| timeline.ask_again(order, pace));
                timeline
            }
            (None, None) => return,
            (None, Some(order)) => {
                let started = Timeline::start(order, &mut mover, pace);
                self.is_stuck = started.as_ref().is_err_and(|&it| it != Refusal::NoStamina);
                let Ok(mut started) = started else { return };
                *serial += 1;
                started.serial = *serial;
                self.picker.began_on(&started);
                self.timeline.insert(started)
            }
        };
        let course = timeline.step(tick, &mut mover, pace, tell);
        if let Course::Followed { .. } = course {
            self.picker.began_on(timeline);
        }
        if !course.goes_on() {
            self.timeline = None;
        }
        self.stamina = mover.stamina;
        if let Some(Cow::Owned(cooldowns)) = mover.cooldowns {
            self.cooldowns = cooldowns;
        }
    }

    /// Whether nothing is on its way that could change what it can do.
    pub fn is_settled(&self) -> bool {
        let is_timed =
            self.effects.as_ref().is_some_and(|it| it.iter().any(|it| it.seconds_left.is_some()));
        self.cooldowns.is_empty() && !is_timed && self.training.is_none()
    }

    /// Carries out a deed that touches nobody else. Its own `number` gets the credit.
    pub fn perform(&mut self, deed: Deed, number: usize) {
        let (source, rules) = (Some(Actor(number as u64)), self.rules);
        match deed {
            Deed::Quen { capacity, seconds } => self.quen = Some(Quen::cast(capacity, seconds)),
            Deed::Effect(name) => self.bear(self.definitions, |it| _ = it.apply(name, source)),
            Deed::Dose(name) => {
                let mut inventory = self.spec.inventory.clone().unwrap_or_default();
                let Some(position) = inventory.stack_of(name) else { return };
                let Doses { medicine, count } = &mut inventory.doses[position];
                self.bear(self.definitions, |bearer| {
                    *count -= u32::from(bearer.take_dose(medicine, source, &rules.pain).is_ok());
                });
                self.spec.to_mut().inventory = Some(inventory);
                self.outdated = true;
            }
            _ => {}
        }
    }

    /// A missile that it looses with a move of these `options`, and its attack.
    pub fn loose(
        &self,
        missile: Name,
        options: &AttackOptions,
    ) -> Option<(MissileKind, AttackOptions)> {
        let kind = self.definitions.missile(missile)?.oiled(self.effects.as_ref());
        let attack = AttackOptions { damage_scale: options.damage_scale, ..kind.options() };
        Some((kind, attack))
    }

    /// What a blast does to it at `distance` metres from the centre.
    pub fn meet(&self, blast: &BlastKind, distance: f32) -> Option<BlastHit> {
        let is_spared = self.timeline.as_ref().is_some_and(Timeline::is_invulnerable);
        let ward = Ward::new(Some(&self.sheet), None, None);
        blast.meet(distance, &self.rules.melee, &ward).filter(|_| !is_spared)
    }

    /// It as another sees it, whose place is at this `bearing` from its front.
    pub fn sighting(&self, bearing: f32) -> Sighting<'_> {
        let standing = Standing { timeline: self.timeline.as_ref(), ..standing!(self) };
        Sighting { standing, stamina: Some(self.stamina), quen: self.quen.as_ref(), bearing }
    }
}
