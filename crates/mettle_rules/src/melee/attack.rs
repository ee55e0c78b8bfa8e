//! A whole attack: who may make it, with which arms, and what it costs.

use super::{
    BurdenState, CombatSheet, Combatant, Decision, FighterView, MeleeRules, Stance, Strike,
    strike::{any_strike, usual_strike},
};
use crate::{
    anatomy::{ARMS, BodyPart, Limb},
    derives::*,
    dice::Roll,
    refusal::Refusal,
};

/// The to-hit value and damage of an attack that brings its own: a bite, a trap, an arrow.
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
    /// The one arm that strikes; `None` for each arm that can.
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
}

impl Default for AttackOptions {
    fn default() -> Self {
        Self {
            arm: None,
            own_values: None,
            dodge: Decision::Roll,
            block: Decision::Roll,
            part: None,
            damage_scale: 1.0,
            prepaid: false,
        }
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
enum Means {
    Arm(Limb),
    BothArms,
    OwnValues,
}

impl AttackOptions {
    /// Whether `limb` strikes in this attack.
    #[inline]
    pub fn strikes_with(&self, sheet: &CombatSheet, limb: Limb) -> bool {
        self.own_values.is_none()
            && self.arm.is_none_or(|arm| arm == limb)
            && sheet.arm(limb).damage > 0.0
    }

    /// What this attack would cost `attacker`, or why it cannot be made. `None` is no fighter.
    #[inline]
    pub fn cost(&self, attacker: Option<&FighterView>) -> Result<AttackCost, Refusal> {
        self.means(attacker).map(|(_, cost)| cost)
    }

    /// What the attack is made with and what that costs, or why it cannot be made.
    #[inline(always)]
    fn means(&self, attacker: Option<&FighterView>) -> Result<(Means, AttackCost), Refusal> {
        let own_values_finite =
            self.own_values.is_none_or(|own| own.to_hit.is_finite() && own.damage.is_finite());
        if !(own_values_finite && (0.0..f32::INFINITY).contains(&self.damage_scale)) {
            return Err(Refusal::SenselessValue);
        }
        if let Some(attacker) = attacker {
            attacker.stance.readiness.can_act()?;
            if attacker.sheet.burden == BurdenState::Overloaded {
                return Err(Refusal::Overloaded);
            }
        }
        if self.own_values.is_some() {
            return Ok((Means::OwnValues, AttackCost::default()));
        }
        let sheet = attacker.ok_or(Refusal::AttackerNotFighter)?.sheet;
        let ([right, left], time) = (ARMS, |limb| sheet.arm(limb).action_points);
        let (means, action_points) =
            match (self.strikes_with(sheet, right), self.strikes_with(sheet, left)) {
                (true, true) => (Means::BothArms, time(right).max(time(left))),
                (true, false) => (Means::Arm(right), time(right)),
                (false, true) => (Means::Arm(left), time(left)),
                (false, false) => return Err(Refusal::NoArmAble),
            };
        Ok((means, AttackCost { action_points, stamina: sheet.attack_stamina }))
    }

    /// [`cost`](Self::cost), or the refusal that this target brings.
    #[inline]
    pub fn cost_against(
        &self,
        attacker: Option<&FighterView>,
        target: &Stance,
    ) -> Result<AttackCost, Refusal> {
        let cost = self.cost(attacker)?;
        target.can_be_attacked().map(|()| cost)
    }
}

/// Rolls a whole attack, and hands each of its one or two strikes to `report` with the attack's cost.
///
/// Stamina, the block count and training change here. The caller deals the strikes' damage, and
/// marks the items that they broke. A refusal changes nothing and rolls no dice.
#[inline]
pub fn resolve_attack(
    rules: &MeleeRules,
    options: &AttackOptions,
    mut attacker: Option<&mut Combatant>,
    target: &mut Combatant,
    dice: &mut impl Roll,
    mut report: impl FnMut(&Strike, AttackCost),
) -> Result<AttackCost, Refusal> {
    let view = attacker.as_deref().map(Combatant::view);
    let (means, cost) = options.means(view.as_ref())?;
    target.stance.can_be_attacked()?;
    let (first, second) = match means {
        Means::Arm(limb) => (Some(limb), None),
        Means::BothArms if dice.below(2) == 0 => (Some(ARMS[0]), Some(ARMS[1])),
        Means::BothArms => (Some(ARMS[1]), Some(ARMS[0])),
        Means::OwnValues => (None, None),
    };
    let mut strike = |limb| match (attacker.as_deref_mut(), limb, dice.generator()) {
        (Some(attacker), Some(limb), Some(generator)) => {
            usual_strike(rules, options, limb, attacker, target, generator)
        }
        (attacker, ..) => any_strike(rules, options, limb, attacker, target, dice),
    };
    let mut limb = first;
    loop {
        report(&strike(limb), cost);
        if second.is_none() || limb == second {
            break;
        }
        limb = second;
    }
    if let Some(attacker) = attacker.filter(|_| !options.prepaid) {
        attacker.stamina.exert(cost.stamina, &rules.stamina);
    }
    Ok(cost)
}
