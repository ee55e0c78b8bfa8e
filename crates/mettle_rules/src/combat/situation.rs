//! A fighter and its foe at one moment, and which of a move's conditions hold of them.

use super::{
    melee::{Decision, Stamina},
    poise::Stagger,
    standing::Standing,
};
use crate::{
    authored::{RealTimeRules, When},
    life::Quen,
};

/// What conditions can ask of one fighter.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sighting<'a> {
    /// How it stands.
    pub standing: Standing<'a>,
    /// Its stamina, if it is a fighter.
    pub stamina: Option<Stamina>,
    /// Its shield.
    pub quen: Option<&'a Quen>,
    /// The angle between the way that it faces and the way to the other, in degrees.
    pub bearing: f32,
}

/// Two fighters, as the first sees it.
#[derive(Clone, Copy, Debug)]
pub struct Situation<'a> {
    /// The one whose conditions are asked.
    pub own: Sighting<'a>,
    /// Its foe.
    pub foe: Sighting<'a>,
    /// The metres between them; 0 where nobody has a place.
    pub distance: f32,
    /// For the arc at a fighter's back, and for whether a move lowers its guard.
    pub rules: &'a RealTimeRules,
}

impl Situation<'_> {
    /// Whether `all` of these hold.
    pub fn meets(&self, all: &[When]) -> bool {
        all.iter().all(|when| self.holds(when, &self.own, &self.foe))
    }

    fn holds(&self, when: &When, own: &Sighting, foe: &Sighting) -> bool {
        let Standing { health, pain, effects, stagger, timeline, .. } = own.standing;
        match *when {
            When::HealthBelow(share) => health.is_some_and(|it| it.fraction() < share / 100.0),
            When::StaminaBelow(share) => {
                own.stamina.is_some_and(|it| it.fraction() < share / 100.0)
            }
            When::PainAbove(level) => pain.is_some_and(|pain| pain.level() > level),
            When::Has(name) => effects.is_some_and(|effects| effects.get(name).is_some()),
            When::Shielded => own.quen.is_some_and(|quen| quen.remaining() > 0.0),
            When::Staggered => stagger.is_some_and(Stagger::is_staggered),
            When::Guarding => {
                own.standing.guard.is_some_and(|guard| guard.block == Decision::Always)
                    && !own.standing.has_lowered_guard(self.rules)
            }
            When::In(phase) => timeline.is_some_and(|timeline| timeline.phase() == phase),
            When::Within(metres) => self.distance <= metres,
            When::Behind => foe.bearing.abs() > 180.0 - self.rules.rear_arc / 2.0,
            When::Foe(ref inner) => self.holds(inner, foe, own),
            When::Not(ref inner) => !self.holds(inner, own, foe),
        }
    }
}
