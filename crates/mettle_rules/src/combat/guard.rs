//! A guard's parry.

use std::time::Duration;

use super::melee::{Decision, Guard, GuardTimer};
use crate::{
    authored::RealTimeRules,
    base::{nanos, nanos_in},
};

impl GuardTimer {
    /// Lets `time` pass, and then notes whether the guard has gone up or come down.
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

    /// Whether time would change anything.
    pub(crate) fn is_running(&self) -> bool {
        self.parry_left > 0 || self.cooldown_left > 0
    }

    /// Whether a blockable strike from the front would be parried now.
    pub fn is_parrying(&self) -> bool {
        self.parry_left > 0
    }
}
