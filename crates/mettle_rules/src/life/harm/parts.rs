//! What harm and healing do to single parts.

use crate::{
    authored::{HurtPart, LimbState, WoundRules, Wounds},
    base::{BodyPart, Limb, Region, Slot, amount, derives::*},
    life::health::Health,
    sheet::CombatSheet,
};

/// A part that became usable, unusable or lost. The creature's sheet should be made anew.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LimbChange {
    /// Which part.
    pub part: BodyPart,
    /// Its state before.
    pub from: LimbState,
    /// Its state now.
    pub to: LimbState,
    /// The hand whose item falls, if the part is an arm that was lost. The caller unequips it.
    pub drops: Option<Slot>,
}

/// One part of a creature with [`Wounds`], as a HUD shows it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PartHealth {
    /// Which part.
    pub part: BodyPart,
    /// The hit points that it has left, in points of Health.
    pub current: f32,
    /// The hit points that it has when whole, in points of Health.
    pub max: f32,
    /// Whether so few are left that a limb can be disabled.
    pub badly_hurt: bool,
    /// The worse of its authored state and what wounds have made of it.
    pub state: LimbState,
}

/// What one wound did to its part.
#[derive(Clone, Copy, Default)]
pub(super) struct Injury {
    pub change: Option<LimbChange>,
    pub fatal: bool,
}

impl WoundRules {
    fn is_badly_hurt(&self, left: f32, max: f32) -> bool {
        self.badly_hurt_divisor * left < max || (left <= self.last_points && left < max)
    }

    /// What its hit points make of a limb that is still there.
    fn use_of(&self, left: f32, max: f32) -> LimbState {
        let disabled = self.disable_limbs && self.is_badly_hurt(left, max);
        if disabled { LimbState::Unusable } else { LimbState::Usable }
    }
}

impl Wounds {
    /// Each part of the creature's plan, in the plan's order.
    pub fn parts<'a>(
        &'a self,
        sheet: &'a CombatSheet,
        health: &'a Health,
    ) -> impl Iterator<Item = PartHealth> + 'a {
        (0..sheet.body.organs().len()).map(|position| {
            let HurtPart { part, left, max, state } = self.now(sheet, health, position);
            let badly_hurt = sheet.traits.wound_rules.is_badly_hurt(left, max);
            let state = state.max(sheet.body.at(position).authored);
            PartHealth { part, current: left, max, badly_hurt, state }
        })
    }

    /// The part at `position`, under the maximum that it has now.
    fn now(&self, sheet: &CombatSheet, health: &Health, position: usize) -> HurtPart {
        let (body, part) = (&sheet.body, sheet.body.organs()[position].part);
        let all =
            f64::from(health.max()) * f64::from(sheet.traits.wound_rules.scale * self.sturdiness);
        let max =
            amount((f64::from(body.at(position).hit_points) * all / body.hit_points()) as f32);
        let (left, state) = match self.find(part) {
            Some(hurt) if hurt.max == max => (amount(hurt.left).min(max), hurt.state),
            Some(hurt) => (hurt.fraction() * max, hurt.state),
            None => (max, LimbState::Usable),
        };
        HurtPart { part, left, max, state }
    }

    /// Makes the part at `position` what `now` says.
    fn set(&mut self, sheet: &CombatSheet, position: usize, now: HurtPart) -> Option<LimbChange> {
        let authored = sheet.body.at(position).authored;
        let (part, from, to) =
            (now.part, self.state(now.part).max(authored), now.state.max(authored));
        match self.hurt.iter_mut().find(|hurt| hurt.part == part) {
            Some(hurt) => *hurt = now,
            None => self.hurt.push(now),
        }
        self.hurt.retain(|hurt| hurt.left < hurt.max || hurt.state != LimbState::Usable);
        let drops =
            sheet.body.limb_at(position).filter(|_| to == LimbState::Missing).map(Limb::hand);
        (from != to).then_some(LimbChange { part, from, to, drops })
    }

    /// Takes `points` off a part. A wound that `spares` the creature leaves a vital part something.
    #[inline(never)]
    pub(super) fn take(
        &mut self,
        sheet: &CombatSheet,
        health: &Health,
        part: BodyPart,
        points: f32,
        spares: bool,
    ) -> Injury {
        let (rules, body) = (&sheet.traits.wound_rules, &sheet.body);
        let Some(position) = body.position(part) else { return Injury::default() };
        let (mut now, vital) = (self.now(sheet, health, position), body.is_vital(position));
        if points <= 0.0 || now.state.max(body.at(position).authored) == LimbState::Missing {
            return Injury::default();
        }
        let is_whole = |it: HurtPart| it.left >= it.max && it.max > rules.last_points;
        let holds = is_whole(now) || (vital && is_whole(self.now(sheet, health, body.core())));
        let least = if holds { rules.last_points.min(now.left) } else { 0.0 };
        now.left = amount((now.left - points).max(least));

        let ruined = now.left <= 0.0 && !holds;
        let fatal = ruined && vital && rules.vital_parts_kill && !spares;
        let beheaded =
            fatal && position != body.core() && body.organs()[position].region == Region::Head;
        if ruined && rules.lose_limbs && (beheaded || !vital) {
            now.state = LimbState::Missing;
        } else if !vital {
            now.state = rules.use_of(now.left, now.max);
        }
        Injury { change: self.set(sheet, position, now), fatal }
    }

    /// Gives each part back `share` of what it lacks. With `regrow`, lost parts return whole.
    pub(super) fn restore(
        &mut self,
        sheet: &CombatSheet,
        health: &Health,
        share: f32,
        regrow: bool,
    ) -> Vec<LimbChange> {
        let mut changes = Vec::new();
        for position in 0..sheet.body.organs().len() {
            let mut now = self.now(sheet, health, position);
            now.left = match now.state {
                LimbState::Missing if !regrow => continue,
                LimbState::Missing => now.max,
                _ => now.max - (now.max - now.left) * (1.0 - share),
            };
            // Healing never makes a limb worse, even where the rules have changed since its wound.
            now.state = now.state.min(sheet.traits.wound_rules.use_of(now.left, now.max));
            changes.extend(self.set(sheet, position, now));
        }
        // What is left of an earlier plan's parts would return with that plan.
        if share >= 1.0 {
            self.hurt.retain(|hurt| hurt.state == LimbState::Missing && !regrow);
        }
        changes
    }
}
