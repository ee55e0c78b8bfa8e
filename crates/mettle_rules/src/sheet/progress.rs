//! Training, wounds and effects change all the time in a fight, and seldom change the sheet.

use std::hash::BuildHasher;

use fnv::FnvBuildHasher;

use super::CombatSheet;
use crate::authored::{Effects, MeleeRules, Skills, Trained, Training, Wounds};

impl CombatSheet {
    /// Whether it would come out the same from this training, these wounds and these effects, if
    /// nothing else has changed since it was made.
    #[doc(hidden)]
    #[inline]
    pub fn has_kept_up_with(
        &self,
        rules: &MeleeRules,
        skills: &Skills,
        training: Option<&Training>,
        wounds: Option<&Wounds>,
        effects: Option<&Effects>,
    ) -> bool {
        training.is_none_or(|training| self.has_levels_of(training, skills, rules))
            && wounds.is_none_or(|wounds| self.has_limbs_of(wounds))
            && self.effects_hash == hash_of(effects)
    }

    fn has_levels_of(&self, training: &Training, skills: &Skills, rules: &MeleeRules) -> bool {
        let attributes = Trained::ALL.iter().zip(&self.traits.levels).all(|(&attribute, level)| {
            training.level(&rules.training, attribute, level.natural.into()) == level.trained.into()
        });
        let mut arms = self.arms.iter().filter(|(_, arm)| arm.strength > 0);
        let mut weapons = self.natural_weapons().iter();
        attributes
            && arms.all(|(limb, arm)| {
                let (start, hits) = (skills.level(arm.class), training.class_hits(arm.class));
                let specific =
                    || rules.skills.specific_level(skills.specific, training.item_hits(limb));
                rules.skills.class_level(start, hits) == arm.class_level
                    && arm.held.is_none_or(|held| held.specific_level == specific())
            })
            && weapons.all(|weapon| {
                let (start, hits) =
                    (skills.style_level(weapon.style), training.style_hits(weapon.style));
                rules.skills.class_level(start, hits) == weapon.level
            })
    }

    fn has_limbs_of(&self, wounds: &Wounds) -> bool {
        self.body.organs().iter().enumerate().all(|(position, organ)| {
            let part = self.body.at(position);
            position == self.body.core()
                || part.state == part.authored.max(wounds.state(organ.part))
        })
    }
}

/// A hash of what a sheet takes from `effects`; 0 if that is nothing.
pub(super) fn hash_of(effects: Option<&Effects>) -> u64 {
    let Some(effects) = effects else { return 0 };
    let shaping = effects.active().iter().filter(|active| active.effect.shapes_sheet());
    let stacks = shaping.map(|active| (active.name, active.stacks()));
    let names = effects.own.iter().map(|name| (name, 0)).chain(stacks);
    names.fold(0, |hash, name| FnvBuildHasher::default().hash_one((hash, name)))
}
