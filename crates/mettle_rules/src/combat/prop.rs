//! A target that is no fighter.

use super::melee::{Combatant, Decision, Fighter, FighterView, Guard, Readiness, Stamina, Stance};
use crate::{life::Ward, sheet::CombatSheet};

/// Stands in for something that has only `Health`, such as a barrel, in one attack on it. It neither
/// dodges nor blocks, and has no armour.
#[derive(Clone, Debug)]
pub struct Prop {
    sheet: CombatSheet,
    fighter: Fighter,
    stamina: Stamina,
    stance: Stance,
}

impl Prop {
    /// A target with the resistances of `ward`. An attack on a `dead` one is refused.
    pub fn new(ward: &Ward, dead: bool) -> Self {
        let readiness = if dead { Readiness::Dead } else { Readiness::Ready };
        let guard = Guard::new(Decision::Never, Decision::Never);
        Self {
            sheet: CombatSheet::of_prop(ward.innate()),
            fighter: Fighter::default(),
            stamina: Stamina::default(),
            stance: Stance { readiness, guard, ..Stance::default() },
        }
    }

    /// It as the target of `resolve_attack`.
    pub fn combatant(&mut self) -> Combatant<'_> {
        Combatant::new(&self.sheet, &mut self.fighter, &mut self.stamina, self.stance)
    }

    /// It as the target of [`AttackOdds`](crate::odds::AttackOdds).
    pub fn view(&self) -> FighterView<'_> {
        FighterView::new(&self.sheet, self.fighter, self.stamina, self.stance)
    }
}
