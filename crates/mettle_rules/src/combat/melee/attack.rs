//! A whole attack, rolled.

use super::{
    AttackCost, AttackOptions, Combatant, Outcome, Strike, options::Means, strike::make_strike,
};
use crate::{
    authored::MeleeRules,
    base::{ARMS, Limb, Refusal, Roll, amount},
    sheet::CombatSheet,
};

/// Rolls a whole attack, and hands each of its one or two strikes to `report` with the attack's cost.
///
/// Stamina, the block count and training change here. The caller deals the strikes' damage, and
/// marks the items that they broke. A refusal changes nothing and rolls no dice.
#[inline(always)]
pub fn resolve_attack(
    rules: &MeleeRules,
    options: &AttackOptions,
    attacker: Option<&mut Combatant>,
    target: &mut Combatant,
    dice: &mut impl Roll,
    mut report: impl FnMut(&Strike, AttackCost),
) -> Result<AttackCost, Refusal> {
    let mut attacker = options.present(attacker);
    let view = attacker.as_deref().map(Combatant::view);
    let (means, plain_cost) =
        options.means(view.map(|view| (view.sheet, view.stance.readiness)))?;
    let sheet = view.map(|view| view.sheet);
    let mut cost = options.of_move(plain_cost, sheet)?;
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
            (options, cost) = (&picked, picked.of_move(cost, sheet)?);
            (None, None)
        }
        Means::OwnValues => (None, None),
    };
    let (mut limb, mut push) = (first, if target.stance.steadfast { 0.0 } else { options.push });
    loop {
        let is_parried = options.is_parried(&target.stance);
        let mut strike = if is_parried {
            parried(options, limb, attacker.as_deref().map(|it| it.sheet))
        } else {
            make_strike(rules, options, limb, attacker.as_deref_mut(), target, dice)
        };
        if push > 0.0 && matches!(strike.outcome, Outcome::Hit | Outcome::Absorbed) {
            strike.push = amount(std::mem::take(&mut push));
        }
        if rules.stamina.guard_break {
            strike.broke_guard = strike.blocked() > 0 && !target.stamina.is_fresh(&rules.stamina);
        }
        report(&strike, cost);
        if is_parried || second.is_none() || limb == second {
            break;
        }
        limb = second;
    }
    if let Some(attacker) = attacker.filter(|_| !options.prepaid) {
        attacker.stamina.exert(cost.stamina, &rules.stamina);
    }
    Ok(cost)
}

/// The one strike of an attack that is parried.
fn parried(options: &AttackOptions, arm: Option<Limb>, attacker: Option<&CombatSheet>) -> Strike {
    Strike {
        outcome: Outcome::Parried,
        arm,
        weapon: attacker.and_then(|sheet| options.named_weapon(sheet)).map(|weapon| weapon.name),
        damage_type: options.edge(arm, attacker).0,
        staggers_attacker: !options.loosed,
        ..Strike::default()
    }
}
