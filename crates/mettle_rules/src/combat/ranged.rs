//! What a missile and a blast do to what they meet.

use super::melee::{ArmourRoll, AttackOptions, Decision, OwnValues};
use crate::{
    authored::{BlastKind, MeleeRules, MissileKind},
    base::amount,
    life::Ward,
};

impl MissileKind {
    /// The attack that it makes on a target, for rolling it or for its odds.
    pub fn options(&self) -> AttackOptions {
        AttackOptions {
            own_values: Some(OwnValues::new(self.to_hit, self.damage)),
            block: if self.unblockable { Decision::Never } else { Decision::Roll },
            damage_type: self.damage_type,
            on_wound: self.on_wound,
            impact: self.impact,
            push: self.push,
            loosed: true,
            ..AttackOptions::default()
        }
    }
}

/// What a blast does to one target. Damage is in points of Health.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BlastHit {
    /// The damage after armour and resistances, which goes on to the shield and Health.
    pub damage: f32,
    /// The damage that resistances took off; negative for a weakness.
    pub resisted: f32,
    /// The speed that it gives the target, away from its centre, in m/s.
    pub push: f32,
}

impl BlastKind {
    /// It with its damage multiplied by `factor`.
    #[doc(hidden)]
    #[must_use]
    pub fn scaled(&self, factor: f32) -> Self {
        Self { damage: amount(self.damage * factor), ..self.clone() }
    }

    /// What it does to something `distance` metres from its centre; `None` from its edge on.
    ///
    /// It rolls no dice. It meets each part of a fighter by its share of the volume, and armour stops
    /// its mean there.
    pub fn meet(&self, distance: f32, rules: &MeleeRules, target: &Ward) -> Option<BlastHit> {
        let share =
            Some(1.0 - distance.abs() / self.radius).filter(|it| *it > 0.0 && *it <= 1.0)?;
        let (whole, damage_type) =
            (f64::from(self.damage * share), self.damage_type.unwrap_or_default());
        let (mut through, mut left, mut volume) = (0.0, 0.0, 0.0);
        for (part, sheet) in target.sheet.iter().flat_map(|sheet| sheet.body.parts()) {
            let own = (whole - ArmourRoll::new(&rules.strike, sheet.resistance).mean()).max(0.0);
            let weight = f64::from(sheet.volume);
            through += own * weight;
            left += own * weight * target.factor(damage_type, Some(part));
            volume += weight;
        }
        let (through, left) = if volume > 0.0 {
            (through / volume, left / volume)
        } else {
            (whole, whole * target.factor(damage_type, None))
        };
        let (through, damage) = (amount(through as f32), amount(left as f32));
        Some(BlastHit { damage, resisted: through - damage, push: amount(self.push * share) })
    }
}
