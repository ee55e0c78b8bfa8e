//! How an attack is made: who may make it, with what, and at what cost.

use super::{Decision, FighterView, Readiness, Stance};
use crate::{
    authored::{BurdenState, DamageType},
    base::{ARMS, BodyPart, Limb, Name, NameList, Refusal, Roll, Slot, derives::*},
    sheet::{CombatSheet, NaturalSheet},
};

/// The to-hit value and damage of an attack that brings its own: a trap, or an arrow.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OwnValues {
    /// How likely it is to get past a dodge or a block. A plain human's fist has 10.
    pub to_hit: f64,
    /// The damage before luck, blocks and armour, in points of Health.
    pub damage: f64,
}

impl OwnValues {
    /// These values.
    pub fn new(to_hit: f64, damage: f64) -> Self {
        Self { to_hit, damage }
    }
}

/// How an attack is made.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct AttackOptions {
    /// The one arm that strikes. With `None`, each arm that can does; and if none can, one natural
    /// weapon, which the dice pick.
    pub arm: Option<Limb>,
    /// Values in place of an arm's. Such an attack costs the attacker nothing and teaches it nothing.
    pub own_values: Option<OwnValues>,
    /// Whether it is dodged. `Never` forces the hit. This comes before the target's `Guard`.
    pub dodge: Decision,
    /// Whether it is blocked. `Never` makes it unblockable. This comes before the target's `Guard`.
    pub block: Decision,
    /// The part that it strikes; `None`, or a part that the target lacks, leaves that to the dice.
    pub part: Option<BodyPart>,
    /// Multiplies the damage before luck, blocks and armour.
    pub damage_scale: f32,
    /// Whether its stamina has been paid already, as by a swing that hits several targets.
    pub prepaid: bool,
    /// The natural weapon that strikes, in place of the arms.
    pub weapon: Option<Name>,
    /// The type of its damage, in place of what its move, effects and weapon give.
    pub damage_type: Option<DamageType>,
    /// The effects that start on one whom it wounds, beside those of its weapon.
    pub on_wound: NameList,
    /// The move that it is made with, which [`prepared`](Self::prepared) looks up.
    pub with_move: Option<Name>,
    /// Multiplies what its wounds take off poise.
    pub impact: f32,
    /// The speed that it gives to a target whose body it reaches, in m/s.
    pub push: f32,
    /// Whether it is a missile's, so that nothing about its shooter counts any more.
    pub loosed: bool,
    /// What its move multiplies its time and its stamina by, once that has been looked up.
    pub(crate) cost_factors: Option<(f32, f32)>,
    /// The turns that its move's own times add to that.
    pub(crate) own_turns: f32,
    /// The share of all stamina that its move costs in place of that.
    pub(crate) effort: Option<f32>,
}

impl Default for AttackOptions {
    fn default() -> Self {
        Self::PLAIN
    }
}

/// What an attack takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AttackCost {
    /// Its time: that of the slower striking arm. 1000 are a turn.
    pub action_points: u32,
    /// Its stamina, paid once.
    pub stamina: u32,
}

/// What an attack is made with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Means {
    Arm(Limb),
    BothArms,
    /// One of [`AttackOptions::natural_weapons`].
    Natural,
    OwnValues,
}

impl AttackOptions {
    pub(crate) const PLAIN: Self = Self {
        arm: None,
        own_values: None,
        dodge: Decision::Roll,
        block: Decision::Roll,
        part: None,
        damage_scale: 1.0,
        prepaid: false,
        weapon: None,
        damage_type: None,
        on_wound: NameList::EMPTY,
        with_move: None,
        impact: 1.0,
        push: 0.0,
        loosed: false,
        cost_factors: None,
        own_turns: 0.0,
        effort: None,
    };

    /// Whether `limb` strikes in this attack.
    pub fn strikes_with(&self, sheet: &CombatSheet, limb: Limb) -> bool {
        self.own_values.is_none()
            && self.weapon.is_none()
            && self.arm.is_none_or(|arm| arm == limb)
            && sheet.arm(limb).damage > 0.0
    }

    /// The natural weapons of which one strikes in this attack, each as likely as the others.
    pub fn natural_weapons<'a>(
        &self,
        sheet: &'a CombatSheet,
    ) -> impl Iterator<Item = &'a NaturalSheet> + Clone + use<'a> {
        let by_arms = self.arm.is_some() || ARMS.iter().any(|&limb| self.strikes_with(sheet, limb));
        let (named, has_own_values) = (self.weapon, self.own_values.is_some());
        sheet.natural_weapons().iter().filter(move |weapon| {
            let wanted = named.map_or(!by_arms && !weapon.when_asked, |name| name == weapon.name);
            wanted && !has_own_values && weapon.damage > 0.0
        })
    }

    /// The natural weapon that a strike with no arm is made with.
    pub(crate) fn named_weapon<'a>(&self, sheet: &'a CombatSheet) -> Option<&'a NaturalSheet> {
        sheet.natural_weapon(self.weapon.filter(|_| self.own_values.is_none())?)
    }

    /// The type of damage and the effects of a wound, for a strike with `limb` or with no arm.
    #[inline(always)]
    pub(crate) fn edge(
        &self,
        limb: Option<Limb>,
        sheet: Option<&CombatSheet>,
    ) -> (DamageType, NameList) {
        let (damage_type, on_wound) = match sheet.zip(limb) {
            Some((sheet, limb)) => (sheet.arm(limb).damage_type, sheet.arm(limb).on_wound),
            None => {
                let weapon = sheet.and_then(|sheet| self.named_weapon(sheet));
                weapon.map(|weapon| (weapon.damage_type, weapon.on_wound)).unwrap_or_default()
            }
        };
        (self.damage_type.unwrap_or(damage_type), on_wound.and(self.on_wound))
    }

    /// What this attack would cost `attacker`, or why it cannot be made. `None` is no fighter. Where
    /// the dice are to pick a natural weapon, it is the mean over those that they can pick.
    pub fn cost(&self, attacker: Option<&FighterView>) -> Result<AttackCost, Refusal> {
        let attacker = attacker.map(|attacker| (attacker.sheet, attacker.stance.readiness));
        let attacker = self.present(attacker);
        self.of_move(self.means(attacker)?.1, attacker.map(|(sheet, _)| sheet))
    }

    /// What it would cost a fighter with this sheet and readiness without its move.
    pub(crate) fn plain_cost(
        &self,
        sheet: &CombatSheet,
        readiness: Readiness,
    ) -> Result<AttackCost, Refusal> {
        Ok(self.means(self.present(Some((sheet, readiness))))?.1)
    }

    /// `attacker`, unless the attack has left its hands.
    #[inline(always)]
    pub(crate) fn present<T>(&self, attacker: Option<T>) -> Option<T> {
        attacker.filter(|_| !self.loosed)
    }

    /// What its move makes of the cost of a `plain` attack by a fighter with this `sheet`.
    #[inline(always)]
    pub(crate) fn of_move(
        &self,
        plain: AttackCost,
        sheet: Option<&CombatSheet>,
    ) -> Result<AttackCost, Refusal> {
        if self.with_move.is_none() {
            return Ok(plain);
        }
        let (_, stamina) = self.cost_factors.ok_or(Refusal::UnknownMove)?;
        let own_time = sheet.map_or(0, |sheet| scaled(sheet.points_per_turn, self.own_turns));
        let effort = sheet.zip(self.effort).map(|(sheet, share)| scaled(sheet.max_stamina, share));
        Ok(AttackCost {
            action_points: self.weapon_time(plain).saturating_add(own_time),
            stamina: effort.unwrap_or(scaled(plain.stamina, stamina)),
        })
    }

    /// The action points of the phases that go by the time of a `plain` attack.
    pub(crate) fn weapon_time(&self, plain: AttackCost) -> u32 {
        let time = self.cost_factors.map_or(1.0, |(time, _)| time);
        scaled(plain.action_points, time).max(plain.action_points.min((time > 0.0).into()))
    }

    /// Whether a target in this stance parries it.
    #[inline(always)]
    pub(crate) fn is_parried(&self, target: &Stance) -> bool {
        target.parrying
            && !target.invulnerable
            && self.block != Decision::Never
            && target.readiness == Readiness::Ready
    }

    /// What the attack is made with and what that costs before its move, or why it cannot be made.
    #[inline(always)]
    pub(super) fn means(
        &self,
        attacker: Option<(&CombatSheet, Readiness)>,
    ) -> Result<(Means, AttackCost), Refusal> {
        let own_values_finite =
            self.own_values.is_none_or(|own| own.to_hit.is_finite() && own.damage.is_finite());
        if !(own_values_finite && (0.0..f32::INFINITY).contains(&self.damage_scale)) {
            return Err(Refusal::SenselessValue);
        }
        if let Some((sheet, readiness)) = attacker {
            readiness.can_act()?;
            if sheet.burden == BurdenState::Overloaded {
                return Err(Refusal::Overloaded);
            }
        }
        if self.own_values.is_some() {
            return Ok((Means::OwnValues, AttackCost::default()));
        }
        let (sheet, _) = attacker.ok_or(Refusal::AttackerNotFighter)?;
        let ([right, left], time) = (ARMS, |limb| sheet.arm(limb).action_points);
        let (means, action_points) =
            match (self.strikes_with(sheet, right), self.strikes_with(sheet, left)) {
                (true, true) => (Means::BothArms, time(right).max(time(left))),
                (true, false) => (Means::Arm(right), time(right)),
                (false, true) => (Means::Arm(left), time(left)),
                (false, false) => return Ok((Means::Natural, self.natural_cost(sheet)?)),
            };
        Ok((means, AttackCost { action_points, stamina: sheet.attack_stamina }))
    }

    #[inline(never)]
    fn natural_cost(&self, sheet: &CombatSheet) -> Result<AttackCost, Refusal> {
        let weapons = self.natural_weapons(sheet);
        let count = weapons.clone().count() as u64;
        let mean = |of: fn(&NaturalSheet) -> u32| {
            (weapons.clone().map(|weapon| u64::from(of(weapon))).sum::<u64>() / count) as u32
        };
        let wants_arms = self.arm.is_some() || sheet.body.has_slot(Slot::RIGHT_HAND);
        match self.weapon {
            _ if count > 0 => Ok(AttackCost {
                action_points: mean(|weapon| weapon.action_points),
                stamina: mean(|weapon| weapon.stamina),
            }),
            Some(name) if sheet.natural_weapon(name).is_none() => Err(Refusal::UnknownWeapon),
            None if wants_arms => Err(Refusal::NoArmAble),
            _ => Err(Refusal::NoWeaponAble),
        }
    }

    /// These options with the natural weapon that the dice pick, and what that costs.
    #[inline(never)]
    pub(super) fn pick_weapon(
        &self,
        sheet: &CombatSheet,
        dice: &mut impl Roll,
    ) -> Option<(Self, AttackCost)> {
        let mut weapons = self.natural_weapons(sheet);
        let count = weapons.clone().count() as u64;
        let &NaturalSheet { name, action_points, stamina, .. } =
            weapons.nth(if count > 1 { dice.below(count).min(count - 1) as usize } else { 0 })?;
        Some((Self { weapon: Some(name), ..*self }, AttackCost { action_points, stamina }))
    }

    /// [`cost`](Self::cost), or the refusal that this target brings.
    pub fn cost_against(
        &self,
        attacker: Option<&FighterView>,
        target: &Stance,
    ) -> Result<AttackCost, Refusal> {
        let cost = self.cost(attacker)?;
        target.can_be_attacked().map(|()| cost)
    }
}

fn scaled(plain: u32, factor: f32) -> u32 {
    (f64::from(plain) * f64::from(factor) + 0.5) as u32
}
