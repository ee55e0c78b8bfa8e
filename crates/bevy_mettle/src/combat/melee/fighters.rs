//! Looking at fighters as they stand now.

use bevy::{ecs::system::SystemParam, prelude::*};
use mettle_rules::{
    definitions::Definitions,
    melee::{CombatSheet, Fighter, FighterView, Stamina},
    refusal::Refusal,
};

use super::{
    Attack,
    props::PropParts,
    stances::{Meeting, Stances, Standing},
};

/// Read-only views of fighters.
#[derive(SystemParam)]
pub(crate) struct Fighters<'w, 's> {
    fighters: Query<'w, 's, (&'static CombatSheet, &'static Fighter, &'static Stamina, Standing)>,
    props: Query<'w, 's, PropParts>,
    // Not `Transform`s, which a game's system may want to change beside `Odds`.
    poses: Query<'w, 's, &'static GlobalTransform>,
    pub(super) stances: Stances<'w, 's>,
    pub definitions: Res<'w, Definitions>,
}

impl Fighters<'_, '_> {
    /// A fighter with no opponent in mind.
    pub fn view(&self, fighter: Entity) -> Option<FighterView<'_>> {
        self.meet(Meeting { fighter, opponent: Entity::PLACEHOLDER, hidden: false }, &|| None)
    }

    fn meet(&self, meeting: Meeting, bearing: &dyn Fn() -> Option<f32>) -> Option<FighterView<'_>> {
        let (sheet, fighter, stamina, standing) = self.fighters.get(meeting.fighter).ok()?;
        let stance = self.stances.of(&standing, meeting, bearing);
        Some(FighterView::new(sheet, *fighter, *stamina, stance))
    }

    /// Shows `judge` the attack with its move or missile, its attacker if that is a fighter, and its
    /// target.
    pub fn weigh<T>(
        &self,
        attack: &Attack,
        judge: impl FnOnce(&Attack, Option<&FighterView>, &FighterView) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let attack = attack.prepared(&self.definitions, &self.stances.real_time)?;
        if attack.attacker == attack.target {
            return Err(Refusal::SelfAttack);
        }
        let [own, theirs] = attack.meetings();
        let attacker = self.meet(own, &|| None);
        let bearing = || attack.bearing(|entity| self.poses.get(entity).ok().copied());
        match (self.meet(theirs, &bearing), self.props.get(attack.target)) {
            (Some(target), _) => judge(&attack, attacker.as_ref(), &target),
            (None, Ok(parts)) => judge(&attack, attacker.as_ref(), &parts.prop().view()),
            (None, Err(_)) => Err(Refusal::TargetNotFighter),
        }
    }
}
