//! A creature's natural weapons: its plan's and its own, after training and injury.

use smallvec::SmallVec;

use super::{Part, SheetInputs, Skill};
use crate::{
    authored::{BodyPlan, DamageType, LimbState, MeleeRules, NaturalWeapon, Role, Style},
    base::{Name, NameList},
};

pub(crate) struct Natural {
    pub name: Name,
    pub style: Style,
    pub base: u32,
    pub speed: f64,
    pub when_asked: bool,
    pub usable: bool,
    /// Whether the strength behind it is the legs', as in a humanoid's kick.
    pub by_legs: bool,
    pub skill: Skill,
    pub damage_type: Option<DamageType>,
    pub on_wound: NameList,
}

/// All of them, in the order of their names. `plan` is `None` for the humanoid's.
pub(super) fn weapons(
    rules: &MeleeRules,
    inputs: &SheetInputs,
    plan: Option<&BodyPlan>,
    parts: &[Part],
) -> SmallVec<[Natural; 1]> {
    let (own, kick) = (&inputs.body.weapons, NaturalWeapon::kick(&rules.natural));
    let of_plan = plan.iter().flat_map(|plan| &plan.weapons).map(|(name, it)| (name.as_str(), it));
    let of_plan = of_plan.chain(plan.is_none().then_some((Name::KICK_TEXT, &kick)));
    let mut all: SmallVec<[_; 4]> = of_plan.filter(|(name, _)| !own.contains_key(*name)).collect();
    all.extend(own.iter().map(|(name, weapon)| (name.as_str(), weapon)));
    all.sort_unstable_by_key(|&(name, _)| name);

    let natural = |&(name, weapon): &(&str, &NaturalWeapon)| {
        let NaturalWeapon { style, base, speed, when_asked, damage_type, on_wound, .. } = *weapon;
        let hits = inputs.training.map_or(0, |training| training.style_hits(style));
        Natural {
            name: if name == Name::KICK_TEXT { Name::KICK } else { Name::new(name) },
            style,
            base,
            speed,
            when_asked,
            damage_type,
            on_wound,
            usable: is_usable(weapon, parts),
            by_legs: plan.is_none() && style == Style::Kick,
            skill: rules.skills.class_progress(inputs.skills.style_level(style), hits).into(),
        }
    };
    all.iter().map(natural).collect()
}

/// A weapon needs one usable part among those that bear it. A creature's own weapon whose part its
/// present plan lacks is borne by none, and so survives the change of plan.
fn is_usable(weapon: &NaturalWeapon, parts: &[Part]) -> bool {
    let bears = |Part { shape, .. }: &&Part| match weapon.part.as_deref() {
        Some(name) => shape.kind == name || shape.organ.part.name() == name,
        None => weapon.style == Style::Kick && shape.organ.role == Role::Leg,
    };
    let best = parts.iter().filter(bears).map(|part| part.state).min();
    best.is_none_or(|state| state == LimbState::Usable)
}
