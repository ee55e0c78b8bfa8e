//! A guard's front, and its parry.

use std::time::Duration;

use super::melee::{Decision, Guard, GuardTimer, Stance};
use crate::{
    authored::RealTimeRules,
    base::{nanos, nanos_in},
};

impl GuardTimer {
    /// Lets `time` pass, and then notes whether the guard has gone up or come down.
    #[inline]
    pub fn follow(&mut self, guard: Option<&Guard>, time: Duration, rules: &RealTimeRules) {
        let (passed, raised) = (nanos_in(time), guard.filter(|it| it.block == Decision::Always));
        self.parry_left = self.parry_left.saturating_sub(passed);
        self.cooldown_left = self.cooldown_left.saturating_sub(passed);
        match (self.up, raised) {
            (false, Some(guard)) if self.cooldown_left == 0 => self.parry_left = nanos(guard.parry),
            (false, Some(_)) => self.parry_left = 0,
            (true, None) => self.cooldown_left = nanos(rules.parry_cooldown),
            _ => {}
        }
        self.up = raised.is_some();
    }

    /// Whether a blockable strike from the front would be parried now.
    #[inline]
    pub fn is_parrying(&self) -> bool {
        self.parry_left > 0
    }
}

impl Stance {
    /// This stance behind a guard. `bearing` gives the angle in degrees between the way that the
    /// defender faces and the way to the attack, seen from above; without one, it comes from the front.
    #[inline]
    #[must_use]
    pub fn guarded(
        mut self,
        guard: Option<&Guard>,
        timer: Option<&GuardTimer>,
        rules: &RealTimeRules,
        bearing: impl FnOnce() -> Option<f32>,
    ) -> Self {
        self.guard = guard.copied().unwrap_or_default();
        self.parrying = timer.is_some_and(GuardTimer::is_parrying);
        let arc = self.guard.arc.map_or(rules.guard_arc, |arc| arc as f32);
        if arc < 360.0 && bearing().is_some_and(|bearing| bearing.abs() > arc / 2.0) {
            (self.guard.block, self.parrying) = (Decision::Never, false);
        }
        self
    }
}
