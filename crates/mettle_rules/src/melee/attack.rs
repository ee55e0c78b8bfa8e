//! A whole attack: who may make it, with which arms, and what it costs.

use super::{
    BurdenState, CombatSheet, Decision, Fighter, MeleeRules, Readiness, Stamina, Stance, Strike,
    Training, learning::Learner, strike::resolve_strike,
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
    /// T. A plain human's fist has 10.
    pub to_hit: f64,
    /// D, in points of Health.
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
    /// Multiplies D.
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

/// One side of an attack, to be changed by it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Combatant<'a> {
    /// Its derived values.
    pub sheet: &'a CombatSheet,
    /// Its block count.
    pub fighter: &'a mut Fighter,
    /// Its stamina.
    pub stamina: &'a mut Stamina,
    /// What it has learned, if it learns.
    pub training: Option<&'a mut Training>,
    /// Its conditions.
    pub stance: Stance,
    /// Set when it gains a level or its item breaks: its sheet should be made anew.
    pub sheet_outdated: bool,
}

impl<'a> Combatant<'a> {
    /// A combatant that does not learn.
    #[inline]
    pub fn new(
        sheet: &'a CombatSheet,
        fighter: &'a mut Fighter,
        stamina: &'a mut Stamina,
        stance: Stance,
    ) -> Self {
        Self { sheet, fighter, stamina, training: None, stance, sheet_outdated: false }
    }

    /// It as it stands now.
    #[inline]
    pub fn view(&self) -> FighterView<'a> {
        FighterView::new(self.sheet, *self.fighter, *self.stamina, self.stance)
    }

    #[inline]
    pub(crate) fn learn(&mut self, rules: &MeleeRules, lesson: impl FnOnce(&mut Learner) -> bool) {
        if let Some(training) = self.training.as_deref_mut() {
            self.sheet_outdated |= lesson(&mut Learner { rules, sheet: self.sheet, training });
        }
    }
}

/// One side of an attack, to be looked at.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FighterView<'a> {
    /// Its derived values.
    pub sheet: &'a CombatSheet,
    /// Its block count.
    pub fighter: Fighter,
    /// Its stamina.
    pub stamina: Stamina,
    /// Its conditions.
    pub stance: Stance,
}

impl<'a> FighterView<'a> {
    /// A view of these parts.
    #[inline]
    pub fn new(sheet: &'a CombatSheet, fighter: Fighter, stamina: Stamina, stance: Stance) -> Self {
        Self { sheet, fighter, stamina, stance }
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
            return Ok(AttackCost::default());
        }
        let sheet = attacker.ok_or(Refusal::AttackerNotFighter)?.sheet;
        let time = |limb| self.strikes_with(sheet, limb).then_some(sheet.arm(limb).action_points);
        let action_points = time(ARMS[0]).max(time(ARMS[1])).ok_or(Refusal::NoArmAble)?;
        Ok(AttackCost { action_points, stamina: sheet.attack_stamina })
    }

    /// [`cost`](Self::cost), or the refusal that this target brings.
    #[inline]
    pub fn cost_against(
        &self,
        attacker: Option<&FighterView>,
        target: &Stance,
    ) -> Result<AttackCost, Refusal> {
        let cost = self.cost(attacker)?;
        if target.readiness == Readiness::Dead { Err(Refusal::TargetDead) } else { Ok(cost) }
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
    let cost = options.cost_against(view.as_ref(), &target.stance)?;
    let [right, left] = ARMS.map(|limb| {
        view.is_some_and(|view| options.strikes_with(view.sheet, limb)).then_some(limb)
    });
    let (first, second) = match (right, left) {
        (Some(_), Some(_)) if dice.below(2) == 0 => (right, left),
        (Some(_), Some(_)) => (left, right),
        _ => (right.or(left), None),
    };
    for limb in std::iter::once(first).chain(second.map(Some)) {
        report(&resolve_strike(rules, options, limb, attacker.as_deref_mut(), target, dice), cost);
    }
    if let Some(attacker) = attacker.filter(|_| !options.prepaid) {
        attacker.stamina.exert(cost.stamina, &rules.stamina);
    }
    Ok(cost)
}
