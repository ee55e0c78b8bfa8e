//! Healing and revival.

use super::{LimbChange, Victim};
use crate::{
    base::{Refusal, fraction},
    life::pain::{Pain, PainChange},
};

/// What healing or a revival gave back.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Restored {
    /// The Health gained, in points. For a revival, all that the creature now has.
    pub points: f32,
    /// The change of stage or of consciousness that a revival brought.
    pub pain: Option<PainChange>,
    /// The parts that changed their state, in the plan's order.
    pub limbs: Vec<LimbChange>,
}

impl Victim<'_> {
    /// Restores up to `points` of Health. Each wounded part regains the same share of what it lacks
    /// as Health does. A lost part returns, whole, only with `regrow`.
    pub fn heal(&mut self, points: f32, regrow: bool) -> Result<Restored, Refusal> {
        let health = self.health.as_deref_mut().ok_or(Refusal::NoHealth)?;
        let lacking = health.max() - health.current();
        let gained = health.heal(points)?;
        let share = if points > 0.0 && points >= lacking { 1.0 } else { fraction(gained, lacking) };
        Ok(Restored { points: gained, pain: None, limbs: self.restore_parts(share, regrow) })
    }

    /// Brings the dead back with `share` of their maximum Health, above 0 and up to 1, with no Pain
    /// and with every part whole.
    pub fn bring_back(&mut self, share: f32) -> Result<Restored, Refusal> {
        let dead = self.is_dead();
        match (self.health.as_deref_mut(), &self.pain) {
            (Some(health), _) => health.revive(share)?,
            (None, Some(_)) if dead => {}
            (None, Some(_)) => return Err(Refusal::TargetAlive),
            (None, None) => return Err(Refusal::NoHealth),
        }
        Ok(Restored {
            points: self.health.as_deref().map_or(0.0, |health| health.current()),
            pain: self.pain.as_deref_mut().and_then(Pain::clear),
            limbs: self.restore_parts(1.0, true),
        })
    }

    fn restore_parts(&mut self, share: f32, regrow: bool) -> Vec<LimbChange> {
        match (self.wounds.as_deref_mut(), self.sheet, self.health.as_deref()) {
            (Some(wounds), Some(sheet), Some(health)) => {
                wounds.restore(sheet, health, share, regrow)
            }
            _ => Vec::new(),
        }
    }
}
