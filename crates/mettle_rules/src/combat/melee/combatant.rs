//! One side of an attack.

use super::{Fighter, Stamina, Stance, learning::Learner};
use crate::{
    authored::{MeleeRules, Training},
    sheet::CombatSheet,
};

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
    pub fn new(
        sheet: &'a CombatSheet,
        fighter: &'a mut Fighter,
        stamina: &'a mut Stamina,
        stance: Stance,
    ) -> Self {
        Self { sheet, fighter, stamina, training: None, stance, sheet_outdated: false }
    }

    /// It as it stands now.
    pub fn view(&self) -> FighterView<'a> {
        FighterView::new(self.sheet, *self.fighter, *self.stamina, self.stance)
    }

    /// It as one who learns, if it does.
    pub(super) fn learner<'b>(&'b mut self, rules: &'b MeleeRules) -> Option<Learner<'b>> {
        let (training, sheet_outdated) = (self.training.as_deref_mut()?, &mut self.sheet_outdated);
        Some(Learner { rules, sheet: self.sheet, training, sheet_outdated })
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
    pub fn new(sheet: &'a CombatSheet, fighter: Fighter, stamina: Stamina, stance: Stance) -> Self {
        Self { sheet, fighter, stamina, stance }
    }
}
