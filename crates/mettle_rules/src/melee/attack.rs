//! A whole attack, rolled.

use super::{
    AttackCost, AttackOptions, Combatant, MeleeRules, Strike,
    options::Means,
    strike::{any_strike, usual_strike},
};
use crate::{anatomy::ARMS, dice::Roll, refusal::Refusal};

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
    let (means, mut cost) = options.means(view.as_ref())?;
    target.stance.can_be_attacked()?;
    let picked;
    let mut options = options;
    let (first, second) = match means {
        Means::Arm(limb) => (Some(limb), None),
        Means::BothArms if dice.below(2) == 0 => (Some(ARMS[0]), Some(ARMS[1])),
        Means::BothArms => (Some(ARMS[1]), Some(ARMS[0])),
        Means::Natural => {
            let weapon = view.and_then(|view| options.pick_weapon(view.sheet, dice));
            (picked, cost) = weapon.ok_or(Refusal::NoWeaponAble)?;
            options = &picked;
            (None, None)
        }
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
