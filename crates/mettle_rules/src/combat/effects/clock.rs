//! Time for effects. It is booked only when something is due, or is about to change.

use super::{EffectEnd, EffectEvent};
use crate::{
    authored::{Active, Effects, NEVER},
    base::{amount, seconds},
};

impl Active {
    /// Moves it on by `passed` nanoseconds, and returns the time whose harm and healing are now due,
    /// counted for each stack.
    fn age(&mut self, passed: u64, beat: u64) -> u64 {
        let lived = self.left.map_or(passed, |left| left.min(passed));
        self.left = self.left.map(|left| left - lived);
        let stacked = |time: u64| time.saturating_mul(self.stacks().into());
        let unpaid = self.unpaid.saturating_add(stacked(lived));
        let since_beat = match lived.checked_sub(self.next_beat) {
            _ if self.left == Some(0) => 0,
            Some(late) => late % beat,
            None => {
                (self.unpaid, self.next_beat) = (unpaid, self.next_beat - lived);
                return 0;
            }
        };
        (self.unpaid, self.next_beat) = (stacked(since_beat), beat - since_beat);
        unpaid - self.unpaid
    }

    fn pay(&self, time: u64, events: &mut Vec<EffectEvent>) {
        let Self { name, source, ref effect, .. } = *self;
        let due = |per_second: f64| {
            Some(amount((per_second * seconds(time)) as f32)).filter(|&it| it > 0.0)
        };
        let damage_type = effect.harm.damage_type;
        let harm = due(effect.harm.per_second);
        events.extend(harm.map(|points| EffectEvent::Harms { name, points, damage_type, source }));
        events.extend(due(effect.heal.per_second).map(|points| EffectEvent::Heals {
            name,
            points,
            source,
        }));
    }
}

impl Effects {
    /// Books the time that has passed, with beats of `beat` nanoseconds. The dead are neither harmed
    /// nor healed.
    pub(super) fn book(&mut self, beat: u64, dead: bool, events: &mut Vec<EffectEvent>) {
        let passed = std::mem::take(&mut self.unbooked);
        self.borne.immune_for = self.borne.immune_for.saturating_sub(passed);
        for active in self.borne.active.iter_mut().filter(|_| passed > 0) {
            let due = active.age(passed, beat);
            if !dead {
                active.pay(due, events);
            }
        }
    }

    /// Ends each effect for which `cause` gives one, and says whether that changes the sheet.
    pub(super) fn end(
        &mut self,
        cause: impl Fn(&Active) -> Option<EffectEnd>,
        events: &mut Vec<EffectEvent>,
    ) -> bool {
        let mut reshaped = false;
        self.borne.active.retain(|active| {
            let Some(cause) = cause(active) else { return true };
            events.push(EffectEvent::Ended { name: active.name, cause });
            reshaped |= active.effect.shapes_sheet();
            false
        });
        reshaped
    }

    pub(super) fn schedule(&mut self) {
        let beat = |it: &Active| if it.effect.beats() { it.next_beat } else { NEVER };
        let due = |it: &Active| it.left.unwrap_or(NEVER).min(beat(it));
        let immunity = Some(self.borne.immune_for).filter(|&left| left > 0);
        self.due_at = self.active().iter().map(due).fold(immunity.unwrap_or(NEVER), u64::min);
    }
}
