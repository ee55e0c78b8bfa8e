//! Whether a plan makes sense.

use std::collections::BTreeSet;

use super::{BodyPlan, PartPlan};
use crate::base::Tunable;

/// Why a [`BodyPlan`] was refused. It displays as a sentence that names the part or the weapon.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct PlanFault {
    /// The name of the part that is at fault, if one is.
    pub(crate) part: Option<String>,
    cause: String,
}

impl BodyPlan {
    /// Whether this can be the plan called `name`.
    pub(crate) fn check(&self, name: &str) -> Result<(), PlanFault> {
        let whole = |cause: &str| Err(PlanFault { part: None, cause: cause.into() });
        if name == Self::HUMANOID {
            return whole("the humanoid plan is set by the rules, under `melee.body`");
        }
        if self.parts.is_empty() {
            return whole("a plan needs at least one part");
        }
        let mut names = BTreeSet::new();
        for part in &self.parts {
            check_part(part, &mut names).map_err(|cause| PlanFault {
                part: Some(part.name.clone()),
                cause: format!("the part {:?}: {cause}", part.name),
            })?;
        }
        for (name, weapon) in &self.weapons {
            let on_a_part = weapon.part.as_ref().map_or(Ok(()), |part| self.check_has(part));
            in_range(weapon).and(on_a_part).map_err(|cause| PlanFault {
                part: None,
                cause: format!("the weapon {name:?}: {cause}"),
            })?;
        }
        Ok(())
    }

    /// Whether a weapon can be on the part called `name`.
    pub(crate) fn check_has(&self, name: &str) -> Result<(), String> {
        if self.parts.iter().any(|part| part.name == name || part.names().any(|one| one == name)) {
            return Ok(());
        }
        let known: Vec<_> = self.parts.iter().map(|part| format!("{:?}", part.name)).collect();
        Err(format!("there is no part called {name:?}; the parts are {}", known.join(", ")))
    }
}

fn in_range(value: &(impl Tunable + Clone)) -> Result<(), String> {
    value.clone().repair().first().map_or(Ok(()), |repair| Err(repair.to_string()))
}

/// `names` are those of the parts before it.
fn check_part(part: &PartPlan, names: &mut BTreeSet<String>) -> Result<(), String> {
    in_range(part)?;
    if let Some(name) = part.names().find(|name| !names.insert(name.clone())) {
        return Err(format!("there are two parts called {name:?}"));
    }
    if names.len() > BodyPlan::MOST_PARTS as usize {
        return Err(format!("a plan has at most {} parts", BodyPlan::MOST_PARTS));
    }
    let mut slots = BTreeSet::new();
    for &slot in &part.slots {
        if slot.is_hand() {
            return Err(format!("the {slot} holds an item, and covers nothing"));
        }
        if slot.is_trinket() {
            return Err(format!("the {slot} gives no armour"));
        }
        if !slots.insert(slot) {
            return Err(format!("the {slot} is given twice"));
        }
    }
    Ok(())
}
