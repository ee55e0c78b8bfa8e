//! The one way by which harm meets the shield, Health and Pain.

mod parts;
mod restore;
mod ward;

use parts::Injury;
pub use parts::{LimbChange, PartHealth};
pub use restore::Restored;
pub use ward::{Ward, meet_defences};

use super::{
    falls::{FallRules, FallTier},
    health::Health,
    pain::{Pain, PainChange, PainRules, PainStage},
    quen::{Quen, QuenRules, ShieldHit},
};
use crate::{
    authored::{Landing, Wounds},
    base::{BodyPart, amount, at_most, derives::*, fraction},
    sheet::CombatSheet,
};

/// How much a harm is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Amount {
    /// Points of Health.
    Points(f32),
    /// A fraction of maximum Health; 1 kills. A fall is this once it has passed the shield.
    Fraction(f32),
    /// A fall that has not met the four tiers yet.
    Fall {
        /// The height, in metres.
        height: f32,
        /// Which pair of heights applies.
        landing: Landing,
    },
    /// Pain with no wound, in per cent. No shield stops it.
    Pain(f32),
}

impl Amount {
    /// The number, in the variant's unit.
    pub fn value(mut self) -> f32 {
        *self.value_mut()
    }

    /// The number, to edit.
    pub fn value_mut(&mut self) -> &mut f32 {
        let (Self::Points(value)
        | Self::Fraction(value)
        | Self::Fall { height: value, .. }
        | Self::Pain(value)) = self;
        value
    }

    /// Whether the number is finite and not negative.
    pub fn is_sensible(self) -> bool {
        self.value() == amount(self.value())
    }

    /// The points of Health that this comes to, for a creature with `max` of them.
    fn points(self, max: f32) -> f32 {
        match self {
            Self::Points(points) => amount(points),
            Self::Fraction(share) => amount(share * max),
            Self::Fall { .. } | Self::Pain(_) => 0.0,
        }
    }
}

/// A harm after the shield.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shielded {
    /// What got past. Never a fall any more.
    pub passed: Amount,
    /// What the shield took, if anything.
    pub hit: Option<ShieldHit>,
    /// The tier, if the harm was a fall.
    pub tier: Option<FallTier>,
    /// The points of Health that resistances took off; negative for a weakness.
    pub resisted: f32,
}

/// Lets `shield` take what it can of a harm. A fall meets it through the four tiers, and comes out
/// as a fraction of maximum Health. Without `health`, a fraction has no size in points and passes.
pub fn meet_shield(
    harm: Amount,
    shield: Option<&mut Quen>,
    health: Option<&Health>,
    quen_rules: &QuenRules,
    fall_rules: &FallRules,
) -> Shielded {
    if let Amount::Fall { height, landing } = harm {
        let cost = fall_rules.cost(height, landing, shield.as_deref().map_or(0.0, Quen::fraction));
        return Shielded {
            passed: Amount::Fraction(cost.health),
            hit: shield.and_then(|shield| shield.take(shield.remaining() * cost.shield)),
            tier: Some(cost.tier),
            resisted: 0.0,
        };
    }
    let points = harm.points(health.map_or(0.0, Health::max));
    let hit = shield.and_then(|shield| shield.take(points));
    let passed = hit.map_or(harm, |hit| Amount::Points(points - quen_rules.stopped(points, hit)));
    Shielded { passed, hit, tier: None, resisted: 0.0 }
}

/// What a creature died of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum DeathCause {
    /// Health reached 0, or a vital part did. This is the cause when Pain would have killed at the
    /// same moment.
    Wound,
    /// Pain reached the death threshold.
    Pain,
}

/// The parts of a creature that harm reaches. It may lack any of them.
///
/// ```
/// # use mettle_rules::{harm::*, health::Health, pain::*, plumbing::*};
/// let (mut health, mut pain) = (Health::new(100.0), Pain::default());
/// let mut victim = Victim::new(Some(&mut health), Some(&mut pain), None);
/// let done = wound(&PainRules::default(), Wound::new(Amount::Points(50.0), None), &mut victim);
/// assert_eq!(done.map(|done| done.pain_gained), Some(75.0));
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Victim<'a> {
    /// Its Health.
    pub health: Option<&'a mut Health>,
    /// Its Pain.
    pub pain: Option<&'a mut Pain>,
    /// Its sheet, for its parts and the armour classes over them.
    pub sheet: Option<&'a CombatSheet>,
    /// The wounds of its parts. They count only beside its Health and its sheet.
    pub wounds: Option<&'a mut Wounds>,
}

/// What changed when a creature's state was brought in line with its numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Settled {
    /// The change of stage or of consciousness, if there was one.
    pub pain: Option<PainChange>,
    /// The cause, if the creature died just now.
    pub died: Option<DeathCause>,
}

impl<'a> Victim<'a> {
    /// A victim of these parts, without `Wounds`.
    pub fn new(
        health: Option<&'a mut Health>,
        pain: Option<&'a mut Pain>,
        sheet: Option<&'a CombatSheet>,
    ) -> Self {
        Self { health, pain, sheet, wounds: None }
    }

    /// Whether it is dead.
    pub fn is_dead(&self) -> bool {
        is_dead(self.health.as_deref(), self.pain.as_deref())
    }

    /// Lets death and the stage of Pain follow the numbers. Call it after any change to them.
    #[inline(always)]
    pub fn settle(&mut self, rules: &PainRules) -> Settled {
        let was_dead = self.is_dead();
        if let Some(health) =
            self.health.as_deref_mut().filter(|it| was_dead || it.current() <= 0.0)
        {
            health.die();
            self.pain.iter_mut().for_each(|pain| pain.follow_level(rules));
            return Settled { pain: None, died: (!was_dead).then_some(DeathCause::Wound) };
        } else if was_dead {
            return Settled::default();
        }
        let pain = self.pain.as_deref_mut().and_then(|pain| pain.settle(rules));
        let in_death = self.pain.as_deref().is_some_and(|pain| pain.stage() == PainStage::Death);
        let died = in_death.then_some(DeathCause::Pain);
        if let (Some(_), Some(health)) = (died, self.health.as_deref_mut()) {
            health.die();
        }
        Settled { pain, died }
    }
}

/// Whether a creature is dead. `Health` knows; without it, `Pain` does.
#[inline]
pub fn is_dead(health: Option<&Health>, pain: Option<&Pain>) -> bool {
    match health {
        Some(health) => health.is_dead(),
        None => pain.is_some_and(|pain| pain.stage() == PainStage::Death),
    }
}

/// A harm that has passed the shield.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wound {
    /// How much.
    pub amount: Amount,
    /// Where, if on one part.
    pub part: Option<BodyPart>,
    /// Whether it causes no Pain.
    pub painless: bool,
    /// The fraction of maximum Health below which it cannot take the victim.
    pub floor: f32,
}

impl Wound {
    /// A painful wound that can kill.
    pub fn new(amount: Amount, part: Option<BodyPart>) -> Self {
        Self { amount, part, painless: false, floor: 0.0 }
    }
}

/// What a wound really did.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Wounded {
    /// The Health lost, in points; 0 for a victim without `Health`.
    pub health_lost: f32,
    /// The loss as a fraction of maximum Health. Without `Health`, the fraction that was dealt.
    pub fraction: f32,
    /// The Pain gained, in per cent.
    pub pain_gained: f32,
    /// The change that it made to the state of its part, in a victim with `Wounds`.
    pub limb: Option<LimbChange>,
    /// What followed.
    pub settled: Settled,
}

/// Takes a wound from Health and from its part, adds its Pain, and lets death and the stage follow.
/// The dead take none: the result is then `None`.
#[inline]
pub fn wound(rules: &PainRules, wound: Wound, victim: &mut Victim) -> Option<Wounded> {
    if victim.is_dead() {
        return None;
    }
    let (mut done, mut felt) = (Wounded::default(), 0.0);
    if let Some(health) = victim.health.as_deref_mut() {
        let (before, max) = (health.current(), health.max());
        let above_floor = before - amount(wound.floor) * max;
        // A scratch that is too small for a large Health to register still hurts.
        felt = fraction(health.lose(at_most(above_floor, wound.amount.points(max))), max);
        done.health_lost = before - health.current();
        done.fraction = fraction(done.health_lost, max);
    } else if let Amount::Fraction(share) = wound.amount {
        felt = fraction(share, 1.0);
        done.fraction = felt;
    }
    if let Some(pain) = victim.pain.as_deref_mut().filter(|_| !wound.painless) {
        let incoming = match wound.amount {
            Amount::Pain(level) => rules.direct_pain(level, wound.part, pain, victim.sheet),
            _ => rules.wound_pain(felt, wound.part, pain, victim.sheet),
        };
        done.pain_gained = pain.gain(incoming);
    }
    if let (Some(wounds), Some(health), Some(sheet), Some(part)) =
        (victim.wounds.as_deref_mut(), victim.health.as_deref_mut(), victim.sheet, wound.part)
    {
        let Injury { change, fatal } =
            wounds.take(sheet, health, part, done.health_lost, wound.floor > 0.0);
        done.limb = change;
        if fatal {
            health.die();
            done.settled.died = Some(DeathCause::Wound);
            return Some(done);
        }
    }
    done.settled = victim.settle(rules);
    Some(done)
}
